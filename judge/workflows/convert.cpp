#include "judge/workflows/convert.hpp"

#include <algorithm>

#include "judge/archive/zip_writer.hpp"
#include "judge/formats/export.hpp"
#include "judge/grading/grade.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/expectations.hpp"
#include "judge/workflows/statement/packaged_statement.hpp"

namespace gavel {
namespace {

/// The reference's dialogue on a test; empty if its transcript is cut short.
std::string dialogue_on(const PreparedProblem& prepared, const Test& test) {
  const Problem& problem = prepared.problem;
  if (!problem.interactor() || problem.passes() > 1 || !problem.reference ||
      !prepared.builder.unavailable(*problem.reference).empty())
    return "";
  const Job job = prepared.solution_job(prepared.builder.require(*problem.reference), problem.limits);
  Trial trial = prepared.trial(test);
  trial.recorded = trial.in_full = true;
  Attempt attempt = prepared.checker().attempt(job, trial);
  return attempt.judgement.verdict == Verdict::AC && !attempt.transcript_is_cut
             ? std::move(attempt.transcript)
             : "";
}

void add_tests(const PreparedProblem& prepared, const std::vector<Test>& tests, ExportSource& source) {
  const auto later = [&](const TestFile& file) {
    return NewFile{[&prepared, &file] { return file.load(prepared.runtime.cache); }};
  };
  const auto now = [](const Blob& bytes) { return NewFile{[bytes] { return bytes; }}; };
  const ScoreLayout layout(prepared.problem.scoring, tests);
  source.needs_strays = layout.needs_strays();
  for (const Test& test : tests) {
    const bool is_stray = layout.is_stray(source.tests.size());
    source.tests.push_back({.spec = test.spec,
                            .input = later(test.input),
                            .answer = later(test.answer),
                            .groups = test.groups,
                            .is_stray = is_stray});
    if (test.spec->sample) source.tests.back().dialogue = dialogue_on(prepared, test);
  }
  for (const SelfTest& self_test : prepared.problem.self_tests) {
    const SelfTestData data = build_self_test(prepared, self_test);
    source.self_tests.push_back(
        {&self_test.test, now(data.input), now(data.answer), {}, data.output, self_test.valid});
  }
}

/// The formats sort solutions by what they get, so those that need not pass are run. With `runs_all`, the
/// others are too.
void add_solutions(const PreparedProblem& prepared, const std::vector<Test>& tests, bool runs_all,
                   ExportSource& source) {
  const Problem& problem = prepared.problem;
  if (problem.reference) source.solutions.push_back({{*problem.reference, {Verdict::AC}}, true});
  if (problem.naive) source.solutions.push_back({{*problem.naive}});
  for (const ExpectedSolution& solution : problem.solutions) {
    if (!problem.reference || solution.source.path != problem.reference->path)
      source.solutions.push_back({solution, must_pass(solution)});
  }
  std::vector<ExportSource::Solution*> unknown;
  std::vector<Submission> submissions;
  for (ExportSource::Solution& solution : source.solutions) {
    if ((solution.must_pass && !runs_all) || !prepared.builder.unavailable(solution.expected.source).empty())
      continue;
    unknown.push_back(&solution);
    submissions.push_back(as_listed(problem, solution.expected));
  }
  const std::vector<SubmissionResult> results = grade(prepared, tests, submissions, Reuse::yes);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const SubmissionResult& result = results[index];
    if (result.verdict == Verdict::JE) throw UserError({result.path}, "cannot be judged: " + result.message);
    unknown[index]->verdict =
        unknown[index]->must_pass ? result.root_verdict.value_or(result.verdict) : result.verdict;
    unknown[index]->score = result.score;
    unknown[index]->longest = result.longest_time();
  }
}

/// Notes the rules of online judges that no format which Gavel writes can hold.
void note_lost_judge_rules(const Problem& problem, ExportedFiles& out) {
  const auto any_test = [&](auto holds) {
    return std::ranges::any_of(problem.tests, holds, &TestSpec::options);
  };
  if (any_test(
          [](const TestOptions& options) { return options.time_share != 1 || options.memory_share != 1; }))
    out.note_loss("the limits of single tests: all now have the largest");
  if (problem.requires_files) out.note_loss("that solutions must use the named files");
  const Amendments& amendments = problem.languages.additions.amendments;
  if (!amendments.preamble.empty())
    out.note_loss("that a solution gets the grader's header, and that its own main is set aside");
  const Source* judge = problem.interactor() ? problem.interactor() : std::get_if<Source>(&problem.checker);
  if (amendments.unbuffered || (judge != nullptr && judge->amendments.unbuffered))
    out.note_loss("that output needs no flushing");
  if (judge == nullptr || !protocol_named(judge->protocol).is_niche) return;
  if (any_test([](const TestOptions& options) { return options.worth != TestOptions().worth; }))
    out.note_loss("the points of each test as its checker counts them: they are now 100");
  if (protocol_named(judge->protocol).runs_beside_companions && !judge->companions.empty())
    out.note_loss("the files in the checker's working folder");
}

}  // namespace

Package package_of(const PreparedProblem& prepared, const FormatWriter& writer) {
  const Problem& problem = prepared.problem;
  const std::vector<Test>& tests = prepared.tests();

  ExportSource source{problem, prepared.builder};

  add_tests(prepared, tests, source);
  if (writer.build_as_there == nullptr) {
    add_solutions(prepared, tests, false, source);
  } else {
    Problem there = problem;
    writer.build_as_there(there.languages);
    there.timing.reset();
    add_solutions({prepared.runtime, std::move(there), prepared.progress}, tests, true, source);
  }
  // A package keeps its bytes, which matters only where cleaning would change them.
  if (problem.expects_clean_text)
    source.problem.exact_bytes &= std::ranges::any_of(
        tests, [](const Test& test) { return test.input.unclean || test.answer.unclean; });
  ExportedFiles out = writer.write(source);
  note_lost_judge_rules(problem, out);
  if (problem.imported)
    out.note_loss("what the original has beside the problem itself, such as keywords, testers or a tutorial");
  if (!problem.allowed_languages.empty() || problem.largest_code)
    out.note_loss("the limits on a submission's language and size");
  for (const std::vector<Diagnostic>* parts : {&problem.unchecked, &problem.caveats}) {
    for (const Diagnostic& part : *parts) out.note_loss(part.text());
  }
  Package package{std::move(out.files), std::move(out.losses)};
  if (!writer.typeset_statement.empty()) add_typeset_statement(prepared, writer.typeset_statement, package);
  return package;
}

ConvertResult write_package(Package package, const fs::path& target, std::size_t jobs) {
  if (target.extension() == ".zip" || target.extension() == ".kpp") {
    write_zip(target, package.files);
  } else {
    write_files(target, package.files, jobs);
  }
  return {target, package.files.size(), std::move(package.losses)};
}

}  // namespace gavel
