#include "judge/workflows/judge.hpp"

#include <algorithm>
#include <map>

#include "judge/grading/checking/checker_probe.hpp"
#include "judge/grading/output_only.hpp"

namespace gavel {
namespace {

/// A single file that is no program at all was most likely named by mistake, so it ends the command. Among
/// many hand-ins, such a file gets a row like any other.
void refuse_lone_non_program(const PreparedProblem& prepared, const std::vector<HandIn>& hand_ins,
                             const JudgeOptions& options) {
  if (hand_ins.size() != 1 || hand_ins[0].path != options.submissions[0]) return;
  if (holds_outputs(prepared.problem, hand_ins[0].source.path)) return;
  try {
    prepared.builder.plan(hand_ins[0].source);
  } catch (const MissingToolchain&) {
    // Its result will say so.
  }
}

/// Says so if a submission fails first on a test whose input was cleaned, in case the bytes are what matters.
void warn_of_cleaned_input(const PreparedProblem& prepared, const std::vector<Test>& tests,
                           const std::vector<SubmissionResult>& results) {
  std::map<std::string_view, const Test*> cleaned;
  for (const Test& test : tests) {
    if (test.input.cleaned) cleaned[test.name()] = &test;
  }
  for (const SubmissionResult& result : results) {
    const TestResult* failure = result.first_failure();
    const auto found =
        failure != nullptr && failure->verdict == Verdict::WA ? cleaned.find(failure->name) : cleaned.end();
    if (found == cleaned.end()) continue;
    return prepared.progress.warn(
        {{found->second->input.file},
         (cleaned.size() == 1 ? "this input was"
                              : "this input and " + counted(cleaned.size() - 1, "other") + " were") +
             " changed before the run, to have LF line ends, a final newline and no byte order mark",
         "if the verdicts should depend on those bytes, give --exact-bytes"});
  }
}

void warn_if_checker_rejects_answers(const PreparedProblem& prepared, const std::vector<Test>& tests,
                                     const std::vector<SubmissionResult>& results) {
  const auto some_test_gets = [&](Verdict verdict) {
    return std::ranges::any_of(results, [&](const SubmissionResult& result) {
      return std::ranges::count(result.tests, verdict, &TestResult::verdict) > 0;
    });
  };
  if (some_test_gets(Verdict::AC) || !some_test_gets(Verdict::WA)) return;
  if (const auto warning = rejection_of_own_answers(prepared, probe_cases(prepared, tests)))
    prepared.progress.warn(*warning);
}

}  // namespace

JudgeResult judge_submissions(const PreparedProblem& prepared, const JudgeOptions& options) {
  const std::vector<HandIn> hand_ins = find_hand_ins(prepared, options.submissions);
  refuse_lone_non_program(prepared, hand_ins, options);
  return judge_hand_ins(prepared, hand_ins, options);
}

JudgeResult judge_hand_ins(const PreparedProblem& prepared, const std::vector<HandIn>& hand_ins,
                           const JudgeOptions& options) {
  std::vector<Submission> submissions;
  submissions.reserve(hand_ins.size());
  for (const HandIn& hand_in : hand_ins) submissions.push_back({hand_in.source, options.selection});
  for (Submission& submission : submissions) submission.source.build = options.build;

  std::optional<farm::Database> database;
  if (options.farm) database.emplace(options.farm->url, prepared.progress);
  std::vector<Source> programs = tools_of(prepared.problem);
  if (!database) programs.insert(programs.begin(), submissions[0].source);
  prepared.compile_ahead(programs);
  const std::vector<Test>& tests = prepared.tests();

  JudgeResult result;
  if (database) {
    farm::Client client(*database, prepared, tests, submissions);
    result.batch = client.submit(options.farm->origin, options.reuse);
    if (options.farm->detach) return result;
    result.submissions = client.collect();
  } else {
    result.submissions = grade(prepared, tests, submissions, options.reuse);
  }
  for (std::size_t index = 0; index < hand_ins.size(); ++index) {
    result.submissions[index].path = hand_ins[index].path;
    if (!hand_ins[index].fault.empty()) result.submissions[index].message = hand_ins[index].fault;
  }
  warn_of_cleaned_input(prepared, tests, result.submissions);
  warn_if_checker_rejects_answers(prepared, tests, result.submissions);
  if (options.wants_context) {
    result.context = report_context_of(prepared, tests);
    for (const HandIn& hand_in : hand_ins)
      result.context.sources.push_back(source_files_of(prepared, hand_in.source));
  }
  return result;
}

}  // namespace gavel
