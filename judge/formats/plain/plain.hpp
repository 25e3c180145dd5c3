#pragma once

#include "judge/formats/format.hpp"

/// A folder that holds only tests, as NAME.in files with their answers.
namespace gavel::plain {

ProblemFormat format();

}  // namespace gavel::plain
