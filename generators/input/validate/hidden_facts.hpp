#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "generators/input/validate/constraint_solver.hpp"
#include "generators/input/validate/walk_state.hpp"

namespace gavel::input {

/// Collects what a file says about its hidden values, as constraints. In the walk's state, a hidden field and
/// a counter or a sum that depends on one hold the number of a symbolic value in place of an integer.
class HiddenFacts {
 public:
  using Value = ConstraintSolver::Value;

  explicit HiddenFacts(WalkState& state) : state_(state) {}

  /// Takes in a node with `on_hidden`. A field that is not itself hidden must have its value. Returns false
  /// if the node contradicts what came before.
  bool add(const Node& node) {
    if (node.kind == NodeKind::kCheck) return require(node.as<Check>().condition);
    if (node.kind == NodeKind::kField) {
      const auto& field = node.as<Field>();
      const bool fixed = field.fixed_if != nullptr && state_.evaluate(field.fixed_if) != 0;
      if (field.hidden) return add_hidden(field, fixed);
      if (field.computed) return equate(field.lower, {0, state_[field].value});
      return fixed || (at_most(value_of(field.lower), {0, state_[field].value}) &&
                       at_most({0, state_[field].value}, value_of(field.upper)));
    }
    if (node.kind == NodeKind::kCounter) {
      state_[*node.as<Counter>().target].value = numbered(value_of(node.as<Counter>().value));
    } else {
      const auto& total = node.as<Aggregate>();
      state_[node].value = numbered(solver_.result(total.op, held(state_[node].value), value_of(total.term)));
    }
    return true;
  }

  ConstraintSolver::Outcome solve() { return solver_.solve(); }

  /// The values that solve() found for a hidden field, in order. They are only a guess if it found no
  /// solution.
  std::vector<Int> solution(const Field& field) {
    std::vector<Int> found;
    for (const Value& value : columns_[field.id].all) found.push_back(solver_.range(value).low);
    return found;
  }

 private:
  struct HiddenColumn {
    std::vector<Value> all;
    std::uint32_t group = 0;
  };

  /// The solver's copy of an array. It is made again once the array has changed.
  struct KnownTable {
    std::pair<std::size_t, std::size_t> version{SIZE_MAX, 0};
    std::uint32_t number = 0;
  };

  Int numbered(Value value) {
    values_.push_back(value);
    return static_cast<Int>(values_.size()) - 1;
  }

  /// A minimum or a maximum starts at an extreme, and a sum at number 0, which is the constant 0.
  Value held(Int number) const {
    return magnitude(number) == kHuge ? Value{0, number} : values_[static_cast<std::size_t>(number)];
  }

  bool add_hidden(const Field& field, bool fixed) {
    HiddenColumn& column = columns_[field.id];
    const Value lower = value_of(fixed ? field.fixed_to : field.lower);
    const bool known = fixed || field.computed;
    const Value upper = known ? lower : value_of(field.upper);
    const Range range{solver_.range(lower).low, solver_.range(upper).high};
    if (range.empty()) return false;
    const Value value = known ? lower : solver_.unknown(range);
    bool possible = known || (at_most(lower, value) && at_most(value, upper));
    const bool first = state_[field].count++ == 0;
    if (field.order != Field::Order::kAny && !first) {
      const Int gap = field.distinct ? 1 : 0;
      possible &= field.order == Field::Order::kRising ? at_most(column.all.back() + gap, value)
                                                       : at_most(value + gap, column.all.back());
    } else if (field.order == Field::Order::kAny && field.distinct) {
      if (first) column.group = solver_.add_group();
      solver_.keep_distinct(column.group, value);
    }
    column.all.push_back(value);
    state_[field].value = numbered(value);
    if (field.stored) state_.store(field, state_[field].value);
    return possible;
  }

  bool at_most(Value a, Value b) {
    if (a.is_constant()) return solver_.restrict(b, {a.offset, kHuge});
    if (b.is_constant()) return solver_.restrict(a, {-kHuge, b.offset});
    return solver_.restrict(solver_.result(Op::kLessEqual, a, b), {1, 1});
  }

