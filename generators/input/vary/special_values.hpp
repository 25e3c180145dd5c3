#pragma once

#include <vector>

#include "generators/input/language/range.hpp"
#include "generators/random.hpp"

/// Numbers at which programs often go wrong, and which uniform values hardly ever meet.
namespace gavel::input {

/// The powers of `base`, from the base itself up to `most`.
std::vector<Int> powers_up_to(Int base, Int most);

/// A power, a square, a prime, a factorial, a number with a pattern of digits or the like, or a neighbour of
/// one. Its magnitude is about `most` or less.
Int any_special_value(Random& random, Int most);

}  // namespace gavel::input
