#pragma once

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/shrink/candidate_tester.hpp"

namespace gavel::input {

/// The pass of the shrinker that makes graphs easy to draw. As far as the input still fails, vertices
/// are numbered outwards from the first, undirected edges have their smaller end first, and edges are sorted.
void normalise_graphs(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester);

}  // namespace gavel::input
