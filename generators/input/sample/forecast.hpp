#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/input/language/range.hpp"
#include "generators/input/sample/wishes.hpp"
#include "generators/input/validate/state.hpp"

namespace gavel::input {

/// Sums, differences and products of ranges. They stop at kHuge in place of overflowing.
Range operator+(const Range& a, const Range& b);
Range operator-(const Range& a, const Range& b);
Range operator*(const Range& a, const Range& b);

/// Bounds what an expression can still come to, part of the way through a walk. Values that are behind are
/// taken from the state, and each one that is ahead may be anywhere in its bounds and its pin.
class Forecast {
 public:
  Forecast(const Format& format, const State& state, const Wishes& wishes);

  /// Looks from just before `node`; from the very start if it is null.
  void look_from(const Node* node);
  /// Looks from `field`, supposing that it gets one of `values`. If `hopeful`, so will every later pin
  /// in terms of `min` and `max` get its way.
  void suppose(const Field& field, const Range& values, bool hopeful);

  Range range(const Expr* expr);
  Range range(const Field& field) { return variable(field); }

  bool can_hold(const Expr* condition) {
    const Range values = range(condition);
    return values.low != 0 || values.high != 0;
  }
  bool must_hold(const Expr* condition) { return !range(condition).contains(0); }

 private:
  struct Memo {
    std::uint64_t look = 0;
    Range range;
  };

  Range variable(const Node& node);
  Range future(const Node& node);
  Range field_ahead(const Field& field);
  Range tally(const Tally& tally);
  Range element(const Expr& expr);
  Range truth(const Expr* condition);

  const State& state_;
  const Wishes& wishes_;
  std::vector<Memo> memos_;
  std::vector<Range> hulls_;
  std::uint64_t look_ = 1;
  std::size_t now_ = 0;
  const Field* subject_ = nullptr;
  Range supposed_;
  bool hopeful_ = false;
};

}  // namespace gavel::input
