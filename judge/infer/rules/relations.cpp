#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

using Kind = Formula::Kind;

void set_indices(Formula& formula, const std::string& index, bool only_generic) {
  if (formula.kind == Kind::name && !formula.index.empty() &&
      (!only_generic || is_generic_index(formula.index)))
    formula.index = index;
  for (Formula& part : formula.parts) set_indices(part, index, only_generic);
}

/// `a_1 + ... + a_n` becomes a sum.
Formula without_dots_in_sum(const Formula& formula) {
  if (formula.kind == Kind::dots || !formula.contains(Kind::dots)) return formula;
  const Formula* first = &formula;
  while (first->is(Kind::binary, "+")) first = first->parts.data();
  const bool is_sum = first != &formula &&
                      first->contains([](const Formula& part) { return !part.index.empty(); }) &&
                      !formula.contains([&](const Formula& part) {
                        return part.kind == Kind::name &&
                               !first->contains([&](const Formula& own) { return own.text == part.text; });
                      });
  if (!is_sum) return formula;
  Formula term = *first;
  set_indices(term, "i", false);
  return call("sum", {term});
}

/// Where dots stand for the elements between two, the chain is about every element.
Chain without_dots(Chain chain) {
  bool has_dots = false;
  for (std::vector<Formula>& list : chain.lists) {
    for (Formula& term : list) term = without_dots_in_sum(term);
    has_dots |= std::erase_if(list, [](const Formula& term) { return term.kind == Kind::dots; }) > 0;
  }
  for (std::string& op : chain.operators) {
    if (has_dots && op == "==" && std::ranges::count(chain.operators, "==") < std::ssize(chain.operators))
      op = "<=";
  }
  for (std::size_t at = chain.lists.size(); has_dots && at-- > 0;) {
    for (Formula& term : chain.lists[at]) set_indices(term, "i", false);
    if (!chain.lists[at].empty() || chain.operators.empty()) continue;
    chain.lists.erase(chain.lists.begin() + static_cast<std::ptrdiff_t>(at));
    chain.operators.erase(chain.operators.begin() +
                          static_cast<std::ptrdiff_t>(std::min(at, chain.operators.size() - 1)));
  }
  return chain;
}

/// Each comparison of a chain, with `<` in place of `>`.
std::vector<Formula> comparisons_of(const Chain& chain) {
  std::vector<Formula> all;
  for (std::size_t at = 0; at < chain.operators.size(); ++at) {
    const std::string& op = chain.operators[at];
    for (const Formula& left : chain.lists[at]) {
      for (const Formula& right : chain.lists[at + 1])
        all.push_back(op[0] == '>' ? binary(right, "<" + op.substr(1), left) : binary(left, op, right));
    }
  }
  return all;
}

class RelationReader {
 public:
  /// With `only`, just the relations that can be read as being about that variable are added.
  RelationReader(Draft& draft, const Subjects& sentence, std::optional<std::size_t> only)
      : draft_(draft), sentence_(sentence), only_(only) {}

