#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/infer/rules/draft.hpp"
#include "judge/infer/text/statement.hpp"

namespace gavel::infer {

/// One sentence of a statement, and the variables of a draft that it speaks of.
class Subjects {
 public:
  using Test = std::function<bool(std::size_t variable)>;

  Subjects(const Draft& draft, const Statement& statement, std::size_t sentence);

  /// The formula with variables in place of names, unless one is unknown. Of several variables with one
  /// name, `preferred` is taken, or else the last that was introduced.
  std::optional<Formula> resolve(const Formula& formula, std::optional<std::size_t> preferred = {}) const;

  /// The variables that pass `test` and are named in a part of the sentence, in the order of the input.
  std::vector<std::size_t> named(const Test& test, std::size_t begin = 0, std::size_t end = SIZE_MAX) const;

  /// Those that the sentence names or introduces. If it has none, those that were introduced before it.
  std::vector<std::size_t> meant(const Test& test) const;
  /// Those of them that stand on the last line.
  std::vector<std::size_t> nearest(const Test& test) const;

  const std::string& text() const { return sentence_.text; }
  bool is_constraint() const { return sentence_.constraint; }
  const std::size_t number;

 private:
  std::optional<std::size_t> look_up(const std::string& base, const std::string& index, bool barred,
                                     std::optional<std::size_t> preferred) const;
  std::optional<Formula> resolve_name(const Formula& name, bool barred,
                                      std::optional<std::size_t> preferred) const;
  /// A subscript as the description writes it between brackets.
  std::optional<std::string> element_index(std::size_t variable, const std::string& subscript) const;
  bool is_introduced(std::size_t variable) const;

  const Draft& draft_;
  const Sentence& sentence_;
  std::vector<std::pair<std::size_t, std::size_t>> named_;  ///< Each place at which a variable is named.
};

}  // namespace gavel::infer
