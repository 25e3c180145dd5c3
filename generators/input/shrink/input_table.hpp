#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "generators/input/sample/writing_walker.hpp"

namespace gavel::input {

/// The measure that shrinking lowers. Its members are compared in order.
struct Complexity {
  void add(Int value);
  bool is_shorter_than(const Complexity& other) const {
    return tokens != other.tokens ? tokens < other.tokens : values < other.values;
  }
  bool operator<(const Complexity& other) const {
    return std::tie(tokens, values, magnitudes) < std::tie(other.tokens, other.values, other.magnitudes);
  }

  std::size_t tokens = 0;
  std::size_t values = 0;
  UInt magnitudes = 0;
};

/// Some consecutive rows of a loop, counted over all its runs.
struct RowRange {
  std::size_t size() const { return end - begin; }

  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A valid input by columns. Each field has a value for every row of the loop around it, and the top of
/// the grammar counts as a loop of one row.
struct InputTable {
  /// Stands for a field in a branch that was not taken.
  static constexpr Int kAbsent = -kHuge - 1;

  /// Throws UserError if the text is not valid.
  static InputTable read(const Grammar& grammar, std::string_view text);

  /// The rows that `loop` has within one row of the loop around it.
  RowRange run(const Loop& loop, std::size_t outer_row) const {
    return {starts[loop.id][outer_row], starts[loop.id][outer_row + 1]};
  }
  /// The rows of `inner` that lie in one row of `outer`, which is the same loop or encloses it.
  RowRange rows_within(const Loop* inner, const Loop* outer, std::size_t outer_row) const;

  std::vector<std::vector<Int>> values;  ///< For each field, its value in each row.
  /// For each loop, the first row of each run, and then the total number of rows.
  std::vector<std::vector<std::uint32_t>> starts;
  Complexity complexity;
};

/// An edited copy of a table's values, with rows marked for removal. It need not be a valid input, since
/// Replayer repairs what it can.
struct TableEdits {
  void reset(const InputTable& table);
  void drop(const InputTable& table, const Loop& loop, const RowRange& rows);
  /// Gives row i of `run` the values that its row `order[i]` has. Loops inside `loop` stay as they are.
  void reorder(const Grammar& grammar, const Loop& loop, const RowRange& run,
               const std::vector<std::size_t>& order);
  bool is_dropped(const Loop& loop, std::size_t row) const {
    return !dropped[loop.id].empty() && dropped[loop.id][row] != 0;
  }

  std::vector<std::vector<Int>> values;
  /// For each loop, a flag for each row; empty if no row is dropped.
  std::vector<std::vector<char>> dropped;
  /// A loop with too many rows loses its first rows in place of its last.
  bool keep_tail = false;
};

/// Turns an edited table into a valid input. Values are moved into their bounds, surplus rows are left out,
/// and missing rows are made of the values nearest zero.
class Replayer final : public WritingWalker {
 public:
  explicit Replayer(const Grammar& grammar) : WritingWalker(grammar), cursors_(grammar.nodes.size()) {}

  /// Writes the input to text() and returns its complexity. Returns nothing if it breaks a rule or grows much
  /// larger than the table.
  std::optional<Complexity> replay(const InputTable& table, const TableEdits& edited);

 private:
  static constexpr std::size_t kNoRow = SIZE_MAX;

  struct Cursor {
    RowRange left;
    std::size_t row = kNoRow;
  };

  std::size_t row_of(const Loop* loop) const { return loop == nullptr ? 0 : cursors_[loop->id].row; }
  bool value(const Field& field, const Range& allowed, Int& result) override;
  bool enter(const Loop& loop) override;
  bool row(const Loop& loop) override;

  std::vector<Cursor> cursors_;
  const InputTable* table_ = nullptr;
  const TableEdits* edited_ = nullptr;
  Complexity complexity_;
};

}  // namespace gavel::input
