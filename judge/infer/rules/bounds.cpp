#include "judge/infer/rules/bounds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace gavel::infer {
namespace {

/// Says that a variable is at most, or at least, `limit`.
struct Limit {
  Formula limit;
  std::size_t condition;
  bool strict = false;
  bool implied = false;  ///< It follows from the condition, and says less.
};

class BoundsFinder {
 public:
  explicit BoundsFinder(const Draft& draft)
      : draft_(draft),
        count_(draft.variables().size()),
        ranges_(count_, unbounded()),
        limits_{Limits(count_), Limits(count_)} {
    const std::vector<Condition>& conditions = draft.rules().conditions;
    absorbed_.resize(conditions.size());
    for (std::size_t at = 0; at < conditions.size(); ++at) {
      const Formula& formula = conditions[at].formula;
      if (formula.text != "<=" && formula.text != "<" && formula.text != "==") continue;
      add_limits(formula.parts[0], formula.parts[1], at, formula.text == "<");
      if (formula.text == "==") add_limits(formula.parts[1], formula.parts[0], at, false);
    }
    for (int pass = 0; pass < 3; ++pass) {
      for (std::size_t variable = 0; variable < count_; ++variable) narrow(variable);
    }
  }

  AllBounds find() {
    AllBounds all;
    for (std::size_t variable = 0; variable < count_; ++variable)
      all.of.push_back({bound(variable, false), bound(variable, true)});
    all.absorbed = absorbed_;
    return all;
  }

 private:
  using Limits = std::vector<std::vector<Limit>>;

  std::optional<std::size_t> subject_of(const Formula& formula) const {
    const bool length = formula.is(Formula::Kind::call, "len");
    const Formula& inner = length ? formula.parts[0] : formula;
    if (inner.kind != Formula::Kind::variable || !inner.index.empty() ||
        draft_.is_text(inner.variable) != length || !draft_.rules().traits[inner.variable].words.empty())
      return std::nullopt;
    return inner.variable;
  }

  void add_limits(const Formula& small, const Formula& large, std::size_t condition, bool strict) {
    if (const auto variable = subject_of(large)) limits_[0][*variable].push_back({small, condition, strict});
    add_upper_limit(small, {large, condition, strict});
  }

  /// The parts of a sum or a product are taken to be no larger than the whole.
  void add_upper_limit(const Formula& small, Limit limit) {
    if (const auto variable = subject_of(small)) return limits_[1][*variable].push_back(std::move(limit));
    if (small.kind == Formula::Kind::number ||
        (small.text != "+" && small.text != "*" && small.text != "sum"))
      return;
    limit.implied = true;
    for (const Formula& part : small.parts) add_upper_limit(part, limit);
  }

  Interval range_of(const Formula& formula) const {
    return interval_of(formula, [&](const Formula& leaf) {
      const std::optional<std::size_t> variable = subject_of(leaf);
      return variable ? ranges_[*variable] : unbounded();
    });
  }

  bool is_real(std::size_t variable) const { return draft_.rules().traits[variable].type == ValueType::real; }

  void narrow(std::size_t variable) {
    Interval& range = ranges_[variable];
    const auto gap = [&](const Limit& limit) { return limit.strict && !is_real(variable) ? 1 : 0; };
    for (const Limit& limit : limits_[0][variable])
      range.low = std::max(range.low, range_of(limit.limit).low + gap(limit));
    for (const Limit& limit : limits_[1][variable]) {
      if (!limit.implied || std::isinf(range.high))
        range.high = std::min(range.high, range_of(limit.limit).high - gap(limit));
    }
  }

  bool is_usable(const Formula& formula, std::size_t variable) const {
    const std::vector<Variable>& variables = draft_.variables();
    if (formula.kind == Formula::Kind::name) return variables[variable].is_many();
    if (is_aggregate(formula) || !formula.index.empty()) {
      return !formula.contains([&](const Formula& part) {
        return part.kind == Formula::Kind::variable &&
               variables[part.variable].step >= variables[variable].step;
      });
    }
    if (formula.kind == Formula::Kind::variable) return is_visible(draft_, formula.variable, variable);
    return std::ranges::all_of(formula.parts, [&](const Formula& part) { return is_usable(part, variable); });
  }

  /// The formula, moved inwards by that many of the variable's least steps.
  Formula moved(Formula formula, long steps, std::size_t variable) const {
    if (steps == 0 || !is_real(variable)) return plus(std::move(formula), steps);
    const int decimals = decimals_of(draft_, variable).second;
    return binary(std::move(formula), steps > 0 ? "+" : "-",
                  {.text = decimals == 0 ? "1" : "0." + std::string(decimals - 1, '0') + "1"});
  }

