#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "generators/distinct.hpp"
#include "generators/random.hpp"
#include "generators/shape_name.hpp"

namespace gavel {

enum class PartitionShape { random, equal, lopsided };

inline constexpr ShapeName<PartitionShape> kPartitionShapes[] = {
    {PartitionShape::random, "random"},
    {PartitionShape::equal, "equal"},
    {PartitionShape::lopsided, "lopsided"},
};

namespace gen_detail {

/// Splits `total` into `count` parts of 0..cap: uniformly if no part can pass the cap, else nearly so.
inline std::vector<Int128> random_parts(Random& random, std::size_t count, Int128 total, Int128 cap) {
  std::vector<Int128> parts;
  parts.reserve(count);
  // Stars and bars: count - 1 bars among the stars, and one more at the end.
  fill_increasing(random, parts, count - 1, 0, total + count - 2);
  parts.push_back(total + count - 1);
  Int128 previous = -1;
  Int128 excess = 0;
  for (Int128& part : parts) {
    const Int128 stars = part - previous - 1;
    previous = part;
    part = std::min(stars, cap);
    excess += stars - part;
  }
  if (excess == 0) return parts;
  for (const bool greedy : {false, true}) {
    for (Int128& part : parts) {
      const Int128 room = std::min(cap - part, excess);
      const Int128 added = greedy ? room : random.integer(0, room);
      part += added;
      excess -= added;
    }
  }
  random.shuffle(parts);
  return parts;
}

}  // namespace gen_detail

/// Sets `out` to `count` values of low..high that add up to `sum`, in O(count log count).
template <class T>
void fill_partition(Random& random, std::vector<T>& out, Int128 sum, std::size_t count, Int128 low,
                    Int128 high, PartitionShape shape = PartitionShape::random) {
  if (sum < low * count || sum > high * count)
    cannot_generate("that many parts in that range cannot make the sum");
  out.resize(count);
  if (count == 0) return;
  const Int128 cap = high - low;
  Int128 spare = sum - low * count;
  if (shape == PartitionShape::random) {
    // When the sum is near its upper bound, it is the shortfall from that bound that is split, since it is
    // smaller and so seldom meets the cap.
    const bool from_top = spare > cap * count / 2;
    const auto parts = gen_detail::random_parts(random, count, from_top ? cap * count - spare : spare, cap);
    for (std::size_t i = 0; i < count; ++i)
      out[i] = static_cast<T>(from_top ? high - parts[i] : low + parts[i]);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Int128 part = shape == PartitionShape::equal ? spare / (count - i) : std::min(spare, cap);
    out[i] = static_cast<T>(low + part);
    spare -= part;
  }
  random.shuffle(out);
}

}  // namespace gavel
