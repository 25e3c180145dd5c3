#pragma once

#include "generators/input/sample/recipe.hpp"

namespace gavel::input {

/// The description with the bounds of each pinned variable tightened to its pin, such as `n: 1..30`,
/// `k: max`, `s: a-c` or `op: push`. Validation, sampling, enumeration, recipes and shrinking then keep
/// within the pins, and `min` and `max` in a later recipe mean the new bounds.
///
/// Its text() ends in a comment that lists the pins, so that a cache key made from it differs from the
/// original's. Parsing that text, as inspect() does, gives the original bounds.
///
/// Throws UserError for an unknown name, a shape, or a pin that leaves a variable no value.
Description narrowed(const Description& description, const Recipe& pins);

}  // namespace gavel::input
