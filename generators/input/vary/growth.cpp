#include "generators/input/vary/growth.hpp"

#include <algorithm>

namespace gavel::input {
namespace {

std::optional<Repetition> any_repetition(const Editor& editor, Random& random) {
  const Cell size = editor.any_cell(editor.sizes, random);
  if (size.field == nullptr || !Range{1, INT32_MAX}.contains(size.in(editor.table))) return std::nullopt;
  const auto extent = static_cast<std::size_t>(size.in(editor.table));
  const std::size_t count = std::min(extent, random.pick({std::size_t{1}, std::size_t{1}, std::size_t{2},
                                                          extent, random.integer(std::size_t{1}, extent)}));
  Repetition repetition{size, random.below(extent - count + 1), count, random.chance(1, 2)};
  const Field* field = random.pick(editor.numbers);
  if (field->loop != nullptr && (field->loop->distinct || field->distinct || random.chance(1, 4))) {
    repetition.rising = field;
    repetition.rise = random.pick({Int{1}, Int{1}, Int{-1}, Int{2}, Int{count}});
  }
  return repetition;
}

}  // namespace

Growth any_growth(const Editor& editor, Random& random) {
  Growth growth;
  if (random.chance(5, 6)) growth.repetition = any_repetition(editor, random);
  if (random.chance(1, growth.repetition ? 8 : 3)) {
    for (const Field* field : editor.numbers) {
      if (!editor.roles.is_size(*field) && !field->vertex && random.chance(3, 4))
        growth.scaled.push_back(field);
    }
  }
  const Int unit = growth.repetition ? growth.repetition->count : 1;
  for (int rises = growth.repetition ? random.pick({0, 0, 1, 1, 2}) : random.integer(1, 3); rises > 0;
       --rises) {
    const Cell cell = editor.any_cell(editor.numbers, random);
    const Cell other = editor.any_cell(editor.numbers, random);
    if (cell.field == nullptr || other.field == nullptr || counts_rows(editor.roles, *cell.field)) continue;
    const Int step =
        random.pick({unit, unit, Int{1}, Int{2}, other.in(editor.table), Int{random.integer(-2, 12)}});
    growth.rises.push_back({cell, step});
  }
  return growth;
}

Int most_steps(const Editor& editor, const Growth& growth, std::size_t most_values) {
  Int most = kHuge;
  const auto allow = [&](const Field& field, Int value, Int step) {
    const Range& hull = editor.roles.hull(field);
    if (step != 0 && value != InputTable::kAbsent)
      most = std::min(most, saturated(Op::kSubtract, step > 0 ? hull.high : hull.low, value) / step);
  };
  for (const auto& [cell, step] : growth.rises) allow(*cell.field, cell.in(editor.table), step);
  for (const Field* field : growth.scaled) {
    for (const Int value : editor.table.values[field->id]) allow(*field, value, value);
  }
  if (const std::optional<Repetition>& repetition = growth.repetition) {
    const Cell& size = repetition->size;
    allow(*size.field, size.in(editor.table), repetition->count);
    // Where the size counts a loop within a loop, as in a square matrix, a position gets ever more values.
    const std::size_t each = values_per_position(editor.grammar, editor.table, size);
    const bool square = each >= 2 && std::ranges::any_of(editor.grammar.fields, [&](const Field* field) {
                          return field->loop != nullptr && loop_around(*field->loop) != nullptr &&
                                 mentions(field->loop->count, size.field) &&
                                 mentions(loop_around(*field->loop)->count, size.field);
                        });
    most = std::min<Int>(most, (square ? floor_sqrt(most_values) : most_values / each) / repetition->count);
  }
  return most == kHuge ? 0 : most;
}

void grow(Editor& editor, const Growth& growth, Int steps) {
  const auto raise = [&](Int& value, Int step) {
    if (value != InputTable::kAbsent)
      value = saturated(Op::kAdd, value, saturated(Op::kMultiply, step, steps));
  };
  for (const Field* field : growth.scaled) {
    for (Int& value : editor.table.values[field->id]) raise(value, value);
  }
  for (const auto& [cell, step] : growth.rises) raise(cell.in(editor.table), step);
  if (growth.repetition)
    editor.table = repeated(editor.grammar, editor.roles, editor.table, *growth.repetition,
                            static_cast<std::size_t>(steps));
}

}  // namespace gavel::input
