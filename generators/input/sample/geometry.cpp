#include "generators/input/sample/geometry.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "generators/arrays.hpp"
#include "generators/distinct.hpp"
#include "generators/input/sample/convex_polygons.hpp"

namespace gavel::input {
namespace {

/// Up to this many points are placed by trial and error, which can give any polygon or set.
constexpr std::size_t kMostByTrial = 40;

Int largest_prime_up_to(Int number) {
  while (number > 1 && !is_prime(static_cast<std::uint64_t>(number))) --number;
  return number;
}

/// The room that intervals leave when they are as short and as close as they can be.
Int spare_room(const Geometry& rules, Int rows, Int width) {
  return width - (rules.proper ? rows : 0) - (rules.touching ? 0 : rows - 1);
}

/// Makes rows in the box from (0, 0) to `box`, which is at least as wide as it is high.
class GeometryMaker {
 public:
  GeometryMaker(Random& random, const Geometry& rules, std::size_t rows, const Point& box,
                GeometryShape shape)
      : random_(random), rules_(rules), rows_(rows), box_(box), shape_(shape) {}

  Points intervals() {
    const Int spare = spare_room(rules_, rows_, box_.x);
    std::vector<std::int64_t> gaps;  // How much of the spare room lies before each end.
    fill_array(random_, gaps, 2 * rows_, 0, spare, ArrayShape::sorted);
    const std::size_t longest = 2 * random_.below(rows_);
    for (std::size_t end = 0; end < gaps.size(); ++end) {
      if (shape_ == GeometryShape::kPacked) gaps[end] = gaps[0];
      if (shape_ == GeometryShape::kOneLong) gaps[end] = end > longest ? static_cast<std::int64_t>(spare) : 0;
      if (shape_ == GeometryShape::kShort && end % 2 == 1) gaps[end] = gaps[end - 1];
      if (shape_ == GeometryShape::kCovering && end % 2 == 0) gaps[end] = end == 0 ? 0 : gaps[end - 1];
    }
    if (shape_ == GeometryShape::kCovering) gaps.back() = static_cast<std::int64_t>(spare);
    const Int length = rules_.proper ? 1 : 0;
    Points all;
    for (std::size_t i = 0; i < rows_; ++i) {
      const Int start = (length + (rules_.touching ? 0 : 1)) * i;
      all.push_back({start + gaps[2 * i], start + length + gaps[2 * i + 1]});
    }
    if (rules_.sorted || shape_ == GeometryShape::kSorted) return all;
    shape_ == GeometryShape::kReversed ? std::reverse(all.begin(), all.end()) : random_.shuffle(all);
    return all;
  }

  Points polygon() {
    const bool strict = convex_polygon_fits(rows_, box_);
    if (!rules_.convex && (!strict || !is_convex_shape()) && rows_ > 3) {
      for (int tries = rows_ <= kMostByTrial ? 8 : 1; tries > 0; --tries) {
        Points tried = simple_polygon();
        Geometry either = rules_;
        either.direction = 0;
        if (!tried.empty() && geometry_fault(either, tried).empty()) return tried;
      }
      if (box_.y >= 3 && rows_ <= 2 * (box_.x + 1)) return monotone_polygon();
    }
    if (rules_.collinear && (!strict || random_.chance(1, 2)))
      return polygon_with_straight_corners(random_, rows_, box_, shape_);
    return convex_polygon(random_, rows_, box_, shape_);
  }

  Points points() {
    Points all;
    if (is_convex_shape() && convex_polygon_fits(rows_, box_)) {
      all = convex_polygon(random_, rows_, box_, shape_);
    } else {
      all = rules_.general && rows_ > 2 ? in_general_position() : distinct_points();
    }
    random_.shuffle(all);
    return all;
  }

 private:
  bool is_convex_shape() const { return shape_ >= GeometryShape::kCircle && shape_ <= GeometryShape::kArc; }
  Point any_point() { return {random_.integer(0, box_.x), random_.integer(0, box_.y)}; }

  std::vector<std::uint64_t> distinct_numbers(std::size_t count, Int most) {
    std::vector<std::uint64_t> numbers;
    fill_increasing(random_, numbers, count, 0, most);
    return numbers;
  }

