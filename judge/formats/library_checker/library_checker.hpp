#pragma once

#include "judge/formats/format.hpp"

namespace gavel::library_checker {

/// A problem of Library Checker, which info.toml describes.
ProblemFormat format();

}  // namespace gavel::library_checker