  void read() {
    const std::string& text = sentence_.text();
    if (!only_) read_tuples();
    if (!only_ && read_distinct_rows()) return;
    const std::vector<Chain> chains = chains_in(text);
    for (std::size_t at = 0; at < chains.size();) {
      const std::string_view before = std::string_view(text).substr(0, chains[at].begin);
      std::vector<Chain> alternatives{without_dots(chains[at])};
      const Chain& written = chains[at];
      for (++at; at < chains.size() && chains[at].begin >= chains[at - 1].end &&
                 has(text.substr(chains[at - 1].end, chains[at].begin - chains[at - 1].end), R"(^,? or $)");
           ++at)
        alternatives.push_back(without_dots(chains[at]));
      // What follows "if" is no guarantee, except for the bounds that are given in brackets.
      const bool in_brackets = std::ranges::count(before, '(') > std::ranges::count(before, ')');
      if (has(before,
              R"((?i)\b(?:if|when|whether|unless|for example|such that|there (?:is|are|exists?))\b(?!.*\b(?:guaranteed|and for)\b))"
              R"(|\bno (?:pair|two)\b(?!.*\b(?:guaranteed|and for|so|that is|i\.e|in other words|formally)\b))") &&
          (!in_brackets || has(before, R"((?i)\bif \(?$)")))
        continue;
      if (search(
              text,
              R"(\G,? (?:if|when|means|denotes|indicates|corresponds|represents|stands|for (?!all|any|each|every))\b)",
              chains[at - 1].end) &&
          alternatives[0].operators == std::vector<std::string>{"=="})
        continue;
      alternatives.size() == 1 ? add_chain(alternatives[0]) : add_alternatives(alternatives);
      // In `0 = t_1 < ... < t_n = L`, the equations are about single elements.
      for (std::size_t link = 0;
           link < written.operators.size() && written.lists.size() > alternatives[0].lists.size(); ++link) {
        if (written.operators[link] == "==")
          add_chain({{written.lists[link], written.lists[link + 1]}, {"=="}});
      }
    }
  }

 private:
  /// `(x_1, y_1) != (x_2, y_2)`, which with the subscripts i and j says that the rows differ.
  void read_tuples() {
    for (const Match& match :
         search_all(sentence_.text(), R"(\(([^(),]+), ?([^(),]+)\) != \(([^(),]+), ?([^(),]+)\))")) {
      std::vector<Formula> terms;
      for (std::size_t group = 1; group <= 4; ++group) {
        std::size_t at = 0;
        const std::optional<Formula> term = read_formula(match[group], at);
        if (const auto resolved = term ? sentence_.resolve(*term) : std::nullopt) terms.push_back(*resolved);
      }
      if (terms.size() < 4) continue;
      const bool rows = terms[0].kind == Kind::variable && text_of(terms[0]) == text_of(terms[2]);
      const std::size_t step = draft_.variables()[terms[0].variable].step;
      record(rows ? draft_.attempt([&](Rules& rules) { rules.distinct_rows.insert(step); })
                  : draft_.require(
                        binary(binary(terms[0], "!=", terms[2]), "||", binary(terms[1], "!=", terms[3]))));
    }
  }

  /// "x_i != x_j or y_i != y_j", and "no i and j have x_i = x_j and y_i = y_j".
  bool read_distinct_rows() {
    const auto both = search(
        sentence_.text(),
        R"((?:\b[Nn]o\b.*\b(\w+)_i = \1_j and (\w+)_i = \2_j)|\b(\w+)_i != \3_j,? or (\w+)_i != \4_j|\((\w+)_i(?:, ?\w+_i){2,}\) != \(\5_j)");
    const std::optional<Formula> column =
        both ? sentence_.resolve({Kind::name, (*both)[1] + (*both)[3] + (*both)[5], "i"}) : std::nullopt;
    if (!column || column->kind != Kind::variable) return false;
    record(draft_.attempt(
        [&](Rules& rules) { rules.distinct_rows.insert(draft_.variables()[column->variable].step); }));
    return true;
  }

  void record(bool kept) {
    if (!only_) draft_.record(sentence_.number, kept);
  }

  void add_chain(const Chain& chain) {
    if (chain.operators.empty() || (!only_ && add_digits(chain))) return;
    for (const Formula& comparison : comparisons_of(chain)) {
      const bool of_diagonal = comparison.text == "==" && has(comparison.parts[0].index, "^i,?i$");
      if (comparison.is_constant() || of_diagonal || (!only_ && add_order(comparison))) continue;
      // A rule on x_i holds for x_1 and x_2 where those are single values.
      std::set<std::string> members;
      for (const Variable& variable : draft_.variables()) {
        const auto is_family = [&](const Formula& part) {
          return part.text == variable.base && is_generic_index(part.index);
        };
        if (!variable.index.empty() && comparison.contains(is_family)) members.insert(variable.index);
      }
      if (const auto resolved = sentence_.resolve(comparison, only_); resolved || members.empty())
        add_comparison(comparison, resolved);
      for (const std::string& member : members) {
        Formula one = comparison;
        set_indices(one, member, true);
        if (const auto resolved = sentence_.resolve(one, only_)) add_comparison(one, resolved);
      }
    }
  }

