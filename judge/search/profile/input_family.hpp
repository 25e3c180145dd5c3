#pragma once

#include <functional>
#include <string>
#include <vector>

#include "generators/input/sample/recipe_space.hpp"
#include "judge/search/hack/seeded_input.hpp"

namespace gavel {

/// Inputs of one shape, at any size.
struct InputFamily {
  std::string name;
  std::string recipe;  ///< How it is made at full size.
  std::function<SeededInput(std::uint64_t size, std::uint64_t seed)> at;
};

/// The known shapes of the description, and those of the problem's generator calls that have the space's
/// variable among their arguments. The first family is the ordinary one: random inputs or, where a validator
/// may refuse those, a generator's. They must not outlast `space`.
std::vector<InputFamily> input_families(const PreparedProblem& prepared, const input::RecipeSpace& space);

}  // namespace gavel
