#include "judge/infer/rules/draft.hpp"

#include <algorithm>
#include <utility>

#include "generators/input/language/description.hpp"
#include "judge/infer/rules/writer.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kMostConditions = 150;

}  // namespace

Draft::Draft(Reading reading) : reading_(std::move(reading)) {
  for (const Variable& variable : reading_.variables) rules_.traits.push_back({variable.type});
}

bool Draft::takes_samples() const {
  try {
    const input::Description description = input::parse(write_description(*this), {});
    return std::ranges::none_of(reading_.inputs, [&](const std::string& text) {
      return input::validate(description, text, "").has_value();
    });
  } catch (const UserError&) {
    return false;
  }
}

bool Draft::attempt(const std::function<void(Rules&)>& change) {
  Rules before = rules_;
  change(rules_);
  if (rules_.conditions.size() <= kMostConditions && takes_samples()) return true;
  rules_ = std::move(before);
  return false;
}

bool Draft::require(Formula condition, bool whole_file) {
  const std::string text = text_of(condition);
  const auto is_same = [&](const Condition& known) { return text_of(known.formula) == text; };
  return std::ranges::any_of(rules_.conditions, is_same) || attempt([&](Rules& rules) {
           rules.conditions.push_back({std::move(condition), whole_file});
         });
}

bool Draft::modify(std::size_t variable, const std::string& modifier) {
  return attempt([&](Rules& rules) { rules.traits[variable].modifiers.insert(modifier); });
}

bool Draft::guess(std::size_t variable, const std::string& note, const std::function<void(Rules&)>& change) {
  return attempt([&](Rules& rules) {
    change(rules);
    rules.traits[variable].guesses.push_back(note);
  });
}

bool Draft::record(std::size_t sentence, bool kept) {
  (kept ? expressed : refused).insert(sentence);
  return kept;
}

Formula Draft::measure_of(std::size_t variable) const {
  return is_text(variable) ? call("len", {variable_formula(variable)}) : variable_formula(variable);
}

}  // namespace gavel::infer
