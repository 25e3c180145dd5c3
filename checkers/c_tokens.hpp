#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace gavel::detail {

/// The part of a token that a C program sees.
inline std::string_view before_nul(std::string_view token) { return token.substr(0, token.find('\0')); }

/// The value of a token that `scanf` reads whole as a finite double. That includes hexadecimal numbers.
inline std::optional<double> scanned_double(std::string_view token) {
  double value = 0;
  char more = 0;
  // strtod will not do, since the two differ on tokens such as "1e".
  if (std::sscanf(std::string(token).c_str(), "%lf%c", &value, &more) != 1) return std::nullopt;
  return __builtin_isfinite(value) != 0 ? std::optional(value) : std::nullopt;
}

}  // namespace gavel::detail
