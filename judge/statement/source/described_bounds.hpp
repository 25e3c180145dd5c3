#pragma once

#include <optional>
#include <string>

#include "generators/input/language/grammar.hpp"
#include "judge/infer/text/formula.hpp"

/// The description's side of the comparison with a statement's bounds.
namespace gavel::statement {

/// A number that a description bounds: a field's value, or the sum of all its values.
struct Quantity {
  const input::Field* field = nullptr;
  bool is_sum = false;

  bool operator==(const Quantity&) const = default;
};

enum class Side : bool { lower, upper };

/// What a term such as `N`, `a_i`, `|s|` or `sum(n)` stands for; nullopt unless that is clear.
std::optional<Quantity> quantity_named(const input::Grammar& grammar, const infer::Formula& term);

/// The least or the greatest value that the bounds of a field allow. It may be infinite.
long double extreme_of(const Quantity& quantity, Side side);

/// How much more a bound of `limit` allows than the description does; negative if it allows less. Gives
/// nullopt if the two cannot be compared.
std::optional<long double> excess_over_description(const input::Grammar& grammar, const Quantity& quantity,
                                                   Side side, const infer::Formula& limit, bool is_strict);

/// Whether other rules of the description may keep the quantity from reaching its own bound.
bool has_further_rules(const input::Grammar& grammar, const Quantity& quantity, Side side);

/// The bounds in the description's words, such as "n in 1..10^5".
std::string described(const input::Grammar& grammar, const Quantity& quantity);

}  // namespace gavel::statement
