#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/input/language/range_arithmetic.hpp"
#include "generators/input/validate/run_set.hpp"

namespace gavel::input {

/// Looks for integers that meet a set of constraints. Variables that differ by a known amount are merged,
/// bounds are propagated, and the rest is backtracking, in one connected group of variables at a time.
class ConstraintSolver {
 public:
  /// A variable plus a constant. Variable 0 is always 0.
  struct Value {
    bool is_constant() const { return variable == 0; }
    Value operator+(Int more) const { return {variable, saturated(Op::kAdd, offset, more)}; }

    std::uint32_t variable = 0;
    Int offset = 0;
  };

  enum class Outcome { kSolved, kImpossible, kUndecided };

  /// A variable that the search must give a value.
  Value unknown(const Range& range) {
    unknowns_.push_back(add_variable(range));
    return unknowns_.back();
  }

  /// The result of a plain operation.
  Value result(Op op, Value a, Value b = {0, 0}) {
    if (op == Op::kAdd && a.is_constant()) return b + a.offset;
    if ((op == Op::kAdd || op == Op::kSubtract) && b.is_constant())
      return a + (op == Op::kAdd ? b.offset : -b.offset);
    return add_constraint({op, 0, {}, a, b});
  }

  std::uint32_t add_table(std::vector<Value> values) {
    Range hull{kHuge, -kHuge};
    for (const Value& value : values) hull.extend(range(value));
    tables_.push_back({std::move(values), hull, {}});
    return static_cast<std::uint32_t>(tables_.size() - 1);
  }
  /// The element of a table at `index`, from 0.
  Value element(std::uint32_t table, Value index) {
    return add_constraint({Op::kElement, table, {}, index, {}});
  }

  std::uint32_t add_group() {
    taken_.emplace_back();
    return static_cast<std::uint32_t>(taken_.size() - 1);
  }
  /// Requires `value` to differ from all others of the group.
  void keep_distinct(std::uint32_t group, Value value) {
    constraints_.push_back({Op::kMember, group, {}, value, {}});
  }

  // These two return false if it is already plain that there is no solution.

  bool restrict(Value value, const Range& allowed) { return narrow(value, allowed); }

  bool equate(Value a, Value b) {
    a = rooted(a);
    b = rooted(b);
    if (a.variable == b.variable) return a.offset == b.offset;
    if (a.variable < b.variable) std::swap(a, b);
    if (!narrow(b, range(a))) return false;
    parents_[a.variable] = b + -a.offset;
    return true;
  }

  Range range(Value value) {
    value = rooted(value);
    return domains_[value.variable] + Range{value.offset, value.offset};
  }

  /// Its work is limited by a count of steps, so the outcome is the same on every machine. After kSolved, the
  /// range of each unknown is one value.
  Outcome solve() {
    steps_left_ =
        kLeastSteps + kStepsForEach * static_cast<std::int64_t>(constraints_.size() + unknowns_.size());
    const std::vector<std::uint32_t> groups = watch_and_group();
    if (!propagate()) return steps_left_ < 0 ? Outcome::kUndecided : Outcome::kImpossible;
    const auto group_of = [&](const Value& value) { return groups[rooted(value).variable]; };
    std::stable_sort(unknowns_.begin(), unknowns_.end(),
                     [&](const Value& a, const Value& b) { return group_of(a) < group_of(b); });
    for (std::size_t first = 0, end = 0; first < unknowns_.size(); first = end) {
      while (end < unknowns_.size() && group_of(unknowns_[end]) == group_of(unknowns_[first])) ++end;
      if (!search(first, end)) return steps_left_ < 0 ? Outcome::kUndecided : Outcome::kImpossible;
    }
    return Outcome::kSolved;
  }

 private:
  static constexpr std::int64_t kLeastSteps = 3'000'000;
  static constexpr std::int64_t kStepsForEach = 50;
  static constexpr Int kShortSlice = 16;
  static constexpr std::uint32_t kNoVariable = UINT32_MAX;

  /// `result` is `op` of `a` and `b`. With kElement, `set` is a table, and with kMember a group of distinct
  /// values.
  struct Constraint {
    Op op;
    std::uint32_t set;
    Value result;
    Value a;
    Value b;
    bool queued = false;
    bool claimed = false;  ///< Its value is among those that its group has taken.
  };

  struct Table {
    std::vector<Value> values;
    Range hull;
    std::vector<std::uint32_t> readers;  ///< The constraints on its elements.
  };

  /// The range that a variable had, or else the constraint that has claimed the value `before.low`.
  struct Change {
    std::uint32_t variable;
    std::uint32_t constraint;
    Range before;
  };

  Value add_variable(const Range& range) {
    domains_.push_back(range);
    parents_.push_back({static_cast<std::uint32_t>(parents_.size()), 0});
    return parents_.back();
  }

