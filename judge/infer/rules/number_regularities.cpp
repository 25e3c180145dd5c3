#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/regularities.hpp"

namespace gavel::infer {
namespace {

/// Problems seldom ask for a single value to be more than this, or for the elements of a list to be more
/// than 1.
constexpr long double kUsualLeast = 2;
constexpr std::size_t kMostPaired = 16;

constexpr std::string_view kHintOfSum = R"((?i)\b(?:sum|total)\b)";
constexpr std::string_view kHintOfDisjoint = R"((?i)\b(?:no|not|n.t)\b.*(?:intersect|overlap))";
constexpr std::string_view kHintOfDifferentPairs =
    R"((?i)^(?=.*\b(?:point|cell|location|position|place|pair|coordinate|vector)s?\b).*(?:\b(?:distinct|different|unique)\b|\bno two\b.*\bsame\b|(?:not|n.t) coincide|\btwice))";

class NumberRegularities {
 public:
  explicit NumberRegularities(const Draft& draft)
      : draft_(draft), variables_(draft.variables()), bounds_(bounds_of(draft).of) {}

  std::vector<Regularity> list() && {
    std::vector<std::size_t> numbers;
    for (std::size_t at = 0; at < variables_.size(); ++at) {
      if (!draft_.is_number(at) || !draft_.rules().traits[at].words.empty() || is_edge_end(draft_, at))
        continue;
      // Any number of cases is as good as another, and one makes the clearest finding.
      if (draft_.reading().counts_block(at)) continue;
      add_of_value(at);
      if (variables_[at].is_many()) add_of_sequence(at);
      if (variables_[at].array && variables_[at].array == variables_[at].rows) add_of_matrix(at);
      for (const std::size_t earlier : numbers) add_of_pair(earlier, at);
      if (numbers.size() < kMostPaired) numbers.push_back(at);
    }
    for (const Edges& edges : draft_.rules().graphs) add_of_graph(edges);
    return std::move(all_);
  }

 private:
  const std::string& name(std::size_t at) const { return variables_[at].identifier; }
  std::size_t values(std::size_t at) const { return variables_[at].seen.size(); }
  std::size_t runs(std::size_t at) const {
    return variables_[at].is_many() ? variables_[at].starts.size() : values(at);
  }
  bool counts(std::size_t at) const { return draft_.reading().gives_count(at); }

  /// `text` has {0} and {1} for the variables, and so has `note`.
  void state(const std::vector<std::size_t>& of, std::string_view note, std::string_view text, Odds odds,
             std::string_view hint = {}) {
    all_.push_back(
        {fmt::format(fmt::runtime(note), name(of[0]), name(of.back())), of, odds,
         stating(of, fmt::format(fmt::runtime(text), name_in_clause(of[0]), name_in_clause(of.back()))),
         hint});
  }

  void compare(std::size_t left, const std::string& op, std::size_t right, Odds odds,
               std::string_view hint = {}) {
    all_.push_back({name(left) + " " + op + " " + name(right),
                    {left, right},
                    odds,
                    requiring(binary(variable_formula(left), op, variable_formula(right))),
                    hint});
  }

  void modify(std::size_t at, const std::string& modifier, const std::string& note, Odds odds) {
    all_.push_back({note, {at}, odds, [=](Rules& rules) { rules.traits[at].modifiers.insert(modifier); }});
  }

