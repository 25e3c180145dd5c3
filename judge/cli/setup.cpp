#include "judge/cli/setup.hpp"

#include <algorithm>
#include <random>

#include "judge/formats/open.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {

namespace options {
namespace {

Option name_only(Option option) {
  option.name_only = true;
  return option;
}

}  // namespace

std::vector<Option> checking() {
  return {{"checker", "CHECKER", "a built-in, such as lines or float:1e-6, or a source"},
          name_only({"trust-checker", "", "use the checker even if it accepts nearly any output"})};
}

std::vector<Option> limits() {
  return all_of(
      {checking(),
       {name_only({"interactor", "SOURCE", "a program that talks to the solution and judges it"}),
        name_only({"time-limit", "TIME", "CPU time for each run, such as 1s or 500ms"}),
        name_only({"memory-limit", "SIZE", "peak memory for each run, such as 256MiB"}),
        name_only({"output-limit", "SIZE", "output for each run, such as 64MiB"}),
        name_only({"files", "IN,OUT", "solutions may use these named files; NAME means NAME.in,NAME.out"}),
        name_only(
            {"exact-bytes", "", "keep the tests' CRLF, byte order marks and missing final newlines"})}});
}

std::vector<Option> languages() {
  return {{"std", "NAME", "a language standard, such as c++17 or c11", true},
          {"language", "ID", "prefer this language for its extensions, such as pypy", true},
          name_only({"sanitize", "", "build C and C++ with sanitizers and checked containers"})};
}

std::vector<Option> running() {
  return {name_only({"jobs", "N", "runs at a time (default: the usable cores)"}),
          name_only({"no-sandbox", "", "run programs with all your own rights"}),
          name_only({"json", "", "print one JSON object"})};
}

Option debug() { return name_only({"debug", "", "build with warnings, sanitizers and LOCAL defined"}); }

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
    return with_overrides(flags_suffice ? empty_problem() : open_problem("."), overrides_of(arguments));
  }
  const std::string path = positional.front();
  positional.erase(positional.begin());
  return with_overrides(open_problem(path), overrides_of(arguments));
}

ProblemOverrides overrides_of(const Arguments& arguments) {
  ProblemOverrides overrides{.checker = arguments.text("checker"),
                             .input = arguments.text("input"),
                             .standards = arguments.all("std"),
                             .preferred_languages = arguments.all("language"),
                             .sanitize = arguments.has("sanitize"),
                             .trusts_checker = arguments.has("trust-checker"),
                             .exact_bytes = arguments.has("exact-bytes"),
                             .interactor = arguments.text("interactor")};
  if (const auto text = arguments.text("time-limit"))
    overrides.time_limit = parse_duration(*text, {"--time-limit"});
  if (const auto text = arguments.text("memory-limit"))
    overrides.memory_limit = parse_bytes(*text, {"--memory-limit"});
  if (const auto text = arguments.text("output-limit"))
    overrides.output_limit = parse_bytes(*text, {"--output-limit"});
  if (const auto text = arguments.text("files")) {
    const std::size_t comma = text->find(',');
    const bool two = comma != std::string::npos;
    overrides.input_file = two ? text->substr(0, comma) : *text + ".in";
    overrides.output_file = two ? text->substr(comma + 1) : *text + ".out";
    check_named_files(overrides.input_file, overrides.output_file, {"--files"});
  }
  return overrides;
}

BuildKind build_kind(const Arguments& arguments) {
  return arguments.has("debug") ? BuildKind::debug : BuildKind::usual;
}

std::size_t jobs(const Arguments& arguments) {
  return arguments.integer("jobs", 1, 1024).value_or(usable_cores());
}

std::uint64_t seed(const Arguments& arguments) {
  const auto given = arguments.integer("seed", 0, UINT64_MAX);
  return given ? *given : std::random_device()() % 1'000'000;
}

CommandContext::CommandContext(const Arguments& arguments)
    : runtime(arguments.has("no-sandbox") ? Sandbox::off : Sandbox::on, jobs(arguments)) {}

void CommandContext::warn_of(const Problem& problem) {
  for (const Diagnostic& error : problem.errors) bar.warn(error);
  for (const Diagnostic& caveat : problem.caveats) bar.warn(caveat);
}

PreparedProblem CommandContext::prepare(Problem problem, TimeLimit limit) {
  warn_of(problem);
  return {runtime, std::move(problem), bar, limit};
}

}  // namespace gavel::cli
