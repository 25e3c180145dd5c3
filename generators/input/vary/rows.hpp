#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/shrink/input_table.hpp"

/// Edits of an input's table that add or move whole rows. The results need not be valid: Replayer repairs or
/// refuses them.
namespace gavel::input {

/// One value of an input: a field, in one row of the loop around it.
struct Cell {
  const Field* field = nullptr;
  std::size_t row = 0;

  Int in(const InputTable& table) const { return table.values[field->id][row]; }
  Int& in(InputTable& table) const { return table.values[field->id][row]; }
};

/// Whether a field holds a number, and not a letter or a word.
inline bool is_numeric(const Field& field) { return field.words.empty(); }

/// Whether a field says how many rows a loop has.
inline bool counts_rows(const FieldRoles& roles, const Field& field) {
  return roles.is_size(field) && !roles.is_extent(field);
}

/// The run of a loop that holds one of its rows. A null loop is the top level, with its one row.
RowRange run_around(const InputTable& table, const Loop* loop, std::size_t row);

/// Appends to `rows` the old rows that one run of a loop is to have in place of `run`. `outer` is the old row
/// of the loop around it.
using RowChoice = std::function<void(const Loop& loop, std::size_t outer, const RowRange& run,
                                     std::vector<std::uint32_t>& rows)>;

/// A table of the chosen rows, each with all that lies within it. No size is changed.
InputTable rearranged(const Grammar& grammar, const InputTable& table, const RowChoice& choose);

/// Repeats some neighbouring positions of a size, in every loop that the size counts.
struct Repetition {
  Cell size;
  std::size_t from = 0;
  std::size_t count = 1;
  /// What points at a position moves along with each copy, so that the copies form a chain and not a star.
  bool chained = false;
  const Field* rising = nullptr;  ///< Its values change by `rise` from one copy to the next.
  Int rise = 0;
};

/// The table with `copies` more copies of those positions. The size grows to match, values that must be
/// distinct get new ones, and the new edges of a tree lead to new vertices.
InputTable repeated(const Grammar& grammar, const FieldRoles& roles, const InputTable& table,
                    const Repetition& repetition, std::size_t copies);

/// About how many values one more position of a size adds to the input.
std::size_t values_per_position(const Grammar& grammar, const InputTable& table, const Cell& size);

}  // namespace gavel::input