  Points distinct_points() {
    Points all;
    const Int side = floor_sqrt(Int{rows_} - 1) + 1;
    if (shape_ == GeometryShape::kLattice && side <= box_.y + 1) {
      const Int step = box_.y / std::max<Int>(side - 1, 1);
      for (Int i = 0; i < rows_; ++i) all.push_back({i / side * step, i % side * step});
    } else if ((shape_ == GeometryShape::kLine || shape_ == GeometryShape::kVertical) &&
               rows_ <= box_.y + 1) {
      const Int column = random_.integer(0, box_.x);
      for (const std::uint64_t y : distinct_numbers(rows_, box_.y))
        all.push_back({shape_ == GeometryShape::kLine ? y : column, y});
    } else if (const Int area = (box_.x + 1) * (box_.y + 1); area <= INT64_MAX) {
      for (const std::uint64_t place : distinct_numbers(rows_, area - 1))
        all.push_back({place / (box_.y + 1), place % (box_.y + 1)});
    } else {
      for (const std::uint64_t x : distinct_numbers(rows_, box_.x))
        all.push_back({x, random_.integer(0, box_.y)});
    }
    return all;
  }

  Points in_general_position() {
    Points all;
    for (std::size_t tries = 0; rows_ <= kMostByTrial && tries < 10 * rows_; ++tries) {
      const Point next = any_point();
      bool fits = all.empty() || !(next == all[0]);
      for (std::size_t i = 0; fits && i < all.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) fits &= turn(all[i], all[j], next) != 0;
      }
      if (fits) all.push_back(next);
      if (all.size() == rows_) return all;
    }
    const Int prime = largest_prime_up_to(box_.y + 1);
    if (prime < rows_) return convex_polygon(random_, rows_, box_, GeometryShape::kRandom);
    // A line meets a parabola in at most two points, modulo a prime too. A shear keeps that so.
    const Int a = random_.integer(1, prime - 1);
    const Int b = random_.integer(0, prime - 1);
    const Int c = random_.integer(0, prime - 1);
    const Int shear = random_.integer(0, prime - 1);
    all.clear();
    for (const std::uint64_t t : distinct_numbers(rows_, prime - 1)) {
      const Int y = ((a * t + b) % prime * t + c) % prime;
      const Int x = (t + shear * y) % prime;
      all.push_back({x + prime * random_.integer(0, (box_.x - x) / prime), y});
    }
    return all;
  }

  /// A polygon that is likely to be simple, or nothing.
  Points simple_polygon() {
    if (shape_ == GeometryShape::kSpiral) return spiral();
    if (shape_ == GeometryShape::kComb || rows_ > (box_.x + 1) * (box_.y + 1)) return {};
    if (shape_ != GeometryShape::kStar && rows_ > kMostByTrial && random_.chance(1, 2)) return {};
    Points corners = distinct_points();
    if (shape_ == GeometryShape::kStar || rows_ > kMostByTrial) {
      const Point centre{box_.x | 1, box_.y | 1};  // It is doubled, and lies between the points of the grid.
      std::stable_sort(corners.begin(), corners.end(), [&](const Point& a, const Point& b) {
        return by_angle(a + a - centre, b + b - centre);
      });
      return corners;
    }
    random_.shuffle(corners);
    while (uncross(corners)) continue;
    return corners;
  }

  /// Swaps the ends of edges that cross, which shortens the polygon. Returns whether there were any.
  static bool uncross(Points& corners) {
    bool changed = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      gen_detail::count_work(corners.size());
      for (std::size_t j = i + 2; j < corners.size(); ++j) {
        const Point& last = corners[(j + 1) % corners.size()];
        if (turn(corners[i], corners[i + 1], corners[j]) * turn(corners[i], corners[i + 1], last) >= 0 ||
            turn(corners[j], last, corners[i]) * turn(corners[j], last, corners[i + 1]) >= 0)
          continue;
        std::reverse(corners.data() + i + 1, corners.data() + j + 1);
        changed = true;
      }
    }
    return changed;
  }

  /// An upper and a lower chain from the left side to the right, each in its own half of the box.
  Points monotone_polygon() {
    Points corners;
    for (const bool upper : {false, true}) {
      const Range half = upper ? Range{box_.y / 2 + 1, box_.y} : Range{0, box_.y / 2};
      std::vector<std::uint64_t> xs = distinct_numbers(upper ? rows_ / 2 : rows_ - rows_ / 2, box_.x);
      xs.front() = 0;
      xs.back() = static_cast<std::uint64_t>(box_.x);
      if (upper) std::ranges::reverse(xs);
      for (std::size_t i = 0; i < xs.size(); ++i) {
        Point next{xs[i], shape_ != GeometryShape::kComb ? random_.integer(half.low, half.high)
                          : i % 2 == 0                   ? half.low
                                                         : half.high};
        if (i >= 2 && turn(corners[corners.size() - 2], corners.back(), next) == 0)
          next.y += next.y < half.high ? 1 : -1;
        corners.push_back(next);
      }
    }
    return corners;
  }

