#include "judge/workflows/verify.hpp"

#include <algorithm>

#include "judge/grading/grade.hpp"
#include "judge/workflows/test_audit.hpp"

namespace gavel {
namespace {

using Role = SolutionCheck::Role;

std::string either(const std::vector<Verdict>& verdicts) {
  std::string text;
  for (const Verdict verdict : verdicts) text += (text.empty() ? "" : " or ") + std::string(name_of(verdict));
  return text;
}

void check_listed(SolutionCheck& check, VerifyResult& report) {
  const SubmissionResult& got = check.result;
  check.as_expected = std::ranges::find(check.expected, got.verdict) != check.expected.end();
  if (check.as_expected) return;
  const std::string outcome = got.verdict == Verdict::AC
                                  ? "it passes every test"
                                  : "it gets " + std::string(name_of(got.verdict)) + ": " + got.message;
  report.errors.push_back({{got.path}, "should get " + either(check.expected) + ", but " + outcome});
}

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

void check_groups(const Problem& problem, const std::vector<Test>& tests, VerifyResult& report) {
  std::vector<bool> used(problem.groups.size());
  for (const Test& test : tests) {
    for (const std::size_t group : test.groups) used[group] = true;
    if (test.groups.empty() && !problem.groups.empty()) {
      report.warnings.push_back(
          {test.spec->place, "the test " + test.name() + " is in no group, so it earns nothing"});
    }
  }
  for (std::size_t group = 0; group < used.size(); ++group) {
    if (!used[group])
      report.errors.push_back(
          {problem.groups[group].place, "no test is in the group " + problem.groups[group].name});
  }
}

/// Lists the solutions to run, and opens a check for each in `report`.
std::vector<Submission> enrol_solutions(const Problem& problem, VerifyResult& report) {
  std::vector<Submission> submissions;
  const auto add = [&](const Source& source, Role role, std::vector<Verdict> expected) {
    submissions.push_back({source, role == Role::naive ? Coverage::until_slow : Coverage::decisive});
    report.solutions.push_back({role, std::move(expected)});
  };
  if (problem.reference) add(*problem.reference, Role::reference, {Verdict::AC});
  if (problem.naive) add(*problem.naive, Role::naive, {});
  for (const ExpectedSolution& solution : problem.solutions)
    add(solution.source, Role::listed, solution.verdicts);
  return submissions;
}

}  // namespace

VerifyResult verify_problem(Workbench& bench) {
  const Problem& problem = bench.problem;
  VerifyResult report{problem.name, problem.folder};
  const std::vector<Submission> submissions = enrol_solutions(problem, report);
  std::vector<Source> programs = tools_of(problem);
  for (const GeneratorCall& call : problem.stress) programs.push_back(call.source);
  for (const Submission& submission : submissions) programs.push_back(submission.source);
  bench.compile_ahead(programs);
  for (const GeneratorCall& call : problem.stress) bench.toolchain.require(call.source);

  const Checker checker(bench);
  const TestSet set = build_tests(bench, checker);
  const Clock::time_point generated = Clock::now();
  report.tests = set.tests.size();
  report.errors = set.faults;
  if (!set.faults.empty()) {
    // Verdicts on a part of the tests would only mislead.
    report.solutions.clear();
    return report;
  }
  check_groups(problem, set.tests, report);
  if (!problem.input && problem.validators.empty()) {
    report.warnings.push_back(
        {{problem.folder}, "nothing validates the inputs", "add 'input' or 'validator' to gavel.yaml"});
  }

  std::vector<SubmissionResult> results = grade(bench, checker, set.tests, submissions, Reuse::yes);
  for (std::size_t index = 0; index < results.size(); ++index) {
    SolutionCheck& check = report.solutions[index];
    check.result = std::move(results[index]);
    (check.role == Role::naive ? check_naive : check_listed)(check, report);
  }
  audit_tests(bench, checker, set.tests, generated, report);
  return report;
}

}  // namespace gavel