  /// Collects the limits of `through` that can stand in the declaration of `variable`, and follows the
  /// others.
  void collect(std::size_t variable, bool upper, std::size_t through, long steps,
               std::set<std::size_t>& visited, std::vector<Formula>& found) {
    const std::vector<Variable>& variables = draft_.variables();
    const std::vector<Limit>& limits = limits_[upper ? 1 : 0][through];
    for (const Limit& limit : limits) {
      if (limit.implied || !is_usable(limit.limit, variable)) continue;
      found.push_back(moved(limit.limit, (steps + limit.strict) * (upper ? -1 : 1), variable));
      if (through == variable) absorbed_[limit.condition] = true;
    }
    const bool has_own = !found.empty();
    for (const Limit& limit : limits) {
      const std::optional<std::size_t> next = subject_of(limit.limit);
      if (limit.implied || !next || is_usable(limit.limit, variable) || !visited.insert(*next).second)
        continue;
      // There may be no rows at all, and then their bounds say nothing of an earlier value.
      if (has_own && variables[*next].step != variables[variable].step && variables[*next].is_many())
        continue;
      collect(variable, upper, *next, steps + limit.strict, visited, found);
    }
  }

  std::optional<Formula> bound(std::size_t variable, bool upper) {
    std::set<std::size_t> visited{variable};
    std::vector<Formula> found;
    collect(variable, upper, variable, 0, visited, found);
    for (const Limit& limit : limits_[1][variable]) {
      if (upper && found.empty() && limit.implied && is_usable(limit.limit, variable))
        found.push_back(limit.limit);
    }
    if (found.empty()) {
      const long double extreme = upper ? ranges_[variable].high : ranges_[variable].low;
      return std::abs(extreme) < 1e19L ? std::optional(number_formula(std::floor(extreme))) : std::nullopt;
    }
    std::optional<Formula> tightest;
    for (std::size_t at = 0; at < found.size();) {
      const auto is_tighter = [&](const Formula& other) {
        return &other != &found[at] && implies(other, found[at], upper);
      };
      if (std::ranges::any_of(found, is_tighter)) {
        found.erase(found.begin() + static_cast<std::ptrdiff_t>(at));
      } else {
        ++at;
      }
    }
    for (Formula& formula : found)
      tightest = tightest ? call(upper ? "min" : "max", {*tightest, formula}) : formula;
    return tightest;
  }

  bool implies(const Formula& one, const Formula& other, bool upper) const {
    if (text_of(one) == text_of(other) || text_of(plus(one, upper ? 1 : -1)) == text_of(other)) return true;
    return upper ? range_of(one).high <= range_of(other).low : range_of(one).low >= range_of(other).high;
  }

  const Draft& draft_;
  std::size_t count_;
  std::vector<Interval> ranges_;
  std::array<Limits, 2> limits_;  ///< The lower and the upper ones.
  std::vector<bool> absorbed_;
};

/// The values of a number, or the lengths of a string, that the samples suggest.
Interval range_near_samples(const Draft& draft, std::size_t variable) {
  const Variable& own = draft.variables()[variable];
  if (draft.is_text(variable)) {
    const Interval seen = own.lengths_seen();
    const bool fixed = seen.low == seen.high && (own.seen.size() >= 3 || seen.high == 1);
    return fixed ? seen : Interval{1, next_power_of_ten(seen.high)};
  }
  const Interval seen = own.values_seen();
  if (seen.low < 0) {
    const long double reach = next_power_of_ten(std::max(-seen.low, seen.high));
    return {seen.low == -1 && seen.high != 1 && own.seen.size() > 5 ? -1 : -reach, reach};
  }
  // Many values from a few small ones are most likely codes, and the samples have shown them all.
  const bool codes = own.is_many() && seen.high <= 3 && own.seen.size() >= 2 + 3 * seen.high;
  return {seen.low < 1 ? 0.0L : 1.0L, codes ? std::ceil(seen.high) : next_power_of_ten(seen.high)};
}

}  // namespace

long double next_power_of_ten(long double value) {
  long double power = 10;
  while (power < value) power *= 10;
  return power;
}

AllBounds bounds_of(const Draft& draft) { return BoundsFinder(draft).find(); }

Bounds guessed_bounds(const Draft& draft, std::size_t variable) {
  Interval range = range_near_samples(draft, variable);
  if (const std::optional<Interval>& asked = draft.rules().traits[variable].asked)
    range = {std::min(range.low, std::floor(asked->low)), std::max(range.high, std::ceil(asked->high))};
  return {number_formula(range.low), number_formula(range.high)};
}

std::pair<int, int> decimals_of(const Draft& draft, std::size_t variable) {
  if (const auto& stated = draft.rules().traits[variable].decimals) return *stated;
  std::pair<int, int> range{18, 0};
  for (const Token* token : draft.variables()[variable].seen) {
    const std::size_t point = token->text.find('.');
    const int decimals =
        point == std::string_view::npos ? 0 : static_cast<int>(token->text.size() - point - 1);
    range = {std::min(range.first, decimals), std::max(range.second, decimals)};
  }
  return range;
}

bool is_visible(const Draft& draft, std::size_t earlier, std::size_t later) {
  const Variable& one = draft.variables()[earlier];
  const Variable& other = draft.variables()[later];
  if (earlier >= later || one.blocks.size() > other.blocks.size() ||
      !std::equal(one.blocks.begin(), one.blocks.end(), other.blocks.begin()))
    return false;
  if (one.rows) return one.step == other.step && !one.array && (one.tag.empty() || one.tag == other.tag);
  return !one.array || other.is_many();
}

bool is_aggregate(const Formula& formula) {
  return formula.kind == Formula::Kind::call && formula.parts.size() == 1 && formula.text != "abs" &&
         formula.text != "len";
}

}  // namespace gavel::infer
