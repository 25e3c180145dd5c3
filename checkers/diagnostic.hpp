#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace gavel {

namespace detail {

/// Appends `part` to `text`, after `separator` unless `text` is empty. It is never inlined, since inlined
/// string code would take most of the time that a generator needs to compile.
[[gnu::noinline, gnu::cold]] inline void join(std::string& text, std::string_view separator,
                                              std::string_view part) {
  if (!text.empty()) text += separator;
  text += part;
}

}  // namespace detail

/// A position in a user's file. Lines and columns count from 1; 0 means "not known".
struct Place {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
};

/// A user's mistake: where it is, what is wrong and, if that is not obvious, what to do.
struct Diagnostic {
  Place place;
  std::string message;
  std::string hint;

  /// "file:line:column: message; hint", without the parts that are not known.
  [[gnu::cold]] std::string text() const {
    std::string all = place.file;
    if (place.line != 0) detail::join(all, ":", std::to_string(place.line));
    if (place.line != 0 && place.column != 0) detail::join(all, ":", std::to_string(place.column));
    detail::join(all, ": ", message);
    if (!hint.empty()) detail::join(all, "; ", hint);
    return all;
  }
};

/// Carries a diagnostic that ends the command, with exit status 2.
class UserError : public std::runtime_error {
 public:
  [[gnu::cold]] explicit UserError(Diagnostic diagnostic)
      : std::runtime_error(diagnostic.text()), diagnostic_(std::move(diagnostic)) {}
  [[gnu::cold]] UserError(Place place, std::string message, std::string hint = {})
      : UserError(Diagnostic{std::move(place), std::move(message), std::move(hint)}) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

}  // namespace gavel
