#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/input/language/grammar.hpp"

/// Exact tests of points, polygons and intervals. Each returns what is wrong, or nothing.
namespace gavel::input {

/// Testing for three points on a line takes more than quadratic time.
inline constexpr std::size_t kMostInGeneralPosition = 10'000;

/// A point, a vector or the ends of an interval.
struct Point {
  Int x = 0;
  Int y = 0;

  Point operator+(const Point& other) const { return {x + other.x, y + other.y}; }
  Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
  Point operator-() const { return {-x, -y}; }
  bool operator==(const Point& other) const { return x == other.x && y == other.y; }
  bool operator<(const Point& other) const { return std::tie(x, y) < std::tie(other.x, other.y); }
};

using Points = std::vector<Point>;

/// 1 if `b` points to the left of `a`, -1 if to the right, and 0 if they are parallel.
inline int turn(const Point& a, const Point& b) {
  const Int cross = a.x * b.y - a.y * b.x;
  return cross > 0 ? 1 : cross < 0 ? -1 : 0;
}

inline int turn(const Point& a, const Point& b, const Point& c) { return turn(b - a, c - a); }

inline bool points_backwards(const Point& vector) { return vector < Point(); }

/// Orders vectors counterclockwise, starting just past the one that points down.
inline bool by_angle(const Point& a, const Point& b) {
  gen_detail::count_work(1);
  return points_backwards(a) != points_backwards(b) ? points_backwards(b) : turn(a, b) > 0;
}

/// 1 if a simple polygon runs counterclockwise, and -1 if clockwise.
inline int direction_of(const Points& corners) {
  const std::size_t size = corners.size();
  const auto at =
      static_cast<std::size_t>(std::min_element(corners.begin(), corners.end()) - corners.begin());
  return turn(corners[(at + size - 1) % size], corners[at], corners[(at + 1) % size]);
}

/// Whether the segments ab and cd have a point in common.
inline bool segments_meet(const Point& a, const Point& b, const Point& c, const Point& d) {
  if (std::max(a, b) < std::min(c, d) || std::max(c, d) < std::min(a, b)) return false;
  return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

namespace geometry_detail {

using Order = std::vector<std::size_t>;

inline std::string two_rows(std::size_t a, std::size_t b) {
  return std::to_string(std::min(a, b) + 1) + " and " + std::to_string(std::max(a, b) + 1);
}

inline Order sorted_order(const Points& points) {
  Order order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    gen_detail::count_work(1);
    return points[a] < points[b];
  });
  return order;
}

inline std::string repeated_point(const Points& points, const Order& order) {
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (points[order[i - 1]] == points[order[i]])
      return "points " + two_rows(order[i - 1], order[i]) + " are the same";
  }
  return {};
}

inline std::string three_on_a_line(const Points& points, const Order& order) {
  if (points.size() > kMostInGeneralPosition) return "general position is tested for at most 10,000 points";
  std::vector<std::pair<Point, std::size_t>> rays;
  for (auto from = order.begin(); from != order.end(); ++from) {
    rays.clear();
    for (auto to = from + 1; to != order.end(); ++to) rays.emplace_back(points[*to] - points[*from], *to);
    gen_detail::count_work(8 * rays.size());
    std::sort(rays.begin(), rays.end(),
              [](const auto& a, const auto& b) { return turn(a.first, b.first) > 0; });
    for (std::size_t i = 1; i < rays.size(); ++i) {
      if (turn(rays[i - 1].first, rays[i].first) != 0) continue;
      Order three = {*from, rays[i - 1].second, rays[i].second};
      std::sort(three.begin(), three.end());
      return "points " + std::to_string(three[0] + 1) + ", " + two_rows(three[1], three[2]) +
             " lie on one line";
    }
  }
  return {};
}

