#include "judge/search/hack/seeded_input.hpp"

#include <algorithm>

#include "judge/grading/generation.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestInput = mib(128);

std::optional<std::string> sample_text(const input::Description& description, const SampledInput& sampled,
                                       const input::StopCondition& stop) {
  std::string text;
  const auto take = [&](std::string_view chunk) {
    if (text.size() + chunk.size() > kLargestInput.count) throw input::Stopped();
    text += chunk;
  };
  try {
    input::sample_to(take, description, sampled.recipe, sampled.seed, stop);
  } catch (const UserError&) {
    return std::nullopt;
  } catch (const input::Stopped&) {
    return std::nullopt;
  }
  return text;
}

}  // namespace

std::vector<GeneratorCall> seeded_generator_calls(const Problem& problem) {
  std::vector<GeneratorCall> calls;
  for (const TestSpec& test : problem.tests) {
    const auto* generated = std::get_if<GeneratedInput>(&test.input);
    const auto same = [&](const GeneratorCall& call) {
      return call.source.path == generated->call.source.path && call.arguments == generated->call.arguments;
    };
    if (generated != nullptr && generated->call.appends_seed && std::ranges::none_of(calls, same))
      calls.push_back(generated->call);
  }
  return calls;
}

std::optional<std::string> make_input(const PreparedProblem& prepared,
                                      const std::optional<input::Description>& description,
                                      const SeededInput& seeded, const input::StopCondition& stop) {
  if (const auto* sampled = std::get_if<SampledInput>(&seeded))
    return sample_text(*description, *sampled, stop);
  const auto& [call, seed] = std::get<GeneratedInput>(seeded);
  const Blob text = run_generator(prepared, call, seed, {}).input;
  if (description && input::validate(*description, text.view(), "")) return std::nullopt;
  return std::string(text.view());
}

std::string entry_text(const SeededInput& seeded, const std::filesystem::path& problem_folder) {
  if (const auto* sampled = std::get_if<SampledInput>(&seeded))
    return "{random: " + sampled->recipe.text() + ", seed: " + std::to_string(sampled->seed) + "}";
  const auto& [call, seed] = std::get<GeneratedInput>(seeded);
  Words words = call.arguments;
  words.insert(words.begin(), std::filesystem::proximate(call.source.path, problem_folder));
  return "{run: " + yaml::quoted_list(words) + ", seed: " + std::to_string(seed) + "}";
}

}  // namespace gavel
