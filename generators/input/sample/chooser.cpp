#include "generators/input/sample/chooser.hpp"

#include <algorithm>

namespace gavel::input {
namespace {

constexpr int kQuickDraws = 3;
constexpr int kDraws = 24;
/// Wider than any gap between primes below 2^64.
constexpr Int kFarthestScan = 1600;

Range point(Int value) { return {value, value}; }

/// Undoes an addition: what x may be if x + `added` can lie in `sum`. An end with no limit keeps none.
Range without(const Range& sum, const Range& added) {
  const Range rest = sum - added;
  return {sum.low == -kHuge ? -kHuge : rest.low, sum.high == kHuge ? kHuge : rest.high};
}

bool is_itself(const Expr* term, const Field& field) {
  return term->op == Op::kVariable && term->node == &field;
}

}  // namespace

Chooser::Chooser(const Format& format, State& state, const Wishes& wishes, const Plan& plan,
                 const Walker* walker)
    : state_(state),
      wishes_(wishes),
      plan_(plan),
      walker_(walker),
      forecast_(format, state, wishes),
      accounts_(plan.budgets()) {}

void Chooser::enter(const Loop& loop) {
  for (const Budget* budget : plan_[loop].budgets) {
    forecast_.look_from(&loop);
    Account& account = accounts_[budget->id];
    const Allowance whole =
        budget->outer == nullptr ? Allowance{budget->limit, budget->limit} : accounts_[budget->outer->id].row;
    const Range rest = forecast_.range(budget->rest);
    account.total = {without(whole.possible, rest), without(whole.even, rest)};
    account.term = forecast_.range(budget->term);
  }
}

void Chooser::begin_row(const Loop& loop) {
  const auto rows = static_cast<Int>(state_[loop].count - state_[loop].done);
  for (const Budget* budget : plan_[loop].budgets) {
    Account& account = accounts_[budget->id];
    const Range spent = point(state_.evaluate(budget->spent));
    const Range possible = without(account.total.possible, spent + point(rows - 1) * account.term);
    // Rounding at random spreads a remainder over the rows; it is also what places the one 'S' in a grid.
    const Range left =
        without(account.total.even, spent) + point(random.below(static_cast<std::uint64_t>(rows)));
    const Range even = Range{floor_divide(left.low, rows), floor_divide(left.high, rows)}
                           .moved_into(account.term)
                           .moved_into(possible);
    account.row = {possible, even};
    const Range mirrored = even + even - account.term;
    account.varied =
        Range{std::min(mirrored.low, even.low), std::max(mirrored.high, even.high)}.moved_into(possible);
  }
}

const Range& Chooser::wanted(const Field& field, const Budget& budget) const {
  const Wish& wish = wishes_[field];
  const Account& account = accounts_[budget.id];
  return wish.relative || wish.draw == Draw::kHighest ? account.row.even : account.varied;
}

Chooser::Room Chooser::room(const Field& field, const Range& allowed) {
  const Wish& wish = wishes_[field];
  const std::vector<const Budget*>& budgets = plan_[field].budgets;
  if (wish.low == nullptr && wish.window == 0 && wish.cap == kHuge && budgets.empty())
    return {allowed, allowed};
  Room room{allowed, kEverything};
  if (wish.low != nullptr) {
    state_.lowest = state_.evaluate(field.lower);
    state_.highest = state_.evaluate(field.upper);
    const Range pin{state_.evaluate(wish.low), state_.evaluate(wish.high)};
    if (!wish.relative) room.possible = allowed.within(pin);
    if (wish.relative && !improvising)
      room.liked = {std::min(pin.low, pin.high), std::max(pin.low, pin.high)};
  }
  for (const Budget* budget : budgets) {
    if (!is_itself(budget->term, field) || room.possible.empty()) continue;
    room.possible = room.possible.within(accounts_[budget->id].row.possible);
    obstacle = budget->demand;
  }
  if (room.possible.empty()) return room;
  room.liked = Range{room.liked.low, std::min(room.liked.high, wish.cap)}.moved_into(room.possible);
  room.liked.low = std::min(room.liked.low, room.liked.high);
  if (wish.window != 0 && !improvising && room.liked.span() >= static_cast<UInt>(wish.window)) {
    room.liked = wish.window_at_top ? Range{room.liked.high - wish.window + 1, room.liked.high}
                                    : room.liked.window(wish.window);
  }
  for (const Budget* budget : budgets) {
    if (is_itself(budget->term, field))
      room.liked = room.liked.moved_into(wanted(field, *budget).moved_into(room.possible));
  }
  return room;
}

Int Chooser::draw(const Field& field, const Range& range) {
  if (range.low == range.high) return range.low;
  switch (improvising ? Draw::kUniform : wishes_[field].draw) {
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

Range Chooser::hull_in_scope(const Field& field) { return looking_from(*field.scope).range(field); }

bool Chooser::passes(const Guard& guard, const Field& field, const Range& values) {
  if (guard.exact && values.low == values.high) {
    const Int before = std::exchange(state_[field].value, values.low);
    const bool holds = state_.evaluate(guard.condition) != 0;
    state_[field].value = before;
    if (std::exchange(state_.fault, nullptr) == nullptr) return holds;
  }
  if (forecast_.can_hold(guard.condition)) return true;
  return guard.graph != nullptr &&
         graph_fits(*guard.graph->graph, forecast_.range(guard.graph->graph->vertices),
                    forecast_.range(guard.graph->count));
}

/// False only if none of `values` can do. If `hopeful`, they must also leave room for what is merely wished.
bool Chooser::can_be(const Field& field, const Range& values, bool hopeful) {
  ++effort;
  gen_detail::count_work(1);
  if (walker_ != nullptr && values.low == values.high && walker_->is_taken(field, values.low)) return false;
  const Plan::Step& step = plan_[field];
  forecast_.suppose(field, values, hopeful && wishes_[field].low == nullptr);
  for (const Guard& guard : step.guards) {
    if (passes(guard, field, values)) continue;
    obstacle = guard.demand;
    return false;
  }
  for (const Budget* budget : step.budgets) {
    if (is_itself(budget->term, field)) continue;
    forecast_.suppose(field, values, false);
    if (!forecast_.range(budget->term)
             .within(hopeful ? wanted(field, *budget) : accounts_[budget->id].row.possible)
             .empty())
      continue;
    obstacle = budget->demand;
    return false;
  }
  return true;
}

/// Cuts from both ends of a range what cannot do, by bisection.
Range Chooser::shave(const Field& field, Range range, bool hopeful) {
  if (!can_be(field, point(range.low), hopeful)) {
    for (Range open = range; open.low < open.high; range.low = open.low) {
      const Int middle = open.low + static_cast<Int>(open.span() / 2);
      open =
          can_be(field, {open.low, middle}, hopeful) ? Range{open.low, middle} : Range{middle + 1, open.high};
    }
  }
  if (!can_be(field, point(range.high), hopeful)) {
    for (Range open = range; open.low < open.high; range.high = open.high) {
      const Int middle = open.high - static_cast<Int>(open.span() / 2);
      open = can_be(field, {middle, open.high}, hopeful) ? Range{middle, open.high}
                                                         : Range{open.low, middle - 1};
    }
  }
  return range;
}

std::optional<Int> Chooser::search(const Field& field, const Room& room, Int first, bool hopeful) {
  const auto fits = [&](Int value) { return can_be(field, point(value), hopeful); };
  const auto among = [&](const Range& range, int draws, bool uniform) -> std::optional<Int> {
    for (int i = range.low == range.high ? draws - 1 : 0; i < draws; ++i) {
      const Int value = uniform ? random.integer(range.low, range.high) : draw(field, range);
      if (fits(value)) return value;
    }
    return std::nullopt;
  };
  if (fits(first)) return first;
  if (const auto value = among(room.liked, kQuickDraws, false)) return value;
  if (!can_be(field, room.possible, hopeful)) return std::nullopt;
  const Range left = shave(field, room.possible, hopeful);
  const Range liked = room.liked.moved_into(left);
  if (const auto value = among(liked, kDraws, false)) return value;
  const Int centre = draw(field, liked);
  for (Int distance = 1; distance <= kFarthestScan && static_cast<UInt>(distance) <= left.span();
       ++distance) {
    for (const Int value : {centre - distance, centre + distance}) {
      if (left.contains(value) && fits(value)) return value;
    }
  }
  return left.span() > kFarthestScan ? among(left, kDraws, true) : std::nullopt;
}

std::optional<Int> Chooser::choose(const Field& field, const Room& room, Int first) {
  if (const auto value = search(field, room, first, true)) return value;
  const bool hoped = plan_.has_relative_pins() || !plan_[field].budgets.empty();
  return hoped ? search(field, room, first, false) : std::nullopt;
}

}  // namespace gavel::input
