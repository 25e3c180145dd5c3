#include "generators/input/vary/editor.hpp"

#include <algorithm>

namespace gavel::input {

Editor::Editor(const Description& description)
    : description(description), grammar(description.grammar()), roles(grammar), replayer_(grammar) {
  for (const Field* field : grammar.fields) {
    if (roles.hull(*field).span() == 0) continue;
    variables.push_back(field);
    if (is_numeric(*field)) numbers.push_back(field);
    if (counts_rows(roles, *field)) sizes.push_back(field);
    if (field->joined && field->loop != nullptr) strings.push_back(field);
  }
}

bool Editor::write(std::string& out) {
  edits_.reset(table);
  if (!replayer_.replay(table, edits_)) return false;
  out += replayer_.text();
  return true;
}

bool Editor::set(const Cell& cell, Int value, std::size_t most_values) {
  value = roles.hull(*cell.field).nearest(value);
  const Int old = cell.in(table);
  if (!counts_rows(roles, *cell.field) || value <= old) {
    cell.in(table) = value;
    return true;
  }
  const std::size_t room = most_values - std::min(most_values, table.complexity.values);
  if (old < 0 || value - old > room / values_per_position(grammar, table, cell)) return false;
  // All the rows are repeated as often as it takes, and Replayer leaves out those that are too many.
  const auto count = static_cast<std::size_t>(std::max<Int>(old, 1));
  const auto copies = (static_cast<std::size_t>(value - old) + count - 1) / count;
  table = repeated(grammar, roles, table, {cell, 0, count}, copies);
  cell.in(table) = value;
  return true;
}

Cell Editor::size_of(const Loop& loop, std::size_t outer) const {
  const Field* size = loop.count->op == Op::kVariable ? field_in(*loop.count) : nullptr;
  if (size == nullptr || !encloses(size->loop, loop)) return {};
  for (const Loop* around = loop_around(loop); around != size->loop; around = loop_around(*around)) {
    const std::vector<std::uint32_t>& starts = table.starts[around->id];
    outer = std::ranges::upper_bound(starts, outer) - starts.begin() - 1;
  }
  return {size, outer};
}

bool Editor::spell(const Field& letters, std::size_t outer, std::string_view text) {
  const auto index_of = [&](char letter) { return letters.index[static_cast<unsigned char>(letter)]; };
  if (std::ranges::any_of(text, [&](char letter) { return index_of(letter) < 0; })) return false;
  if (table.run(*letters.loop, outer).size() != text.size()) {
    const Cell length = size_of(*letters.loop, outer);
    if (length.field == nullptr || !roles.hull(*length.field).contains(text.size()) ||
        !set(length, text.size(), SIZE_MAX))
      return false;
  }
  const RowRange run = table.run(*letters.loop, outer);
  if (run.size() < text.size()) return false;
  std::ranges::transform(text, table.values[letters.id].begin() + run.begin, index_of);
  return true;
}

Cell Editor::any_cell(std::span<const Field* const> fields, Random& random) const {
  constexpr int kTries = 8;
  for (int tries = 0; tries < kTries && !fields.empty(); ++tries) {
    const Field* field = random.pick(fields);
    const std::size_t rows = table.values[field->id].size();
    if (rows == 0) continue;
    // Programs most often go wrong at the ends.
    const Cell cell{field, random.chance(1, 4) ? (rows - 1) * random.below(2) : random.below(rows)};
    if (cell.in(table) != InputTable::kAbsent) return cell;
  }
  return {};
}

}  // namespace gavel::input
