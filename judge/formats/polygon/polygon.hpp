#pragma once

#include "judge/formats/format.hpp"

/// The packages of Codeforces's Polygon, which a problem.xml describes.
namespace gavel::polygon {

ProblemFormat format();

}  // namespace gavel::polygon
