#include "judge/system/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <optional>

namespace gavel {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

/// A number and one of `units` (in lower case), if the amount lies in low..high.
std::optional<double> parse_amount(std::string_view text, std::initializer_list<Unit> units, double low,
                                   double high) {
  double number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc()) return std::nullopt;
  std::string name(rest, text.end());
  name.erase(0, name.find_first_not_of(' '));
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  const auto* unit = std::ranges::find(units, name, &Unit::name);
  if (unit == units.end()) return std::nullopt;
  const double amount = number * unit->size;
  return amount >= low && amount <= high ? std::optional(amount) : std::nullopt;
}

}  // namespace

Duration parse_duration(std::string_view text, const Place& place) {
  constexpr double second = 1e6;
  const auto amount = parse_amount(text,
                                   {{"", second},
                                    {"ms", 1e3},
                                    {"s", second},
                                    {"m", 60 * second},
                                    {"min", 60 * second},
                                    {"h", 3600 * second}},
                                   1e3, 7 * 24 * 3600 * second);
  if (!amount) {
    throw UserError(place, fmt::format("'{}' is not a time between 1 ms and a week", text),
                    "write it like 1s, 1.5s or 250ms");
  }
  if (*amount >= 100 * second && std::isdigit(static_cast<unsigned char>(text.back())) != 0) {
    throw UserError(place, fmt::format("'{}' could be seconds or milliseconds", text),
                    fmt::format("write {0}s or {0}ms", text));
  }
  return Duration(std::llround(*amount));
}

Bytes parse_bytes(std::string_view text, const Place& place) {
  constexpr double k = 1024;
  constexpr double m = k * k;
  constexpr double g = m * k;
  const auto amount = parse_amount(text,
                                   {{"b", 1},
                                    {"k", k},
                                    {"kb", k},
                                    {"kib", k},
                                    {"m", m},
                                    {"mb", m},
                                    {"mib", m},
                                    {"g", g},
                                    {"gb", g},
                                    {"gib", g}},
                                   1, k * g);
  if (!amount) {
    throw UserError(place, fmt::format("'{}' is not a size between 1 B and 1024 GiB", text),
                    "write it with its unit, like 256MiB, 64KiB or 1GiB");
  }
  return {static_cast<std::uint64_t>(*amount)};
}

std::string to_text(Duration time) {
  const double s = seconds(time);
  if (s < 0.9995) return fmt::format("{:.0f} ms", s * 1e3);
  return s < 100 ? fmt::format("{:.3g} s", s) : fmt::format("{:.0f} s", s);
}

std::string to_text(Bytes size) {
  if (size < kib(1)) return fmt::format("{} B", size.count);
  const bool small = size < mib(1);
  const double amount =
      static_cast<double>(size.count) / static_cast<double>((small ? kib(1) : mib(1)).count);
  return fmt::format("{:.{}f} {}", amount, amount < 100 && amount != std::floor(amount) ? 1 : 0,
                     small ? "KiB" : "MiB");
}

}  // namespace gavel