  bool require(const Expr* condition) {
    if (condition->op == Op::kAnd) return require(condition->a) && require(condition->b);
    if (condition->op == Op::kOr && !reads_hidden(condition->a))
      return state_.evaluate(condition->a) != 0 || require(condition->b);
    if (condition->op == Op::kChoose && !reads_hidden(condition->a))
      return require(state_.evaluate(condition->a) != 0 ? condition->b : condition->c);
    if (condition->op != Op::kEqual)
      return solver_.restrict(solver_.result(Op::kNot, value_of(condition)), {0, 0});
    return reads_hidden(condition->a) ? equate(condition->a, value_of(condition->b))
                                      : equate(condition->b, value_of(condition->a));
  }

  /// An equation such as x[r] - x[l] == d merges two unknowns, which no search could do as fast.
  bool equate(const Expr* expr, Value wanted) {
    if (expr->op == Op::kSubtract && wanted.is_constant())
      return equate(expr->a, value_of(expr->b) + wanted.offset);
    if (expr->op == Op::kEqual && wanted.is_constant() && wanted.offset == 1) return require(expr);
    return solver_.equate(value_of(expr), wanted);
  }

  Value truth(Value value) { return solver_.result(Op::kNot, solver_.result(Op::kNot, value)); }

  Value value_of(const Expr* expr) {
    if (!reads_hidden(expr)) return {0, state_.evaluate(expr)};
    if (expr->op == Op::kVariable) return held(state_[*expr->node].value);
    const Value a = value_of(expr->a);
    if (expr->op == Op::kAnd || expr->op == Op::kOr) {
      if (a.is_constant() && (a.offset != 0) == (expr->op == Op::kOr)) return truth(a);
      const Value first = truth(a);
      return solver_.result(expr->op == Op::kAnd ? Op::kMin : Op::kMax, first, truth(value_of(expr->b)));
    }
    if (expr->op == Op::kChoose && a.is_constant()) return value_of(a.offset != 0 ? expr->b : expr->c);
    const Value b = expr->b == nullptr ? Value() : value_of(expr->b);
    if (expr->op == Op::kChoose) {
      const std::uint32_t both = solver_.add_table({b, value_of(expr->c)});
      return solver_.element(both, solver_.result(Op::kNot, a));
    }
    if (expr->op == Op::kSymbol) return symbol(expr->node->as<Field>(), a);
    if (expr->op == Op::kElement) return element(expr->node->as<Field>(), a, b);
    if (expr->op == Op::kMember) state_.fault = "a set cannot hold a hidden value";
    return expr->op > Op::kOr ? solver_.result(expr->op, a, b) : Value();
  }

  Value symbol(const Field& field, Value index) {
    const auto [known, is_new] = symbols_.try_emplace(field.id);
    if (is_new) {
      std::vector<Value> symbols;
      for (const Int symbol : field.symbols) symbols.push_back({0, symbol});
      known->second = solver_.add_table(std::move(symbols));
    }
    return solver_.element(known->second, index);
  }

  Value element(const Field& field, Value row, Value column) {
    const auto as_value = [&](Int stored) { return field.hidden ? held(stored) : Value{0, stored}; };
    if (row.is_constant() && column.is_constant()) {
      const Int* stored = state_.element(field, row.offset, column.offset);
      if (stored == nullptr) state_.fault = "an index is out of range";
      return stored == nullptr ? Value() : as_value(*stored);
    }
    KnownTable& table = tables_[field.id];
    const std::pair version{state_.runs(field), state_.stored(field).size()};
    if (std::exchange(table.version, version) != version) {
      std::vector<Value> values;
      for (const Int stored : state_.stored(field)) values.push_back(as_value(stored));
      table.number = solver_.add_table(std::move(values));
    }
    Value at = row + -state_[*field.scope].start;
    if (field.scope != field.loop) {
      const NodeState& inner = state_[*field.loop];
      at = solver_.result(Op::kAdd, solver_.result(Op::kMultiply, at, {0, inner.count}),
                          column + -inner.start);
    }
    return solver_.element(table.number, at);
  }

  WalkState& state_;
  ConstraintSolver solver_;
  std::vector<Value> values_{Value()};
  std::map<std::size_t, HiddenColumn> columns_;
  std::map<std::size_t, KnownTable> tables_;
  std::map<std::size_t, std::uint32_t> symbols_;
};

}  // namespace gavel::input
