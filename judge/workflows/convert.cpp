#include "judge/workflows/convert.hpp"

#include "judge/archive/zip_writer.hpp"
#include "judge/formats/export.hpp"
#include "judge/grading/grade.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/expectations.hpp"
#include "judge/workflows/test_audit.hpp"

namespace gavel {
namespace {

/// The reference's dialogue on a test; empty if its transcript is cut short.
std::string dialogue_on(const PreparedProblem& prepared, const Test& test) {
  const Problem& problem = prepared.problem;
  if (!problem.interactor() || problem.passes() > 1 || !problem.reference ||
      !prepared.builder.unavailable(*problem.reference).empty())
    return "";
  const Job job = prepared.solution_job(prepared.builder.require(*problem.reference), problem.limits);
  Attempt attempt =
      prepared.checker().attempt(job, {test.input.load(prepared.runtime.cache),
                                       test.answer.load(prepared.runtime.cache), &test.spec->options, true});
  const bool cut = attempt.transcript.find("\n[") != std::string::npos ||
                   attempt.transcript.find("...\n") != std::string::npos;
  return attempt.judgement.verdict == Verdict::AC && !cut ? std::move(attempt.transcript) : "";
}

void add_tests(const PreparedProblem& prepared, const std::vector<Test>& tests, Export& source) {
  const auto later = [&](const TestFile& file) {
    return NewFile{[&prepared, &file] { return file.load(prepared.runtime.cache); }};
  };
  const auto now = [](const Blob& bytes) { return NewFile{[bytes] { return bytes; }}; };
  for (const Test& test : tests) {
    source.tests.push_back({test.spec, later(test.input), later(test.answer), test.groups});
    if (test.spec->sample) source.tests.back().dialogue = dialogue_on(prepared, test);
  }
  for (const SelfTest& self_test : prepared.problem.self_tests) {
    const SelfTestData data = build_self_test(prepared, self_test);
    source.self_tests.push_back(
        {&self_test.test, now(data.input), now(data.answer), {}, data.output, self_test.valid});
  }
}

/// The formats sort solutions by what they get, so those that need not pass are run.
void add_solutions(const PreparedProblem& prepared, const std::vector<Test>& tests, Export& source) {
  const Problem& problem = prepared.problem;
  if (problem.reference) source.solutions.push_back({{*problem.reference, {Verdict::AC}}, true});
  if (problem.naive) source.solutions.push_back({{*problem.naive}});
  for (const ExpectedSolution& solution : problem.solutions) {
    if (!problem.reference || solution.source.path != problem.reference->path)
      source.solutions.push_back({solution, must_pass(solution)});
  }
  std::vector<Export::Solution*> unknown;
  std::vector<Submission> submissions;
  for (Export::Solution& solution : source.solutions) {
    if (solution.must_pass || !prepared.builder.unavailable(solution.expected.source).empty()) continue;
    unknown.push_back(&solution);
    submissions.push_back(as_listed(problem, solution.expected));
  }
  const std::vector<SubmissionResult> results = grade(prepared, tests, submissions, Reuse::yes);
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].verdict == Verdict::JE)
      throw UserError({results[index].path}, "cannot be judged: " + results[index].message);
    unknown[index]->verdict = results[index].verdict;
    unknown[index]->score = results[index].score;
  }
}

/// Kattis has one protocol, so the writer must know which programs follow the other.
void state_protocols(const PreparedProblem& prepared, Problem& problem) {
  for (Source* program : {std::get_if<Source>(&problem.checker), problem.interactor()}) {
    if (program != nullptr)
      program->protocol = protocol_of(prepared.builder.plan(*program), program->protocol).name;
  }
}

}  // namespace

ConvertResult convert_problem(const PreparedProblem& prepared, Format format, const fs::path& target) {
  const Problem& problem = prepared.problem;
  const std::vector<Test>& tests = prepared.tests();

  Export source{problem, prepared.builder};
  if (format != Format::gavel) state_protocols(prepared, source.problem);
  add_tests(prepared, tests, source);
  add_solutions(prepared, tests, source);
  Draft draft =
      format == Format::gavel ? as_gavel(source) : as_kattis(source, format == Format::kattis_legacy);
  if (problem.is_package) draft.lose("the original's credits, licence, identifier and attachments");
  if (!problem.allowed_languages.empty() || problem.largest_code)
    draft.lose("the limits on a submission's language and size");
  for (const Diagnostic& part : problem.unchecked) draft.lose(part.text());

  if (target.extension() == ".zip") {
    write_zip(target, draft.files);
  } else {
    write_files(target, draft.files, prepared.runtime.cores.size());
  }
  return {target, draft.files.size(), std::move(draft.losses)};
}

}  // namespace gavel
