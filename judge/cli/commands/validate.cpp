#include "judge/workflows/validate.hpp"

#include <algorithm>

#include "judge/cli/setup.hpp"

namespace gavel::cli {
namespace {

Status run_validate(const Arguments& arguments) {
  Words files = arguments.positional;
  Problem problem = take_problem(arguments, files, arguments.has("input"));
  if (files.empty()) wrong_usage(arguments, "name a file to validate");
  const std::vector<FileValidation> results =
      problem.input && problem.validators.empty() && !problem.lacks_validator
          ? validate_files(*problem.input, files, jobs(arguments))
          : work_on(
                std::move(problem), arguments,
                [&](const PreparedProblem& prepared) { return validate_files(prepared, files); },
                TimeLimit::as_it_stands);
  show(arguments, results);
  return std::ranges::any_of(results, [](const FileValidation& file) { return file.error.has_value(); })
             ? Status::finding
             : Status::fine;
}

}  // namespace

Command validate_command() {
  return {"validate",
          "Say whether input files are valid, and where they are not",
          "--input 'int n 1..100; int a[n] 1..n' 01.in 02.in",
          {"([PROBLEM] | --input SPEC) FILE..."},
          options::all_of({{options::input()}, options::running()}),
          run_validate};
}

}  // namespace gavel::cli
