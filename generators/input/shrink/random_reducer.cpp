#include "generators/input/shrink/random_reducer.hpp"

#include <algorithm>
#include <utility>

#include "generators/distinct.hpp"

namespace gavel::input {

bool RandomReducer::cut_and_change(const InputTable& table, TableEdits& edited) {
  const Field* size = cut(table, edited);
  if (size == nullptr) return false;
  for (int changes = random_.integer(1, 4); changes > 0; --changes) {
    const Field& field = *random_.pick(grammar_.fields);
    std::vector<Int>& column = edited.values[field.id];
    if (column.empty() || &field == size) continue;
    const std::size_t first = random_.below(column.size());
    const Int value = nudged(field, column[first], random_.pick(table.values[field.id]));
    const Int old = std::exchange(column[first], value);
    if (random_.chance(1, 4)) std::ranges::replace(column, old, value);
    if (random_.chance(1, 8)) std::swap(column[first], column[random_.below(column.size())]);
  }
  return true;
}

bool RandomReducer::cut_several(InputTable table, std::string& text) {
  TableEdits edited;
  const auto apply = [&](const auto& change) {
    edited.reset(table);
    if (!(this->*change)(table, edited) || !replayer_.replay(table, edited)) return false;
    text = replayer_.text();
    table = InputTable::read(grammar_, text);
    return true;
  };
  const bool shuffled = random_.chance(1, 2) && apply(&RandomReducer::shuffle_edges);
  for (int cuts = random_.pick({shuffled ? 1 : 2, 2, 3}); cuts > 0; --cuts) {
    if (!apply(&RandomReducer::cut)) return false;
  }
  return true;
}

bool RandomReducer::shuffle_edges(const InputTable& table, TableEdits& edited) {
  std::vector<std::size_t> order;
  each_loop(grammar_, [&](const Loop& loop) {
    for (std::size_t outer = 0; loop.graph && outer + 1 < table.starts[loop.id].size(); ++outer) {
      fill_permutation(random_, order, table.run(loop, outer).size(), 0);
      edited.reorder(grammar_, loop, table.run(loop, outer), order);
    }
  });
  return !order.empty();
}

/// Returns the size that was cut, or null.
const Field* RandomReducer::cut(const InputTable& table, TableEdits& edited) {
  std::vector<std::pair<const Field*, std::size_t>> choices;
  for (const Field* size : roles_.sizes()) {
    for (std::size_t row = 0; row < table.values[size->id].size(); ++row) {
      if (extent_of(roles_, table, *size, row) > 0) choices.emplace_back(size, row);
    }
  }
  if (choices.empty()) return nullptr;
  const auto [size, row] = random_.pick(choices);
  const Int from = random_.integer(Int{0}, extent_of(roles_, table, *size, row) - 1);
  const Int count = random_.chance(1, 6) ? 2 : 1;
  const Cut::Style style =
      random_.chance(1, 2) ? Cut::Style::kPlain : random_.pick(cut_styles(grammar_, roles_, *size));
  return apply_cut(grammar_, roles_, table, {size, row, from, count, style}, edited) ? size : nullptr;
}

Int RandomReducer::nudged(const Field& field, Int value, Int other) {
  const Range& hull = roles_.hull(field);
  if (value == InputTable::kAbsent || other == InputTable::kAbsent) value = other = 0;
  const Int step = random_.pick({-2, -1, 1, 1, 2, 3});
  if (roles_.is_size(field)) return value + step / 2;
  if (field.vertex || roles_.is_position(field))
    return random_.chance(1, 2) ? random_.integer(0, 8) : saturated(Op::kAdd, value, step);
  return random_.pick({hull.low, hull.high, other, saturated(Op::kAdd, value, step),
                       saturated(Op::kAdd, other, step), saturated(Op::kAdd, value, other),
                       saturated(Op::kMultiply, value, step), Int{random_.integer(0, 9)},
                       random_.integer(hull.low, hull.high)});
}

}  // namespace gavel::input
