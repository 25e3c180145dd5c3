#include <algorithm>
#include <cmath>

#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// The ends of a range such as "1..2e5" that are constants. It is empty if neither is.
std::optional<Interval> constant_ends(const std::string& range) {
  std::optional<Interval> ends;
  for (const Match& end : search_all(replaced(range, R"([ _])", ""), R"((?:[^.]|(?<!\.)\.(?!\.))+)")) {
    std::size_t at = 0;
    const std::optional<Formula> formula = read_formula(end[0], at);
    if (!formula || at < end[0].size() || !formula->is_constant() || !std::isfinite(value_of(*formula)))
      continue;
    const long double value = value_of(*formula);
    ends = {std::min(value, ends ? ends->low : value), std::max(value, ends ? ends->high : value)};
  }
  return ends;
}

}  // namespace

void add_asked_range(Draft& draft, const std::string& name, const std::string& range) {
  for (std::size_t at = 0; at < draft.variables().size(); ++at) {
    const Variable& variable = draft.variables()[at];
    const std::string& own = variable.identifier;
    if (name == (draft.is_text(at) ? "len(" + own + ")" : own)) {
      draft.attempt([&](Rules& rules) { rules.traits[at].asked = constant_ends(range); });
    } else if (name == own && has(range, R"(^\w-\w$)") && draft.rules().traits[at].alphabet.empty()) {
      draft.guess(at, "the alphabet of " + own, [&](Rules& rules) {
        rules.traits[at].alphabet =
            alphabet_of(guessed_alphabet(variable) + alphabet_between(range[0], range[2]));
      });
    }
  }
}

}  // namespace gavel::infer