  void add_of_value(std::size_t at) {
    const Formula own = variable_formula(at);
    const Interval seen = variables_[at].values_seen();
    if (!draft_.rules().traits[at].asked && std::max(-seen.low, seen.high) < 1e18L) {
      const Formula least =
          number_formula(std::floor(std::min(seen.low, variables_[at].is_many() ? 1 : kUsualLeast)));
      const Formula most = number_formula(std::ceil(seen.high));
      if (!bounds_[at].lower)
        all_.push_back(
            {name(at) + " >= " + text_of(least), {at}, {kPriorAtGuess}, requiring(binary(least, "<=", own))});
      if (!bounds_[at].upper)
        all_.push_back({name(at) + " <= " + text_of(most),
                        {at},
                        {kPriorAtGuess, 1.5, 1},
                        requiring(binary(own, "<=", most))});
    }
    all_.push_back({name(at) + " is not 0",
                    {at},
                    {seen.low < 0 ? 0.1 : 0.04, 0.85, values(at)},
                    requiring(binary(own, "!=", number_formula(0)))});
    for (const int rest : {0, 1}) {
      all_.push_back(
          {name(at) + (rest == 0 ? " is even" : " is odd"),
           {at},
           {0.004, 0.5, values(at)},
           requiring(binary(binary(own, "%", number_formula(2)), rest == 0 ? "==" : "!=", number_formula(0))),
           rest == 0 ? R"(\b(?:is|are|an) even\b)" : R"(\b(?:is|are|an) odd\b)"});
    }
    if (counts(at) && seen.low > 1)
      all_.push_back({name(at) + " > 1", {at}, {0.02}, requiring(binary(number_formula(1), "<", own))});
  }

  void add_of_sequence(std::size_t at) {
    const Variable& own = variables_[at];
    const std::size_t later = values(at) - runs(at);
    modify(at, "distinct", "the values of " + name(at) + " are distinct", {0.1, 0.85, later});
    modify(at, "sorted", name(at) + " is sorted", {0.05, 0.65, later});
    modify(at, "reversed", name(at) + " never rises", {0.01, 0.6, later});
    if (own.array && own.rows) return;
    state({at}, "not all of {0} are equal", "require min({0}) < max({0})", {0.03, 0.8, runs(at)},
          R"((?i)\bnot all\b.*\b(?:equal|same)|at least two (?:\w+ )?(?:different|distinct))");
    state(
        {at}, "neighbours in {0} differ", "require {0}[i] != {0}[i+1] for all i", {0.02, 0.85, later},
        R"((?i)(?:adjacent|neighbou?ring|consecutive)\b.*\b(?:different|distinct|differ)|\bno two (?:adj|neigh|consec))");
    state({at}, "no three neighbours in {0} are equal",
          "require {0}[i] != {0}[i+1] || {0}[i] != {0}[i+2] for all i", {0.005, 0.9, later},
          R"((?i)\b(?:no|not|never)\b.*\bthree\b.*\b(?:same|equal)\b(?!.*\bline))");
    state({at}, "the sum of {0} is 0", "require sum({0}) == 0", {0.01, 0.05, runs(at)}, kHintOfSum);
    state({at}, "the sum of {0} is positive", "require sum({0}) > 0", {0.04, 0.9, runs(at)});
    state({at}, "the sum of {0} is even", "require sum({0})%2 == 0", {0.005, 0.5, runs(at)},
          R"((?i)\b(?:sum|total)\b.*\beven\b)");
    if (bounds_[at].upper && !bounds_[at].upper->is_constant()) {
      state({at}, "{0}[i] != i", "require {0}[i] != i for all i", {0.05, 0.75, values(at)},
            R"((?i)\b(?:no|not|never)\b.*(?:him|her|it|them)sel)");
      modify(at, "each 1.. times", "every value occurs in " + name(at), {0.04, 0.5, runs(at)});
      state({at}, "{0}[i] <= i", "require {0}[i] <= i for all i", {0.05, 0.6, values(at)});
    }
    if (draft_.rules().traits[at].type == ValueType::integer) add_of_extremes(at);
  }

