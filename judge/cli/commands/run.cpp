#include <unistd.h>

#include <cstdio>

#include "judge/cli/own_solution.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/solution_problem.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/report/contestant.hpp"
#include "judge/report/program_output.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {
namespace {

bool reads_a_file(const Arguments& arguments) {
  return arguments.positional.size() == 2 && arguments.positional[1] != "-";
}

/// The whole input, unless it is typed or piped and the program can take it as it comes.
std::optional<Blob> whole_input(const Arguments& arguments, const Problem& problem) {
  if (reads_a_file(arguments)) {
    const fs::path file = ProblemFolder({}).existing(arguments.positional[1], {});
    return as_test_data(problem, read_file(file), file);
  }
  const bool is_needed = !problem.input_file.empty() || arguments.has("interactor");
  // With no INPUT, standard input takes the place of a problem's own interactor.
  if (problem.interactor() != nullptr && !arguments.has("interactor")) return std::nullopt;
  const bool is_typed = ::isatty(STDIN_FILENO) != 0;
  if (!is_needed && !fs::is_regular_file("/dev/stdin") && (is_typed || !arguments.has("gdb")))
    return std::nullopt;
  if (is_typed) report::complain("", "Type the whole input, and end it with Ctrl-D.");
  return as_test_data(problem, Blob::of(Descriptor(checked(::dup(STDIN_FILENO), "dup")), mib(2048)),
                      "standard input");
}

/// Gathers both outputs for one JSON object.
ProgramRun run_for_json(const PreparedProblem& prepared, ProgramRunOptions options,
                        report::ProgressBar& bar) {
  std::string output;
  std::string errors;
  options.on_start = [&](const BuildNotes&) { bar.clear(); };
  options.streams.on_output = [&](std::string_view bytes) { output += bytes; };
  options.streams.on_errors = [&](std::string_view bytes) {
    errors += bytes.substr(0, prepared.problem.limits.output.beyond({errors.size()}).count);
  };
  ProgramRun run = run_program(prepared, options);
  bar.clear();
  report::print(report::json(run, output, errors));
  return run;
}

ProgramRun run_in_view(const PreparedProblem& prepared, ProgramRunOptions options, report::ProgressBar& bar) {
  report::ProgramOutput output(stdout);
  report::ProgramOutput errors(stderr);
  options.on_start = [&](const BuildNotes& notes) {
    bar.clear();
    if (notes.is_debug && !notes.warnings.empty()) report::complain("", notes.warnings);
    if (!options.input && ::isatty(STDIN_FILENO) != 0)
      report::complain("", "Running; type the input. Ctrl-D ends it.");
  };
  options.streams.merged = report::outputs_are_joined();
  options.streams.on_output = [&](std::string_view bytes) { output.write(bytes); };
  options.streams.on_errors = [&](std::string_view bytes) { errors.write(bytes); };
  ProgramRun run = run_program(prepared, options);
  bar.clear();
  output.finish(options.streams.merged);
  errors.finish(true);
  std::fputs(report::text(run, options.input.has_value()).c_str(), stderr);
  return run;
}

Status run_one_program(const Arguments& arguments) {
  const Words& words = arguments.positional;
  if (words.empty() || words.size() > 2) wrong_usage(arguments, "name a solution, and at most one input");
  check_gdb_option(arguments);
  ProgramRunOptions options{ProblemFolder({}).program(words[0], {})};
  options.solution.build = build_kind(arguments);
  Problem problem =
      with_overrides(stated_problem_of(words[0], false).value_or(empty_problem()), overrides_of(arguments));
  options.input = whole_input(arguments, problem);

  CommandContext context(arguments);
  // The caveats are about tests and scores, which only an interactor's verdict can depend on.
  if (options.input && problem.interactor() != nullptr) {
    for (const Diagnostic& caveat : problem.caveats) context.bar.warn(caveat);
  }
  const PreparedProblem prepared(context.runtime, std::move(problem), context.bar);
  if (arguments.has("gdb"))
    return start_gdb(prepared, context.bar, options.solution, options.input, prepared.problem.usual)
               ? Status::fine
               : Status::finding;
  const Verdict verdict =
      (arguments.has("json") ? run_for_json : run_in_view)(prepared, options, context.bar).verdict;
  if (verdict == Verdict::JE) return Status::failure;
  return verdict == Verdict::AC ? Status::fine : Status::finding;
}

}  // namespace

Command run_command() {
  std::vector<Option> limits = options::limits();
  std::erase_if(limits, [](const Option& option) { return option.name == "checker"; });
  Option debug = options::debug();
  Option gdb = options::gdb();
  debug.name_only = gdb.name_only = false;
  return {"run",
          "Run a program on typed, piped or saved input",
          "a.cpp sample-1.in --debug",
          {"SOLUTION [INPUT]"},
          options::all_of({{debug, gdb, watch_option()}, limits, options::languages(), options::running()}),
          run_one_program};
}

}  // namespace gavel::cli