  Value add_constraint(Constraint constraint) {
    const Range values = forward(constraint, range(constraint.a), range(constraint.b));
    if (values.low == values.high && constraint.op != Op::kElement) return {0, values.low};
    constraint.result = add_variable(values);
    constraints_.push_back(constraint);
    return constraint.result;
  }

  /// The same value in terms of a variable that has not been merged into another. It halves the path as it
  /// goes.
  Value rooted(Value value) {
    while (parents_[value.variable].variable != value.variable) {
      Value& parent = parents_[value.variable];
      parent = parents_[parent.variable] + parent.offset;
      value = parent + value.offset;
    }
    return value;
  }

  bool narrow(Value value, const Range& allowed) {
    value = rooted(value);
    Range& domain = domains_[value.variable];
    Range shifted = allowed - Range{value.offset, value.offset};
    shifted = {allowed.low == -kHuge ? -kHuge : shifted.low, allowed.high == kHuge ? kHuge : shifted.high};
    const Range left = domain.within(shifted);
    if (left.empty() || left.span() == domain.span()) return !left.empty();
    if (!watchers_.empty()) {
      trail_.push_back({value.variable, 0, domain});
      for (const std::uint32_t constraint : watchers_[value.variable]) enqueue(constraint);
      for (const std::uint32_t table : tables_of_[value.variable]) {
        for (const std::uint32_t constraint : tables_[table].readers) enqueue(constraint);
      }
    }
    domain = left;
    return true;
  }

  void enqueue(std::uint32_t constraint) {
    --steps_left_;
    if (!std::exchange(constraints_[constraint].queued, true)) queue_.push_back(constraint);
  }

  /// Lists the constraints on each variable, queues them all, and returns a group number for each variable.
  std::vector<std::uint32_t> watch_and_group() {
    std::vector<std::uint32_t> groups(domains_.size() + tables_.size() + taken_.size());
    std::iota(groups.begin(), groups.end(), 0);
    const auto find = [&](std::size_t at) {
      while (groups[at] != at) at = groups[at] = groups[groups[at]];
      return static_cast<std::uint32_t>(at);
    };
    const auto link = [&](std::size_t to, const Value& value) {
      if (const Value root = rooted(value); !root.is_constant()) groups[find(root.variable)] = find(to);
    };
    watchers_.resize(domains_.size());
    tables_of_.resize(domains_.size());
    for (std::uint32_t i = 0; i < constraints_.size(); ++i) {
      const Constraint& constraint = constraints_[i];
      std::size_t anchor = constraint.op == Op::kElement  ? domains_.size() + constraint.set
                           : constraint.op == Op::kMember ? domains_.size() + tables_.size() + constraint.set
                                                          : 0;
      for (const Value& value : {constraint.result, constraint.a, constraint.b}) {
        const std::uint32_t variable = rooted(value).variable;
        if (variable != 0) watchers_[variable].push_back(i);
        if (anchor == 0) anchor = variable;
        link(anchor, value);
      }
      if (constraint.op == Op::kElement) tables_[constraint.set].readers.push_back(i);
      enqueue(i);
    }
    for (std::size_t table = 0; table < tables_.size(); ++table) {
      for (const Value& value : tables_[table].values) {
        link(domains_.size() + table, value);
        if (!rooted(value).is_constant())
          tables_of_[rooted(value).variable].push_back(static_cast<std::uint32_t>(table));
      }
    }
    for (std::size_t i = 0; i < groups.size(); ++i) groups[i] = find(i);
    return groups;
  }

  Range forward(const Constraint& constraint, const Range& a, const Range& b) {
    --steps_left_;
    gen_detail::count_work(1);
    if (constraint.op != Op::kElement) return range_of(constraint.op, a, b);
    const Table& table = tables_[constraint.set];
    // An element that does not exist may stand where the condition does not read it.
    if (a.low < 0 || a.high >= static_cast<Int>(table.values.size())) return kEverything;
    if (a.high - a.low > kShortSlice) return table.hull;
    Range hull{kHuge, -kHuge};
    for (Int i = a.low; i <= a.high; ++i) hull.extend(range(table.values[static_cast<std::size_t>(i)]));
    return hull;
  }

  /// Removes from both ends of a value's range what `possible` rules out, in steps that double and then
  /// halve.
  template <class Possible>
  bool trim(Value value, const Possible& possible) {
    Range left = range(value);
    for (const bool from_below : {true, false}) {
      for (Int step = 1; step > 0 && left.low < left.high && steps_left_ >= 0;) {
        step = static_cast<Int>(std::min({static_cast<UInt>(step), left.span(), UInt{1} << 120}));
        const Range end =
            from_below ? Range{left.low, left.low + (step - 1)} : Range{left.high - (step - 1), left.high};
        const bool stays = possible(end);
        if (!stays) left = from_below ? Range{end.high + 1, left.high} : Range{left.low, end.low - 1};
        step = stays ? step / 2 : step * 2;
      }
    }
    return narrow(value, left);
  }

