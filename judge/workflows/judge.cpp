#include "judge/workflows/judge.hpp"

#include "judge/grading/output_only.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel {
namespace {

/// One file that is no program at all is a slip of the user's; among many it is a row like any other.
void refuse_a_slip(const PreparedProblem& prepared, const std::vector<HandIn>& hand_ins,
                   const JudgeOptions& options) {
  if (hand_ins.size() != 1 || hand_ins[0].path != options.submissions[0]) return;
  if (holds_outputs(prepared.problem, hand_ins[0].source.path)) return;
  try {
    prepared.builder.plan(hand_ins[0].source);
  } catch (const MissingToolchain&) {
    // Its result will say so.
  }
}

/// Nothing marks the file that starts a Python or JavaScript program, so a failure may be that of a wrong
/// guess.
void own_up_to_a_guess(const PreparedProblem& prepared, const HandIn& hand_in,
                       const SubmissionResult& result) {
  const Source& source = hand_in.source;
  if (result.first_failure() == nullptr || !fs::is_directory(source.path) ||
      holds_outputs(prepared.problem, source.path))
    return;
  try {
    const BuildPlan& plan = prepared.builder.plan(source);
    Words others = plan.files.sources;
    std::erase(others, plan.files.main);
    if (!plan.language->entry.empty() || others.empty()) return;
    prepared.progress.warn(
        {{hand_in.path}, plan.files.main + " was taken for the program, and not " + others[0]});
  } catch (const UserError&) {
    // A farm's client need not have the language.
  }
}

}  // namespace

JudgeResult judge_submissions(const PreparedProblem& prepared, const JudgeOptions& options) {
  const std::vector<HandIn> hand_ins = find_hand_ins(prepared, options.submissions);
  refuse_a_slip(prepared, hand_ins, options);
  std::vector<Submission> submissions;
  submissions.reserve(hand_ins.size());
  for (const HandIn& hand_in : hand_ins) submissions.push_back({hand_in.source, options.coverage});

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
    own_up_to_a_guess(prepared, hand_ins[index], result.submissions[index]);
  }
  if (options.wants_context) result.context = report_context_of(prepared, tests);
  return result;
}

}  // namespace gavel
