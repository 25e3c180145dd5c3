#include "generators/input/sample/convex_polygons.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "generators/arrays.hpp"
#include "generators/distinct.hpp"

namespace gavel::input {
namespace {

constexpr std::size_t kValtrTries = 4;
constexpr Int kMostCorners = 20'000'000;

/// Calls `take` with each direction of a half-plane as its shortest integer vector, the shortest first, until
/// it returns false. A vector with x > 0 and y >= 0 is followed by the same turned left.
template <class Take>
void each_direction(const Take& take) {
  for (std::int64_t length = 1;; ++length) {
    gen_detail::count_work(static_cast<std::size_t>(length));
    for (std::int64_t x = 1; x <= length; ++x) {
      if (std::gcd(x, length - x) == 1 && (!take(Point{x, length - x}) || !take(Point{x - length, x})))
        return;
    }
  }
}

Point extent_of(const Point& vector) { return {magnitude(vector.x), magnitude(vector.y)}; }
bool lies_within(const Point& extent, const Point& box) { return extent.x <= box.x && extent.y <= box.y; }

/// The edges of the smallest polygon that has about `corners` corners, or as many as the box allows.
Points shortest_edges(std::size_t corners, const Point& box) {
  Points edges;
  Point used;
  each_direction([&](const Point& edge) {
    used = used + extent_of(edge);
    if (edges.size() >= corners || !lies_within(used, box)) return false;
    edges.insert(edges.end(), {edge, -edge});
    return true;
  });
  return edges;
}

/// The edges of a polygon that is nearly a circle: all directions up to some Euclidean length.
Points round_edges(std::size_t corners) {
  Points half;
  each_direction([&](const Point& edge) {
    half.push_back(edge);
    return half.size() < corners + 8;
  });
  std::ranges::stable_sort(half, {}, [](const Point& edge) { return edge.x * edge.x + edge.y * edge.y; });
  Points edges;
  for (std::size_t i = 0; edges.size() < corners; ++i) edges.insert(edges.end(), {half[i], -half[i]});
  return edges;
}

Points arc_edges(std::size_t corners) {
  Points edges;
  Point sum;
  each_direction([&](const Point& edge) {
    if (edge.x < 0) return true;
    edges.push_back(edge);
    sum = sum + edge;
    return edges.size() + 1 < corners;
  });
  edges.push_back(-sum);
  return edges;
}

/// Valtr's method: each axis's random coordinates are split into a chain there and a chain back.
Points random_edges(Random& random, std::size_t count, const Point& box) {
  Points edges(count);
  std::vector<std::int64_t> values;
  for (const auto axis : {&Point::x, &Point::y}) {
    fill_array(random, values, count, 0, box.*axis, ArrayShape::sorted);
    std::int64_t ends[2] = {values[0], values[0]};
    for (std::size_t i = 1; i + 1 < count; ++i) {
      const std::uint64_t back = random.below(2);
      edges[i].*axis = back == 0 ? values[i] - ends[0] : ends[1] - values[i];
      ends[back] = values[i];
    }
    edges.front().*axis = values.back() - ends[0];
    edges.back().*axis = ends[1] - values.back();
    if (axis == &Point::x) random.shuffle(edges);
  }
  return edges;
}

/// A convex polygon whose least coordinates are 0.
struct Outline {
  /// `edges` must add up to zero. Those with the same direction become one.
  explicit Outline(Points edges) {
    std::erase(edges, Point());
    std::sort(edges.begin(), edges.end(), by_angle);
    Point at;
    Point least;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (i == 0 || by_angle(edges[i - 1], edges[i])) corners.push_back(at);
      at = at + edges[i];
      least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    }
    change([&](const Point& corner) { return corner - least; });
  }

  template <class Change>
  void change(const Change& changed) {
    extent = {};
    for (Point& corner : corners) {
      corner = changed(corner);
      extent = {std::max(extent.x, corner.x), std::max(extent.y, corner.y)};
    }
  }

  void stretch(Int x, Int y) {
    change([&](const Point& corner) { return Point{corner.x * x, corner.y * y}; });
  }