  void add_comparison(const Formula& written, const std::optional<Formula>& resolved) {
    const auto is_index = [](const Formula& side) {
      return side.kind == Kind::name && side.index.empty() && has(side.text, "^[ijk]$");
    };

    const auto is_tag = [&](const Formula& part) {
      return part.kind == Kind::variable && draft_.variables()[part.variable].is_tag;
    };
    const auto is_many = [&](const Formula& part) {
      return part.kind == Kind::variable && draft_.variables()[part.variable].is_many();
    };
    // The range of an index, as in `1 <= i <= n`, is no rule.
    if (!resolved ? is_index(written.parts[0]) || is_index(written.parts[1])
                  : resolved->contains(Kind::name) && !resolved->contains(is_many))
      return;
    if (!resolved) return record(false);
    if ((only_ && !resolved->has_variable(*only_)) || resolved->contains(is_tag)) return;
    const Formula& left = resolved->parts[0];
    const Formula& right = resolved->parts[1];
    if (text_of(left) == text_of(right)) return record(resolved->text == "==");
    const bool over_cases = has(sentence_.text(), R"((?i)\b(?:cases|tests|queries)\b)") ||
                            (left.is(Kind::call, "sum") && !left.contains(is_many));
    if (left.is(Kind::call, "abs") && resolved->text[0] == '<' && left.parts[0].kind == Kind::variable) {
      record(draft_.require(binary(negated(right), resolved->text, left.parts[0])));
      record(draft_.require(binary(left.parts[0], resolved->text, right)));
    } else {
      record(draft_.require(*resolved, left.is(Kind::call, "sum") && over_cases));
    }
  }

  /// Two elements of one array, as in `a_i < a_{i+1}` and `a_i != a_j`.
  bool add_order(const Formula& comparison) {
    const Formula& left = comparison.parts[0];
    const Formula& right = comparison.parts[1];
    if (left.kind != Kind::name || right.kind != Kind::name || left.text != right.text ||
        !is_generic_index(left.index) || !is_generic_index(right.index))
      return false;
    const std::optional<Formula> family = sentence_.resolve({Kind::name, left.text, "i"});
    if (!family || family->kind != Kind::variable || comparison.text == "==") return true;
    const bool neighbours = has(left.index + right.index, "[-+]");
    if (comparison.text == "!=" && neighbours) {
      record(draft_.attempt([&](Rules& rules) { make_neighbours_differ(rules, family->variable); }));
      return true;
    }
    const auto with = [&](const std::string& order) {
      return draft_.attempt([&](Rules& rules) {
        std::set<std::string>& modifiers = rules.traits[family->variable].modifiers;
        if (!order.empty()) modifiers.insert(order);
        if (comparison.text != "<=") modifiers.insert("distinct");
      });
    };
    const bool falls = left.index.ends_with("+1") || right.index.ends_with("-1");
    record(comparison.text == "!="
               ? with("")
               : with(falls ? "reversed" : "sorted") || (!neighbours && with("reversed")));
    return true;
  }

  /// Bounds on a number that the samples show as text: digits with no spaces, a padded number or a huge one.
  bool add_digits(const Chain& chain) {
    if (chain.lists.size() < 3 || !chain.lists.front()[0].is_constant() ||
        !chain.lists.back()[0].is_constant())
      return false;
    const Formula& top = chain.lists.back()[0];
    const long double low = value_of(chain.lists.front()[0]) + (chain.operators.front() == "<" ? 1 : 0);
    const long double high = value_of(top) - (chain.operators.back() == "<" ? 1 : 0);
    bool all_text = true;
    for (std::size_t at = 1; at + 1 < chain.lists.size(); ++at) {
      for (const Formula& term : chain.lists[at]) {
        const std::optional<Formula> resolved = sentence_.resolve(term);
        const bool text = resolved && resolved->kind == Kind::variable && draft_.is_text(resolved->variable);
        if (text) record(bound_digits(resolved->variable, low, high, top) && chain.lists.size() == 3);
        all_text &= text;
      }
    }
    return all_text;
  }

