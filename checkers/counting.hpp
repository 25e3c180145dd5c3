#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gavel {

/// A number with commas between its thousands, such as "960,799".
inline std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

/// A number with its noun, such as "1 test" or "2,000 tests".
inline std::string counted(std::uint64_t number, std::string_view noun) {
  return with_commas(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

}  // namespace gavel
