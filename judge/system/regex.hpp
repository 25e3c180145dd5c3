#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

struct RegexMatch {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<std::string> groups;  ///< The whole match comes first. A group that took no part is empty.

  const std::string& operator[](std::size_t group) const { return groups[group]; }
};

/// A regular expression on bytes, in PCRE2's syntax, which covers that of Python and of JavaScript.
class Regex {
 public:
  /// The texts of the named groups that took part in a match.
  using Groups = std::map<std::string, std::string>;

  /// Throws UserError at `place` if the pattern is malformed.
  explicit Regex(const std::string& pattern, Place place = {});

  /// Matches at the start of `text`. Throws UserError if that takes too many steps.
  std::optional<Groups> match(std::string_view text) const;

  /// The first match that starts at `from` or later. A text that takes too many steps has none.
  std::optional<RegexMatch> search(std::string_view text, std::size_t from = 0) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
  Place place_;
};

}  // namespace gavel
