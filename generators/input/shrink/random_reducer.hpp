#pragma once

#include <string>

#include "generators/input/shrink/cut.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// Makes smaller inputs at random from a given one, to reach those that no single step leads to.
class RandomReducer {
 public:
  RandomReducer(const Grammar& grammar, const FieldRoles& roles)
      : grammar_(grammar), roles_(roles), replayer_(grammar) {}

  /// Makes one cut, and changes a few values with it. `edited` must have been reset to `table`.
  bool cut_and_change(const InputTable& table, TableEdits& edited);
  /// Sets `text` to a valid input after a few cuts, sometimes with its edges shuffled. This helps when a
  /// failure needs a tie between two subtrees: both must shrink at once, and the order of edges breaks the
  /// tie.
  bool cut_several(InputTable table, std::string& text);

 private:
  bool shuffle_edges(const InputTable& table, TableEdits& edited);
  const Field* cut(const InputTable& table, TableEdits& edited);
  Int nudged(const Field& field, Int value, Int other);

  const Grammar& grammar_;
  const FieldRoles& roles_;
  Replayer replayer_;
  Random random_{0};
};

}  // namespace gavel::input
