#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// A regular expression with named groups, as Python and JavaScript write them.
class Regex {
 public:
  /// The texts of the named groups that took part in a match.
  using Groups = std::map<std::string, std::string>;

  /// Throws UserError at `place` if the pattern is malformed.
  explicit Regex(const std::string& pattern, Place place = {});

  /// Matches at the start of `text`. Throws UserError if that takes too many steps.
  std::optional<Groups> match(std::string_view text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
  Place place_;
};

}  // namespace gavel
