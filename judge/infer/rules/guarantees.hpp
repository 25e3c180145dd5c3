#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "judge/infer/rules/draft.hpp"
#include "judge/infer/text/statement.hpp"

namespace gavel::infer {

/// A sentence that restricts the input.
struct Guarantee {
  std::string text;
  std::optional<std::size_t>
      sentence;  ///< Its number, if it is in the section on the input or on constraints.
};

/// The guarantees that gave the draft no rule, or one that a sample breaks.
std::vector<Guarantee> unexpressed_guarantees(const Draft& draft, const Statement& statement);

/// Whether a sentence holds only for some of the tests, or is advice on reading them.
bool is_about_subtask(const Sentence& sentence);

}  // namespace gavel::infer
