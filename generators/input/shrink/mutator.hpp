#pragma once

#include <string>

#include "generators/input/shrink/cut.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// Makes smaller inputs at random from a given one, to reach those that no single step leads to.
class Mutator {
 public:
  Mutator(const Format& format, const Survey& survey) : format_(format), survey_(survey), replayer_(format) {}

  /// Makes one cut, and changes a few values with it. `draft` must be as `table` is.
  bool cut_and_change(const Table& table, Draft& draft);
  /// Sets `text` to a valid input after a few cuts, and perhaps with its edges in another order. Two subtrees
  /// that tie can only shrink together, and the order decides which of them wins the tie.
  bool cut_several(Table table, std::string& text);

 private:
  bool shuffle_edges(const Table& table, Draft& draft);
  const Field* cut(const Table& table, Draft& draft);
  Int nudged(const Field& field, Int value, Int other);

  const Format& format_;
  const Survey& survey_;
  Replayer replayer_;
  Random random_{0};
};

}  // namespace gavel::input
