#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "checkers/diagnostic.hpp"
#include "generators/stages.hpp"

namespace gavel {

using Int128 = __int128_t;
using UInt128 = __uint128_t;

/// Refuses a request that no value can meet. Out of line, to keep its callers small.
[[noreturn, gnu::noinline, gnu::cold]] inline void cannot_generate(const char* cause) {
  throw UserError({}, cause);
}

namespace gen_detail {

inline int bit_length(UInt128 value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  if (high != 0) return 128 - __builtin_clzll(high);
  return value == 0 ? 0 : 64 - __builtin_clzll(static_cast<std::uint64_t>(value));
}

}  // namespace gen_detail

/// A seeded random source (SplitMix64) that gives the same values on every platform.
/// Bounds are inclusive, and an empty range throws UserError.
class Random {
 public:
  /// The seed is mixed first, so that neighbouring seeds give unrelated streams.
  explicit Random(std::uint64_t seed) : state_(mix(seed + kStep)) {}

  /// 64 uniform bits.
  std::uint64_t bits() { return mix(state_ += kStep); }

  /// Uniform in 0..count-1.
  std::uint64_t below(std::uint64_t count) {
    if (count == 0) cannot_generate("cannot choose from nothing");
    UInt128 product = UInt128{bits()} * count;
    if (static_cast<std::uint64_t>(product) < count) {
      // Lemire's method: dropping these few products leaves every result with the same number of them.
      const std::uint64_t dropped = -count % count;
      while (static_cast<std::uint64_t>(product) < dropped) product = UInt128{bits()} * count;
    }
    return static_cast<std::uint64_t>(product >> 64);
  }

  /// Uniform in low..high, for integers of up to 128 bits. The result has the bounds' common type.
  template <class Low, class High>
  std::common_type_t<Low, High> integer(Low low, High high) {
    const UInt128 span = span_of(low, high);
    const UInt128 offset = span < UINT64_MAX ? below(static_cast<std::uint64_t>(span) + 1) : wide(span);
    return static_cast<std::common_type_t<Low, High>>(static_cast<UInt128>(low) + offset);
  }

  /// In low..high, with each bit length of the distance from `low` equally likely: every scale comes up.
  template <class Low, class High>
  std::common_type_t<Low, High> log_uniform(Low low, High high) {
    const UInt128 span = span_of(low, high);
    const int length = integer(0, gen_detail::bit_length(span));
    const UInt128 least = length == 0 ? 0 : UInt128{1} << (length - 1);
    const UInt128 most = length == 0 ? 0 : least + (least - 1);
    const UInt128 offset = least + wide((most < span ? most : span) - least);
    return static_cast<std::common_type_t<Low, High>>(static_cast<UInt128>(low) + offset);
  }

  /// Uniform in [0, 1).
  double real() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  /// Uniform between `low` and `high`.
  double real(double low, double high) {
    if (!(low <= high)) cannot_generate(kEmptyRange);
    // volatile stops a fused multiply-add, which only some processors have and which rounds differently.
    const volatile double offset = (high - low) * real();
    const double value = low + offset;
    return value < high ? value : high;
  }

  /// True with the given probability.
  bool chance(double probability) { return real() < probability; }

  /// True `times` times in `out_of`.
  bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }

  /// A copy of one element of a vector, an array or a string.
  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

  /// One of the listed values: `pick({2, 3, 5})`.
  template <class T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }

  /// Puts the range in a uniformly random order.
  template <class Iterator>
  void shuffle(Iterator first, Iterator last) {
    using std::swap;
    const auto size = static_cast<std::size_t>(last - first);
    std::size_t partners[kStageSize];
    const auto draw = [&](std::size_t i) {
      const std::size_t partner = partners[i % kStageSize] = below(size + 1 - i);
      if constexpr (std::is_reference_v<decltype(*first)>) prefetch(&first[partner]);
    };
    in_stages(1, size, draw, [&](std::size_t i) { swap(first[size - i], first[partners[i % kStageSize]]); });
  }

  template <class Items>
  void shuffle(Items& items) {
    shuffle(items.begin(), items.end());
  }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;
  static constexpr const char* kEmptyRange =
      "cannot draw from a range whose lower bound is above its upper bound";

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  template <class Low, class High>
  static UInt128 span_of(Low low, High high) {
    using Result = std::common_type_t<Low, High>;
    static_assert(!std::is_floating_point_v<Result>, "bounds must be integers: write 1'000'000, not 1e6");
    if (static_cast<Int128>(low) > static_cast<Int128>(high)) cannot_generate(kEmptyRange);
    if (static_cast<Int128>(static_cast<Result>(low)) != static_cast<Int128>(low)) {
      cannot_generate("a negative lower bound needs an upper bound of a signed type");
    }
    return static_cast<UInt128>(high) - static_cast<UInt128>(low);
  }

  /// Uniform in 0..span, of any width.
  UInt128 wide(UInt128 span) {
    if (span == 0) return 0;
    const int length = gen_detail::bit_length(span);
    while (true) {
      UInt128 value = UInt128{bits()} << 64;
      if (length > 64) value |= bits();
      value >>= 128 - length;
      if (value <= span) return value;
    }
  }

  std::uint64_t state_;
};

}  // namespace gavel
