#include "judge/workflows/contestant/own_solution.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "judge/grading/checking/checker_hint.hpp"
#include "judge/grading/test_maker.hpp"
#include "judge/run/sanitizer_report.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel {
namespace {

std::filesystem::path input_file_of(const TestSpec& spec) {
  const auto* input = std::get_if<FileInput>(&spec.input);
  return input != nullptr ? input->file : "";
}

/// The advice on checkers needs the whole output, of which a result keeps only an excerpt. So a long output
/// is made again, if its first difference is one that another checker would pass over.
std::string hint_for_wrong_answer(const PreparedProblem& prepared, const Job& job, const Trial& trial,
                                  const Evidence& evidence) {
  const Comparison* rules = prepared.checker().comparison(*trial.options);
  const Blob answer = trial.answer.value_or(Blob());
  const std::string shown = evidence.output.before + evidence.output.marked + evidence.output.after;
  if (shown.size() == evidence.output.whole) return checker_hint(rules, shown, answer.view());
  if (checker_hint(rules, evidence.output.marked, evidence.answer.marked).empty()) return "";
  return checker_hint(rules, prepared.checker().attempt(job, trial).run.output.view(), answer.view());
}

/// Looks into the first failing test, and adds any advice to its message.
ShownRun examine_failure(const PreparedProblem& prepared, const Job& job, TestResult& result) {
  const Test& test = *std::ranges::find(prepared.tests(), result.name, &Test::name);
  const Trial trial = prepared.trial(test);
  const Blob answer = trial.answer.value_or(Blob());
  ShownRun run{result, input_file_of(*test.spec), trial.input, test.spec->options, evidence_of(result)};
  Evidence& evidence = run.evidence;
  if (prepared.problem.is_interactive_or_multi_pass()) {
    evidence.output = evidence.answer = {};
    return run;
  }
  if (!evidence.answer.has_mark) evidence.answer = head_of(answer.view());
  if (evidence.output_is_answer) evidence.output = evidence.answer;
  const Comparison* rules = prepared.checker().comparison(*trial.options);
  // To a checker program, the first difference need not be the fault.
  if (result.verdict != Verdict::WA || !evidence.answer.has_mark || rules == nullptr) return run;
  result.message += hint_for_wrong_answer(prepared, job, trial, evidence);
  if (!rules->unordered) {
    run.failing_case =
        find_failing_case(trial.input.view(), answer.view(),
                          evidence.answer.line + std::ranges::count(evidence.answer.before, '\n'));
  }
  return run;
}

ShownRun run_unanswered(const PreparedProblem& prepared, const Job& job, const TestSpec& spec) {
  std::optional<LazyTestFile> made = TestMaker(prepared).input_of(spec);
  const Blob input = made ? made->bytes() : Blob();
  Attempt attempt = prepared.checker().run_reference(job, {input, {}, &spec.options});
  RunResult& run = attempt.run;
  if (const auto report = run.crashed() ? read_sanitizer_report(run.errors) : std::nullopt)
    run.errors.resize(report->start);
  return {{spec.name, attempt.judgement.verdict, run.cpu, run.wall, run.memory, attempt.judgement.message},
          input_file_of(spec),
          input,
          spec.options,
          unpack_evidence(pack_evidence({run.output.view(), "", run.errors}, Verdict::AC, nullptr))};
}

/// A crash or a broken limit needs no answer to be a failure.
void add_unanswered(ShownRun run, OwnSolutionResult& own) {
  SubmissionResult& submission = own.submission;
  if (run.result.verdict == Verdict::AC) return own.unanswered.push_back(std::move(run));
  submission.tests.push_back(run.result);
  if (submission.verdict != Verdict::AC && submission.verdict != Verdict::SKIP) return;
  submission.verdict = run.result.verdict;
  submission.score = 0;
  submission.message = "test " + run.result.name + ": " + run.result.message;
  own.failure = std::move(run);
}

void add_details(const PreparedProblem& prepared, const Source& source,
                 const std::vector<TestSpec>& unanswered, OwnSolutionResult& own) {
  SubmissionResult& submission = own.submission;
  const Program program = prepared.builder.compile(prepared.builder.plan(source));
  if (!program.compiled()) {
    submission = {source.path, submission.language, Verdict::CE, 0, program.errors};
    return;
  }
  warn_of_local_files(prepared, source);
  own.notes = build_notes(prepared, source, program);
  const Job job = prepared.solution_job(program, prepared.problem.limits);
  const auto failure = std::ranges::find(submission.tests, submission.verdict, &TestResult::verdict);
  if (is_rejection(submission.verdict) && failure != submission.tests.end()) {
    const std::size_t without_advice = failure->message.size();
    own.failure = examine_failure(prepared, job, *failure);
    submission.message += failure->message.substr(without_advice);
  }
  for (const TestSpec& test : unanswered) add_unanswered(run_unanswered(prepared, job, test), own);
}

}  // namespace

std::vector<TestSpec> take_unanswered_tests(Problem& problem) {
  if (problem.reference || problem.imported || problem.is_interactive_or_multi_pass() ||
      !problem.scoring.groups.empty())
    return {};
  std::vector<TestSpec> unanswered;
  for (TestSpec& test : std::exchange(problem.tests, {})) {
    const bool is_given =
        std::holds_alternative<FileInput>(test.input) || std::holds_alternative<LiteralInput>(test.input);
    const bool has_answer = !test.answer.empty() || test.answer_text || !test.expected.empty();
    (is_given && !has_answer ? unanswered : problem.tests).push_back(std::move(test));
  }
  return unanswered;
}

OwnSolutionResult judge_own_solution(const PreparedProblem& prepared, const JudgeOptions& options,
                                     const std::vector<TestSpec>& unanswered) {
  Source source = lone_submission(options.submissions.at(0));
  source.build = options.build;
  OwnSolutionResult own;
  SubmissionResult& submission = own.submission;
  for (const TestSpec& test : unanswered) {
    prepared.progress.warn(
        {test.place, "the test " + test.name + " has no answer, so its output is not checked"});
  }
  if (prepared.problem.tests.empty() && !unanswered.empty()) {
    submission = {source.path, prepared.builder.plan(source).language->name, Verdict::SKIP};
  } else {
    submission = std::move(judge_submissions(prepared, options).submissions.at(0));
    // After a fault of the machine or of a checker, more work could only hide the cause.
    if (submission.has_judge_error()) return own;
  }
  const BuildPlan& plan = prepared.builder.plan(source);
  const bool never_ran = std::ranges::count(submission.tests, Verdict::SKIP, &TestResult::verdict) ==
                         std::ssize(submission.tests);
  if (submission.verdict == Verdict::SKIP || !never_ran) add_details(prepared, source, unanswered, own);
  submission.message = with_users_paths(submission.message, plan);
  for (TestResult& test : submission.tests) test.message = with_users_paths(test.message, plan);
  return own;
}

}  // namespace gavel
