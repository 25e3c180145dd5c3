#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/distinct.hpp"
#include "generators/killers.hpp"
#include "generators/radix_sort.hpp"
#include "generators/random.hpp"
#include "generators/shape_name.hpp"
#include "generators/stages.hpp"

namespace gavel {

enum class ArrayShape {
  random,
  constant,       ///< one random value
  sorted,         ///< random values, rising
  reversed,       ///< random values, falling
  alternating,    ///< low, high, low, high
  zigzag,         ///< random values that go up and down in turn
  organ_pipe,     ///< rising, then falling
  valley,         ///< falling, then rising
  few_values,     ///< two to four different values
  extremes,       ///< only the two bounds
  nearly_sorted,  ///< sorted, then a few swaps
  sawtooth,       ///< about sqrt(n) rising runs
  ramp_up,        ///< even steps from one bound to the other
  ramp_down,
  walk,               ///< small random steps
  magnitudes,         ///< every bit length is as likely
  anti_middle,        ///< against a quicksort whose pivot is the middle element, rounded down
  anti_upper_middle,  ///< the same, rounded up
  anti_median,        ///< against one whose pivot is the median of the first, middle and last
  anti_upper_median,
  anti_unordered_map,  ///< keys of one bucket in libstdc++'s hash tables
  anti_dict,           ///< keys that make CPython's dict probe the longest
  anti_set,            ///< the same for its set
  same_low_bits,       ///< keys that collide in tables whose size is a power of two
  anti_stable_median,  ///< like `anti_median`, for a partition that keeps the order, as three-way ones do
  anti_stable_upper_median,
};

inline constexpr ShapeName<ArrayShape> kArrayShapes[] = {
    {ArrayShape::random, "random"},
    {ArrayShape::constant, "constant"},
    {ArrayShape::sorted, "sorted"},
    {ArrayShape::reversed, "reversed"},
    {ArrayShape::alternating, "alternating"},
    {ArrayShape::zigzag, "zigzag"},
    {ArrayShape::organ_pipe, "organ-pipe"},
    {ArrayShape::valley, "valley"},
    {ArrayShape::few_values, "few-values"},
    {ArrayShape::extremes, "extremes"},
    {ArrayShape::nearly_sorted, "nearly-sorted"},
    {ArrayShape::sawtooth, "sawtooth"},
    {ArrayShape::ramp_up, "ramp-up"},
    {ArrayShape::ramp_down, "ramp-down"},
    {ArrayShape::walk, "walk"},
    {ArrayShape::magnitudes, "magnitudes"},
    {ArrayShape::anti_middle, "anti-middle"},
    {ArrayShape::anti_upper_middle, "anti-upper-middle"},
    {ArrayShape::anti_median, "anti-median"},
    {ArrayShape::anti_upper_median, "anti-upper-median"},
    {ArrayShape::anti_unordered_map, "anti-unordered-map"},
    {ArrayShape::anti_dict, "anti-dict"},
    {ArrayShape::anti_set, "anti-set"},
    {ArrayShape::same_low_bits, "same-low-bits"},
    {ArrayShape::anti_stable_median, "anti-stable-median"},
    {ArrayShape::anti_stable_upper_median, "anti-stable-upper-median"},
};

namespace gen_detail {

/// The least root with root * root >= value.
inline std::size_t ceiling_root(std::size_t value) {
  std::size_t root = 0;
  while (root * root < value) ++root;
  return root;
}

template <class T>
void fill_ramp(std::vector<T>& out, std::size_t size, Int128 low, Int128 high) {
  out.resize(size);
  const Int128 steps = size > 1 ? size - 1 : 1;
  const Int128 step = (high - low) / steps;
  const Int128 remainder = (high - low) % steps;
  Int128 value = low;
  Int128 carry = 0;
  for (T& element : out) {
    element = static_cast<T>(value);
    value += step;
    carry += remainder;
    if (carry >= steps) {
      carry -= steps;
      ++value;
    }
  }
}

/// Distributes sorted values in turn into `runs` rising runs, each of which spans the whole range.
template <class T>
void deal_into_runs(std::vector<T>& values, std::size_t runs) {
  const std::vector<T> sorted = values;
  std::size_t next = 0;
  for (std::size_t run = 0; run < runs; ++run) {
    for (std::size_t i = run; i < sorted.size(); i += runs) values[next++] = sorted[i];
  }
}

template <class T>
void interleave_halves(Random& random, std::vector<T>& values) {
  std::vector<T> sorted = values;
  const std::size_t lower = (values.size() + 1) / 2;
  random.shuffle(sorted.begin(), sorted.begin() + lower);
  random.shuffle(sorted.begin() + lower, sorted.end());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = sorted[i / 2 + i % 2 * lower];
}

template <class T>
void swap_a_few(Random& random, std::vector<T>& values) {
  for (std::size_t swaps = 1 + values.size() / 200; swaps > 0; --swaps) {
    const std::size_t first = random.below(values.size());
    std::swap(values[first], values[random.log_uniform(first, values.size() - 1)]);
  }
}

/// Puts sorted values, at least one, in the order that `shape` names.
template <class T>
void arrange(Random& random, std::vector<T>& values, ArrayShape shape) {
  switch (shape) {
    case ArrayShape::sorted:
    case ArrayShape::ramp_up:
      return;
    case ArrayShape::reversed:
    case ArrayShape::ramp_down:
      return std::reverse(values.begin(), values.end());
    case ArrayShape::alternating:
    case ArrayShape::zigzag:
      return interleave_halves(random, values);
    case ArrayShape::valley:
      std::reverse(values.begin(), values.end());
      [[fallthrough]];
    case ArrayShape::organ_pipe:
      deal_into_runs(values, 2);
      return std::reverse(values.begin() + (values.size() + 1) / 2, values.end());
    case ArrayShape::nearly_sorted:
      return swap_a_few(random, values);
    case ArrayShape::sawtooth:
      return deal_into_runs(values, ceiling_root(values.size()));
    case ArrayShape::anti_middle:
    case ArrayShape::anti_upper_middle:
      return defeat_pivots(values, 1, shape == ArrayShape::anti_upper_middle);
    case ArrayShape::anti_median:
    case ArrayShape::anti_upper_median:
      return defeat_pivots(values, 2, shape == ArrayShape::anti_upper_median);
    case ArrayShape::anti_stable_median:
    case ArrayShape::anti_stable_upper_median:
      return defeat_stable_pivots(values, shape == ArrayShape::anti_stable_upper_median);
    default:
      return random.shuffle(values);
  }
}

/// Whether a shape has evenly spaced values. The shapes against quicksort do, since ties would weaken them.
inline bool is_ramp(ArrayShape shape) {
  return shape == ArrayShape::ramp_up || shape == ArrayShape::ramp_down ||
         shape == ArrayShape::anti_stable_median || shape == ArrayShape::anti_stable_upper_median ||
         (shape >= ArrayShape::anti_middle && shape <= ArrayShape::anti_upper_median);
}

/// If `shape` is one of those against hash tables, fills `out` and returns true.
template <class T>
bool fill_collisions(Random& random, std::vector<T>& out, std::size_t size, Int128 low, Int128 high,
                     ArrayShape shape, bool distinct) {
  if (shape == ArrayShape::anti_unordered_map) {
    fill_bucket_collisions(random, out, size, low, high, distinct);
  } else if (shape == ArrayShape::same_low_bits) {
    fill_low_bit_collisions(random, out, size, low, high, distinct);
  } else if (!distinct && (shape == ArrayShape::anti_dict || shape == ArrayShape::anti_set)) {
    fill_probe_chain(out, size, low, high, shape == ArrayShape::anti_set);
  } else {
    return false;
  }
  return true;
}

/// Steps are sized so that the walk covers about the whole range.
template <class T>
void fill_walk(Random& random, std::vector<T>& out, Int128 low, Int128 high) {
  const Int128 step = (high - low) / ceiling_root(out.size()) + 1;
  Int128 value = random.integer(low, high);
  for (T& element : out) {
    count_work(1);
    value = std::clamp(value + random.integer(-step, step), low, high);
    element = static_cast<T>(value);
  }
}

}  // namespace gen_detail

// Each function that takes an ArrayShape has a form without a shape, so that a program that names none does
// not compile them all.

/// Sets `out` to `size` uniform values of low..high, which must fit in T.
template <class T>
void fill_array(Random& random, std::vector<T>& out, std::size_t size, Int128 low, Int128 high) {
  out.resize(size);
  Random local = random;  // A local copy can stay in a register.
  if (low <= high && high - low < UINT64_MAX) {
    const auto values = static_cast<std::uint64_t>(high - low) + 1;
    for (T& value : out) value = static_cast<T>(low + local.below(values));
  } else {
    for (T& value : out) value = static_cast<T>(local.integer(low, high));
  }
  random = local;
}

/// The same in a shape, in O(size log size) time at worst.
template <class T>
void fill_array(Random& random, std::vector<T>& out, std::size_t size, Int128 low, Int128 high,
                ArrayShape shape) {
  if (shape == ArrayShape::random || size == 0) return fill_array(random, out, size, low, high);
  out.resize(size);
  const auto draw = [&] { return static_cast<T>(random.integer(low, high)); };
  out[0] = draw();  // whatever the shape, an empty range is refused here
  if (gen_detail::fill_collisions(random, out, size, low, high, shape, false)) return;
  if (shape == ArrayShape::constant) {
    std::fill(out.begin() + 1, out.end(), out[0]);
  } else if (shape == ArrayShape::alternating) {
    for (std::size_t i = 0; i < size; ++i) out[i] = static_cast<T>(i % 2 == 0 ? low : high);
  } else if (shape == ArrayShape::extremes) {
    const T bounds[] = {static_cast<T>(low), static_cast<T>(high)};
    for (T& value : out) value = bounds[random.below(2)];
  } else if (shape == ArrayShape::few_values) {
    const T few[] = {out[0], draw(), draw(), draw()};
    const int kinds = random.integer(2, 4);
    for (T& value : out) value = few[random.below(kinds)];
  } else if (shape == ArrayShape::walk) {
    gen_detail::fill_walk(random, out, low, high);
  } else if (shape == ArrayShape::magnitudes) {
    in_stages(0, size, [&](std::size_t i) { out[i] = static_cast<T>(random.log_uniform(low, high)); });
  } else if (gen_detail::is_ramp(shape)) {
    gen_detail::fill_ramp(out, size, low, high);
    gen_detail::arrange(random, out, shape);
  } else {
    in_stages(1, size, [&](std::size_t i) { out[i] = draw(); });
    gen_detail::radix_sort(out, low, high);
    gen_detail::arrange(random, out, shape);
  }
}

/// Sets `out` to `size` values of low..high with no value twice. Shapes that repeat values come as close as
/// they can: `constant` and `few_values` take consecutive values, `extremes` and `alternating` those nearest
/// to the bounds. `walk`, `magnitudes`, `anti_dict` and `anti_set` are random.
template <class T>
void fill_distinct_array(Random& random, std::vector<T>& out, std::size_t size, Int128 low, Int128 high,
                         ArrayShape shape) {
  if (shape == ArrayShape::random || size == 0) return fill_distinct_array(random, out, size, low, high);
  gen_detail::require_distinct_values(size, low, high);
  if (gen_detail::fill_collisions(random, out, size, low, high, shape, true)) return;
  if (shape == ArrayShape::constant || shape == ArrayShape::few_values) {
    return fill_permutation(random, out, size, random.integer(low, high - size + 1));
  }
  if (shape == ArrayShape::extremes || shape == ArrayShape::alternating) {
    out.resize(size);
    for (std::size_t i = 0; i < size; ++i)
      out[i] = static_cast<T>(2 * i < size ? low + i : high - (size - 1 - i));
  } else if (gen_detail::is_ramp(shape) || high - low + 1 == size) {
    gen_detail::fill_ramp(out, size, low, high);
  } else {
    fill_increasing(random, out, size, low, high);
  }
  gen_detail::arrange(random, out, shape);
}

/// Sets `out` to a permutation of first..first+size-1 in a shape, in O(size).
template <class T>
void fill_permutation(Random& random, std::vector<T>& out, std::size_t size, Int128 first, ArrayShape shape) {
  if (shape == ArrayShape::random) return fill_permutation(random, out, size, first);
  fill_distinct_array(random, out, size, first, first + size - 1, shape);
}

}  // namespace gavel
