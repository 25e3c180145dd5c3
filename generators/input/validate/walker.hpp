#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/input/validate/backlog.hpp"
#include "generators/input/validate/failure.hpp"
#include "generators/input/validate/state.hpp"

namespace gavel::input {

/// Goes through a format and enforces all its rules. A subclass supplies the values: the validator reads
/// them, the sampler draws them, the enumerator counts through them and the shrinker replays them.
/// A step returns false to stop the walk.
class Walker {
 public:
  explicit Walker(const Format& format)
      : format_(format),
        state_(format),
        trusted_(format.nodes.size()),
        bounds_(format.nodes.size()),
        keys_(format.nodes.size()),
        graphs_(format.nodes.size()) {}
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
    silent_rows_ = 0;
    const bool walked = walk(format_.top);
    return backlog_.catch_up() && walked;
  }

  /// Supplies the next value of `field`, which should lie in `allowed`. That may be empty.
  virtual bool value(const Field& field, const Range& allowed, Int& result) = 0;
  virtual bool literal(const Node& word) = 0;
  virtual bool end_line() = 0;
  /// The text so far.
  virtual std::string_view text() = 0;

  /// Called once the count of `loop` is known, before its first row.
  virtual bool enter(const Loop& /*loop*/) { return true; }
  /// May handle some first rows of a plain loop at once, all but the last at most. Returns how many.
  virtual std::size_t bulk(const Loop& /*loop*/, const Range& /*bounds*/) { return 0; }
  /// How many of `count` values can still come. A count in a broken file must not decide the size of a table.
  virtual std::size_t at_most(std::size_t count) const { return count; }
  /// A `where` condition does not hold.
  virtual void unmet(std::size_t /*condition*/) {}

