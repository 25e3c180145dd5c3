#include "judge/workflows/gen.hpp"

#include "judge/cli/searching.hpp"
#include "judge/cli/setup.hpp"
#include "judge/grading/validation.hpp"
#include "judge/report/stream_printer.hpp"

namespace gavel::cli {
namespace {

Status print_sample(Problem problem, const Arguments& arguments) {
  if (!problem.input) wrong_usage(arguments, "give --out for a problem's tests, or --input for one sample");
  const input::Recipe recipe = pins_of(arguments);
  if (problem.validators.empty() && !arguments.has("json")) {
    report::StreamPrinter printer;
    input::sample_to([&](std::string_view part) { printer.add(part); }, *problem.input, recipe,
                     seed(arguments));
    printer.finish();
    return Status::fine;
  }
  const std::string sample = work_on(
      std::move(problem), arguments,
      [&](const PreparedProblem& prepared) {
        return input::sample(*prepared.problem.input, recipe, seed(arguments), [&](std::string_view text) {
          return !ask_validators(prepared, Blob::borrowed(text), "a sample");
        });
      },
      TimeLimit::as_it_stands);
  report::print(arguments.has("json") ? report::json("input", sample) : sample);
  return Status::fine;
}

Status run_gen(const Arguments& arguments) {
  const auto folder = arguments.text("out");
  const bool one_sample = arguments.has("input") || arguments.has("set") || arguments.has("seed");
  if (folder && one_sample)
    wrong_usage(arguments,
                "--input, --set and --seed make one input on standard output, and do not go with --out");
  if (folder ? folder->empty() : !one_sample)
    wrong_usage(arguments, "give --out for a problem's tests, or --input for one sample");
  Words rest = arguments.positional;
  Problem problem = take_problem(arguments, rest, arguments.has("input"));
  if (!rest.empty()) wrong_usage(arguments, "'" + rest[0] + "' is not a problem's folder");
  if (!folder) return print_sample(std::move(problem), arguments);
  const GenResult result = work_on(
      std::move(problem), arguments,
      [&](const PreparedProblem& prepared) { return generate_tests(prepared, *folder); },
      TimeLimit::as_it_stands);
  show(arguments, result);
  return result.faults.empty() ? Status::fine : Status::finding;
}

}  // namespace

Command gen_command() {
  return {"gen",
          "Write a problem's tests and answers, or one random input",
          "problems/profit --out tests",
          {"[PROBLEM] --out DIR", "(PROBLEM | --input SPEC) [--set NAME=VALUE]... [--seed S]"},
          options::all_of({{{"out", "DIR", "write NAME.in and NAME.ans here"},
                            options::input(),
                            {"set", "NAME=VALUE", "pin a value, a range or a shape: n=max, a=sorted", true},
                            options::seed()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_gen};
}

}  // namespace gavel::cli
