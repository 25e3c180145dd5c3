#include "judge/infer/layout/counts.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gavel::infer {
namespace {

constexpr std::size_t kMostAlike = 4;

bool is_counted_by(const std::vector<Step>& steps, Slot slot) {
  const auto names = [&](const std::optional<Count>& count) {
    return count && count->has_slot() && count->a == slot;
  };
  return std::ranges::any_of(steps, [&](const Step& step) { return names(step.rows) || names(step.array); });
}

/// A count that is tiny in every sample, or the same in many, may well fit by chance.
double cost_of_chance(const std::vector<long>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  const double tiny = most <= 1 ? 2.5 : most == 2 ? 0.7 : 0;
  return tiny + (least == most && values.size() > 2 ? 1 : 0);
}

}  // namespace

std::vector<PricedCount> counts_at(const PartialLayout& state, double caution) {
  std::vector<PricedCount> counts;
  const auto offer = [&](const Count& count, double cost) {
    std::vector<long> values;
    for (const Cursor& cursor : state.cursors) {
      if (values.emplace_back(cursor.value(count)) < 0) return;
    }
    if (std::ranges::max(values) > 0)
      counts.push_back({count, cost + caution * cost_of_chance(values), std::move(values)});
  };
  using enum Count::Form;
  for (std::size_t at = 0; at < state.slots.size(); ++at) {
    const Slot a = state.slots[at];
    const bool outside = !state.open.empty() && a.step < state.open.back();
    // Counts are mostly used in the order in which they are given.
    const auto passed_over = std::count_if(state.slots.begin(), state.slots.begin() + at, [&](Slot earlier) {
      return earlier.step == a.step && !is_counted_by(state.steps, earlier);
    });
    const double base = 0.1 * passed_over + (is_counted_by(state.steps, a) ? 0.15 : 0) + (outside ? 1 : 0);
    offer({single, a}, base);
    offer({single, a, {}, 1, -1}, base + 0.8);
    offer({single, a, {}, 1, 1}, base + 1.8);
    offer({single, a, {}, 2, 0}, base + 1.8);
    offer({single, a, {}, 3, 0}, base + 2.8);
    offer({single, a, {}, 1, -2}, base + 3.2);
    offer({single, a, {}, 2, -1}, base + 3.2);
    offer({single, a, {}, 2, -2}, base + 3.6);
    offer({single, a, {}, 2, 1}, base + 3.6);
    offer({single, a, {}, 4, 0}, base + 3.6);
    offer({power, a}, base + 2.5);
    offer({power, a, {}, 1, -1}, base + 3.4);
    offer({power, a, {}, 2, -2}, base + 4);
    offer({pairs, a}, base + 3);
    for (std::size_t other = at; other < state.slots.size() && state.slots[other].step == a.step; ++other) {
      offer({product, a, state.slots[other]}, base + 3);
      if (other == at) continue;
      offer({sum, a, state.slots[other]}, base + 3);
      offer({difference, a, state.slots[other]}, base + 4);
      offer({quotient, a, state.slots[other]}, base + 4);
    }
  }
  // Where small values make many counts equal, only the plainest are worth trying.
  std::ranges::stable_sort(counts, {}, &PricedCount::cost);
  std::map<std::vector<long>, std::size_t> alike;
  std::vector<PricedCount> kept;
  for (PricedCount& count : counts) {
    if (++alike[count.values] <= (count.cost < 2.5 || state.open.empty() ? kMostAlike : 1))
      kept.push_back(std::move(count));
  }
  return kept;
}

}  // namespace gavel::infer
