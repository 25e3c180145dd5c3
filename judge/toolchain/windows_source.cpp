#include "judge/toolchain/windows_source.hpp"

#include <string_view>

#include "judge/toolchain/lexer.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {

std::string with_standard_integers(std::string source) {
  constexpr auto npos = std::string::npos;
  for (std::size_t at = 1; (at = source.find("I64", at)) != npos; ++at) {
    const std::size_t before = source.find_last_not_of("0123456789-+ #*.", at - 1);
    if (before != npos && source[before] == '%' && std::string_view("diouxX").find(source[at + 3]) != npos)
      source.replace(at, 3, "ll");
  }
  constexpr std::string_view kType = "__int64";
  // A program that is meant for both systems may define the name itself.
  if (!mentions(source, std::string(kType)) || matches(source, "define +__int64|__int64 *[;=]", {}))
    return source;
  for (std::size_t at = 0; (at = source.find(kType, at)) != npos; ++at) {
    if ((at == 0 || !is_name_character(source[at - 1])) && !is_name_character(source[at + kType.size()]))
      source.replace(at, kType.size(), "long long");
  }
  return source;
}

}  // namespace gavel
