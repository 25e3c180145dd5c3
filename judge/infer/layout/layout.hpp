#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "judge/infer/layout/sample.hpp"

/// A layout says how many lines an input has and how many values stand on each, and nothing of the values.
namespace gavel::infer {

constexpr std::size_t kMostSteps = 20;

/// A single value: the step that reads its line, and its place on that line.
struct Slot {
  std::uint8_t step = 0;
  std::uint8_t position = 0;

  friend bool operator==(const Slot&, const Slot&) = default;
};

/// A number of values or of lines: `scale` times the form, plus `offset`.
struct Count {
  enum class Form : std::uint8_t {
    constant,    ///< 0
    single,      ///< a
    product,     ///< a*b
    sum,         ///< a+b
    difference,  ///< a-b
    quotient,    ///< a/b
    power,       ///< 2^a
    pairs,       ///< a*(a-1)/2
    row,         ///< i, the number of the row
    rest,        ///< a-i
    to_end,      ///< as many as are left in the file, or on the line
  };

  Form form = Form::constant;
  Slot a;
  Slot b;
  long scale = 1;
  long offset = 0;

  bool has_slot() const { return form != Form::constant && form != Form::row && form != Form::to_end; }
  bool has_two_slots() const { return form >= Form::product && form <= Form::quotient; }
  friend bool operator==(const Count&, const Count&) = default;
};

struct Step {
  enum class Kind : std::uint8_t {
    values,  ///< A line of `singles` values, and then an array if it has one.
    text,    ///< A line that is one string, with its spaces.
    choice,  ///< A line whose first word tells how many values follow.
    open,    ///< The steps up to the matching `close` are repeated.
    close,
  };

  Kind kind = Kind::values;
  std::optional<Count> rows;  ///< How often the line or the block stands, unless that is once.
  std::size_t singles = 0;
  std::optional<Count> array;
};

struct Layout {
  std::vector<Step> steps;
  double cost = 0;  ///< The less likely it is, the higher.
};

/// A place in a sample, and the line that each step has read last.
struct Cursor {
  const Sample* sample = nullptr;
  std::size_t line = 0;
  std::array<std::uint32_t, kMostSteps> line_of{};
  long row = 0;

  std::size_t lines_left() const { return sample->size() - line; }
  const Token& token(Slot slot) const { return (*sample)[line_of[slot.step]].tokens[slot.position]; }
  /// It is negative if the count has no fit value here.
  long value(const Count& count) const;
};

/// Is told of each line that is read. The line is empty where a sample leaves out that of an empty array.
using LineVisitor = std::function<void(std::size_t step, const SampleLine&, const Cursor&)>;

/// Moves the cursor over the steps from `first` to the end of their block. Returns false if they do not fit.
bool follow(const std::vector<Step>& steps, std::size_t first, Cursor& cursor, const LineVisitor& visit = {});

}  // namespace gavel::infer
