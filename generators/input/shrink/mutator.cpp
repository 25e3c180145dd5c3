#include "generators/input/shrink/mutator.hpp"

#include <algorithm>
#include <utility>

#include "generators/distinct.hpp"

namespace gavel::input {

bool Mutator::cut_and_change(const Table& table, Draft& draft) {
  const Field* size = cut(table, draft);
  if (size == nullptr) return false;
  for (int changes = random_.integer(1, 4); changes > 0; --changes) {
    const Field& field = *random_.pick(format_.fields);
    std::vector<Int>& column = draft.values[field.id];
    if (column.empty() || &field == size) continue;
    const std::size_t first = random_.below(column.size());
    const Int value = nudged(field, column[first], random_.pick(table.values[field.id]));
    const Int old = std::exchange(column[first], value);
    if (random_.chance(1, 4)) std::ranges::replace(column, old, value);
    if (random_.chance(1, 8)) std::swap(column[first], column[random_.below(column.size())]);
  }
  return true;
}

bool Mutator::cut_several(Table table, std::string& text) {
  Draft draft;
  const auto apply = [&](const auto& change) {
    draft.reset(table);
    if (!(this->*change)(table, draft) || !replayer_.replay(table, draft)) return false;
    text = replayer_.text();
    table = Table::read(format_, text);
    return true;
  };
  const bool shuffled = random_.chance(1, 2) && apply(&Mutator::shuffle_edges);
  for (int cuts = random_.pick({shuffled ? 1 : 2, 2, 3}); cuts > 0; --cuts) {
    if (!apply(&Mutator::cut)) return false;
  }
  return true;
}

bool Mutator::shuffle_edges(const Table& table, Draft& draft) {
  std::vector<std::size_t> order;
  each_loop(format_, [&](const Loop& loop) {
    for (std::size_t outer = 0; loop.graph && outer + 1 < table.starts[loop.id].size(); ++outer) {
      fill_permutation(random_, order, table.run(loop, outer).size(), 0);
      draft.reorder(format_, loop, table.run(loop, outer), order);
    }
  });
  return !order.empty();
}

/// Returns the size that was cut, or null.
const Field* Mutator::cut(const Table& table, Draft& draft) {
  std::vector<std::pair<const Field*, std::size_t>> choices;
  for (const Field* size : survey_.sizes()) {
    for (std::size_t row = 0; row < table.values[size->id].size(); ++row) {
      if (extent_of(survey_, table, *size, row) > 0) choices.emplace_back(size, row);
    }
  }
  if (choices.empty()) return nullptr;
  const auto [size, row] = random_.pick(choices);
  const Int from = random_.integer(Int{0}, extent_of(survey_, table, *size, row) - 1);
  const Int count = random_.chance(1, 6) ? 2 : 1;
  const Cut::Style style =
      random_.chance(1, 2) ? Cut::Style::kPlain : random_.pick(cut_styles(format_, survey_, *size));
  return apply_cut(format_, survey_, table, {size, row, from, count, style}, draft) ? size : nullptr;
}

Int Mutator::nudged(const Field& field, Int value, Int other) {
  const Range& hull = survey_.hull(field);
  if (value == Table::kAbsent || other == Table::kAbsent) value = other = 0;
  const Int step = random_.pick({-2, -1, 1, 1, 2, 3});
  if (survey_.is_size(field)) return value + step / 2;
  if (field.vertex || survey_.is_position(field))
    return random_.chance(1, 2) ? random_.integer(0, 8) : saturated(Op::kAdd, value, step);
  return random_.pick({hull.low, hull.high, other, saturated(Op::kAdd, value, step),
                       saturated(Op::kAdd, other, step), saturated(Op::kAdd, value, other),
                       saturated(Op::kMultiply, value, step), Int{random_.integer(0, 9)},
                       random_.integer(hull.low, hull.high)});
}

}  // namespace gavel::input
