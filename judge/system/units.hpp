#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "checkers/counting.hpp"
#include "checkers/diagnostic.hpp"

namespace gavel {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::microseconds;

inline Duration scaled(Duration time, double factor) { return std::chrono::round<Duration>(time * factor); }
inline Duration since(Clock::time_point start) { return std::chrono::round<Duration>(Clock::now() - start); }
inline double seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

/// An amount of memory or of data.
struct Bytes {
  std::uint64_t count = 0;

  friend constexpr auto operator<=>(Bytes, Bytes) = default;
  friend constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }
  /// How much more this is than `other`; nothing if it is less.
  constexpr Bytes beyond(Bytes other) const { return {count > other.count ? count - other.count : 0}; }
};

constexpr Bytes kib(std::uint64_t n) { return {n << 10}; }
constexpr Bytes mib(std::uint64_t n) { return {n << 20}; }

/// Reads "1s", "1.5 s", "250ms" or "2min"; a bare number below 100 is seconds. Throws UserError at `place`.
Duration parse_duration(std::string_view text, const Place& place);

/// Reads "256MiB", "64 KiB" or "1GiB"; as in contests, MB means MiB. Throws UserError at `place`.
Bytes parse_bytes(std::string_view text, const Place& place);

std::string to_text(Duration time);
std::string to_text(Bytes size);

}  // namespace gavel
