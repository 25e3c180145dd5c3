#include "judge/workflows/verify.hpp"

#include <algorithm>

#include "judge/archive/zip.hpp"
#include "judge/grading/checking/checker_probe.hpp"
#include "judge/grading/grade.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/grading/validation.hpp"
#include "judge/workflows/expectations.hpp"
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
struct Enrolment {
  std::vector<Submission> submissions;
  std::vector<ExpectedSolution> expected;
};

/// Opens a check in `report` for each solution that can be run here.
Enrolment enrol_solutions(const PreparedProblem& prepared, VerifyResult& report) {
  const Problem& problem = prepared.problem;
  Enrolment enrolment;
  const auto add = [&](const ExpectedSolution& solution, Role role) {
    const Source& source = solution.source;
    const std::string cause = holds_outputs(problem, source.path) ? "" : prepared.builder.unavailable(source);
    if (!cause.empty()) return report.unchecked.push_back({{source.path}, cause});
    enrolment.submissions.push_back(role == Role::naive ? Submission{source, Coverage::until_slow}
                                                        : as_listed(problem, solution));
    enrolment.expected.push_back(solution);
    report.solutions.push_back(
        {.role = role, .expected = solution.verdicts, .must_pass = must_pass(solution)});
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
  return enrolment;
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
                     const Enrolment& enrolment, VerifyResult& report) {
  std::vector<SubmissionResult> results = grade(prepared, tests, enrolment.submissions, Reuse::yes);
  for (std::size_t index = 0; index < results.size(); ++index) {
    SolutionCheck& check = report.solutions[index];
    check.result = std::move(results[index]);
    if (check.role == Role::naive) {
      check_naive(check, report);
      continue;
    }
    const ExpectedSolution& expected = enrolment.expected[index];
    if (VerifyResult unseen; prepared.problem.interactor() &&
                             !check_expectations(prepared.problem, expected, check.result, unseen)) {
      // A surprise is worth a transcript.
      Submission again = enrolment.submissions[index];
      again.transcribed = true;
      check.result = std::move(grade(prepared, tests, {again}, Reuse::yes).front());
    }
    check.as_expected = check_expectations(prepared.problem, expected, check.result, report);
  }
}

VerifyResult examine_problem(const PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  VerifyResult report{.name = problem.name,
                      .folder = problem.folder,
                      .errors = problem.errors,
                      .warnings = problem.warnings,
                      .unchecked = problem.unchecked,
                      .time_limit = problem.limits.cpu};
  report.warnings.insert(report.warnings.end(), problem.caveats.begin(), problem.caveats.end());
  const Enrolment enrolment = enrol_solutions(prepared, report);
  std::vector<Source> programs = tools_of(problem);
  // A package's generators need not be built if its tests are there.
  const std::vector<GeneratorCall> generators =
      problem.is_package ? std::vector<GeneratorCall>() : problem.stress;
  for (const GeneratorCall& call : generators) programs.push_back(call.source);
  for (const Submission& submission : enrolment.submissions) programs.push_back(submission.source);
  prepared.compile_ahead(programs);
  for (const GeneratorCall& call : generators) prepared.builder.require(call.source);

  const TestSet& set = prepared.test_set();
  const Clock::time_point generated = Clock::now();
  report.tests = set.tests.size();
  report.errors.insert(report.errors.end(), set.faults.begin(), set.faults.end());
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
  check_solutions(prepared, set.tests, enrolment, report);
  const CheckerAudit audit = audit_checker(prepared, probe_cases(prepared, set.tests));
  report.errors.insert(report.errors.end(), audit.errors.begin(), audit.errors.end());
  report.warnings.insert(report.warnings.end(), audit.warnings.begin(), audit.warnings.end());
  audit_tests(prepared, set.tests, generated, report);
  return report;
}

}  // namespace

VerifyResult verify_problem(const PreparedProblem& prepared) {
  VerifyResult report = examine_problem(prepared);
  report.folder = as_in_zip(report.folder);
  for (SolutionCheck& check : report.solutions) check.result.path = as_in_zip(check.result.path);
  for (std::vector<Diagnostic>* list : {&report.errors, &report.warnings, &report.unchecked}) {
    for (Diagnostic& diagnostic : *list) diagnostic = as_in_zip(diagnostic);
  }
  return report;
}

}  // namespace gavel