inline std::string bad_corner(const Geometry& rules, const Points& corners) {
  const std::size_t size = corners.size();
  const int direction = direction_of(corners);
  std::size_t windings = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const Point in = corners[i] - corners[(i + size - 1) % size];
    const Point out = corners[(i + 1) % size] - corners[i];
    const char* fault = nullptr;
    if (turn(in, out) == 0 && points_backwards(in) != points_backwards(out)) {
      fault = "it doubles back at corner ";
    } else if (turn(in, out) == 0 && !rules.collinear) {
      fault = "it lacks the word 'collinear', but goes straight on at corner ";
    } else if (rules.convex && turn(in, out) * direction < 0) {
      fault = "it is not convex at corner ";
    }
    if (fault != nullptr) return fault + std::to_string(i + 1);
    windings += points_backwards(in) && !points_backwards(out) ? 1 : 0;
  }
  return rules.convex && windings != 1 ? "it winds round " + std::to_string(windings) + " times" : "";
}

/// The sweep of Shamos and Hoey: two edges that meet are neighbours on the sweep line before they do.
inline std::string crossing_edges(const Points& corners, const Order& order) {
  const std::size_t size = corners.size();
  const auto end = [&](std::size_t edge) -> const Point& { return corners[(edge + 1) % size]; };
  const auto left = [&](std::size_t edge) -> const Point& { return std::min(corners[edge], end(edge)); };
  const auto right = [&](std::size_t edge) -> const Point& { return std::max(corners[edge], end(edge)); };
  const auto below = [&](std::size_t a, std::size_t b) {
    gen_detail::count_work(1);
    if (left(b) < left(a)) return turn(left(b), right(b), left(a)) < 0;
    return turn(left(a), right(a), left(a) == left(b) ? right(b) : left(b)) > 0;
  };
  std::set<std::size_t, decltype(below)> line(below);
  std::vector<decltype(line.begin())> places(size);
  std::string fault;
  const auto test = [&](std::size_t a, std::size_t b) {
    if ((a + 1) % size != b && (b + 1) % size != a && segments_meet(corners[a], end(a), corners[b], end(b)))
      fault = "the edges from its corners " + two_rows(a, b) + " meet";
  };
  const auto test_with_previous = [&](auto place) {
    if (place != line.begin() && place != line.end()) test(*std::prev(place), *place);
  };
  for (const std::size_t corner : order) {
    for (const bool starts : {false, true}) {
      for (const std::size_t edge : {corner, (corner + size - 1) % size}) {
        if ((left(edge) == corners[corner]) != starts) continue;
        if (starts) {
          const auto [place, is_new] = line.insert(edge);
          if (!is_new) return "the edges from its corners " + two_rows(edge, *place) + " meet";
          places[edge] = place;
          test_with_previous(place);
        }
        test_with_previous(starts ? std::next(places[edge]) : line.erase(places[edge]));
        if (!fault.empty()) return fault;
      }
    }
  }
  return {};
}

inline std::string interval_fault(const Geometry& rules, const Points& intervals, const Order& order) {
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    if (intervals[i].y >= intervals[i].x + (rules.proper ? 1 : 0)) continue;
    return "interval " + std::to_string(i + 1) +
           (intervals[i].y < intervals[i].x ? " ends before it starts" : " has no length");
  }
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (intervals[order[i]].x < intervals[order[i - 1]].y + (rules.touching ? 0 : 1))
      return "intervals " + two_rows(order[i - 1], order[i]) + " overlap";
    if (rules.sorted && order[i] < order[i - 1])
      return "intervals " + two_rows(order[i - 1], order[i]) + " are out of order";
  }
  return {};
}

}  // namespace geometry_detail

inline std::string geometry_fault(const Geometry& rules, const Points& points) {
  using namespace geometry_detail;
  const Order order = sorted_order(points);
  if (rules.kind == Geometry::Kind::kIntervals) return interval_fault(rules, points, order);
  std::string fault = repeated_point(points, order);
  if (fault.empty() && rules.general) fault = three_on_a_line(points, order);
  if (!fault.empty() || rules.kind == Geometry::Kind::kPoints) return fault;
  if (points.size() < 3) return "a polygon has at least three corners";
  fault = bad_corner(rules, points);
  if (fault.empty() && !rules.convex) fault = crossing_edges(points, order);
  if (!fault.empty() || rules.direction != -direction_of(points)) return fault;
  return rules.direction > 0 ? "its corners run clockwise" : "its corners run counterclockwise";
}

}  // namespace gavel::input