  Points corners;
  Point extent;
};

Outline random_outline(Random& random, std::size_t corners, const Point& box) {
  for (std::size_t tries = 0; tries < (corners < 100 ? kValtrTries : 1); ++tries) {
    Outline outline(random_edges(random, corners + corners / 8 + tries * corners / 2, box));
    if (outline.corners.size() >= corners) return outline;
  }
  // The box is so crowded that random edges are often parallel.
  Outline outline(shortest_edges(2 * corners, box));
  const Int wider = random.integer(1, box.x / outline.extent.x);
  outline.stretch(wider, random.integer(1, box.y / outline.extent.y));
  return outline;
}

Outline shaped_outline(Random& random, std::size_t corners, const Point& box, GeometryShape shape) {
  if (shape == GeometryShape::kCircle || shape == GeometryShape::kArc) {
    Outline outline(shape == GeometryShape::kArc ? arc_edges(corners) : round_edges(corners));
    if (!lies_within(outline.extent, box)) return random_outline(random, corners, box);
    const Int factor = std::min(box.x / outline.extent.x, box.y / outline.extent.y);
    outline.stretch(factor, factor);
    return outline;
  }
  if (shape < GeometryShape::kBox || shape > GeometryShape::kFlat)
    return random_outline(random, corners, box);
  Points edges = shortest_edges(corners, box);
  Outline outline(edges);
  const Point spare = box - outline.extent;
  if (shape == GeometryShape::kFlat) outline.stretch(box.x / outline.extent.x, 1);
  if (shape == GeometryShape::kThin) {
    const Int run = box.x / outline.extent.x;
    const Int most = std::min(run, spare.y / outline.extent.x);
    const Int rise = most - random.integer(0, most / 4);
    outline.change([&](const Point& corner) { return Point{corner.x * run, corner.x * rise + corner.y}; });
  }
  if (shape != GeometryShape::kBox) return outline;
  // The first four edges are those along the axes.
  for (std::size_t i = 0; i < 4; ++i) edges[i] = {edges[i].x * (1 + spare.x), edges[i].y * (1 + spare.y)};
  return Outline(edges);
}

}  // namespace

bool convex_polygon_fits(Int corners, const Point& box) {
  const Int side = std::min(box.x, box.y);
  if (corners < 3 || corners > kMostCorners || side < 1) return false;
  if (corners * corners * corners <= side * side) return true;
  Point used;
  Int made = 0;
  each_direction([&](const Point& edge) {
    used = used + extent_of(edge);
    made += lies_within(used, {side, side}) ? 2 : 0;
    return made < corners && lies_within(used, {side, side});
  });
  return made >= corners;
}

Points convex_polygon(Random& random, std::size_t corners, const Point& box, GeometryShape shape) {
  const Outline outline = shaped_outline(random, corners, box, shape);
  const Point spare = box - outline.extent;
  const Point shift = shape == GeometryShape::kSmallest
                          ? spare
                          : Point{random.integer(0, spare.x), random.integer(0, spare.y)};
  std::vector<std::size_t> kept;
  fill_increasing(random, kept, corners, 0, outline.corners.size() - 1);
  Points polygon;
  for (const std::size_t corner : kept) polygon.push_back(outline.corners[corner] + shift);
  return polygon;
}

Points polygon_with_straight_corners(Random& random, std::size_t corners, const Point& box,
                                     GeometryShape shape) {
  const std::size_t bends = random.log_uniform(std::size_t{3}, corners);
  const auto factor = static_cast<Int>(corners / bends) + 1;
  const Point smaller{box.x / factor, box.y / factor};
  Points outline = {{0, 0}, {box.x, 0}, box, {0, box.y}};
  if (convex_polygon_fits(bends, smaller)) {
    outline = convex_polygon(random, bends, smaller, shape);
    for (Point& corner : outline) corner = {corner.x * factor, corner.y * factor};
  }
  if (outline.size() > corners) outline.pop_back();
  const auto edge = [&](std::size_t i) { return outline[(i + 1) % outline.size()] - outline[i]; };
  const auto steps = [&](std::size_t i) { return greatest_common_divisor(edge(i).x, edge(i).y); };
  Int places = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) places += steps(i) - 1;
  std::vector<std::uint64_t> chosen;
  if (corners > outline.size()) fill_increasing(random, chosen, corners - outline.size(), 0, places - 1);
  Points polygon;
  auto next = chosen.begin();
  Int passed = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Int parts = steps(i);
    polygon.push_back(outline[i]);
    for (; next != chosen.end() && *next < passed + parts - 1; ++next) {
      const Int along = *next - passed + 1;
      polygon.push_back(outline[i] + Point{edge(i).x / parts * along, edge(i).y / parts * along});
    }
    passed += parts - 1;
  }
  return polygon;
}

}  // namespace gavel::input
