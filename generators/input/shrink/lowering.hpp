#pragma once

#include <cstddef>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/shrink/candidate_tester.hpp"

/// The passes of the shrinker that bring values nearer to zero. All but clear_all() return whether they
/// changed the input.
namespace gavel::input {

/// Changes whole columns in ways that keep their order: to ranks, by a shift, by a division.
bool lower_columns(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester);

/// Tries to set all values as near to zero as they can be, in one step. Returns whether every column then
/// holds only one distinct value.
bool clear_all(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester);

/// Splits each column into `pieces`, and tries to set each piece as near to zero as it can be.
bool clear_blocks(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester,
                  std::size_t pieces);

/// Lowers equal values together, then single values, then pairs.
bool lower_values(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester);

}  // namespace gavel::input
