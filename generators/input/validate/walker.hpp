#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/input/validate/deferred_checks.hpp"
#include "generators/input/validate/failure.hpp"
#include "generators/input/validate/structure_checks.hpp"
#include "generators/input/validate/walk_state.hpp"

namespace gavel::input {

/// Goes through a grammar and enforces all its rules. A subclass supplies the values: the validator reads
/// them, the sampler draws them, the enumerator counts through them and the shrinker replays them.
/// A step returns false to stop the walk.
class Walker {
 public:
  explicit Walker(const Grammar& grammar)
      : grammar_(grammar),
        state_(grammar),
        valid_by_construction_(grammar.nodes.size()),
        bounds_(grammar.nodes.size()),
        keys_(grammar.nodes.size()),
        graphs_(grammar.nodes.size()) {}
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;
  virtual ~Walker() = default;

  /// Whether `value` would repeat an earlier one of a distinct field.
  bool is_taken(const Field& field, Int value) const {
    return needs_keys(field) && state_[field].count > 0 && keys_[field.id].contains(value);
  }

 protected:
  bool walk() {
    state_.fault = nullptr;
    state_.forget_changes();
    line_ = {};
    textless_rows_ = 0;
    const bool walked = walk(grammar_.top);
    return deferred_.flush() && walked;
  }

  /// Supplies the next value of `field`, which should lie in `allowed`. That may be empty.
  virtual bool value(const Field& field, const Range& allowed, Int& result) = 0;
  virtual bool literal(const Node& word) = 0;
  virtual bool end_line() = 0;
  /// The text that has been read or written so far.
  virtual std::string_view text() = 0;

  /// Called once the count of `loop` is known, before its first row.
  virtual bool enter(const Loop& /*loop*/) { return true; }
  /// May handle the first rows of a loop that has a `bulk_field` at once, and returns how many it handled. It
  /// must leave the last row.
  virtual std::size_t bulk(const Loop& /*loop*/, const Range& /*bounds*/) { return 0; }
  /// Limits `count` to the number of values that can still come. Tables are sized by the result, so that a
  /// huge count in a broken file cannot exhaust the memory.
  virtual std::size_t at_most(std::size_t count) const { return count; }
  /// Called when a `where` condition does not hold.
  virtual void unmet(std::size_t /*condition*/) {}

  /// With `lacks_hidden_values_`, this stands in for the rules of each node that depends on one. It returns
  /// false if no hidden values can meet them.
  virtual bool add_fact(const Node& /*node*/) { return true; }

  virtual bool row(const Loop& loop) {
    const bool distinct = loop.distinct && valid_by_construction_[loop.id] == 0;
    if (!distinct && loop.sentinel.empty()) return walk(loop.body);
    const std::size_t start = text().size() + gap().size();
    if (!walk(loop.body)) return false;
    const std::string_view written = text().substr(std::min(start, text().size()));
    if (!loop.sentinel.empty() && starts_with_sentinel(loop, written))
      return fail({Failure::Cause::kSentinel, &loop});
    if (!distinct) return true;
    KeyTable& rows = keys_[loop.id];
    const Int key = KeyTable::key_of(written);
    if (deferred_.defers(state_[loop].count)) return deferred_.insert(rows, key);
    const std::size_t before = rows.size();
    const std::size_t number = rows.number_of(key);
    return number == before || fail({Failure::Cause::kRepeatedRow, &loop, nullptr, number + 1});
  }

  /// Walks rows of `loop` for as long as `more` says that one comes, and returns how many it began. It
  /// follows their layout and enforces no rule.
  template <class More>
  std::size_t skim(const Loop& loop, const More& more) {
    skimming_ = true;
    textless_rows_ = 0;
    std::fill(valid_by_construction_.begin(), valid_by_construction_.end(), 1);
    state_[*loop.count->node].value = 0;
    begin(loop);
    NodeState& rows = state_[loop];
    for (rows.count = kMostRows; more(); ++rows.done, ++rows.value) {
      const std::size_t before = text().size();
      if (!walk(loop.body) || text().size() == before) return rows.done + 1;
    }
    return rows.done;
  }

  /// The text that parts the next value from the one before.
  std::string_view gap() const {
    if (!line_.begun) return {};
    return line_.join == nullptr ? std::string_view(" ") : line_.join->separator;
  }

