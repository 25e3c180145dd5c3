#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"
#include "generators/input/sample/stop.hpp"

namespace gavel::input {

/// What a recipe asks of one variable: a value ("max/2"), a range ("1..10"), a shape ("star"), or a shape and
/// a range ("sorted 1..5").
struct Pin {
  std::string key;
  std::string value;
  Place place;  ///< Where mistakes in this pin are reported.
};

/// How to sample. Whatever no pin mentions is uniform within its bounds.
struct Recipe {
  std::vector<Pin> pins;

  /// The pins as a YAML flow mapping, such as "{n: max, x: sorted}".
  std::string text() const;
};

struct NamedRecipe {
  std::string name;  ///< Unique in its list, and made of letters, digits, '_' and '-'.
  Recipe recipe;
};

/// Says whether a problem's own validator program accepts an input.
using Accepts = std::function<bool(std::string_view input)>;
/// Receives an input piece by piece.
using Sink = std::function<void(std::string_view chunk)>;

/// Throws UserError for an unknown variable or shape, a repeated key, or a value that is out of bounds.
void check_recipe(const Description& description, const Recipe& recipe);

/// Makes one valid input, with the same bytes for the same arguments on every platform. Throws UserError for
/// a mistake in the recipe, or naming the condition if a bounded number of tries finds no input. Throws
/// Stopped once `stop` is reached.
std::string sample(const Description& description, const Recipe& recipe, std::uint64_t seed,
                   const Accepts& accepts = {}, const StopCondition& stop = {});

/// The same bytes as sample(), without holding them all where the description allows that.
void sample_to(const Sink& sink, const Description& description, const Recipe& recipe, std::uint64_t seed,
               const StopCondition& stop = {});

/// One case, as large as it can be, with nothing but its sizes pinned.
Recipe full_size(const Description& description);

/// Extremes of the bounds, tiny and at full size. A `require` or a validator program can rule one out, in
/// which case sampling it throws UserError and the caller should leave it out.
std::vector<NamedRecipe> edge_cases(const Description& description);

/// The shapes of arrays, strings, trees and graphs at full size. One may be ruled out as in edge_cases().
std::vector<NamedRecipe> worst_cases(const Description& description);

}  // namespace gavel::input
