#include "judge/cli/inferring.hpp"
#include "judge/cli/searching.hpp"
#include "judge/cli/setup.hpp"
#include "judge/problem/problem_folder.hpp"

namespace gavel::cli {
namespace {

constexpr Duration kDefaultTime = std::chrono::seconds(10);

/// If `file` is the input of one of the problem's tests, it is run and checked with that test's options.
void use_options_of_test(Problem& problem, const std::filesystem::path& file) {
  for (const TestSpec& test : problem.tests) {
    const auto* input = std::get_if<FileInput>(&test.input);
    std::error_code missing;
    if (input != nullptr && std::filesystem::equivalent(input->file, file, missing))
      problem.usual = test.options;
  }
}

/// The command that was typed, made to try the saved input, which is quicker and surer than searching again.
Words again(const Arguments& arguments, const StressResult& result, std::uint64_t seed) {
  Words words = arguments.words;
  words.insert(words.begin(), "gavel");
  std::erase(words, "--save");
  if (arguments.has("from")) return words;
  if (!arguments.has("seed")) words.insert(words.end(), {"--seed", std::to_string(seed)});
  if (result.finding && result.finding->trusts_reference) words.emplace_back("--trust-other");
  if (!result.file.empty()) words.insert(words.end(), {"--from", result.file});
  return words;
}

Status run_stress(const Arguments& arguments) {
  if (arguments.has("gen-arg") && !arguments.has("gen")) wrong_usage(arguments, "--gen-arg needs --gen");
  Target target = take_target(arguments, false);
  StressOptions& options = target.options;
  if (const auto file = arguments.text("gen"))
    target.problem.stress = {{ProblemFolder({}).program(*file, {"--gen"}), arguments.all("gen-arg")}};
  if (!target.problem.input && target.problem.stress.empty())
    target.problem.stress = seeded_generator_calls(target.problem);
  options.from = arguments.text("from").value_or("");
  if (!options.from.empty()) use_options_of_test(target.problem, options.from);
  options.time = search_time(arguments).value_or(kDefaultTime);

  const StressResult result =
      work_on(std::move(target.problem), arguments,
              [&](const PreparedProblem& prepared) { return stress_test(prepared, options); });
  show(arguments, result, again(arguments, result, options.seed));
  return status_of(arguments, result.finding, result.summary);
}

}  // namespace

Command stress_command() {
  return {"stress",
          "Find the smallest input on which a solution goes wrong",
          "a.cpp --against b.cpp --input 'int n 1..99; int a[n] 1..n'",
          {"PROBLEM [SOLUTION]", "SOLUTION [--against OTHER] [--input SPEC] [--gen PROGRAM]"},
          options::all_of({{options::against(),
                            options::input(),
                            options::statement(),
                            options::narrowing(),
                            options::trust_other(),
                            {"gen", "PROGRAM", "a generator; it gets a seed as its last argument"},
                            {"gen-arg", "ARG", "an argument for the generator", true, true},
                            {"time", "TIME", "how long to search (default: 10s)"},
                            {"cases", "N", "stop after this many cases"},
                            options::seed(),
                            {"from", "FILE", "try this input alone, and shrink it if it fails"},
                            options::debug(),
                            options::save()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_stress};
}

}  // namespace gavel::cli
