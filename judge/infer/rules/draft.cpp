#include "judge/infer/rules/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "generators/input/language/description.hpp"
#include "judge/infer/rules/writer.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kMostConditions = 150;

}  // namespace

std::string name_in_clause(std::size_t variable) { return "<" + std::to_string(variable) + "$>"; }

std::string Clause::with_names(const std::vector<std::string>& names) const {
  std::string named = text;
  for (std::size_t one = 0; one < names.size(); ++one) {
    const std::string mark = name_in_clause(one);
    for (std::size_t at = 0; (at = named.find(mark, at)) != std::string::npos;)
      named.replace(at, mark.size(), names[one]);
  }
  return named;
}

void make_distinct_in_rows(Rules& rules, const std::vector<std::vector<std::size_t>>& keys) {
  const auto is_set = [](const Clause& clause) { return clause.text.starts_with("set seen"); };
  const auto earlier = std::ranges::count_if(rules.clauses, is_set);
  const std::string set = "seen" + (earlier == 0 ? "" : std::to_string(earlier + 1));
  rules.clauses.push_back({keys[0][0], Clause::Place::before, "set " + set});
  for (const std::vector<std::size_t>& key : keys) {
    const std::string member = name_in_clause(key[0]) + (key.size() > 1 ? ", " + name_in_clause(key[1]) : "");
    rules.clauses.push_back({key.back(), Clause::Place::on_line,
                             fmt::format("require {0} not in {1}, {1}.insert({2})",
                                         key.size() > 1 ? "(" + member + ")" : member, set, member)});
  }
}

void make_neighbours_differ(Rules& rules, std::size_t variable) {
  const std::string name = name_in_clause(variable);
  const std::string text = "require " + name + "[i] != " + name + "[i+1] for all i";
  if (std::ranges::count(rules.clauses, text, &Clause::text) == 0)
    rules.clauses.push_back({variable, Clause::Place::after, text});
}

void forget_rules_on(Rules& rules, std::size_t variable) {
  std::erase_if(rules.conditions,
                [&](const Condition& condition) { return condition.formula.has_variable(variable); });
  std::erase_if(rules.clauses, [&](const Clause& clause) {
    return clause.text.find(name_in_clause(variable)) != std::string::npos;
  });
}

bool is_edge_end(const Draft& draft, std::size_t variable) {
  return std::ranges::any_of(draft.rules().graphs, [&](const Edges& edges) {
    return variable == edges.from || variable == edges.from + 1;
  });
}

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
  const Rules before = rules_;
  change(rules_);
  if (rules_.conditions.size() <= kMostConditions && takes_samples()) return true;
  // Copying leaves the traits where they are, and callers hold references to them.
  rules_ = before;
  return false;
}

bool Draft::has_condition(const Formula& condition) const {
  const std::string text = text_of(condition);
  return std::ranges::any_of(rules_.conditions,
                             [&](const Condition& known) { return text_of(known.formula) == text; });
}

bool Draft::require(Formula condition, bool whole_file) {
  return has_condition(condition) || attempt([&](Rules& rules) {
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
  if (kept) expressed.insert(sentence);
  if (!kept) refused.insert(sentence);
  return kept;
}

Formula Draft::measure_of(std::size_t variable) const {
  return is_text(variable) ? call("len", {variable_formula(variable)}) : variable_formula(variable);
}

}  // namespace gavel::infer
