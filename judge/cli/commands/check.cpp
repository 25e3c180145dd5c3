#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/grading/checking/checker_probe.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {
namespace {

Status run_check(const Arguments& arguments) {
  Words files = arguments.positional;
  Problem problem = take_problem(arguments, files, arguments.has("checker") || !describes_problem("."));
  if (files.size() != 3) wrong_usage(arguments, "name three files: the input, the output and the answer");
  Judgement judgement;
  if (const auto* rules = std::get_if<Comparison>(&problem.checker);
      rules != nullptr && !problem.interactor()) {
    // A built-in checker reads no input, and needs neither the cache nor the sandbox.
    for (const Diagnostic& caveat : problem.caveats) report::complain("warning: ", caveat.text());
    settle_comparisons(problem);
    read_file(files[0]);
    judgement = check_by(problem.usual.comparison.value_or(*rules), read_unless_utf16(files[1]),
                         read_unless_utf16(files[2]));
  } else {
    const auto check = [&](const PreparedProblem& prepared) {
      const auto read = [&](const std::string& file) {
        return as_test_data(prepared.problem, read_file(file), file);
      };
      const Trial trial{read(files[0]), read(files[2])};
      const Blob output = read_unless_utf16(files[1]);
      Judgement said = prepared.checker().check(trial.input, output, *trial.answer);
      if (said.verdict != Verdict::AC) return said;
      require_discerning_checker(prepared, {{"", trial}});
      if (is_blank(output.view()) && !is_blank(trial.answer->view()) && !said.points && !said.fraction)
        return review_empty_output(prepared, {{"", trial}});
      return said;
    };
    judgement = work_on(std::move(problem), arguments, check, TimeLimit::as_it_stands);
  }
  show(arguments, judgement);
  if (judgement.verdict == Verdict::JE) return Status::failure;
  return judgement.verdict == Verdict::AC ? Status::fine : Status::finding;
}

}  // namespace

Command check_command() {
  return {"check",
          "Say whether an output is right",
          "--checker float:1e-6 01.in 01.out 01.ans",
          {"([PROBLEM] | --checker CHECKER) INPUT OUTPUT ANSWER"},
          options::all_of({options::checking(), options::running()}),
          run_check};
}

}  // namespace gavel::cli
