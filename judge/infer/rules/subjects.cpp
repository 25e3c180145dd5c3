#include "judge/infer/rules/subjects.hpp"

#include <strings.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {

Subjects::Subjects(const Draft& draft, const Statement& statement, std::size_t sentence)
    : number(sentence), draft_(draft), sentence_(statement.sentences[sentence]) {
  for (const NameAt& name : names_in(sentence_.text)) {
    const std::optional<std::size_t> variable = look_up(name.base, name.index, false, {});
    if (variable) named_.emplace_back(name.begin, *variable);
  }
}

std::optional<std::size_t> Subjects::look_up(const std::string& base, const std::string& index, bool barred,
                                             std::optional<std::size_t> preferred) const {
  std::optional<std::size_t> best;
  int best_score = 0;
  for (std::size_t at = 0; at < draft_.variables().size(); ++at) {
    const Variable& variable = draft_.variables()[at];
    if (::strcasecmp(variable.base.c_str(), base.c_str()) != 0) continue;
    const bool many = variable.is_many() || draft_.is_text(at);
    const bool exact = variable.index == index;
    if (!exact &&
        !(variable.index.empty() && (many || (!variable.blocks.empty() && is_generic_index(index)))))
      continue;
    const bool apt = barred ? draft_.is_text(at) : !index.empty() ? exact || variable.is_many() : !many;
    const int score = 1 + (variable.base == base ? 32 : 0) + (exact && !index.empty() ? 16 : 0) +
                      (at == preferred ? 8 : 0) + (apt ? 4 : 0) + (is_introduced(at) ? 2 : 0);
    if (score > best_score || (score == best_score && is_introduced(at))) {
      best = at;
      best_score = score;
    }
  }
  return best;
}

bool Subjects::is_introduced(std::size_t variable) const {
  // A variable that no sentence introduces comes no earlier than those before it.
  for (std::size_t at = variable + 1; at-- > 0;) {
    if (const auto& sentence = draft_.variables()[at].sentence) return *sentence <= number;
  }
  return true;
}

std::optional<std::string> Subjects::element_index(std::size_t variable, const std::string& subscript) const {
  const Variable& own = draft_.variables()[variable];
  const std::vector<Match> parts = search_all(subscript, "[^,]+");
  // A column has no elements that can be named.
  if (parts.size() != (own.rows ? 2 : 1) || (own.rows && !own.array && !draft_.is_text(variable)))
    return std::nullopt;
  std::string index;
  for (const Match& part : parts) {
    std::size_t at = 0;
    const std::optional<Formula> written = read_formula(part[0], at);
    const std::optional<Formula> position = written ? resolve(*written) : std::nullopt;
    if (!position || position->contains(Formula::Kind::name)) return std::nullopt;
    index += (index.empty() ? "" : "][") +
             text_of(plus(*position, 1 - own.first_index),
                     [&](const Formula& leaf) { return draft_.variables()[leaf.variable].identifier; });
  }
  return index;
}

std::optional<Formula> Subjects::resolve_name(const Formula& name, bool barred,
                                              std::optional<std::size_t> preferred) const {
  for (std::size_t at = 0; at < draft_.variables().size() && name.index.empty(); ++at) {
    if (draft_.variables()[at].length_name == name.text) return call("len", {variable_formula(at)});
  }
  if (const auto found = look_up(name.text, name.index, barred, preferred)) {
    const Variable& variable = draft_.variables()[*found];
    Formula formula = variable_formula(*found);
    if (variable.index == name.index || has(name.index, R"(^(?:[ijk]|[ijk],?[ijk])$)") ||
        (!variable.array && !draft_.is_text(*found) && has(name.index, R"(^[ijk],\d$)")))
      return formula;
    const std::optional<std::string> index = element_index(*found, name.index);
    formula.index = index.value_or("");
    return index ? std::optional(formula) : std::nullopt;
  }
  if (name.text == "i" && name.index.empty()) return name;
  const std::vector<Variable>& variables = draft_.variables();
  // Where the input is one string, an n that it does not hold is its length.
  if (variables.size() == 1 && draft_.is_text(0) && !variables[0].is_many() &&
      has(name.text + name.index, "^[nN]$"))
    return draft_.measure_of(0);
  if (name.text.size() < 2 || name.text.size() > 3) return std::nullopt;
  if (variables.size() == 1) return std::nullopt;
  const auto left = resolve_name({Formula::Kind::name, name.text.substr(0, 1)}, false, preferred);
  const auto right = resolve_name({Formula::Kind::name, name.text.substr(1), name.index}, false, preferred);
  if (!left || !right || left->contains(Formula::Kind::name) || right->contains(Formula::Kind::name))
    return std::nullopt;
  return binary(*left, "*", *right);
}

