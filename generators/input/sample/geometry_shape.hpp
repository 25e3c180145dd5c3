#pragma once

#include <string>
#include <vector>

#include "generators/input/language/grammar.hpp"
#include "generators/shape_name.hpp"

namespace gavel::input {

/// A stored seed depends on the order of these, so a new one goes at the end.
enum class GeometryShape {
  kRandom,
  kCircle,    ///< nearly regular, and each edge has a parallel one
  kBox,       ///< the whole box, with its corners rounded
  kSmallest,  ///< the shortest edges, in a corner of the box
  kThin,      ///< a needle along the diagonal, whose turns are too slight for floating point
  kFlat,      ///< as wide as the box and as low as it can be
  kArc,       ///< one long edge, and all the corners on one side of it
  kStar,      ///< every corner can be seen from the centre
  kComb,      ///< deep teeth, so that one line crosses many edges
  kSpiral,    ///< a corridor that is parallel to the axes
  kLine,      ///< points on one slanted line
  kVertical,  ///< points with one x
  kLattice,   ///< the points of a square grid
  kPacked,    ///< the shortest intervals, with no gaps
  kCovering,  ///< intervals that leave no gap in the whole range
  kShort,     ///< the shortest intervals, far apart
  kOneLong,   ///< one interval takes all the spare room
  kSorted,
  kReversed,
};

inline constexpr ShapeName<GeometryShape> kGeometryShapes[] = {
    {GeometryShape::kRandom, "random"},     {GeometryShape::kCircle, "circle"},
    {GeometryShape::kBox, "box"},           {GeometryShape::kSmallest, "smallest"},
    {GeometryShape::kThin, "thin"},         {GeometryShape::kFlat, "flat"},
    {GeometryShape::kArc, "arc"},           {GeometryShape::kStar, "star"},
    {GeometryShape::kComb, "comb"},         {GeometryShape::kSpiral, "spiral"},
    {GeometryShape::kLine, "line"},         {GeometryShape::kVertical, "vertical"},
    {GeometryShape::kLattice, "lattice"},   {GeometryShape::kPacked, "packed"},
    {GeometryShape::kCovering, "covering"}, {GeometryShape::kShort, "short"},
    {GeometryShape::kOneLong, "one-long"},  {GeometryShape::kSorted, "sorted"},
    {GeometryShape::kReversed, "reversed"},
};

/// The shapes that rows with these rules can have.
inline std::vector<std::string> shape_names(const Geometry& rules) {
  if (rules.kind == Geometry::Kind::kIntervals) {
    if (rules.sorted) return {"random", "packed", "covering", "short", "one-long"};
    return {"random", "packed", "covering", "short", "one-long", "sorted", "reversed"};
  }
  std::vector<std::string> names = {"random", "circle", "box", "smallest", "thin", "flat", "arc"};
  if (rules.kind == Geometry::Kind::kPolygon && !rules.convex)
    names.insert(names.end(), {"star", "comb", "spiral"});
  if (rules.kind == Geometry::Kind::kPoints && !rules.general)
    names.insert(names.end(), {"line", "vertical", "lattice"});
  return names;
}

}  // namespace gavel::input
