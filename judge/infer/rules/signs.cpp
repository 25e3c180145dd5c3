#include <algorithm>
#include <cctype>

#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/rules.hpp"

namespace gavel::infer {
namespace {

/// Among two characters, as in a maze, a sign is a letter like any other.
constexpr std::size_t kFewLetters = 2;

Formula letter_of(const Draft& draft, std::size_t variable, bool last) {
  Formula letter = variable_formula(variable);
  letter.index = last ? "len(" + draft.variables()[variable].identifier + ")" : "1";
  return letter;
}

bool guess_condition(Draft& draft, std::size_t variable, const std::string& note, const Formula& condition) {
  return draft.has_condition(condition) ||
         draft.guess(variable, note, [&](Rules& rules) { rules.conditions.push_back({condition}); });
}

}  // namespace

void guess_places_of_signs(Draft& draft, std::size_t variable, bool has_unknown_rules) {
  const Variable& own = draft.variables()[variable];
  const Traits& traits = draft.rules().traits[variable];
  if (own.is_many() || !traits.words.empty() || !traits.form.empty() || traits.is_big_integer) return;
  const std::string alphabet = alphabet_seen(own);
  const bool may_guess =
      (has_unknown_rules || traits.alphabet.empty()) && own.seen.size() >= 3 && alphabet.size() > kFewLetters;
  for (const char sign : alphabet) {
    if (std::isalnum(static_cast<unsigned char>(sign)) != 0 || (sign != ' ' && !may_guess)) continue;
    const Formula quoted{.text = quoted_text({&sign, 1})};
    const Formula count = call("count", {binary(variable_formula(variable), "==", quoted)});
    const bool once = sign != ' ' && guess_condition(draft, variable, "one " + quoted.text,
                                                     binary(count, "==", number_formula(1)));
    for (const bool last : {false, true}) {
      const std::string note = quoted.text + (last ? " at the end" : " at the start");
      const Formula letter = letter_of(draft, variable, last);
      if (once && guess_condition(draft, variable, note, binary(letter, "==", quoted))) continue;
      if (once || sign == ' ') guess_condition(draft, variable, "no " + note, binary(letter, "!=", quoted));
    }
  }
}

}  // namespace gavel::infer
