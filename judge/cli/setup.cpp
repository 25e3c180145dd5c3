#include "judge/cli/setup.hpp"

#include <algorithm>
#include <random>

#include "judge/formats/open.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {

namespace options {
namespace {

Option obvious(Option option) {
  option.obvious = true;
  return option;
}

}  // namespace

std::vector<Option> limits() {
  return {checker(), obvious({"time-limit", "TIME", "CPU time for each run, such as 1s or 500ms"}),
          obvious({"memory-limit", "SIZE", "peak memory for each run, such as 256MiB"}),
          obvious({"output-limit", "SIZE", "output for each run, such as 64MiB"})};
}

std::vector<Option> languages() {
  return {{"std", "NAME", "a language standard, such as c++17 or c11", true},
          {"language", "ID", "prefer this language for its extensions, such as pypy", true},
          {"sanitize", "", "build C and C++ with sanitizers and checked containers"}};
}

std::vector<Option> running() {
  return {obvious({"jobs", "N", "runs at a time (default: the usable cores)"}),
          obvious({"no-sandbox", "", "run programs with all your own rights"}),
          obvious({"json", "", "print one JSON object"})};
}

Option checker() { return {"checker", "CHECKER", "a built-in, such as lines or float:1e-6, or a source"}; }

Option input() { return {"input", "SPEC", "describes the input: 'int n 1..100; int a[n] 1..n'"}; }

Option seed() { return {"seed", "S", "the seed (default: a new one each time)"}; }

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> sets) {
  std::vector<Option> all;
  for (const std::vector<Option>& set : sets) all.insert(all.end(), set.begin(), set.end());
  return all;
}

}  // namespace options

Problem take_problem(const Arguments& arguments, Words& positional, bool flags_suffice) {
  if (positional.empty() || !names_problem(positional.front())) {
    if (!flags_suffice && !positional.empty() && !describes_problem("."))
      ProblemFolder({}).existing(positional.front(), {});
    const auto later =
        std::ranges::find_if(positional, [](const std::string& word) { return names_problem(word); });
    if (!flags_suffice && later != positional.end() && !describes_problem(".") && glob(".", "*.in").empty())
      wrong_usage(arguments, "the problem comes first, and '" + *later + "' does not");
    return with_options(flags_suffice ? empty_problem() : open_problem("."), arguments);
  }
  const std::string path = positional.front();
  positional.erase(positional.begin());
  return with_options(open_problem(path), arguments);
}

Problem with_options(Problem problem, const Arguments& arguments) {
  if (const auto text = arguments.text("time-limit"))
    state_time_limit(problem, parse_duration(*text, {"--time-limit"}));
  if (const auto text = arguments.text("memory-limit"))
    problem.limits.memory = parse_bytes(*text, {"--memory-limit"});
  if (const auto text = arguments.text("output-limit"))
    problem.limits.output = parse_bytes(*text, {"--output-limit"});
  if (const auto text = arguments.text("checker"))
    set_checker(problem, ProblemFolder({}).checker(*text, {"--checker"}));
  if (const auto text = arguments.text("input")) problem.input = input::parse(*text, {"--input", 1, 1});
  for (const std::string& name : arguments.all("std"))
    problem.languages.standards.push_back({name, {"--std"}});
  problem.languages.preferred = arguments.all("language");
  problem.languages.sanitize = arguments.has("sanitize");
  return problem;
}

std::size_t jobs(const Arguments& arguments) {
  return arguments.integer("jobs", 1, 1024).value_or(usable_cores());
}

std::uint64_t seed(const Arguments& arguments) {
  const auto given = arguments.integer("seed", 0, UINT64_MAX);
  return given ? *given : std::random_device()() % 1'000'000;
}

Desk::Desk(Problem problem, const Arguments& arguments)
    : bench(std::move(problem), arguments.has("no-sandbox") ? Sandbox::off : Sandbox::on, jobs(arguments),
            bar) {
  // `verify` has these in its report.
  if (arguments.words.at(0) != "verify") {
    for (const Diagnostic& error : bench.problem.errors) bar.warn(error);
  }
  settle_time_limit(bench);
}

Problem untimed(Problem problem) {
  state_time_limit(problem, problem.limits.cpu);
  return problem;
}

}  // namespace gavel::cli
