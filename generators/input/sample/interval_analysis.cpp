#include "generators/input/sample/interval_analysis.hpp"

#include <algorithm>
#include <map>

namespace gavel::input {
namespace {

Range symbols_of(const Field& field, const Range& indices) {
  const Range known = indices.moved_into({0, static_cast<Int>(field.symbols.size()) - 1});
  const auto first = field.symbols.begin() + static_cast<std::ptrdiff_t>(known.low);
  const auto [low, high] = std::minmax_element(first, first + static_cast<std::ptrdiff_t>(known.span()) + 1);
  return {*low, *high};
}

}  // namespace

IntervalAnalysis::IntervalAnalysis(const Grammar& grammar, const WalkState& state, const SamplingHints& hints)
    : state_(state), hints_(hints), cache_(grammar.nodes.size()), hulls_(grammar.nodes.size(), kEverything) {
  find_field_hulls(grammar);
  if (find_set_hulls(grammar)) find_field_hulls(grammar);
}

/// A set holds only what is inserted into it. Returns whether there are any sets.
bool IntervalAnalysis::find_set_hulls(const Grammar& grammar) {
  std::map<std::size_t, Range> found;
  for (const auto& node : grammar.nodes) {
    if (node->kind != NodeKind::kCounter || node->as<Counter>().role != Counter::Role::kInsert) continue;
    const Range values = range(node->as<Counter>().value);
    found.try_emplace(node->as<Counter>().target->id, values).first->second.extend(values);
  }
  for (const auto& [set, values] : found) hulls_[set] = values;
  if (!found.empty()) move_to(nullptr);
  return !found.empty();
}

void IntervalAnalysis::find_field_hulls(const Grammar& grammar) {
  for (const Field* field : grammar.fields) {
    // A field's bounds may use its own earlier elements. An end of its hull is right by induction if assuming
    // the hull for those elements does not move that end. An end that moves becomes unbounded.
    Range& hull = hulls_[field->id] = Range{};
    hull = field_ahead(*field);
    for (int round = 0; round < 2 && field->stored; ++round) {
      const Range next = field_ahead(*field);
      hull = {next.low < hull.low ? -kHuge : hull.low, next.high > hull.high ? kHuge : hull.high};
    }
  }
}

void IntervalAnalysis::move_to(const Node* node) {
  position_ = node == nullptr ? 0 : node->first;
  assumed_node_ = nullptr;
  with_preferences_ = false;
  ++epoch_;
}

void IntervalAnalysis::assume(const Node& node, const Range& values, bool with_preferences) {
  move_to(&node);
  assumed_node_ = &node;
  assumed_values_ = values;
  with_preferences_ = with_preferences;
}

Range IntervalAnalysis::range(const Expr* expr) {
  gen_detail::count_work(1);
  switch (expr->op) {
    case Op::kConstant:
      return {expr->value, expr->value};
    case Op::kVariable:
      return variable(*expr->node);
    case Op::kElement:
      return element(*expr);
    case Op::kSymbol:
      return symbols_of(expr->node->as<Field>(), range(expr->a));
    case Op::kLengthOf:
      return range(expr->a);
    case Op::kTextOf:
      return kEverything;
    case Op::kMember:
      return {0, 1};
    case Op::kExtreme:
      return hulls_[expr->node->id];
    case Op::kLowest:
      return range(expr->node->as<Field>().lower);
    case Op::kHighest:
      return range(expr->node->as<Field>().upper);
    case Op::kChoose: {
      const Range taken = truth(expr->a);
      if (taken.low == taken.high) return range(taken.low == 1 ? expr->b : expr->c);
      return either(range(expr->b), range(expr->c));
    }
    case Op::kAnd:
    case Op::kOr:
      return range_of(expr->op == Op::kAnd ? Op::kMin : Op::kMax, truth(expr->a), truth(expr->b));
    default:
      return range_of(expr->op, range(expr->a), expr->b == nullptr ? Range{} : range(expr->b));
  }
}

Range IntervalAnalysis::truth(const Expr* condition) {
  const Range values = range(condition);
  return {!values.contains(0), values.low != 0 || values.high != 0};
}

Range IntervalAnalysis::variable(const Node& node) {
  if (&node == assumed_node_) return assumed_values_;
  if (node.kind == NodeKind::kCounter) return node.as<Counter>().is_set() ? Range{0, kHuge} : kEverything;
  const std::size_t known_after =
      node.kind == NodeKind::kAggregate ? node.as<Aggregate>().owner->last : node.first;
  if (known_after < position_) return {state_[node].value, state_[node].value};
  CachedRange& cached = cache_[node.id];
  if (cached.epoch != epoch_) {
    // Bounds that refer to their own field see this, which ends the recursion.
    cached = {epoch_, kEverything};
    cached.range = range_ahead(node);
  }
  return cached.range;
}

Range IntervalAnalysis::range_ahead(const Node& node) {
  if (node.kind == NodeKind::kField) return field_ahead(node.as<Field>());
  if (node.kind == NodeKind::kAggregate) return aggregate(node.as<Aggregate>());
  if (node.kind == NodeKind::kBranch) return truth(node.as<Branch>().condition);
  const auto& loop = node.as<Loop>();
  return range(loop.start) + Range{0, std::max<Int>(range(loop.count).high, 1) - 1};
}

Range IntervalAnalysis::field_ahead(const Field& field) {
  Range values{range(field.lower).low, range(field.upper).high};
  // From the start of the walk the implied bound is ignored, so that a hull holds all that the written bounds
  // allow.
  if (field.implied != nullptr && position_ != 0)
    values.low = std::max(values.low, std::min(values.high, range(field.implied).low));
  values.high = std::max(values.low, values.high);
  if (!field.words.empty()) values = values.moved_into({0, static_cast<Int>(field.words.size()) - 1});
  const SamplingHint& hint = hints_[field];
  if (hint.low != nullptr && (!hint.relative || with_preferences_))
    values = either(range(hint.low), range(hint.high)).moved_into(values);
  return field.diagonal == nullptr ? values : either(values, range(field.diagonal));
}

Range IntervalAnalysis::aggregate(const Aggregate& aggregate) {
  const Block& owner = *aggregate.owner;
  const bool always = aggregate.parent == &owner && owner.kind == NodeKind::kLoop;
  if (owner.first < position_) {
    if (aggregate.op == Op::kAdd || aggregate.first < position_ || !always) return kEverything;
    const Range so_far =
        range_of(aggregate.op, {state_[aggregate].value, state_[aggregate].value}, range(aggregate.term));
    return aggregate.op == Op::kMin ? Range{-kHuge, so_far.high} : Range{so_far.low, kHuge};
  }
  Range count{0, 1};
  if (owner.kind == NodeKind::kLoop) count = range(owner.as<Loop>().count).moved_into({0, kHuge});
  if (!always) count.low = 0;
  const Range term = range(aggregate.term);
  if (aggregate.op != Op::kAdd)
    return count.low > 0 ? term : either(term, {aggregate.start(), aggregate.start()});
  Range total = count * term;
  const Node* summed = aggregate.term->op == Op::kVariable ? aggregate.term->node : nullptr;
  if (summed != nullptr && summed->kind == NodeKind::kField && summed->as<Field>().distinct &&
      term.low >= 0) {
    const Int spread = saturated(Op::kMultiply, count.low, count.low - 1) / 2;
    total.low = std::min(total.high, saturated(Op::kAdd, total.low, spread));
  }
  return total;
}

Range IntervalAnalysis::element(const Expr& expr) {
  const auto& field = expr.node->as<Field>();
  const Range row = range(expr.a);
  const Range column = expr.b == nullptr ? Range{} : range(expr.b);
  if (field.scope->first >= position_ || row.span() != 0 || column.span() != 0) return hulls_[field.id];
  if (&field == assumed_node_ && row.low == state_[*field.scope].value &&
      (expr.b == nullptr || column.low == state_[*field.loop].value)) {
    return assumed_values_;
  }
  const Int* value = state_.element(field, row.low, column.low);
  return value == nullptr ? hulls_[field.id] : Range{*value, *value};
}

}  // namespace gavel::input