std::optional<Formula> Subjects::resolve(const Formula& formula, std::optional<std::size_t> preferred) const {
  if (formula.kind == Formula::Kind::dots) return std::nullopt;
  // The language takes 1.5*10^5 for a real.
  if (formula.is(Formula::Kind::binary, "*") && formula.parts[0].text.find('.') != std::string::npos &&
      formula.is_constant() && value_of(formula) >= 100 && value_of(formula) < 1e19L)
    return number_formula(std::round(value_of(formula)));
  if (formula.kind == Formula::Kind::name) return resolve_name(formula, false, preferred);
  if (formula.is(Formula::Kind::call, "abs") && formula.parts[0].kind == Formula::Kind::name) {
    const std::optional<Formula> inner = resolve_name(formula.parts[0], true, preferred);
    if (!inner) return std::nullopt;
    const bool has_length = inner->kind == Formula::Kind::variable &&
                            (draft_.is_text(inner->variable) ||
                             (draft_.variables()[inner->variable].array && formula.parts[0].index.empty()));
    return call(has_length ? "len" : "abs", {*inner});
  }
  // The least of two bounds is no more than the one that is known.
  if (formula.is(Formula::Kind::call, "min") && formula.parts.size() == 2 && formula.parts[0].is_constant() &&
      !resolve(formula.parts[1], preferred))
    return formula.parts[0];
  Formula resolved = formula;
  for (Formula& part : resolved.parts) {
    std::optional<Formula> inner = resolve(part, preferred);
    if (!inner) return std::nullopt;
    part = std::move(*inner);
  }
  return resolved;
}

std::vector<std::size_t> Subjects::named(const Test& test, std::size_t begin, std::size_t end) const {
  std::set<std::size_t> found;
  for (const auto& [place, variable] : named_) {
    if (begin <= place && place < end && test(variable)) found.insert(variable);
  }
  return {found.begin(), found.end()};
}

std::vector<std::size_t> Subjects::meant(const Test& test) const {
  const std::vector<Variable>& variables = draft_.variables();
  const auto passing = [&](const Test& also) {
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at < variables.size(); ++at) {
      if (also(at) && test(at)) found.push_back(at);
    }
    return found;
  };
  const std::vector<std::size_t> by_name = named(test);
  std::vector<std::size_t> found = passing([&](std::size_t at) {
    return variables[at].sentence == number || std::ranges::count(by_name, at) > 0;
  });
  const auto is_subject = [&](std::size_t at) { return variables[at].is_many() || draft_.is_text(at); };
  if (!found.empty() || (sentence_.constraint && !named(is_subject).empty())) return found;
  constexpr std::array<std::string_view, 4> kOrdinals{"first", "second", "third", "fourth"};
  const std::vector<Match> lines = search_all(text(), R"(\b(first|second|third|fourth) (?:input )?line)");
  if (lines.size() == 1) {
    const std::size_t line = std::ranges::find(kOrdinals, lines[0][1]) - kOrdinals.begin();
    found = passing([&](std::size_t at) {
      return variables[at].step ==
             line + (variables[at].blocks.empty() ? 0 : variables[at].blocks.back() + 1);
    });
    if (!found.empty()) return found;
  }
  return passing([&](std::size_t at) { return is_introduced(at); });
}

std::vector<std::size_t> Subjects::nearest(const Test& test) const {
  std::vector<std::size_t> found = meant(test);
  if (found.empty() || !named(test).empty()) return found;
  const std::size_t step = draft_.variables()[found.back()].step;
  std::erase_if(found, [&](std::size_t at) { return draft_.variables()[at].step != step; });
  return found;
}

}  // namespace gavel::infer
