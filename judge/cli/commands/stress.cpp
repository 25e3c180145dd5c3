#include "judge/workflows/stress.hpp"

#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel::cli {
namespace {

constexpr Duration kDefaultTime = std::chrono::seconds(10);

SearchOptions search_options(const Arguments& arguments) {
  SearchOptions options;
  options.cases = arguments.integer("cases", 1, UINT64_MAX).value_or(options.cases);
  options.stop_when_exhausted = !arguments.has("cases") && !arguments.has("time");
  if (options.stop_when_exhausted) options.time = kDefaultTime;
  if (const auto text = arguments.text("time")) options.time = parse_duration(*text, {"--time"});
  options.seed = seed(arguments);
  options.jobs = jobs(arguments);
  return options;
}

/// The command that was typed, made to try the saved input, which is quicker and surer than searching again.
Words again(const Arguments& arguments, const StressResult& result, std::uint64_t seed) {
  Words words = arguments.words;
  words.insert(words.begin(), "gavel");
  if (arguments.has("from")) return words;
  if (!arguments.has("seed")) words.insert(words.end(), {"--seed", std::to_string(seed)});
  if (!result.file.empty()) words.insert(words.end(), {"--from", result.file});
  return words;
}

Status run_stress(const Arguments& arguments) {
  Words rest = arguments.positional;
  const bool has_problem = !rest.empty() && names_problem(rest.front());
  const bool ad_hoc =
      arguments.has("input") || arguments.has("gen") || (!rest.empty() && !describes_problem("."));
  Problem problem = take_problem(arguments, rest, ad_hoc);
  if (rest.size() > 1) wrong_usage(arguments, "name one solution; a second goes after --against");
  if (rest.empty() && ad_hoc && !has_problem) wrong_usage(arguments, "name a solution");
  if (arguments.has("gen-arg") && !arguments.has("gen")) wrong_usage(arguments, "--gen-arg needs --gen");

  const ProblemFolder here({});
  StressOptions options;
  if (!rest.empty()) options.solution = has_problem ? lone_submission(rest[0]) : here.program(rest[0], {});
  if (const auto file = arguments.text("against")) options.against = here.program(*file, {"--against"});
  if (const auto file = arguments.text("gen"))
    problem.stress = {{here.program(*file, {"--gen"}), arguments.all("gen-arg")}};
  options.from = arguments.text("from").value_or("");
  options.search = search_options(arguments);

  const StressResult result = work_on(std::move(problem), arguments, [&](Workbench& bench) {
    options.search.progress = &bench.progress;
    return stress_test(bench, options);
  });
  show(arguments, result, again(arguments, result, options.search.seed));
  if (!result.search.finding) return Status::fine;
  constexpr std::array by_side{Status::finding, Status::usage, Status::failure};
  return by_side[static_cast<std::size_t>(result.search.finding->fault.side)];
}

}  // namespace

Command stress_command() {
  return {"stress",
          "Find the smallest input on which a solution goes wrong",
          "sol.cpp --against brute.cpp --input 'int n 1..1000; int a[n] 1..10^9'",
          {"PROBLEM [SOLUTION]", "SOLUTION [--against OTHER] [--input SPEC] [--gen PROGRAM]"},
          options::all_of({{{"against", "OTHER", "the program that gives the right answers"},
                            options::input(),
                            {"gen", "PROGRAM", "a generator; it gets a seed as its last argument"},
                            {"gen-arg", "ARG", "an argument for the generator", true},
                            {"time", "TIME", "how long to search (default: 10s)"},
                            {"cases", "N", "stop after this many cases"},
                            options::seed(),
                            {"from", "FILE", "try this input alone, and shrink it if it fails"}},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_stress};
}

}  // namespace gavel::cli
