#include "judge/search/origin.hpp"

#include "judge/grading/generation.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestInput = mib(128);

std::optional<std::string> make(const PreparedProblem& prepared, const SampledInput& how,
                                const std::stop_token& stop) {
  std::string text;
  const auto take = [&](std::string_view chunk) {
    if (stop.stop_requested() || text.size() + chunk.size() > kLargestInput.count)
      throw UserError({}, "the input is not wanted");
    text += chunk;
  };
  try {
    input::sample_to(take, *prepared.problem.input, how.recipe, how.seed);
  } catch (const UserError&) {
    return std::nullopt;
  }
  return text;
}

std::optional<std::string> make(const PreparedProblem& prepared, const GeneratedInput& how,
                                const std::stop_token& /*stop*/) {
  const Blob text = run_generator(prepared, how.call, how.seed, {}).input;
  const auto& description = prepared.problem.input;
  if (description && input::validate(*description, text.view(), "")) return std::nullopt;
  return std::string(text.view());
}

}  // namespace

std::optional<std::string> make_input(const PreparedProblem& prepared, const Origin& origin,
                                      const std::stop_token& stop) {
  return std::visit([&](const auto& how) { return make(prepared, how, stop); }, origin);
}

std::string entry_text(const Origin& origin, const std::filesystem::path& problem_folder) {
  if (const auto* sampled = std::get_if<SampledInput>(&origin))
    return "{random: " + sampled->recipe.text() + ", seed: " + std::to_string(sampled->seed) + "}";
  const auto& [call, seed] = std::get<GeneratedInput>(origin);
  Words words = call.arguments;
  words.insert(words.begin(), std::filesystem::proximate(call.source.path, problem_folder));
  return "{run: " + yaml::quoted_list(words) + ", seed: " + std::to_string(seed) + "}";
}

}  // namespace gavel
