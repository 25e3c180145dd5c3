#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

namespace gavel {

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
  std::string text() const {
    std::string where = place.file;
    for (const std::size_t number : {place.line, place.column}) {
      if (number == 0) break;
      where += (where.empty() ? "" : ":") + std::to_string(number);
    }
    return (where.empty() ? "" : where + ": ") + message + (hint.empty() ? "" : "; " + hint);
  }
};

/// Carries a diagnostic that ends the command, with exit status 2.
class UserError : public std::runtime_error {
 public:
  explicit UserError(Diagnostic diagnostic)
      : std::runtime_error(diagnostic.text()), diagnostic_(std::move(diagnostic)) {}
  UserError(Place place, std::string message, std::string hint = {})
      : UserError(Diagnostic{std::move(place), std::move(message), std::move(hint)}) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

}  // namespace gavel