  bool revise_distinct(std::uint32_t number) {
    Constraint& constraint = constraints_[number];
    if (constraint.claimed) return true;
    const Range values = range(constraint.a);
    const std::optional<Int> least = taken_[constraint.set].nearest_absent(values.low, values);
    if (!least || !narrow(constraint.a, {*least, kHuge})) return false;
    if (*least != values.high) return true;
    taken_[constraint.set].insert(*least);
    trail_.push_back({kNoVariable, number, {*least, *least}});
    return constraint.claimed = true;
  }

  bool revise(const Constraint& c) {
    const Value a = rooted(c.a);
    const Value b = rooted(c.b);
    if (a.variable == b.variable && (c.op == Op::kSubtract || c.op >= Op::kLess))
      return narrow(c.result, forward(c, {a.offset, a.offset}, {b.offset, b.offset}));
    if (!narrow(c.result, forward(c, range(a), range(b)))) return false;
    const Range wanted = range(c.result);
    if (wanted.low == -kHuge && wanted.high == kHuge) return true;
    if (c.op == Op::kAdd) return narrow(a, wanted - range(b)) && narrow(b, wanted - range(a));
    if (c.op == Op::kSubtract) return narrow(a, wanted + range(b)) && narrow(b, range(a) - wanted);
    const Range index = range(a);
    if (c.op == Op::kElement && index.low == index.high && index.low >= 0 &&
        index.low < static_cast<Int>(tables_[c.set].values.size()))
      return narrow(tables_[c.set].values[static_cast<std::size_t>(index.low)], wanted);
    return trim(a, [&](const Range& part) { return !forward(c, part, range(b)).within(wanted).empty(); }) &&
           trim(b, [&](const Range& part) { return !forward(c, range(a), part).within(wanted).empty(); });
  }

  bool propagate() {
    bool consistent = true;
    for (std::vector<std::uint32_t> round; !queue_.empty(); round.clear()) {
      std::swap(round, queue_);
      for (const std::uint32_t number : round) {
        constraints_[number].queued = false;
        consistent =
            consistent && steps_left_ >= 0 &&
            (constraints_[number].op == Op::kMember ? revise_distinct(number) : revise(constraints_[number]));
      }
    }
    return consistent;
  }

  void undo(std::size_t kept) {
    for (; trail_.size() > kept; trail_.pop_back()) {
      const Change& change = trail_.back();
      if (change.variable != kNoVariable) {
        domains_[change.variable] = change.before;
      } else {
        constraints_[change.constraint].claimed = false;
        taken_[constraints_[change.constraint].set].erase(change.before.low);
      }
    }
  }

  /// Gives values to the unknowns from `first` up to `end`. Each is tried at its least value, and then in the
  /// two halves of the rest.
  bool search(std::size_t first, std::size_t end) {
    struct Choice {
      std::size_t unknown;
      std::size_t trail;
      Range whole;
      int tried;
    };
    std::vector<Choice> choices;
    trail_.clear();
    for (std::size_t next = first; true; next = choices.back().unknown) {
      for (; next < end && range(unknowns_[next]).span() == 0; ++next) --steps_left_;
      if (next == end) return true;
      choices.push_back({next, trail_.size(), range(unknowns_[next]), 0});
      for (bool consistent = false; !consistent;) {
        while (!choices.empty() && choices.back().tried == 3) choices.pop_back();
        if (choices.empty() || --steps_left_ < 0) return false;
        Choice& choice = choices.back();
        undo(choice.trail);
        const auto [low, high] = choice.whole;
        const Int middle = low + static_cast<Int>(choice.whole.span() / 2);
        const Range parts[] = {{low, low}, {low + 1, middle}, {middle + 1, high}};
        consistent = narrow(unknowns_[choice.unknown], parts[choice.tried++]) && propagate();
      }
    }
  }

  std::vector<Range> domains_{Range{}};
  std::vector<Value> parents_{Value{}};
  std::vector<Value> unknowns_;
  std::vector<Constraint> constraints_;
  std::vector<Table> tables_;
  std::vector<RunSet> taken_;
  std::vector<std::vector<std::uint32_t>> watchers_;   ///< Empty until the search starts.
  std::vector<std::vector<std::uint32_t>> tables_of_;  ///< For each variable, the tables that hold it.
  std::vector<std::uint32_t> queue_;
  std::vector<Change> trail_;
  std::int64_t steps_left_ = 0;
};

}  // namespace gavel::input