  /// The least value, or the first, may be the same every time.
  void add_of_extremes(std::size_t at) {
    const Variable& own = variables_[at];
    const Interval seen = own.values_seen();
    if (seen.low >= -1 && seen.low <= 1) {
      const std::string least = text_of(number_formula(seen.low));
      state({at}, "{0} has a " + least, "require min({0}) == " + least, {0.04, 0.55, runs(at)});
      state({at}, "{0} has one " + least, "require count({0} == " + least + ") == 1", {0.02, 0.4, runs(at)},
            R"((?i)\b(?:exactly|only) one\b.*\b(?:zero|-?[01])\b)");
    }
    if (own.seen[0]->value <= 1 && own.seen[0]->value >= -1) {
      const std::string first(own.seen[0]->text);
      state({at}, "{0} starts with " + first, "require {0}[1] == " + first, {0.02, 0.45, runs(at)});
    }
  }

  void add_of_matrix(std::size_t at) {
    const std::size_t pairs = values(at) / 3;
    modify(at, "symmetric", name(at) + " is symmetric", {0.2, 0.4, pairs});
    const std::string corner(variables_[at].seen[0]->text);
    modify(at, "diagonal " + corner, "the diagonal of " + name(at) + " is " + corner, {0.2, 0.4, pairs});
    for (const std::string sum : {"0", "1"}) {
      state({at}, "{0}[i][j] + {0}[j][i] == " + sum,
            "require i == j || {0}[i][j] + {0}[j][i] == " + sum + " for all i, j", {0.05, 0.3, pairs},
            R"(_\{?j,?i\b)");
    }
  }

  void add_of_pair(std::size_t first, std::size_t second) {
    const Variable& one = variables_[first];
    const Variable& other = variables_[second];
    if (!one.is_many() && !other.is_many()) return add_of_singles(first, second);
    if (!one.is_many()) return add_of_single_and_sequence(first, second);
    if (!other.is_many()) return add_of_single_and_sequence(second, first);
    const bool same_rows = one.step == other.step && one.tag == other.tag && !one.array && !other.array;
    if (same_rows || (one.array && one.array == other.array && !one.rows && !other.rows)) {
      compare(first, "<=", second, {0.06, 0.6, values(second)});
      compare(second, "<=", first, {0.02, 0.6, values(second)});
      compare(first, "!=", second, {0.06, 0.85, values(second)});
    }
    if (same_rows && second == first + 1) add_of_neighbouring_columns(first, second);
    if (one.step == other.step) return;
    state({first, second}, "{0} and {1} have the same sum", "require sum({0}) == sum({1})",
          {0.03, 0.08, runs(second)}, kHintOfSum);
    if (one.array && !one.rows)
      state({first, second}, "each of {1} is in {0}", "require {1} in {0}", {0.03, 0.5, values(second)});
  }

  void add_of_neighbouring_columns(std::size_t first, std::size_t second) {
    const std::size_t later = values(second) - runs(second);
    const Rules& known = draft_.rules();
    const std::size_t step = variables_[first].step;
    const bool is_known =
        known.traits[first].modifiers.contains("distinct") ||
        known.traits[second].modifiers.contains("distinct") ||
        (known.distinct_rows.contains(step) && draft_.reading().layout.steps[step].singles == 2) ||
        std::ranges::any_of(known.clauses,
                            [&](const Clause& clause) { return variables_[clause.variable].step == step; });
    all_.push_back({"no two rows have the same " + name(first) + " and " + name(second),
                    {first, second},
                    {variables_[first].position == 0 ? 0.15 : 0.05, 0.9, later},
                    [=](Rules& rules) {
                      make_distinct_in_rows(rules, {{first, second}});
                    },
                    is_known ? "" : kHintOfDifferentPairs});
    state({first, second}, "{1}[i] < {0}[i+1]", "require {1}[i] < {0}[i+1] for all i", {0.04, 0.4, later},
          R"((\w)_\w < (?!\1)\w_\{\w ?\+ ?1\}|_\{\w ?- ?1\} < )");
    state({first, second}, "the ranges {0}..{1} are disjoint",
          "require i == j || {1}[i] < {0}[j] || {1}[j] < {0}[i] for all i, j", {0.02, 0.5, later},
          kHintOfDisjoint);
  }

