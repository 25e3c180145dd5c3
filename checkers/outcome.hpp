#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>

#include "checkers/number.hpp"
#include "checkers/text.hpp"

namespace gavel {

/// A checker's exit status. The values are testlib's.
enum class CheckerExit { accepted = 0, wrong = 1, jury_failure = 3, partial = 7 };

namespace detail {

template <class Part>
void append_part(std::string& message, const Part& part) {
  if constexpr (std::is_floating_point_v<Part>) {
    message += real_text(static_cast<double>(part));
  } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
    message += std::to_string(part);
  } else {
    message += part;
  }
}

/// Strings, characters and numbers, written one after another.
template <class... Parts>
std::string message_of(const Parts&... parts) {
  std::string message;
  (append_part(message, parts), ...);
  return message;
}

/// Ends the checker. It exits and does not throw, so that no `catch` in a checker can swallow a verdict.
[[noreturn, gnu::cold]] inline void finish(CheckerExit status, std::string_view message) {
  if (!message.empty()) std::fputs((printable(message, 500) + '\n').c_str(), stderr);
  std::exit(static_cast<int>(status));
}

}  // namespace detail

/// Ends the checker with a wrong answer. The message is `parts` (strings and numbers) joined.
template <class... Parts>
[[noreturn]] void wrong(const Parts&... parts) {
  detail::finish(CheckerExit::wrong, detail::message_of(parts...));
}

/// Ends the checker with a failure of the jury, such as an output that is better than the answer.
template <class... Parts>
[[noreturn]] void jury_failure(const Parts&... parts) {
  detail::finish(CheckerExit::jury_failure, detail::message_of(parts...));
}

}  // namespace gavel
