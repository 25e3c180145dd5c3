#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generators/input/sample/plan.hpp"
#include "generators/input/validate/walker.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// Picks single values that follow the wishes and leave the rest of the input possible.
class Chooser {
 public:
  /// The values that a field may have, and those among them that are wished for.
  struct Room {
    Range possible;
    Range liked;
  };

  /// `walker` knows which distinct values are taken; it may be null.
  Chooser(const Format& format, State& state, const Wishes& wishes, const Plan& plan, const Walker* walker);

  /// Works out the budgets of a loop whose count is known.
  void enter(const Loop& loop);
  /// Grants the present row its share of them.
  void begin_row(const Loop& loop);

  /// `possible` is empty if there is no room.
  Room room(const Field& field, const Range& allowed);
  Int draw(const Field& field, const Range& range);
  bool fits(const Field& field, Int value) { return can_be(field, {value, value}, true); }
  /// A value that fits: `first` if it does, else a liked one if there is any.
  std::optional<Int> choose(const Field& field, const Room& room, Int first);
  /// A range that holds all the values that a field will have in its scope.
  Range hull_in_scope(const Field& field);
  /// The analysis of what lies ahead, as seen from just before `node`.
  Forecast& looking_from(const Node& node) {
    forecast_.look_from(&node);
    return forecast_;
  }

  Random random{0};
  /// While this is set, only the pins that are rules and the caps are heeded.
  bool improvising = false;
  /// The number of values tried, as a measure of time that is the same on every machine.
  std::uint64_t effort = 0;
  /// What last stood in the way of a value.
  const Demand* obstacle = nullptr;

 private:
  /// What a budget's sum may come to, or what one row may add to it.
  struct Allowance {
    Range possible;
    Range even;  ///< if all rows get alike
  };

  struct Account {
    Range term;
    Allowance total;
    Allowance row;
    Range varied;  ///< a range for this row's term whose middle is even
  };

  const Range& wanted(const Field& field, const Budget& budget) const;
  bool can_be(const Field& field, const Range& values, bool hopeful);
  bool passes(const Guard& guard, const Field& field, const Range& values);
  Range shave(const Field& field, Range range, bool hopeful);
  std::optional<Int> search(const Field& field, const Room& room, Int first, bool hopeful);

  State& state_;
  const Wishes& wishes_;
  const Plan& plan_;
  const Walker* walker_;
  Forecast forecast_;
  std::vector<Account> accounts_;
};

}  // namespace gavel::input