  bool bound_digits(std::size_t variable, long double low, long double high, const Formula& top) {
    const Variable& own = draft_.variables()[variable];
    if (low >= 0 && low <= high && high <= 9) {
      return draft_.attempt([&](Rules& rules) {
        rules.traits[variable].alphabet =
            alphabet_between(static_cast<char>('0' + low), static_cast<char>('0' + high));
      });
    }
    if (low >= 0 && low <= high && high <= 99) {
      return draft_.attempt([&](Rules& rules) {
        for (int value = static_cast<int>(low); value <= high; ++value)
          rules.traits[variable].words.push_back(fmt::format("{:02}", value));
      });
    }
    const bool power_of_ten = top.is(Kind::binary, "^") && top.parts[0].text == "10";
    const Formula digits =
        power_of_ten ? top.parts[1] : number_formula(std::ceil(std::log10(std::clamp(high, 10.0L, 1e4000L))));
    const bool kept = draft_.attempt([&](Rules& rules) {
      rules.traits[variable].is_big_integer = true;
      rules.conditions.push_back({binary(draft_.measure_of(variable), "<=", digits)});
    });
    Formula first = variable_formula(variable);
    first.index = "1";
    if (kept && low >= 1 && !own.is_many()) draft_.require(binary(first, "!=", number_formula(0)));
    return kept;
  }

  /// `a_i = 0 or a_i = 5`, `p_i = -1 or 1 <= p_i <= n`, `a != 0 or b != 0`.
  void add_alternatives(const std::vector<Chain>& chains) {
    if (only_) return;
    std::optional<Formula> any;
    std::set<long long> values;
    std::set<std::size_t> variables;
    std::vector<Formula> others;
    for (const Chain& chain : chains) {
      std::optional<Formula> all;
      for (const Formula& comparison : comparisons_of(chain)) {
        const std::optional<Formula> resolved = sentence_.resolve(comparison);
        if (!resolved) return record(false);
        all = all ? binary(*all, "&&", *resolved) : *resolved;
        const Formula& left = resolved->parts[0];
        const Formula& right = resolved->parts[1];
        if (resolved->text == "==" && left.kind == Kind::variable && right.is_constant() &&
            std::abs(value_of(right)) < 1e18L) {
          values.insert(static_cast<long long>(value_of(right)));
          variables.insert(left.variable);
        } else {
          others.push_back(*resolved);
        }
      }
      if (!all) return;
      any = any ? binary(*any, "||", *all) : *all;
    }
    if (variables.size() == 1 && others.empty())
      return record(restrict_to(draft_, *variables.begin(), values));
    if (variables.size() == 1 && others.size() == 2) {
      draft_.require(binary(number_formula(*values.begin()), "<=", variable_formula(*variables.begin())));
      draft_.require(others[1]);
    }
    record(draft_.require(*any));
  }

  Draft& draft_;
  const Subjects& sentence_;
  std::optional<std::size_t> only_;
};

}  // namespace

void add_relations(Draft& draft, const std::vector<Subjects>& sentences) {
  for (const Subjects& sentence : sentences) RelationReader(draft, sentence, std::nullopt).read();
  // Several kinds of query may share a name, and its bounds may be given only once.
  const std::vector<Variable>& variables = draft.variables();
  for (std::size_t at = 0; at < variables.size(); ++at) {
    if (variables[at].base.empty() ||
        std::ranges::count(variables, variables[at].base, &Variable::base) < 2 ||
        bounds_of(draft).of[at].upper)
      continue;
    for (const Subjects& sentence : sentences) RelationReader(draft, sentence, at).read();
  }
}

}  // namespace gavel::infer
