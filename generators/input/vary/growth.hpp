#pragma once

#include <optional>
#include <vector>

#include "generators/input/vary/editor.hpp"

namespace gavel::input {

/// A small step that makes an input larger, and that can be taken any number of times: some rows are
/// repeated, some numbers rise, or some are multiplied. If an input keeps a property over the first few
/// steps, it is likely to keep it all the way to full size.
struct Growth {
  struct Rise {
    Cell cell;
    Int step = 0;
  };

  std::optional<Repetition> repetition;
  std::vector<Rise> rises;
  std::vector<const Field*> scaled;  ///< Each step adds their first values to them once more.
};

/// A random step for the editor's working copy.
Growth any_growth(const Editor& editor, Random& random);

/// The most steps that the bounds of the variables allow, within `most_values`. A rule may allow fewer.
Int most_steps(const Editor& editor, const Growth& growth, std::size_t most_values);

void grow(Editor& editor, const Growth& growth, Int steps);

}  // namespace gavel::input
