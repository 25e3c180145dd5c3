#pragma once

#include <string>
#include <vector>

#include "generators/input/language/description.hpp"

namespace gavel::statement {

/// A description's rules, as a statement gives them.
struct Constraints {
  struct Rule {
    std::string variable;  ///< The field that it is about; empty for a `require`.
    /// The formula is `before`, `subject` and `after`. Rules that differ only in the subject can be joined.
    std::string before;
    std::string subject;
    std::string after;
  };

  std::vector<Rule> rules;
  /// What no formula says, such as "g is a tree". The statement must say these in words.
  std::vector<std::string> left_out;

  /// All the rules, as a list in LaTeX.
  std::string list() const;
  /// The rules on one variable, as running text in LaTeX; empty if there are none.
  std::string of(const std::string& variable) const;
};

Constraints constraints_of(const input::Description& description, const std::string& language);

}  // namespace gavel::statement
