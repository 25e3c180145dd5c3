#include "generators/input/sample/value_picker.hpp"

#include <algorithm>

#include "generators/input/sample/geometry.hpp"

namespace gavel::input {
namespace {

constexpr int kQuickDraws = 3;
constexpr int kDraws = 24;
/// Wider than any gap between primes below 2^64.
constexpr Int kFarthestScan = 1600;

Range point(Int value) { return {value, value}; }

/// The range of x for which x + `added` can lie in `sum`. An unbounded end stays unbounded.
Range without(const Range& sum, const Range& added) {
  const Range rest = sum - added;
  return {sum.low == -kHuge ? -kHuge : rest.low, sum.high == kHuge ? kHuge : rest.high};
}

bool is_itself(const Expr* term, const Field& field) {
  return term->op == Op::kVariable && term->node == &field;
}

}  // namespace

ValuePicker::ValuePicker(const Grammar& grammar, WalkState& state, const SamplingHints& hints,
                         const SamplingPlan& plan, const Walker* walker)
    : state_(state),
      hints_(hints),
      plan_(plan),
      walker_(walker),
      intervals_(grammar, state, hints),
      sums_(plan.sum_bounds()) {}

void ValuePicker::enter(const Loop& loop) {
  for (const SumBound* sum_bound : plan_[loop].sum_bounds) {
    intervals_.move_to(&loop);
    SumProgress& progress = sums_[sum_bound->id];
    const SumRange whole = sum_bound->outer == nullptr ? SumRange{sum_bound->limit, sum_bound->limit}
                                                       : sums_[sum_bound->outer->id].row;
    const Range rest = intervals_.range(sum_bound->rest);
    progress.total = {without(whole.possible, rest), without(whole.even, rest)};
    progress.term = intervals_.range(sum_bound->term);
  }
}

void ValuePicker::begin_row(const Loop& loop) {
  const auto rows = static_cast<Int>(state_[loop].count - state_[loop].done);
  for (const SumBound* sum_bound : plan_[loop].sum_bounds) {
    SumProgress& progress = sums_[sum_bound->id];
    const Range so_far = point(state_.evaluate(sum_bound->so_far));
    const Range possible = without(progress.total.possible, so_far + point(rows - 1) * progress.term);
    // The share is rounded up or down at random, which spreads a remainder evenly over the rows. This also
    // puts the one 'S' of a grid in a random place.
    const Range left =
        without(progress.total.even, so_far) + point(random.below(static_cast<std::uint64_t>(rows)));
    const Range even = Range{floor_divide(left.low, rows), floor_divide(left.high, rows)}
                           .moved_into(progress.term)
                           .moved_into(possible);
    progress.row = {possible, even};
    const Range mirrored = even + even - progress.term;
    progress.varied =
        Range{std::min(mirrored.low, even.low), std::max(mirrored.high, even.high)}.moved_into(possible);
  }
}

const Range& ValuePicker::wanted(const Field& field, const SumBound& sum_bound) const {
  const SamplingHint& hint = hints_[field];
  const SumProgress& progress = sums_[sum_bound.id];
  return hint.relative || hint.draw == Draw::kHighest ? progress.row.even : progress.varied;
}

ValuePicker::Candidates ValuePicker::candidates(const Field& field, const Range& allowed) {
  const SamplingHint& hint = hints_[field];
  const std::vector<const SumBound*>& sum_bounds = plan_[field].sum_bounds;
  if (hint.low == nullptr && hint.window == 0 && hint.cap == kHuge && sum_bounds.empty())
    return {allowed, allowed};
  Candidates candidates{allowed, kEverything};
  if (hint.low != nullptr) {
    state_.lowest = state_.evaluate(field.lower);
    state_.highest = state_.evaluate(field.upper);
    const Range pin{state_.evaluate(hint.low), state_.evaluate(hint.high)};
    if (!hint.relative) candidates.possible = allowed.within(pin);
    if (hint.relative && !relaxed)
      candidates.preferred = {std::min(pin.low, pin.high), std::max(pin.low, pin.high)};
  }
  for (const SumBound* sum_bound : sum_bounds) {
    if (!is_itself(sum_bound->term, field) || candidates.possible.empty()) continue;
    candidates.possible = candidates.possible.within(sums_[sum_bound->id].row.possible);
    last_conflict = sum_bound->constraint;
  }
  if (candidates.possible.empty()) return candidates;
  candidates.preferred =
      Range{candidates.preferred.low, std::min(candidates.preferred.high, hint.cap)}.moved_into(
          candidates.possible);
  candidates.preferred.low = std::min(candidates.preferred.low, candidates.preferred.high);
  if (hint.window != 0 && !relaxed && candidates.preferred.span() >= static_cast<UInt>(hint.window)) {
    candidates.preferred = hint.window_at_top
                               ? Range{candidates.preferred.high - hint.window + 1, candidates.preferred.high}
                               : candidates.preferred.window(hint.window);
  }
  for (const SumBound* sum_bound : sum_bounds) {
    if (is_itself(sum_bound->term, field))
      candidates.preferred =
          candidates.preferred.moved_into(wanted(field, *sum_bound).moved_into(candidates.possible));
  }
  return candidates;
}

Int ValuePicker::draw(const Field& field, const Range& range) {
  if (range.low == range.high) return range.low;
  switch (relaxed ? Draw::kUniform : hints_[field].draw) {
    case Draw::kHighest:
      return range.high;
    case Draw::kNearBounds: {
      const Int inwards = random.chance(3, 4) ? 0 : 1;
      const std::uint64_t end = random.below(range.low < 0 && range.high > 0 ? 5 : 4);
      return end < 2 ? range.low + inwards : end < 4 ? range.high - inwards : 0;
    }
    case Draw::kAnyMagnitude: {
      const Int origin = range.nearest(0);
      const bool down = origin == range.high || (origin != range.low && random.chance(1, 2));
      return down ? -random.log_uniform(-origin, -range.low) : random.log_uniform(origin, range.high);
    }
    default:
      return random.integer(range.low, range.high);
  }
}

Range ValuePicker::hull_in_scope(const Field& field) { return intervals_at(*field.scope).range(field); }

bool ValuePicker::passes(const ForwardCheck& check, const Field& field, const Range& values) {
  if (check.exact && values.low == values.high) {
    const Int before = std::exchange(state_[field].value, values.low);
    const bool holds = state_.evaluate(check.condition) != 0;
    state_[field].value = before;
    if (std::exchange(state_.fault, nullptr) == nullptr) return holds;
  }
  if (intervals_.can_hold(check.condition)) return true;
  const Loop* loop = check.structure;
  if (loop == nullptr) return false;
  const Range rows = intervals_.range(loop->count);
  if (loop->graph) return graph_fits(*loop->graph, intervals_.range(loop->graph->vertices), rows);
  return geometry_fits(*loop->geometry, rows, intervals_.range(*loop->geometry->x),
                       intervals_.range(*loop->geometry->y));
}

/// Returns false only if every one of `values` breaks a later constraint. With `with_preferences`, making a
/// later preference impossible counts as breaking one.
bool ValuePicker::can_be(const Field& field, const Range& values, bool with_preferences) {
  ++values_tried;
  gen_detail::count_work(1);
  if (walker_ != nullptr && values.low == values.high && walker_->is_taken(field, values.low)) return false;
  const SamplingPlan::NodePlan& node_plan = plan_[field];
  intervals_.assume(field, values, with_preferences && hints_[field].low == nullptr);
  for (const ForwardCheck& check : node_plan.forward_checks) {
    if (passes(check, field, values)) continue;
    last_conflict = check.constraint;
    return false;
  }
  for (const SumBound* sum_bound : node_plan.sum_bounds) {
    if (is_itself(sum_bound->term, field)) continue;
    intervals_.assume(field, values, false);
    if (!intervals_.range(sum_bound->term)
             .within(with_preferences ? wanted(field, *sum_bound) : sums_[sum_bound->id].row.possible)
             .empty())
      continue;
    last_conflict = sum_bound->constraint;
    return false;
  }
  return true;
}

/// Removes impossible values from both ends of a range, by bisection.
Range ValuePicker::trim(const Field& field, Range range, bool with_preferences) {
  if (!can_be(field, point(range.low), with_preferences)) {
    for (Range open = range; open.low < open.high; range.low = open.low) {
      const Int middle = open.low + static_cast<Int>(open.span() / 2);
      open = can_be(field, {open.low, middle}, with_preferences) ? Range{open.low, middle}
                                                                 : Range{middle + 1, open.high};
    }
  }
  if (!can_be(field, point(range.high), with_preferences)) {
    for (Range open = range; open.low < open.high; range.high = open.high) {
      const Int middle = open.high - static_cast<Int>(open.span() / 2);
      open = can_be(field, {middle, open.high}, with_preferences) ? Range{middle, open.high}
                                                                  : Range{open.low, middle - 1};
    }
  }
  return range;
}

std::optional<Int> ValuePicker::search(const Field& field, const Candidates& candidates, Int first,
                                       bool with_preferences) {
  const auto fits = [&](Int value) { return can_be(field, point(value), with_preferences); };
  const auto among = [&](const Range& range, int draws, bool uniform) -> std::optional<Int> {
    for (int i = range.low == range.high ? draws - 1 : 0; i < draws; ++i) {
      const Int value = uniform ? random.integer(range.low, range.high) : draw(field, range);
      if (fits(value)) return value;
    }
    return std::nullopt;
  };
  if (fits(first)) return first;
  if (const auto value = among(candidates.preferred, kQuickDraws, false)) return value;
  if (!can_be(field, candidates.possible, with_preferences)) return std::nullopt;
  const Range left = trim(field, candidates.possible, with_preferences);
  const Range preferred = candidates.preferred.moved_into(left);
  if (const auto value = among(preferred, kDraws, false)) return value;
  const Int centre = draw(field, preferred);
  for (Int distance = 1; distance <= kFarthestScan && static_cast<UInt>(distance) <= left.span();
       ++distance) {
    for (const Int value : {centre - distance, centre + distance}) {
      if (left.contains(value) && fits(value)) return value;
    }
  }
  return left.span() > kFarthestScan ? among(left, kDraws, true) : std::nullopt;
}

std::optional<Int> ValuePicker::choose(const Field& field, const Candidates& candidates, Int first) {
  if (const auto value = search(field, candidates, first, true)) return value;
  const bool has_preferences = plan_.has_relative_pins() || !plan_[field].sum_bounds.empty();
  return has_preferences ? search(field, candidates, first, false) : std::nullopt;
}

}  // namespace gavel::input
