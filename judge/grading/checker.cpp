#include "judge/grading/checker.hpp"

#include <fmt/core.h>

#include "checkers/builtin.hpp"
#include "checkers/outcome.hpp"

namespace gavel {
namespace {

/// testlib's presentation error, which is a wrong answer like any other.
constexpr int kBadFormat = 2;

std::string last_words(const RunResult& run) {
  std::string text =
      run.errors.empty() ? std::string(run.output.view().substr(0, 1000)) : run.errors.substr(0, 1000);
  text.erase(text.find_last_not_of(" \r\n") + 1);
  return text;
}

}  // namespace

Verdict verdict_of(const Usage& run) {
  if (run.timed_out()) return run.ending == Ending::starved ? Verdict::JE : Verdict::TLE;
  if (run.ending == Ending::out_of_memory) return Verdict::MLE;
  if (run.ending == Ending::too_much_output || run.ending == Ending::folder_full) return Verdict::OLE;
  if (run.ending == Ending::stopped) return Verdict::SKIP;
  return run.succeeded() ? Verdict::AC : Verdict::RE;
}

Verdict verdict_of_checker(const Usage& run) {
  if (run.ending != Ending::exited) return Verdict::JE;
  const auto status = static_cast<CheckerExit>(run.code);
  if (status == CheckerExit::accepted) return Verdict::AC;
  return status == CheckerExit::wrong || status == CheckerExit::partial || run.code == kBadFormat
             ? Verdict::WA
             : Verdict::JE;
}

Judgement check_by(const Comparison& rules, const Blob& output, const Blob& answer) {
  CheckResult result = compare(rules, output.view(), answer.view());
  return {result.accepted ? Verdict::AC : Verdict::WA, std::move(result.message)};
}

Job as_checker(Job job) {
  job.attachments = 3;
  for (int i = 0; i < 3; ++i) job.add_arguments({descriptor_path(kFirstAttachment + i)});
  return job;
}

Checker::Checker(Workbench& bench) : runner_(bench.runner) {
  Key key("checker");
  if (const auto* source = std::get_if<Source>(&bench.problem.checker)) {
    how_ = as_checker(bench.tool_job(*source));
    key.add(bench.toolchain.plan(*source).key);
  } else {
    const auto& rules = std::get<Comparison>(bench.problem.checker);
    how_ = rules;
    key.add(fmt::format("{} {} {} {} {} {} {}", static_cast<int>(rules.spacing), rules.ignore_case,
                        rules.unordered, rules.absolute_tolerance.value_or(-1),
                        rules.relative_tolerance.value_or(-1), rules.exact_integers, rules.clean_output));
  }
  key_ = key.add_gavel().hash();
}

Judgement Checker::check(const Blob& input, const Blob& output, const Blob& answer) const {
  if (const auto* rules = std::get_if<Comparison>(&how_)) return check_by(*rules, output, answer);
  RunRequest request = std::get<Job>(how_).request({});
  request.attachments = {input, output, answer};
  const RunResult run = runner_.run(request);
  // Python's status for an uncaught exception is the one that means a wrong answer.
  const bool threw =
      run.code == 1 && (run.errors.find("Traceback (most recent call last):") != std::string::npos ||
                        run.errors.find("Exception in thread \"main\"") != std::string::npos);
  const Verdict verdict = threw ? Verdict::JE : verdict_of_checker(run);
  if (verdict == Verdict::JE)
    return {verdict, "the checker failed: " + describe_with_errors(run, request.limits)};
  return {verdict, verdict == Verdict::AC ? "" : last_words(run)};
}

Judgement Checker::judge(const RunResult& run, const Limits& limits, const Blob& input,
                         const Blob& answer) const {
  const Verdict verdict = verdict_of(run);
  if (verdict == Verdict::AC) return check(input, run.output, answer);
  return {verdict, verdict == Verdict::RE ? describe_with_errors(run, limits) : describe(run, limits)};
}

}  // namespace gavel
