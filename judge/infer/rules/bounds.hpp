#pragma once

#include <optional>
#include <vector>

#include "judge/infer/rules/draft.hpp"

namespace gavel::infer {

/// The bounds of a number, or of the length of a string, in terms of earlier values.
struct Bounds {
  std::optional<Formula> lower;
  std::optional<Formula> upper;
};

struct AllBounds {
  std::vector<Bounds> of;      ///< One for each variable.
  std::vector<bool> absorbed;  ///< For each condition, whether the bounds already say it.
};

/// Turns conditions into bounds where it can: `1 <= l <= r <= n` gives `l 1..n` and `r l..n`.
AllBounds bounds_of(const Draft& draft);

/// Bounds that hold all the samples' values and little more, and any that the user has asked for.
Bounds guessed_bounds(const Draft& draft, std::size_t variable);

/// The least of 10, 100 and so on that is at least `value`.
long double next_power_of_ten(long double value);

/// The fewest and the most decimals of a real.
std::pair<int, int> decimals_of(const Draft& draft, std::size_t variable);

/// Whether `earlier` has one value, or one for each index, where `later` is read.
bool is_visible(const Draft& draft, std::size_t earlier, std::size_t later);

/// Whether a part of a formula gives one value for all those of a variable, as a sum does.
bool is_aggregate(const Formula& formula);

}  // namespace gavel::infer
