#include <algorithm>
#include <cmath>

#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// The values that a run has beyond its first, in all the samples. Each is a chance to break an order.
std::size_t later_values(const Variable& variable) { return variable.seen.size() - variable.starts.size(); }

bool is_ever_unsorted(const Variable& variable) {
  return std::ranges::any_of(variable.runs(),
                             [](const auto& run) { return !std::ranges::is_sorted(run, {}, &Token::value); });
}

void guess_words(Draft& draft, std::size_t at) {
  const Variable& variable = draft.variables()[at];
  const Traits& traits = draft.rules().traits[at];
  if (variable.is_tag || traits.asked || !traits.alphabet.empty() || !traits.words.empty() ||
      variable.lengths_seen().high == 1 || !variable.lengths.empty())
    return;
  std::set<std::string> words;
  for (const Token* token : variable.seen) words.emplace(token->text);
  if (words.size() > 5 || words.size() < 2 || variable.seen.size() < 2 * words.size() + 1) return;
  draft.guess(at, "the words of " + variable.identifier,
              [&](Rules& rules) { rules.traits[at].words.assign(words.begin(), words.end()); });
}

bool guess_relation(Draft& draft, std::size_t small, std::size_t large) {
  const std::vector<Variable>& variables = draft.variables();
  return draft.guess(
      std::max(small, large), variables[small].identifier + " <= " + variables[large].identifier,
      [&](Rules& rules) {
        rules.conditions.push_back({binary(variable_formula(small), "<=", variable_formula(large))});
      });
}

/// Values that never pass an earlier single value are most likely positions or amounts that it bounds.
void guess_upper_bound(Draft& draft, std::size_t at) {
  const std::vector<Variable>& variables = draft.variables();
  const Variable& own = variables[at];
  if (own.values_seen().low < 0 || own.seen.size() < (own.is_many() ? 6 : 3) || own.values_seen().high <= 3)
    return;
  const auto counts = [&](const std::optional<Count>& count) {
    return count && count->has_slot() && draft.reading().variable_at(count->a) == at;
  };
  if (std::ranges::any_of(variables,
                          [&](const Variable& other) { return counts(other.rows) || counts(other.array); }))
    return;
  for (std::size_t earlier = 0; earlier < at; ++earlier) {
    const Variable& other = variables[earlier];
    if (other.is_many() || !draft.is_number(earlier) || !is_visible(draft, earlier, at) ||
        other.seen.size() < 2)
      continue;
    if (own.values_seen().high * 4 >= other.values_seen().high && guess_relation(draft, at, earlier)) return;
  }
}

void guess_order(Draft& draft, std::size_t at) {
  const Variable& own = draft.variables()[at];
  if (later_values(own) < 7 || own.starts.size() < 2 || own.values_seen().high - own.values_seen().low < 4)
    return;
  const auto with = [&](bool distinct) {
    return draft.guess(at, "the order of " + own.identifier, [&](Rules& rules) {
      rules.traits[at].modifiers.insert("sorted");
      if (distinct) rules.traits[at].modifiers.insert("distinct");
    });
  };
  if (!with(true)) with(false);
}

/// A guarantee that was not understood may still say what kind of rule it is. Then the values that it could
/// be about get that rule, if the samples obey it.
void guess_from_guarantee(Draft& draft, const Subjects& sentence) {
  const std::string& text = sentence.text();
  if (draft.expressed.contains(sentence.number) ||
      has(text,
          R"((?i)\bnot (?:necessar|guarantee)|\b(?:may|can|might|could|if)\b|number of (?:distinct|different))"))
    return;
  const bool differ = has(text, R"((?i)\b(?:distinct|different|unique)\b|\bno two\b)");
  const bool ordered = has(text, R"((?i)guarantee.*(?:order|_\{i ?[-+] ?1\}))");
  for (const std::size_t at : sentence.nearest(
           [&](std::size_t own) { return draft.variables()[own].is_many() && draft.is_number(own); })) {
    const Variable& own = draft.variables()[at];
    if ((!differ && !ordered) || is_edge_end(draft, at) || later_values(own) < 2 ||
        !draft.rules().traits[at].modifiers.empty())
      continue;
    const std::string modifier = differ ? "distinct" : "sorted";
    draft.guess(at, own.identifier + " is " + modifier,
                [&](Rules& rules) { rules.traits[at].modifiers.insert(modifier); });
  }
}

/// "At least one cell is free" does not say which letter it means, so it is taken of each that all the
/// samples have.
void guess_letters_that_occur(Draft& draft, const Subjects& sentence) {
  if (draft.expressed.contains(sentence.number) ||
      !has(sentence.text(), "(?i)guarantee.*(?:at least one|not all)"))
    return;
  for (const std::size_t at : sentence.nearest([&](std::size_t own) { return draft.is_text(own); })) {
    const std::string alphabet = alphabet_seen(draft.variables()[at]);
    if (alphabet.size() > 3) continue;
    for (const char letter : alphabet) {
      const Formula quoted{.text = quoted_text({&letter, 1})};
      draft.guess(at, quoted.text + " occurs", [&](Rules& rules) {
        rules.conditions.push_back(
            {binary(call("count", {binary(variable_formula(at), "==", quoted)}), ">=", number_formula(1))});
      });
    }
  }
}

}  // namespace

void add_guesses(Draft& draft, const std::vector<Subjects>& sentences, const Statement& statement) {
  const std::vector<Variable>& variables = draft.variables();
  const AllBounds known = bounds_of(draft);
  bool has_unread_guarantee = statement.empty();
  for (std::size_t at = 0; at < statement.sentences.size(); ++at)
    has_unread_guarantee |=
        !draft.expressed.contains(at) && has(statement.sentences[at].text, "(?i)guarantee|exactly once");
  has_unread_guarantee |= std::ranges::any_of(
      statement.legend, [](const std::string& sentence) { return has(sentence, "(?i)permutation"); });
  for (std::size_t at = 0; at < variables.size(); ++at) {
    const Variable& own = variables[at];
    if (draft.is_text(at)) {
      guess_words(draft, at);
      guess_places_of_signs(draft, at, has_unread_guarantee);
    }
    const Traits& traits = draft.rules().traits[at];
    if (!draft.is_number(at) || is_edge_end(draft, at) || !traits.words.empty() || !traits.modifiers.empty())
      continue;
    const std::optional<Formula>& upper = known.of[at].upper;
    if (own.is_many() && has_unread_guarantee && !(upper && upper->is_constant()) && later_values(own) >= 4 &&
        is_ever_unsorted(own) && make_permutation(draft, at, true))
      continue;
    if (upper || traits.asked) continue;
    if (own.is_many() && statement.empty()) guess_order(draft, at);
    guess_upper_bound(draft, at);
    const bool follows_column = at > 0 && own.rows && !own.array && variables[at - 1].step == own.step &&
                                variables[at - 1].tag == own.tag && draft.is_number(at - 1) &&
                                !is_edge_end(draft, at - 1);
    if (follows_column && own.seen.size() >= 5 && variables[at - 1].values_seen().high > 3 &&
        variables[at - 1].values_seen().high * 4 >= own.values_seen().high)
      guess_relation(draft, at - 1, at);
  }
  for (const Subjects& sentence : sentences) {
    guess_from_guarantee(draft, sentence);
    guess_letters_that_occur(draft, sentence);
  }
}

}  // namespace gavel::infer
