#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/input/language/grammar.hpp"
#include "generators/input/validate/key_table.hpp"
#include "generators/input/validate/member_set.hpp"

namespace gavel::input {

/// What a walk knows of one node. `value` is a field's last value, a loop's index or an aggregate's total.
struct NodeState {
  Int value = 0;
  Int start = 0;  ///< A loop's first index.
  /// A loop's number of rows; for an ordered or distinct field, its values so far.
  std::size_t count = 0;
  std::size_t done = 0;  ///< How many rows of a loop are finished.
};

/// Holds the values that a walk over a grammar has met so far, and evaluates expressions over them.
class WalkState {
 public:
  explicit WalkState(const Grammar& grammar)
      : nodes_(grammar.nodes.size()), stored_(grammar.nodes.size()), runs_(grammar.nodes.size()) {}

  NodeState& operator[](const Node& node) { return nodes_[node.id]; }
  const NodeState& operator[](const Node& node) const { return nodes_[node.id]; }

  /// The index of a repeated field's present value among those of its scope, from 0.
  std::size_t position(const Field& field) const {
    const NodeState& inner = nodes_[field.loop->id];
    return field.scope == field.loop ? inner.done : nodes_[field.scope->id].done * inner.count + inner.done;
  }

  /// Keeps a value so that an expression can index it. It replaces any values that a rejected attempt left.
  void store(const Field& field, Int value) {
    std::vector<Int>& values = stored_[field.id];
    const std::size_t at = position(field);
    if (at != values.size()) values.resize(at);
    values.push_back(value);
  }

  /// What a walk must take back if it reads ahead.
  struct Mark {
    std::vector<NodeState> nodes;
    std::size_t changes;
  };

  Mark mark() const { return {nodes_, changes()}; }
  void go_back(const Mark& mark) {
    undo_changes(mark.changes);
    // The loops that are running hold references into `nodes_`, so it must stay where it is.
    std::copy(mark.nodes.begin(), mark.nodes.end(), nodes_.begin());
    fault = nullptr;
  }

  MemberSet& members(const Node& set) { return sets_[set.id]; }

  /// Declares or changes a `var` or a set.
  void update(const Counter& counter) {
    Int& value = nodes_[counter.target->id].value;
    if (counter.role == Counter::Role::kNumber) {
      value = evaluate(counter.value);
    } else if (counter.is_set()) {
      members(counter).clear();
      value = 0;
    } else {
      change_set(counter, value);
    }
  }

  /// How many insertions and erasures there have been.
  std::size_t changes() const { return changes_.size(); }
  void forget_changes() {
    changes_.clear();
    strings_.clear();
  }
  /// The string that a member of a set of strings stands for.
  const std::string& string_of(Int member) const { return strings_.at(member); }
  /// Takes back all but the first `kept` of them. The caller restores the sizes of the sets.
  void undo_changes(std::size_t kept) {
    for (; changes_.size() > kept; changes_.pop_back()) {
      const SetChange& change = changes_.back();
      MemberSet& set = members(*change.node->target);
      if (set.generation != change.generation) continue;
      change.node->role == Counter::Role::kInsert ? set.erase(change.member) : set.insert(change.member);
    }
  }

  const std::vector<Int>& stored(const Field& field) const { return stored_[field.id]; }

  void forget(const Field& field) {
    stored_[field.id].clear();
    ++runs_[field.id];
  }
  /// How often the stored values of a field have started afresh.
  std::size_t runs(const Field& field) const { return runs_[field.id]; }

  /// An element that has been read, or null. `column` only matters in a matrix.
  const Int* element(const Field& field, Int row, Int column) const {
    const auto offset = [&](const Loop& loop, Int index) {
      const UInt at = static_cast<UInt>(index) - static_cast<UInt>(nodes_[loop.id].start);
      return at < nodes_[loop.id].count ? static_cast<Int>(at) : Int{-1};
    };
    Int at = offset(*field.scope, row);
    if (field.scope != field.loop && at >= 0) {
      const Int within = offset(*field.loop, column);
      at = within < 0 ? -1 : at * static_cast<Int>(nodes_[field.loop->id].count) + within;
    }
    const std::vector<Int>& values = stored_[field.id];
    return at >= 0 && at < static_cast<Int>(values.size()) ? &values[static_cast<std::size_t>(at)] : nullptr;
  }

