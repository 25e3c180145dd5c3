#include "judge/workflows/convert.hpp"

#include <algorithm>

#include "judge/formats/export.hpp"
#include "judge/grading/grade.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/expectations.hpp"

namespace gavel {
namespace {

void add_tests(Workbench& bench, const Checker& checker, const std::vector<Test>& tests, Export& source) {
  for (const Test& test : tests)
    source.tests.push_back(
        {test.spec, test.input.load(bench.cache), test.answer.load(bench.cache), test.groups});
  for (const SelfTest& self_test : bench.problem.self_tests) {
    const SelfTestData data = build_self_test(bench, checker, self_test);
    source.self_tests.push_back({&self_test.test, data.input, data.answer, {}, data.output, self_test.valid});
  }
}

/// The formats sort solutions by what they get, so those that need not pass are run.
void add_solutions(Workbench& bench, const Checker& checker, const std::vector<Test>& tests, Export& source) {
  const Problem& problem = bench.problem;
  if (problem.reference) source.solutions.push_back({{*problem.reference, {Verdict::AC}}, true});
  if (problem.naive) source.solutions.push_back({{*problem.naive}});
  for (const ExpectedSolution& solution : problem.solutions) {
    if (!problem.reference || solution.source.path != problem.reference->path)
      source.solutions.push_back({solution, must_pass(solution)});
  }
  std::vector<Export::Solution*> unknown;
  std::vector<Submission> submissions;
  for (Export::Solution& solution : source.solutions) {
    if (solution.must_pass || !bench.toolchain.unavailable(solution.expected.source).empty()) continue;
    unknown.push_back(&solution);
    submissions.push_back(as_listed(problem, solution.expected));
  }
  const std::vector<SubmissionResult> results = grade(bench, checker, tests, submissions, Reuse::yes);
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].verdict == Verdict::JE)
      throw UserError({results[index].path}, "cannot be judged: " + results[index].message);
    unknown[index]->verdict = results[index].verdict;
    unknown[index]->score = results[index].score;
  }
}

}  // namespace

ConvertResult convert_problem(Workbench& bench, Format format, const fs::path& folder) {
  bench.compile_ahead(tools_of(bench.problem));
  const Checker checker(bench);
  const TestSet set = build_tests(bench, checker);
  if (!set.faults.empty()) throw UserError(set.faults.front());

  Export source{bench.problem, bench.toolchain};
  for (Source* program : {std::get_if<Source>(&source.problem.checker),
                          source.problem.interactor ? &*source.problem.interactor : nullptr}) {
    if (program != nullptr) program->protocol = protocol_of(bench, *program);
  }
  add_tests(bench, checker, set.tests, source);
  add_solutions(bench, checker, set.tests, source);
  Draft draft =
      format == Format::gavel ? as_gavel(source) : as_kattis(source, format == Format::kattis_legacy);
  for (const Diagnostic& part : bench.problem.unchecked) draft.lose(part.text());

  for (const auto& [name, bytes] : draft.files) write_file(folder / name, bytes.view());
  for (const std::string& name : draft.executables)
    fs::permissions(folder / name, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add);
  return {folder, draft.files.size(), std::move(draft.losses)};
}

}  // namespace gavel