  /// Whether the present value of `field` is set by `symmetric` or `diagonal`.
  bool is_fixed(const Field& field) {
    return field.fixed_if != nullptr && state_.evaluate(field.fixed_if) != 0;
  }

  /// The value of `allowed` that is nearest to `wanted` among those that the field's `each` and its set
  /// permit.
  std::optional<Int> nearest_permitted(const Field& field, Int wanted, const Range& allowed) {
    const Field::Membership& rule = field.membership;
    if (field.times) return occurrences_of(field).nearest_allowed(wanted, allowed);
    if (rule.kind == Field::Membership::Kind::kNear || rule.set->holds_strings) return wanted;
    MemberSet& set = state_.members(*rule.set);
    if (rule.kind == Field::Membership::Kind::kAbsent) return set.nearest_absent(wanted, allowed);
    if (rule.is_second == (rule.other == nullptr)) return wanted;
    return set.nearest(wanted, allowed,
                       rule.is_second ? std::optional(state_.evaluate(rule.other)) : std::nullopt);
  }

  /// The counts of a field with `each`, up to its present value.
  Occurrences& occurrences_of(const Field& field) {
    Occurrences& so_far = occurrences_[field.id];
    so_far.keep_first(state_.position(field));
    return so_far;
  }

  /// Returns true if there is no `fault`.
  bool passes(const Node& node, std::string fault) {
    if (fault.empty()) return true;
    detail_ = std::move(fault);
    return fail({Failure::Cause::kStructure, &node, detail_.c_str()});
  }

  bool fail(const Failure& failure) {
    failure_ = failure;
    state_.fault = nullptr;
    return false;
  }

  /// The number of values that a repeated field can have in its scope.
  std::size_t column_size(const Field& field) const {
    return state_[*field.loop].count * (field.scope == field.loop ? 1 : state_[*field.scope].count);
  }

  /// How far the present line has come.
  struct LineState {
    bool begun = false;
    const Join* join = nullptr;   ///< The innermost `joined` that is open and has had a value.
    const Field* last = nullptr;  ///< The field that was written last, if it is in a `joined`.
    Int last_value = 0;
    std::bitset<128> empty;  ///< The letters of the empty strings that were written since then.
  };

  const Grammar& grammar_;
  WalkState state_;
  LineState line_;
  bool lacks_hidden_values_ =
      false;  ///< The values come from a file, which does not show those that are hidden.
  Failure failure_;
  /// A subclass sets this for a field or a loop whose values it knows to meet their order, `distinct` or
  /// graph rules. The walk then skips those checks.
  std::vector<char> valid_by_construction_;
  /// Off by default. A subclass may enable it if it never calls is_taken() and can repeat its walk.
  DeferredChecks deferred_;

 private:
  struct KnownBounds {
    Range range;
    bool current = false;
  };

  static bool needs_keys(const Field& field) { return field.distinct && field.order == Field::Order::kAny; }

  bool walk(const Nodes& nodes) {
    gen_detail::count_work(nodes.size() + 1);
    for (const Node* node : nodes) {
      if (node->on_hidden && lacks_hidden_values_) {
        if (!step_without_hidden_values(*node)) return false;
      } else if (!(node->kind == NodeKind::kField ? field(node->as<Field>()) : step(*node))) {
        return false;
      }
    }
    return true;
  }

  bool step_without_hidden_values(const Node& node) {
    if (node.kind == NodeKind::kField && !node.hidden && !field(node.as<Field>())) return false;
    if (skimming_) return true;
    const bool possible = add_fact(node);
    return evaluated(node) && (possible || passes(node, hidden_fault(grammar_, &node)));
  }

  bool step(const Node& node) {
    switch (node.kind) {
      case NodeKind::kEndLine:
        return end_line();
      case NodeKind::kLiteral:
        return literal(node);
      case NodeKind::kJoin:
        if (line_.join == &node) line_.join = node.join;
        return true;
      case NodeKind::kEdge:
        return edge(node);
      case NodeKind::kCheck:
        return skimming_ || check(node.as<Check>());
      case NodeKind::kCounter:
        state_.update(node.as<Counter>());
        return evaluated(node);
      case NodeKind::kAggregate:
        return aggregate(node.as<Aggregate>());
      case NodeKind::kBranch:
        return branch(node.as<Branch>());
      default:
        return loop(node.as<Loop>());
    }
  }

