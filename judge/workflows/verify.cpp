#include "judge/workflows/verify.hpp"

#include <algorithm>
#include <mutex>

#include "judge/archive/zip.hpp"
#include "judge/grading/checking/checker_probe.hpp"
#include "judge/grading/grade.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/grading/validation.hpp"
#include "judge/workflows/expectations.hpp"
#include "judge/workflows/statement/audit.hpp"
#include "judge/workflows/test_audit.hpp"

namespace gavel {
namespace {

using Role = SolutionCheck::Role;

/// The naive solver may be too slow or too small for a test, but where it finishes it must agree.
void check_naive(SolutionCheck& check, VerifyResult& report) {
  const SubmissionResult& got = check.result;
  const std::size_t errors = report.errors.size();
  const auto first = [&](Verdict verdict) {
    return std::ranges::find(got.tests, verdict, &TestResult::verdict);
  };
  if (got.first_failure() == nullptr && got.verdict != Verdict::AC) {
    report.errors.push_back({{got.path}, "the naive solver cannot be built: " + got.message});
  }
  for (const Verdict verdict : {Verdict::WA, Verdict::JE, Verdict::OLE}) {
    if (const auto test = first(verdict); test != got.tests.end()) {
      report.errors.push_back(
          {{got.path},
           "the naive solver disagrees with the answer of test " + test->name + ": " + test->message});
    }
  }
  check.as_expected = report.errors.size() == errors;
  if (const auto test = first(Verdict::RE); test != got.tests.end()) {
    report.warnings.push_back(
        {{got.path}, "the naive solver crashes on test " + test->name + ": " + test->message});
  }
  if (check.as_expected && first(Verdict::AC) == got.tests.end()) {
    report.warnings.push_back(
        {{got.path}, "the naive solver finishes no test, so it confirms nothing", "add a small test"});
  }
}

/// The solutions to run, and what each should get.
struct SolutionsToRun {
  std::vector<Submission> submissions;
  std::vector<ExpectedSolution> expected;
};

/// Opens a check in `report` for each solution that can be run here.
SolutionsToRun list_solutions(const PreparedProblem& prepared, VerifyResult& report) {
  const Problem& problem = prepared.problem;
  SolutionsToRun to_run;
  const auto add = [&](const ExpectedSolution& solution, Role role) {
    const Source& source = solution.source;
    const std::string cause = holds_outputs(problem, source.path) ? "" : prepared.builder.unavailable(source);
    if (!cause.empty()) return report.unchecked.push_back({{source.path}, cause});
    to_run.submissions.push_back(role == Role::naive ? Submission{source, TestSelection::until_slow}
                                                     : as_listed(problem, solution));
    to_run.expected.push_back(solution);
    report.solutions.push_back({.role = role,
                                .expected = solution.verdicts,
                                .must_pass = must_pass(solution),
                                .expectation = role == Role::naive ? "no WA" : expectation_text(solution)});
  };
  const auto is_reference = [&](const ExpectedSolution& solution) {
    return problem.reference && solution.source.path == problem.reference->path && must_pass(solution);
  };
  const auto listed = std::ranges::find_if(problem.solutions, is_reference);
  if (problem.reference)
    add(listed != problem.solutions.end() ? *listed : ExpectedSolution{*problem.reference, {Verdict::AC}},
        Role::reference);
  if (problem.naive) add({*problem.naive}, Role::naive);
  for (const ExpectedSolution& solution : problem.solutions) {
    if (!is_reference(solution)) add(solution, Role::listed);
  }
  return to_run;
}

/// What is wrong if the validators or the checker do not treat the self-test as they should.
std::optional<Diagnostic> run_self_test(const PreparedProblem& prepared, const SelfTest& self_test) {
  const TestSpec& spec = self_test.test;
  const auto fault = [&](const std::string& how) {
    return Diagnostic{spec.place, "the self-test " + spec.name + " fails: " + how};
  };
  const auto [input, answer, output] = build_self_test(prepared, self_test);
  const std::optional<Diagnostic> refusal = validate_input(prepared, input, spec.name, &spec.options);
  if (!self_test.output && !self_test.valid)
    return refusal ? std::nullopt : std::optional(fault("its input should be refused, and is not"));
  if (refusal && !self_test.output) return fault("its input should be valid: " + refusal->message);
  if (!self_test.output) return std::nullopt;
  const Judgement judgement = prepared.checker().check(input, *output, answer, &spec.options);
  const Verdict wanted = self_test.valid ? Verdict::AC : Verdict::WA;
  if (judgement.verdict == wanted) return std::nullopt;
  return fault("its output should get " + std::string(name_of(wanted)) + ", but gets " +
               std::string(name_of(judgement.verdict)) + (judgement.message.empty() ? "" : ": ") +
               judgement.message);
}

void run_self_tests(const PreparedProblem& prepared, VerifyResult& report) {
  const Problem& problem = prepared.problem;
  std::vector<std::optional<Diagnostic>> faults(problem.self_tests.size());
  prepared.runtime.cores.for_each(faults.size(), [&](std::size_t index) {
    faults[index] = run_self_test(prepared, problem.self_tests[index]);
  });
  for (std::size_t index = 0; index < faults.size(); ++index) {
    const SelfTest& self_test = problem.self_tests[index];
    // The validator that could not be run might have refused it.
    const bool undecided =
        problem.lacks_validator && !self_test.output && self_test.valid != faults[index].has_value();
    if (undecided) {
      report.unchecked.push_back(
          {self_test.test.place, "the self-test " + self_test.test.name + " needs every validator"});
      continue;
    }
    ++report.self_tests;
    if (faults[index]) report.errors.push_back(*faults[index]);
  }
}

/// Grades the solutions and holds each against what it should get.
void check_solutions(const PreparedProblem& prepared, const std::vector<Test>& tests,
                     const SolutionsToRun& to_run, VerifyResult& report) {
  std::vector<SubmissionResult> results(to_run.submissions.size());
  grade(prepared, tests, to_run.submissions, Reuse::yes, [&](Graded graded) {
    if (graded.failure) report.obstacle = VerifyResult::Obstacle::machine;
    results[graded.index] = std::move(graded.result);
  });
  for (std::size_t index = 0; index < results.size(); ++index) {
    SolutionCheck& check = report.solutions[index];
    check.result = std::move(results[index]);
    if (check.role == Role::naive) {
      check_naive(check, report);
      continue;
    }
    const ExpectedSolution& expected = to_run.expected[index];
    if (VerifyResult unseen; prepared.problem.interactor() &&
                             !check_expectations(prepared.problem, expected, check.result, unseen)) {
      // The verdict is not the expected one, so the solution is run again for a transcript of the dialogue.
      Submission again = to_run.submissions[index];
      again.transcribed = true;
      check.result = std::move(grade(prepared, tests, {again}, Reuse::yes).front());
    }
    check.as_expected = check_expectations(prepared.problem, expected, check.result, report);
  }
}

void add_context(const PreparedProblem& prepared, const std::vector<Test>& tests,
                 const SolutionsToRun& to_run, VerifyResult& report) {
  report.context = report_context_of(prepared, tests);
  report.context.sources.resize(to_run.submissions.size());
  prepared.runtime.cores.for_each(to_run.submissions.size(), [&](std::size_t index) {
    const Source& source = to_run.submissions[index].source;
    report.context.sources[index] = source_files_of(prepared, source);
    record_dialogues(prepared, tests, source, report.solutions[index].result);
  });
}

VerifyResult examine_problem(const PreparedProblem& prepared, bool wants_context) {
  const Problem& problem = prepared.problem;
  VerifyResult report{.name = problem.name,
                      .folder = problem.folder,
                      .errors = problem.errors,
                      .warnings = problem.warnings,
                      .unchecked = problem.unchecked,
                      .time_limit = problem.limits.cpu,
                      .context = {problem.name}};
  report.warnings.insert(report.warnings.end(), problem.caveats.begin(), problem.caveats.end());
  const SolutionsToRun to_run = list_solutions(prepared, report);
  std::vector<Source> programs = tools_of(problem);
  // A package's generators need not be built if its tests are there.
  const std::vector<GeneratorCall> generators =
      problem.imported ? std::vector<GeneratorCall>() : problem.stress;
  for (const GeneratorCall& call : generators) programs.push_back(call.source);
  for (const Submission& submission : to_run.submissions) programs.push_back(submission.source);
  prepared.compile_ahead(programs);
  for (const GeneratorCall& call : generators) prepared.builder.require(call.source);

  const TestSet& set = prepared.test_set();
  const Clock::time_point generated = Clock::now();
  report.tests = set.tests.size();
  report.errors.insert(report.errors.end(), set.faults.begin(), set.faults.end());
  report.errors.insert(report.errors.end(), set.errors.begin(), set.errors.end());
  run_self_tests(prepared, report);
  if (!set.faults.empty()) {
    // Verdicts on a part of the tests would only mislead.
    report.solutions.clear();
    return report;
  }
  report.limit_derived = problem.timing && problem.timing->derived;
  std::ranges::move(group_faults(problem, set.tests), std::back_inserter(report.errors));
  if (!problem.input && problem.validators.empty() && !problem.lacks_validator) {
    report.warnings.push_back(
        {{problem.folder}, "nothing validates the inputs", "add 'input' or 'validator' to gavel.yaml"});
  }
  if (to_run.submissions.empty() && (problem.reference || !problem.solutions.empty())) {
    report.errors.push_back({{problem.folder},
                             "none of the solutions can be run here, so nothing confirms the answers",
                             "'gavel doctor' lists the languages that work"});
  }
  check_solutions(prepared, set.tests, to_run, report);
  const CheckerAudit audit = audit_checker(prepared, probe_cases(prepared, set.tests));
  report.errors.insert(report.errors.end(), audit.errors.begin(), audit.errors.end());
  report.warnings.insert(report.warnings.end(), audit.warnings.begin(), audit.warnings.end());
  audit_tests(prepared, set.tests, generated, report);
  std::ranges::move(audit_statements(prepared), std::back_inserter(report.warnings));
  if (wants_context) add_context(prepared, set.tests, to_run, report);
  return report;
}

/// Shows the paths of a problem that came in a zip as the user knows them.
void name_as_in_zip(VerifyResult& report) {
  report.folder = as_in_zip(report.folder);
  for (SolutionCheck& check : report.solutions) check.result.path = as_in_zip(check.result.path);
  for (std::vector<Diagnostic>* list : {&report.errors, &report.warnings, &report.unchecked}) {
    for (Diagnostic& diagnostic : *list) diagnostic = as_in_zip(diagnostic);
  }
}

VerifyResult verify_one(Runtime& runtime, Progress& progress, const VerifyOptions& options,
                        std::size_t index) {
  const std::filesystem::path& path = options.problems[index];
  VerifyResult report{.name = path.filename(), .folder = path, .context = {path.filename()}};
  try {
    const PreparedProblem prepared(runtime, options.open(path), progress);
    report = examine_problem(prepared, options.wants_context);
  } catch (const UserError& error) {
    if (options.problems.size() == 1) throw;
    report.errors.push_back(error.diagnostic());
    report.obstacle = VerifyResult::Obstacle::configuration;
  } catch (const std::exception& error) {
    if (options.problems.size() == 1) throw;
    report.errors.push_back({{path}, error.what()});
    report.obstacle = VerifyResult::Obstacle::machine;
  }
  name_as_in_zip(report);
  return report;
}

}  // namespace

std::vector<VerifyResult> verify_problems(Runtime& runtime, Progress& progress,
                                          const VerifyOptions& options) {
  const std::size_t count = options.problems.size();
  WarningsOnly shared(progress);
  if (count > 1) progress.begin("verifying problems", count);
  std::vector<VerifyResult> results(count);
  std::vector<bool> ready(count);
  std::size_t handed_over = 0;
  std::mutex mutex;
  runtime.cores.for_each(count, [&](std::size_t index) {
    VerifyResult result = verify_one(runtime, count > 1 ? shared : progress, options, index);
    const std::scoped_lock lock(mutex);
    results[index] = std::move(result);
    ready[index] = true;
    if (count > 1) progress.advance(1);
    while (handed_over < count && ready[handed_over]) options.on_result(results[handed_over++]);
  });
  return results;
}

}  // namespace gavel
