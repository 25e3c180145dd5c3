#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// The recipes for large inputs of one description, which a search for the worst case explores. A `require`
/// can rule out any of them, and sampling it then throws UserError.
class RecipeSpace {
 public:
  /// `variable` is the one that `at_size` changes; by default it changes all sizes together. In a description
  /// with no sizes, the numbers outside loops take their place. Throws UserError if there is no such
  /// variable.
  explicit RecipeSpace(const Description& description, const std::string& variable = "");

  /// The recipes to try first, in this order: "random", the largest values, the worst cases, the inputs
  /// against well-known algorithms, and the other edge cases.
  std::vector<NamedRecipe> starts() const;

  /// `recipe` with other shapes, ranges or sizes in one or a few of its pins.
  Recipe vary(Recipe recipe, Random& random) const;

  /// The name of the leading size, N, and its bounds. The name is empty if nothing can grow.
  std::string variable() const { return growing_.empty() ? "" : growing_.front()->text; }
  std::uint64_t smallest() const;
  std::uint64_t largest() const;

  /// `recipe` with N brought down to `size`, and the other sizes in proportion.
  Recipe at_size(Recipe recipe, std::uint64_t size) const;

  /// Inputs in which one variable is at `value` or next to it, and which are otherwise small.
  std::vector<Recipe> around(Int value) const;

 private:
  /// A variable, a tree or a graph that a recipe can pin.
  struct PinTarget {
    std::string key;
    const Field* field = nullptr;  ///< Null for a tree or a graph.
    std::vector<std::string> shapes;
  };

  void choose_growing(const std::string& variable);
  void add_target(const Node& node);
  std::string first_letters(const Field& field, std::size_t count) const;
  Recipe shaped(Recipe recipe, const std::string& shape, const std::string& range = "") const;
  void add_killers(std::vector<NamedRecipe>& all) const;
  void add_query_patterns(std::vector<NamedRecipe>& all) const;
  void add_uneven_sizes(std::vector<NamedRecipe>& all) const;
  std::string any_range(const Field& field, Random& random) const;
  std::string any_value(const PinTarget& target, const std::string& now, Random& random) const;

  Description description_;
  FieldRoles roles_;
  Recipe full_;
  std::vector<PinTarget> targets_;
  std::vector<const Field*> growing_;
};

}  // namespace gavel::input
