#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "generators/input/sample/transcriber.hpp"

namespace gavel::input {

/// What shrinking lowers, the most important first.
struct Weight {
  void add(Int value);
  bool is_shorter_than(const Weight& other) const {
    return tokens != other.tokens ? tokens < other.tokens : values < other.values;
  }
  bool operator<(const Weight& other) const {
    return std::tie(tokens, values, magnitudes) < std::tie(other.tokens, other.values, other.magnitudes);
  }

  std::size_t tokens = 0;
  std::size_t values = 0;
  UInt magnitudes = 0;
};

/// Some consecutive rows of a loop, counted over all its runs.
struct Rows {
  std::size_t size() const { return end - begin; }

  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A valid input by columns. Each field has a value for every row of the loop around it, and the top of
/// the format counts as a loop of one row.
struct Table {
  /// Stands for a field in a branch that was not taken.
  static constexpr Int kAbsent = -kHuge - 1;

  /// Throws UserError if the text is not valid.
  static Table read(const Format& format, std::string_view text);

  /// The rows of the run of `loop` that lies in one row of the loop around it.
  Rows run(const Loop& loop, std::size_t outer_row) const {
    return {starts[loop.id][outer_row], starts[loop.id][outer_row + 1]};
  }
  /// The rows of `inner` that lie in one row of `outer`, which is the same loop or encloses it.
  Rows rows_within(const Loop* inner, const Loop* outer, std::size_t outer_row) const;

  std::vector<std::vector<Int>> values;            ///< for each field
  std::vector<std::vector<std::uint32_t>> starts;  ///< for each loop, of each run, and then the end
  Weight weight;
};

/// Changes to a table. They need not be consistent: replaying mends what it can.
struct Draft {
  void reset(const Table& table);
  void drop(const Table& table, const Loop& loop, const Rows& rows);
  /// Gives row i of `run` the values that its row `order[i]` has. Loops inside `loop` stay as they are.
  void reorder(const Format& format, const Loop& loop, const Rows& run,
               const std::vector<std::size_t>& order);
  bool is_dropped(const Loop& loop, std::size_t row) const {
    return !dropped[loop.id].empty() && dropped[loop.id][row] != 0;
  }

  std::vector<std::vector<Int>> values;
  std::vector<std::vector<char>> dropped;  ///< for each loop, empty or a flag for each row
  bool keep_tail = false;                  ///< a loop with too many rows loses its first, not its last
};

/// Turns a draft into a valid input. Values are moved into their bounds, surplus rows are left out and
/// missing ones are made of the simplest values.
class Replayer final : public Transcriber {
 public:
  explicit Replayer(const Format& format) : Transcriber(format), cursors_(format.nodes.size()) {}

  /// The weight of the input that text() then holds; nothing if it breaks a rule or outgrows the table.
  std::optional<Weight> replay(const Table& table, const Draft& draft);

 private:
  static constexpr std::size_t kNoRow = SIZE_MAX;

  struct Cursor {
    Rows left;
    std::size_t row = kNoRow;
  };

  std::size_t row_of(const Loop* loop) const { return loop == nullptr ? 0 : cursors_[loop->id].row; }
  bool value(const Field& field, const Range& allowed, Int& result) override;
  bool enter(const Loop& loop) override;
  bool row(const Loop& loop) override;

  std::vector<Cursor> cursors_;
  const Table* table_ = nullptr;
  const Draft* draft_ = nullptr;
  Weight weight_;
};

}  // namespace gavel::input
