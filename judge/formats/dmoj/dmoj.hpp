#pragma once

#include "judge/formats/format.hpp"

namespace gavel::dmoj {

/// A problem of the DMOJ judge, which init.yml describes.
ProblemFormat format();

}  // namespace gavel::dmoj