  /// If the expression has no value, the result is 0 and `fault` is set.
  Int evaluate(const Expr* expr) {
    if (expr->op == Op::kConstant) return expr->value;
    if (expr->op == Op::kVariable) return nodes_[expr->node->id].value;
    return compute(*expr);
  }

  /// Why an expression had no value. It stays until it is cleared.
  const char* fault = nullptr;
  /// What `min` and `max` mean in a pin.
  Int lowest = 0;
  Int highest = 0;

 private:
  struct SetChange {
    MemberSet::Member member;
    const Counter* node;
    std::size_t generation;
  };

  void change_set(const Counter& change, Int& size) {
    const MemberSet::Member member{evaluate(change.value),
                                   change.second == nullptr ? 0 : evaluate(change.second)};
    MemberSet& set = members(*change.target);
    const bool inserts = change.role == Counter::Role::kInsert;
    if (set.contains(member) ? inserts && change.target->role == Counter::Role::kSet : !inserts) return;
    inserts ? set.insert(member) : set.erase(member);
    size += inserts ? 1 : -1;
    changes_.push_back({member, &change, set.generation});
    if (change.target->holds_strings && inserts)
      strings_[member.first] = text_of(change.value->node->as<Field>());
    if (!change.target->undirected || member.first == member.second) return;
    const MemberSet::Member turned{member.second, member.first};
    inserts ? set.insert(turned) : set.erase(turned);
    changes_.push_back({turned, &change, set.generation});
  }

  std::string text_of(const Field& string) const {
    std::string text;
    for (const Int letter : stored_[string.id]) text += string.words[static_cast<std::size_t>(letter)];
    return text;
  }

  Int compute(const Expr& expr) {
    gen_detail::count_work(1);
    if (expr.op == Op::kLowest || expr.op == Op::kHighest) return expr.op == Op::kLowest ? lowest : highest;
    const Int a = evaluate(expr.a);
    switch (expr.op) {
      case Op::kSymbol:
        return expr.node->as<Field>().symbols[static_cast<std::size_t>(a)];
      case Op::kLengthOf:
        return a;
      case Op::kTextOf:
        return KeyTable::key_of(text_of(expr.node->as<Field>())) / 2;
      case Op::kMember:
        return members(*expr.node).contains({a, expr.b == nullptr ? 0 : evaluate(expr.b)});
      case Op::kExtreme:
        if (members(*expr.node).listed().empty()) return failed("the set is empty");
        return a == 0 ? members(*expr.node).least() : members(*expr.node).greatest();
      case Op::kChoose:
        return evaluate(a != 0 ? expr.b : expr.c);
      case Op::kAnd:
        return a != 0 && evaluate(expr.b) != 0;
      case Op::kOr:
        return a != 0 || evaluate(expr.b) != 0;
      default:
        break;
    }
    const Int b = expr.b == nullptr ? 0 : evaluate(expr.b);
    if (expr.op == Op::kElement) {
      const Int* value = element(expr.node->as<Field>(), a, b);
      return value != nullptr ? *value : failed("an index is out of range");
    }
    Int result = 0;
    const char* reason = apply(expr.op, a, b, result);
    return reason == nullptr ? result : failed(reason);
  }

  Int failed(const char* reason) {
    if (fault == nullptr) fault = reason;
    return 0;
  }

  std::vector<NodeState> nodes_;
  std::vector<std::vector<Int>> stored_;
  std::vector<std::size_t> runs_;
  std::map<std::size_t, MemberSet> sets_;
  std::vector<SetChange> changes_;
  std::map<Int, std::string> strings_;
};

}  // namespace gavel::input
