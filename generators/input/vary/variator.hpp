#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "generators/input/vary/editor.hpp"

namespace gavel::input {

/// The numbers and words that the programs' sources name.
struct Dictionary {
  std::vector<Int> numbers;
  std::vector<std::string> words;
};

/// The unequal operands of a comparison that a program made.
using Operands = std::pair<Int, Int>;

/// How large a variation may get.
struct SizeBound {
  std::size_t values = SIZE_MAX;
  Int magnitude = kHuge;  ///< Of any one number.
};

/// Makes random changes to an editor's working copy, of the kinds that find faults: values at bounds, values
/// that are equal, adjacent or multiples of each other, special numbers, runs of equal values, and rows that
/// are added, dropped or moved.
class Variator {
 public:
  Variator(Editor& editor, const Dictionary& dictionary, Random& random)
      : editor_(editor), table_(editor.table), dictionary_(dictionary), random_(random) {}

  /// Makes one change or a few. `compared` is what a program compared on this input, and some changes try to
  /// make such operands equal. Returns false if nothing could be changed.
  bool vary(const SizeBound& bound, std::span<const Operands> compared);

  /// The value that `vary` has changed, if that was all that it did. Otherwise it has no field.
  const Cell& only_change() const { return only_change_; }

 private:
  bool change();
  /// The values that a field may get within the bound.
  Range range_of(const Field& field) const;
  bool assign(const Cell& cell, Int value);

  bool change_value();
  Int new_number(const Cell& cell);
  Int related_number(const Cell& cell);
  bool equate_operands();
  bool change_run();
  bool change_all_numbers();
  bool transfer();
  bool move_rows();
  bool resize();
  bool insert_word();

  Editor& editor_;
  InputTable& table_;
  const Dictionary& dictionary_;
  Random& random_;
  SizeBound bound_;
  std::span<const Operands> compared_;
  Cell only_change_;
};

}  // namespace gavel::input
