#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/radix_sort.hpp"
#include "generators/random.hpp"

namespace gavel {
namespace gen_detail {

/// Draws a uniform subset by Floyd's method, which needs exactly `count` draws however tight the range is.
/// `claim(value)` marks a value as used and returns whether it was new; a new one is appended to `out` next.
/// `home(value)` is the address that `claim` will read, for prefetching.
template <class T, class Home, class Claim>
void draw_subset(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 high, Home home,
                 Claim claim) {
  const Int128 first_top = high - count + 1;
  T drawn[kStageSize];
  const auto draw = [&](std::size_t i) {
    prefetch(home(drawn[i % kStageSize] = static_cast<T>(random.integer(low, first_top + i))));
  };
  in_stages(0, count, draw, [&](std::size_t i) {
    T value = drawn[i % kStageSize];
    if (!claim(value)) claim(value = static_cast<T>(first_top + i));
    out.push_back(value);
  });
}

template <class T>
void draw_subset_by_hashing(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 high) {
  int shift = 63;
  while ((UINT64_MAX >> shift) < 2 * count) --shift;
  const std::size_t mask = UINT64_MAX >> shift;
  // A slot holds a position in `out` plus 1. Its spare bits hold part of the hash, so that most mismatches
  // are found without reading `out`.
  std::vector<std::uint32_t> slots(mask + 1);
  const auto hash = [](T value) { return static_cast<std::uint64_t>(value) * 0x9E3779B97F4A7C15; };
  const auto home = [&](T value) { return &slots[hash(value) >> shift]; };
  draw_subset(random, out, count, low, high, home, [&](T value) {
    const auto tag = static_cast<std::uint32_t>(hash(value) & ~mask);
    std::size_t slot = hash(value) >> shift;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      if ((slots[slot] & ~mask) == tag && out[(slots[slot] & mask) - 1] == value) return false;
    }
    slots[slot] = tag | static_cast<std::uint32_t>(out.size() + 1);
    return true;
  });
}

/// Marks the values in a bitmap, for a range that is not much larger than `count`. It leaves `out` sorted.
template <class T>
void draw_subset_by_marking(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 high) {
  std::vector<std::uint64_t> marks(static_cast<std::size_t>((high - low) / 64) + 1);
  const auto home = [&](T value) { return &marks[static_cast<std::size_t>(value - low) / 64]; };
  draw_subset(random, out, count, low, high, home, [&](T value) {
    const std::uint64_t before = *home(value);
    return (*home(value) |= std::uint64_t{1} << static_cast<std::size_t>(value - low) % 64) != before;
  });
  out.clear();
  for (std::size_t i = 0; i < marks.size(); ++i) {
    for (std::uint64_t word = marks[i]; word != 0; word &= word - 1) {
      out.push_back(static_cast<T>(low + i * 64 + __builtin_ctzll(word)));
    }
  }
}

inline void require_distinct_values(std::size_t count, Int128 low, Int128 high) {
  if (count > 0 && high - low + 1 < count)
    cannot_generate("the range has too few values for all to be distinct");
}

/// A uniform subset, in an order that is neither sorted nor uniform.
template <class T>
void fill_subset(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 high) {
  require_distinct_values(count, low, high);
  out.clear();
  out.reserve(count);
  if (count <= 24) {
    draw_subset(
        random, out, count, low, high, [&](T) { return out.data(); },
        [&](T value) { return std::find(out.begin(), out.end(), value) == out.end(); });
  } else if ((high - low) / 64 < count) {
    draw_subset_by_marking(random, out, count, low, high);
  } else {
    draw_subset_by_hashing(random, out, count, low, high);
  }
}

}  // namespace gen_detail

/// Sets `out` to `count` different values of low..high in random order, in O(count) for any range.
template <class T>
void fill_distinct_array(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 high) {
  gen_detail::fill_subset(random, out, count, low, high);
  random.shuffle(out);
}

/// The same in increasing order.
template <class T>
void fill_increasing(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 high) {
  gen_detail::fill_subset(random, out, count, low, high);
  if (!std::is_sorted(out.begin(), out.end())) gen_detail::radix_sort(out, low, high);
}

/// Sets `out` to first, first + 1, ... in uniformly random order.
template <class T>
void fill_permutation(Random& random, std::vector<T>& out, std::size_t count, Int128 first = 1) {
  out.resize(count);
  for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<T>(first + i);
  random.shuffle(out);
}

}  // namespace gavel
