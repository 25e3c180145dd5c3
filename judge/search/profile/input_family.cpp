#include "judge/search/profile/input_family.hpp"

#include <algorithm>

#include "generators/input/sample/observed_ranges.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostGeneratorFamilies = 8;

/// The call's family, if one of its arguments, such as "1000" or "n=1000", is the size of the input that it
/// makes.
std::optional<InputFamily> family_of(const PreparedProblem& prepared, const GeneratorCall& call,
                                     const input::RecipeSpace& space) {
  const std::optional<std::string> text =
      make_input(prepared, prepared.problem.input, GeneratedInput{call, 1}, {});
  if (!text) return std::nullopt;
  input::ObservedRanges ranges(*prepared.problem.input);
  ranges.add(*text);
  const std::vector<input::ObservedRange>& all = ranges.variables();
  const std::string size =
      input::number_text(std::ranges::find(all, space.variable(), &input::ObservedRange::name)->seen.high);
  const auto argument = std::ranges::find_if(
      call.arguments, [&](const std::string& word) { return word == size || word.ends_with("=" + size); });
  if (argument == call.arguments.end()) return std::nullopt;
  const auto at = [call, index = argument - call.arguments.begin(),
                   prefix = argument->substr(0, argument->size() - size.size())](std::uint64_t wanted,
                                                                                 std::uint64_t seed) {
    GeneratedInput sized{call, seed};
    sized.call.arguments[index] = prefix + std::to_string(wanted);
    return sized;
  };
  const GeneratedInput full = at(space.largest(), 1);
  std::string name = call.source.path.filename();
  for (const std::string& word : full.call.arguments) name += " " + word;
  return InputFamily{name, entry_text(full, prepared.problem.folder), at};
}

}  // namespace

std::vector<InputFamily> input_families(const PreparedProblem& prepared, const input::RecipeSpace& space) {
  std::vector<InputFamily> generated;
  std::vector<GeneratorCall> calls = seeded_generator_calls(prepared.problem);
  calls.insert(calls.end(), prepared.problem.stress.begin(), prepared.problem.stress.end());
  for (const GeneratorCall& call : calls) {
    if (generated.size() == kMostGeneratorFamilies) break;
    std::optional<InputFamily> family = family_of(prepared, call, space);
    if (family && std::ranges::count(generated, family->name, &InputFamily::name) == 0)
      generated.push_back(std::move(*family));
  }
  std::vector<InputFamily> all;
  for (const input::NamedRecipe& shape : space.starts()) {
    all.push_back({shape.name, shape.recipe.text(),
                   [&space, recipe = shape.recipe](std::uint64_t size, std::uint64_t seed) {
                     return SampledInput{space.at_size(recipe, size), seed};
                   }});
  }
  all.insert(all.begin() + (prepared.problem.validators.empty() ? 1 : 0), generated.begin(), generated.end());
  return all;
}

}  // namespace gavel