  virtual bool row(const Loop& loop) {
    if (!loop.distinct || trusted_[loop.id] != 0) return walk(loop.body);
    const std::size_t start = text().size();
    if (!walk(loop.body)) return false;
    std::string_view written = text().substr(start);
    if (!written.empty() && written[0] == ' ') written.remove_prefix(1);
    KeyTable& rows = keys_[loop.id];
    const Int key = KeyTable::key_of(written);
    if (backlog_.takes(state_[loop].count)) return backlog_.insert(rows, key);
    const std::size_t before = rows.size();
    const std::size_t number = rows.number_of(key);
    return number == before || fail({Failure::Cause::kRepeatedRow, &loop, nullptr, number + 1});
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

  const Format& format_;
  State state_;
  Failure failure_;
  /// Fields and loops whose values meet their order, `distinct` or graph rules by construction.
  std::vector<char> trusted_;
  /// A walker that never asks what is taken, and can walk twice, may enable it.
  Backlog backlog_;

 private:
  struct KnownBounds {
    Range range;
    bool current = false;
  };

  static bool needs_keys(const Field& field) { return field.distinct && field.order == Field::Order::kAny; }

  bool walk(const Nodes& nodes) {
    gen_detail::count_work(nodes.size() + 1);
    for (const Node* node : nodes) {
      if (!(node->kind == Kind::kField ? field(node->as<Field>()) : step(*node))) return false;
    }
    return true;
  }

  bool step(const Node& node) {
    switch (node.kind) {
      case Kind::kEndLine:
        return end_line();
      case Kind::kLiteral:
        return literal(node);
      case Kind::kEdge:
        return edge(node);
      case Kind::kCheck:
        return check(node.as<Check>());
      case Kind::kCounter:
        state_[*node.as<Counter>().target].value = state_.evaluate(node.as<Counter>().value);
        return evaluated(node);
      case Kind::kTally:
        return tally(node.as<Tally>());
      case Kind::kBranch:
        return branch(node.as<Branch>());
      default:
        return loop(node.as<Loop>());
    }
  }

  bool evaluated(const Node& node) {
    return state_.fault == nullptr || fail({Failure::Cause::kFault, &node, state_.fault});
  }

  /// Steady bounds are worked out once in each run of their scope.
  const Range& bounds_of(const Field& field) {
    KnownBounds& known = bounds_[field.id];
    if (!known.current) {
      known.range = {state_.evaluate(field.lower), state_.evaluate(field.upper)};
      known.current = field.steady && state_.fault == nullptr;
    }
    return known.range;
  }

  bool field(const Field& field) {
    const Range& bounds = bounds_of(field);
    if (!evaluated(field)) return false;
    Cell& cell = state_[field];
    const bool ruled = (field.distinct || field.order != Field::Order::kAny) && trusted_[field.id] == 0;
    Range allowed = bounds;
    if (ruled && cell.count > 0) {
      const Int gap = field.distinct ? 1 : 0;
      if (field.order == Field::Order::kRising) allowed.low = std::max(allowed.low, cell.value + gap);
      if (field.order == Field::Order::kFalling) allowed.high = std::min(allowed.high, cell.value - gap);
    }
    Int next = 0;
    if (!value(field, allowed, next)) return false;
    if (!allowed.contains(next)) {
      return fail({bounds.contains(next) ? Failure::Cause::kOrder : Failure::Cause::kOutside, &field, nullptr,
                   next, bounds});
    }
    if (ruled && !is_new(field, bounds, next)) return fail({Failure::Cause::kRepeat, &field, nullptr, next});
    cell.value = next;
    if (field.stored) state_.store(field, next);
    return true;
  }

  bool is_new(const Field& field, const Range& bounds, Int next) {
    const bool first = state_[field].count++ == 0;
    if (!needs_keys(field)) return true;
    KeyTable& keys = keys_[field.id];
    const std::size_t size = column_size(field);
    if (first && !backlog_.catch_up()) return false;
    if (first) keys.reset(at_most(size), field.steady ? bounds : kEverything);
    return backlog_.takes(size) ? backlog_.insert(keys, next) : keys.insert(next);
  }

  bool check(const Check& check) {
    const bool holds = state_.evaluate(check.condition) != 0 && state_.fault == nullptr;
    if (!check.observed) return holds || (evaluated(check) && fail({Failure::Cause::kUnmet, &check}));
    state_.fault = nullptr;
    if (!holds) unmet(*check.observed);
    return true;
  }

  bool tally(const Tally& tally) {
    Int& total = state_[tally].value;
    const char* fault = apply(tally.op, total, state_.evaluate(tally.term), total);
    if (fault != nullptr) state_.fault = fault;
    return evaluated(tally);
  }

  bool edge(const Node& node) {
    if (trusted_[node.parent->id] != 0) return true;
    const Graph& graph = *node.parent->as<Loop>().graph;
    GraphCheck& check = graphs_[node.parent->id];
    const Int from = state_[*graph.from].value;
    const Int to = state_[*graph.to].value;
    if (backlog_.takes(state_[*node.parent].count)) return backlog_.add_edge(check, from, to);
    const char* fault = check.add(from, to);
    return fault == nullptr || fail({Failure::Cause::kEdge, &node, fault});
  }

  void restart_tallies(const Block& block) {
    for (const Tally* tally : block.tallies) state_[*tally].value = tally->start();
  }

  bool branch(const Branch& branch) {
    restart_tallies(branch);
    const bool taken = state_.evaluate(branch.condition) != 0;
    state_[branch].value = taken ? 1 : 0;
    return evaluated(branch) && (!taken || walk(branch.body));
  }

  bool begin(const Loop& loop) {
    Cell& cell = state_[loop];
    const Int count = state_.evaluate(loop.count);
    const Int vertices = loop.graph ? state_.evaluate(loop.graph->vertices) : 0;
    cell.value = cell.start = state_.evaluate(loop.start);
    if (!evaluated(loop)) return false;
    if (count < 0 || count > kMostRows) return fail({Failure::Cause::kCount, &loop, nullptr, count});
    if (cell.start > kHuge - count) return fail({Failure::Cause::kFault, &loop, "it overflows 128 bits"});
    // Rows with text are bounded by the size of the input; these need a bound of their own.
    if (loop.silent && (silent_rows_ += count) > kMostRows)
      return fail({Failure::Cause::kCount, &loop, nullptr, silent_rows_});
    cell.count = static_cast<std::size_t>(count);
    cell.done = 0;
    restart_tallies(loop);
    for (const Field* column : loop.columns) {
      state_[*column].count = 0;
      bounds_[column->id].current = false;
      if (column->stored) state_.forget(*column);
    }
    if (!enter(loop)) return false;
    if (trusted_[loop.id] != 0) return true;
    if (loop.distinct) keys_[loop.id].reset(at_most(cell.count));
    if (loop.graph) graphs_[loop.id].reset(*loop.graph, vertices, at_most(cell.count));
    return true;
  }

  bool loop(const Loop& loop) {
    if (!begin(loop)) return false;
    Cell& cell = state_[loop];
    if (loop.plain != nullptr && cell.count > 1) {
      const Range bounds = bounds_of(*loop.plain);
      if (state_.fault == nullptr && !bounds.empty()) cell.done = bulk(loop, bounds);
    }
    for (; cell.done < cell.count; ++cell.done) {
      cell.value = cell.start + static_cast<Int>(cell.done);
      if (!row(loop)) return false;
    }
    if ((loop.graph || loop.distinct) && !backlog_.catch_up()) return false;
    const char* fault = loop.graph && trusted_[loop.id] == 0 ? graphs_[loop.id].finish() : nullptr;
    return fault == nullptr || fail({Failure::Cause::kGraph, &loop, fault});
  }

  std::vector<KnownBounds> bounds_;
  std::vector<KeyTable> keys_;
  std::vector<GraphCheck> graphs_;
  Int silent_rows_ = 0;
};

}  // namespace gavel::input
