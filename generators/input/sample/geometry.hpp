#pragma once

#include "generators/input/language/range.hpp"
#include "generators/input/sample/geometry_shape.hpp"
#include "generators/input/validate/geometry_check.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// Whether make_geometry() can make some number of rows in `rows` with coordinates in these ranges.
bool geometry_fits(const Geometry& rules, const Range& rows, const Range& x, const Range& y);

/// Makes rows that meet `rules`. geometry_fits() must hold. A shape that does not fit gives way to another.
Points make_geometry(Random& random, const Geometry& rules, std::size_t rows, const Range& x, const Range& y,
                     GeometryShape shape);

}  // namespace gavel::input