  Points spiral() const {
    const std::size_t bends = (rows_ + 1) / 2;
    const Int step = box_.y / (bends + 4);
    const auto wall = [&](std::size_t bend, Int side) {
      const Int inset = (bend / 4 * 2 + side) * step;
      const Int x = bend % 4 == 0   ? std::max<Int>(inset - 2 * step, 0)
                    : bend % 4 == 3 ? inset
                                    : box_.x - inset;
      return Point{x, bend % 4 < 2 ? inset : box_.y - inset};
    };
    Points corners;
    for (std::size_t i = 0; i < rows_; ++i)
      corners.push_back(i < bends ? wall(i, 0) : wall(2 * bends - 1 - i, 1));
    return corners;
  }

  Random& random_;
  const Geometry& rules_;
  std::size_t rows_;
  Point box_;
  GeometryShape shape_;
};

/// Mirrors and transposes points at random, so that no shape always faces one way.
void face_any_way(Random& random, Points& points, const Point& box, bool may_transpose) {
  const bool mirror_x = random.chance(1, 2);
  const bool mirror_y = random.chance(1, 2);
  const bool transposed = box.x == box.y && may_transpose && random.chance(1, 2);
  for (Point& point : points) {
    point = {mirror_x ? box.x - point.x : point.x, mirror_y ? box.y - point.y : point.y};
    if (transposed) std::swap(point.x, point.y);
  }
}

Int width_of(const Range& range) {
  return static_cast<Int>(std::min<UInt>(range.span(), 2 * Geometry::kMostCoordinate));
}

}  // namespace

bool geometry_fits(const Geometry& rules, const Range& rows, const Range& x, const Range& y) {
  const Int least = std::max<Int>(rows.low, rules.kind == Geometry::Kind::kPolygon ? 3 : 0);
  if (least > rows.high || least > UINT32_MAX) return false;
  if (least == 0) return true;
  if (x.empty() || y.empty()) return false;
  if (rules.kind == Geometry::Kind::kIntervals)
    return !x.within(y).empty() && spare_room(rules, least, width_of(x.within(y))) >= 0;
  const Point box{std::max(width_of(x), width_of(y)), std::min(width_of(x), width_of(y))};
  if (rules.kind == Geometry::Kind::kPoints) {
    if (!rules.general || least <= 2) return least <= (box.x + 1) * (box.y + 1);
    return least <= kMostInGeneralPosition &&
           (2 * least <= box.y || least <= largest_prime_up_to(box.y + 1) || convex_polygon_fits(least, box));
  }
  return (rules.collinear && box.y >= 1 && least <= 2 * (box.x + box.y)) ||
         (!rules.convex && box.y >= 3 && least <= 2 * (box.x + 1)) || convex_polygon_fits(least, box);
}

Points make_geometry(Random& random, const Geometry& rules, std::size_t rows, const Range& x, const Range& y,
                     GeometryShape shape) {
  Points all;
  Point origin{x.low, y.low};
  if (rules.kind == Geometry::Kind::kIntervals) {
    all = GeometryMaker(random, rules, rows, {width_of(x.within(y)), 0}, shape).intervals();
    origin.x = origin.y = x.within(y).low;
  } else {
    const bool upright = width_of(x) < width_of(y);
    const Point box = upright ? Point{width_of(y), width_of(x)} : Point{width_of(x), width_of(y)};
    GeometryMaker maker(random, rules, rows, box, shape);
    all = rules.kind == Geometry::Kind::kPolygon ? maker.polygon() : maker.points();
    face_any_way(random, all, box, shape != GeometryShape::kVertical);
    for (Point& point : all) point = upright ? Point{point.y, point.x} : point;
  }
  if (rules.kind == Geometry::Kind::kPolygon) {
    const int direction = rules.direction != 0 ? rules.direction : random.pick({1, -1});
    if (direction_of(all) != direction) std::reverse(all.begin(), all.end());
    std::rotate(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(random.below(rows)), all.end());
  }
  for (Point& point : all) point = point + origin;
  return all;
}

}  // namespace gavel::input
