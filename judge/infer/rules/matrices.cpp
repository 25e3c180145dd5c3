#include <algorithm>

#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr std::string_view kSymmetry =
    R"((?i)(?<!not |anti|a|-)symmetric|(\w)_\{?i,?j\}? (?:=|equals|is equal to) \1_\{?j,?i\b)";
constexpr std::string_view kDiagonal = R"((?i)\w_\{?i,?i\}? (?:=|is|equals)|diagonal)";

std::optional<std::size_t> sentence_with(const Statement& statement, std::string_view pattern) {
  const auto found = std::ranges::find_if(
      statement.sentences, [&](const Sentence& sentence) { return has(sentence.text, pattern); });
  return found == statement.sentences.end() ? std::nullopt
                                            : std::optional<std::size_t>(found - statement.sentences.begin());
}

}  // namespace

void add_matrix_rules(Draft& draft, const Statement& statement) {
  for (std::size_t at = 0; at < draft.variables().size(); ++at) {
    const Variable& variable = draft.variables()[at];

    if (!variable.array || variable.array != variable.rows || !draft.is_number(at)) continue;
    const auto add = [&](const std::string& modifier, std::string_view pattern) {
      if (const std::optional<std::size_t> sentence = sentence_with(statement, pattern)) {
        if (draft.modify(at, modifier)) draft.record(*sentence, true);
      } else if (statement.empty() && variable.seen.size() >= 13) {
        draft.guess(at, modifier, [&](Rules& rules) { rules.traits[at].modifiers.insert(modifier); });
      }
    };
    add("symmetric", kSymmetry);
    if (!statement.empty() || variable.seen[0]->text == "0")
      add("diagonal " + std::string(variable.seen[0]->text), kDiagonal);
  }
}

}  // namespace gavel::infer