  bool evaluated(const Node& node) {
    return state_.fault == nullptr || fail({Failure::Cause::kFault, &node, state_.fault});
  }

  /// Invariant bounds are evaluated only once in each run of their scope.
  const Range& bounds_of(const Field& field) {
    KnownBounds& known = bounds_[field.id];
    if (!known.current) {
      known.range = field.on_hidden && lacks_hidden_values_
                        ? kEverything
                        : Range{state_.evaluate(field.lower), state_.evaluate(field.upper)};
      known.current = field.invariant && state_.fault == nullptr;
    }
    return known.range;
  }

  bool keep(const Field& field, Int next) {
    state_[field].value = next;
    if (field.stored) state_.store(field, next);
    return true;
  }

  bool fixed_field(const Field& field) {
    const Int wanted = state_.evaluate(field.fixed_to);
    Int next = 0;
    if (!evaluated(field) || !value(field, {wanted, wanted}, next)) return false;
    return next == wanted ? keep(field, next)
                          : fail({Failure::Cause::kFixed, &field, nullptr, next, {wanted, wanted}});
  }

  bool field(const Field& field) {
    Int next = 0;
    if (skimming_) return value(field, kEverything, next) && keep(field, next);
    if (is_fixed(field)) return fixed_field(field);
    const Range& bounds = bounds_of(field);
    if (!evaluated(field)) return false;
    NodeState& node_state = state_[field];
    const bool ruled =
        (field.distinct || field.order != Field::Order::kAny) && valid_by_construction_[field.id] == 0;
    Range allowed = bounds;
    if (ruled && node_state.count > 0) {
      const Int gap = field.distinct ? 1 : 0;
      if (field.order == Field::Order::kRising) allowed.low = std::max(allowed.low, node_state.value + gap);
      if (field.order == Field::Order::kFalling)
        allowed.high = std::min(allowed.high, node_state.value - gap);
    }
    if (field.times && state_.position(field) == 0 && !begin_occurrences(field, column_size(field)))
      return false;
    if (!value(field, allowed, next)) return false;
    if (!allowed.contains(next)) {
      return fail({bounds.contains(next) ? Failure::Cause::kOrder : Failure::Cause::kOutside, &field, nullptr,
                   next, bounds});
    }
    if (ruled && !is_new(field, bounds, next)) return fail({Failure::Cause::kRepeat, &field, nullptr, next});
    return (!field.times || occurs(field, next)) && keep(field, next);
  }

  bool begin_occurrences(const Field& field, std::size_t size) {
    const Range values{state_.evaluate(field.times->lower), state_.evaluate(field.times->upper)};
    const Range times{state_.evaluate(field.times->least), state_.evaluate(field.times->most)};
    if (!evaluated(field)) return false;
    return occurrences_[field.id].reset(values, times, size) ||
           passes(field, field.text + " has " + number_text(size) +
                             " values, so it cannot hold each of the " +
                             number_text(values.empty() ? 0 : values.span() + 1) + " possible ones " +
                             times_text(times));
  }

  bool occurs(const Field& field, Int next) {
    Occurrences& so_far = occurrences_of(field);
    if (!so_far.nearest_allowed(next, {next, next}))
      return passes(field, occurrence_fault(field, state_, so_far, next));
    so_far.add(next);
    return true;
  }

  /// Tests the rules that speak of all the rows of a loop.
  bool end(const Loop& loop) {
    for (const Field* column : loop.columns) {
      // A permutation whose repeats are still to be found may have no cycle through its first value.
      if (column->cycle && !deferred_.flush()) return false;
      if (column->cycle && !passes(*column, cycle_fault(*column, state_))) return false;
      const bool empty = column->times && (state_[loop].count == 0 || column_size(*column) == 0);
      if (empty && !begin_occurrences(*column, 0)) return false;
    }
    if (valid_by_construction_[loop.id] != 0) return true;
    if (loop.geometry) return passes(loop, geometry_fault(loop, state_));
    const char* fault = loop.graph ? graphs_[loop.id].finish() : nullptr;
    return fault == nullptr || fail({Failure::Cause::kGraph, &loop, fault});
  }