  void add_of_singles(std::size_t first, std::size_t second) {
    const std::size_t trials = std::min(values(first), values(second));
    // Where two counts are equal in every sample, the layout may have taken one for the other.
    if (counts(first) != counts(second) && variables_[first].step == variables_[second].step)
      compare(first, "==", second, {0.1, 0.3, trials});
    const bool is_near = second - first <= 2;
    compare(first, "!=", second, {is_near ? 0.03 : 0.01, 0.85, trials});
    compare(first, "<=", second, {is_near ? 0.02 : 0.008, 0.6, trials});
    compare(second, "<=", first, {is_near ? 0.03 : 0.012, 0.6, trials});
    state({first, second}, "{0} and {1} are coprime", "require gcd({0}, {1}) == 1", {0.002, 0.6, trials},
          "(?i)irreducible|co-?prime|relatively prime");
    for (const std::vector<std::size_t>& of : {std::vector{first, second}, std::vector{second, first}}) {
      state(of, "{1} divides {0}", "require {1} != 0 && {0}%{1} == 0", {0.004, 0.4, trials},
            R"((?i)\bis (?:\w+ )?(?:divisible|a multiple|a divisor)|\bdivides\b)");
    }
  }

  void add_of_single_and_sequence(std::size_t single, std::size_t many) {
    const std::vector<std::size_t> of{single, many};
    const std::size_t trials = values(single);
    // Counts of further values are what "the total number" is about.
    const double weight = counts(many) ? 3 : 1;
    state(of, "the sum of {1} is {0}", "require sum({1}) == {0}", {0.03 * weight, 0.08, trials}, kHintOfSum);
    state(of, "{1} <= {0}", "require max({1}) <= {0}", {0.03, 0.6, trials});
    if (single < many && !variables_[many].tag.empty()) compare(many, "<=", single, {0.2, 0.8, values(many)});
    if (counts(single)) return;
    state(of, "the sum of {1} is at least {0}", "require sum({1}) >= {0}", {0.04 * weight, 0.7, trials},
          R"((?i)\b(?:sum|total)\b.*(?:at least|(?:not?|n.t) (?:be )?less)|\benough\b)");
    state(of, "the sum of {1} is at most {0}", "require sum({1}) <= {0}", {0.02 * weight, 0.4, trials},
          R"((?i)\b(?:sum|total)\b.*(?:at most|exceed|(?:not?|n.t) (?:be )?(?:more|greater|larger)))");
    if (variables_[many].array)
      state(of, "{0} is in {1}", "require {0} in {1}", {0.02, 0.5, trials},
            R"((?i)\b(?:is (?:present|among)|equal to (?:some|one) of|occurs in)\b)");
  }

  void add_of_graph(const Edges& edges) {
    if (edges.is_tree) return;
    const std::size_t from = edges.from;
    const auto add = [&](const std::string& word, const std::string& note, Odds odds) {
      if (std::ranges::count(edges.words, word) > 0) return;
      all_.push_back({"the graph " + note, {from, from + 1}, odds, [=](Rules& rules) {
                        std::ranges::find(rules.graphs, from, &Edges::from)->words.push_back(word);
                      }});
    };
    add("loopless", "has no loops", {0.25, 0.9, values(from)});
    add("distinct", "has no repeated edges", {0.25, 0.9, values(from)});
    add("connected", "is connected", {0.15, 0.7, runs(from)});
    add("acyclic", "has no cycles", {0.04, 0.4, runs(from)});
  }

  const Draft& draft_;
  const std::vector<Variable>& variables_;
  const std::vector<Bounds> bounds_;
  std::vector<Regularity> all_;
};

}  // namespace

std::vector<Regularity> regularities_of_numbers(const Draft& draft) {
  return NumberRegularities(draft).list();
}

}  // namespace gavel::infer
