#pragma once

#include "generators/input/sample/survey.hpp"
#include "generators/input/shrink/trials.hpp"

namespace gavel::input {

/// The pass of the shrinker that makes graphs easy to draw. As far as the input still fails, vertices
/// are numbered outwards from the first, undirected edges have their smaller end first, and edges are sorted.
void tidy_graphs(const Format& format, const Survey& survey, Trials& trials);

}  // namespace gavel::input