  bool is_new(const Field& field, const Range& bounds, Int next) {
    const bool first = state_[field].count++ == 0;
    if (!needs_keys(field)) return true;
    KeyTable& keys = keys_[field.id];
    const std::size_t size = column_size(field);
    if (first && !deferred_.flush()) return false;
    if (first) keys.reset(at_most(size), field.invariant ? bounds : kEverything);
    return deferred_.defers(size) ? deferred_.insert(keys, next) : keys.insert(next);
  }

  bool check(const Check& check) {
    const bool holds = state_.evaluate(check.condition) != 0 && state_.fault == nullptr;
    if (!check.observed) return holds || (evaluated(check) && fail({Failure::Cause::kUnmet, &check}));
    state_.fault = nullptr;
    if (!holds) unmet(*check.observed);
    return true;
  }

  bool aggregate(const Aggregate& aggregate) {
    Int& total = state_[aggregate].value;
    const char* fault = apply(aggregate.op, total, state_.evaluate(aggregate.term), total);
    if (fault != nullptr) state_.fault = fault;
    return evaluated(aggregate);
  }

  bool edge(const Node& node) {
    if (valid_by_construction_[node.parent->id] != 0) return true;
    const Graph& graph = *node.parent->as<Loop>().graph;
    GraphCheck& check = graphs_[node.parent->id];
    const Int from = state_[*graph.from].value;
    const Int to = state_[*graph.to].value;
    if (deferred_.defers(state_[*node.parent].count)) return deferred_.add_edge(check, from, to);
    const char* fault = check.add(from, to);
    return fault == nullptr || fail({Failure::Cause::kEdge, &node, fault});
  }

  void restart_aggregates(const Block& block) {
    for (const Aggregate* aggregate : block.aggregates) state_[*aggregate].value = aggregate->start();
  }

  bool branch(const Branch& branch) {
    restart_aggregates(branch);
    const bool taken = state_.evaluate(branch.condition) != 0;
    state_[branch].value = taken ? 1 : 0;
    return evaluated(branch) && (!taken || walk(branch.body));
  }

  bool begin(const Loop& loop) {
    NodeState& node_state = state_[loop];
    const Int count = state_.evaluate(loop.count);
    const Int vertices = loop.graph ? state_.evaluate(loop.graph->vertices) : 0;
    node_state.value = node_state.start = state_.evaluate(loop.start);
    if (!evaluated(loop)) return false;
    if (count < 0 || count > kMostRows) return fail({Failure::Cause::kCount, &loop, nullptr, count});
    if (node_state.start > kHuge - count)
      return fail({Failure::Cause::kFault, &loop, "it overflows 128 bits"});
    // The size of the input limits the rows that have text. Rows without text need a limit of their own.
    if (loop.may_be_textless && (textless_rows_ += count) > kMostRows)
      return fail({Failure::Cause::kCount, &loop, nullptr, textless_rows_});
    node_state.count = static_cast<std::size_t>(count);
    node_state.done = 0;
    restart_aggregates(loop);
    for (const Field* column : loop.columns) {
      state_[*column].count = 0;
      bounds_[column->id].current = false;
      if (column->stored) state_.forget(*column);
    }
    if (!enter(loop)) return false;
    if (valid_by_construction_[loop.id] != 0) return true;
    if (loop.distinct) keys_[loop.id].reset(at_most(node_state.count));
    if (loop.graph) graphs_[loop.id].reset(*loop.graph, vertices, at_most(node_state.count));
    return true;
  }

  bool loop(const Loop& loop) {
    if (!begin(loop)) return false;
    NodeState& node_state = state_[loop];
    if (loop.bulk_field != nullptr && node_state.count > 1 && !skimming_) {
      const Range bounds = bounds_of(*loop.bulk_field);
      if (state_.fault == nullptr && !bounds.empty()) node_state.done = bulk(loop, bounds);
    }
    for (; node_state.done < node_state.count; ++node_state.done) {
      node_state.value = node_state.start + static_cast<Int>(node_state.done);
      if (!row(loop)) return false;
    }
    if ((loop.graph || loop.distinct) && !deferred_.flush()) return false;
    return skimming_ || end(loop);
  }

  std::vector<KnownBounds> bounds_;
  std::vector<KeyTable> keys_;
  std::vector<GraphCheck> graphs_;
  std::map<std::size_t, Occurrences> occurrences_;
  std::string detail_;  ///< The text of a failure that is not a constant.
  Int textless_rows_ = 0;
  bool skimming_ = false;
};

}  // namespace gavel::input
