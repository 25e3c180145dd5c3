#pragma once

#include <cstddef>

#include "generators/input/sample/geometry_shape.hpp"
#include "generators/input/validate/geometry_check.hpp"
#include "generators/random.hpp"

/// Convex polygons with integer corners in the box from (0, 0) to `box`, counterclockwise. No floating point
/// is used, so a seed gives the same corners everywhere.
namespace gavel::input {

/// Whether convex_polygon() can make that many corners. In a square of side L, that is about 3.5 L^(2/3).
bool convex_polygon_fits(Int corners, const Point& box);

/// A strictly convex polygon. A shape for which the box is too small gives way to a random one.
Points convex_polygon(Random& random, std::size_t corners, const Point& box, GeometryShape shape);

/// A convex polygon that goes straight on at some corners. It has at most 2 (width + height) of them.
Points polygon_with_straight_corners(Random& random, std::size_t corners, const Point& box,
                                     GeometryShape shape);

}  // namespace gavel::input
