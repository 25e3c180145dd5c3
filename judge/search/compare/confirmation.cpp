#include "judge/search/compare/confirmation.hpp"

#include <algorithm>
#include <vector>

#include "judge/grading/validation.hpp"

namespace gavel {
namespace {

/// A failure that every warm run repeats is most likely an artefact, but it may depend on the addresses that
/// the warm process happened to get. One that warm runs do not repeat points to a random program.
constexpr unsigned kRetriesIfSteady = 100;
constexpr unsigned kRetriesIfRandom = 5000;
constexpr std::size_t kWarmRepeats = 8;

bool same_result(const SeenRun& seen, const Usage& usage, std::string_view output) {
  return seen.usage.ending == usage.ending && seen.usage.code == usage.code && seen.output == output;
}

/// Forgets a run that the fresh one bears out. A time-out is forgotten too, since a cap or a busy machine may
/// have caused it.
void keep_if_different(std::optional<SeenRun>& seen, const std::optional<RunResult>& fresh) {
  if (seen && (!fresh || seen->usage.timed_out() || seen->usage.machine_fault() ||
               same_result(*seen, *fresh, fresh->output.view())))
    seen.reset();
}

/// Whether more runs in the same session give the same result as the one that was seen.
bool is_steady(const std::optional<SeenRun>& seen, std::string_view input, const std::stop_token& stop) {
  if (!seen) return true;
  const std::vector<Case> cases(kWarmRepeats, {input});
  return std::ranges::all_of(seen->session->run(cases, Duration::max(), stop), [&](const CaseResult& again) {
    return same_result(*seen, again, again.output);
  });
}

/// Rules on those runs of the suspicion that were fresh, with `runs` in place of the others.
std::optional<Finding> finding_in_seen_runs(const StressTarget& target, const Suspicion& suspicion,
                                            const FreshRuns& runs) {
  const SeenRun* solution = suspicion.solution && suspicion.solution->fresh ? &*suspicion.solution : nullptr;
  const SeenRun* reference =
      suspicion.reference && suspicion.reference->fresh ? &*suspicion.reference : nullptr;
  if (solution == nullptr && reference == nullptr) return std::nullopt;
  Finding finding{.input = std::string(suspicion.input),
                  .used_reference = runs.reference.has_value(),
                  .reference_cpu = runs.reference ? runs.reference->cpu : Duration(),
                  .runs = 2};
  if (reference != nullptr && !reference->usage.succeeded()) {
    finding.fault = {Fault::Side::reference, verdict_of(reference->usage)};
    finding.message = describe(reference->usage, target.reference->job().limits);
    return finding;
  }
  finding.got = solution != nullptr ? solution->output : runs.solution->output.view();
  if (runs.reference) finding.expected = reference != nullptr ? reference->output : runs.answer.view();
  Judgement judgement;
  if (solution != nullptr && !solution->usage.succeeded()) {
    judgement = {verdict_of(solution->usage), describe(solution->usage, target.solution.job().limits)};
  } else {
    judgement = target.checker.check(Blob::borrowed(finding.input), Blob::borrowed(finding.got),
                                     Blob::borrowed(runs.reference ? finding.expected : finding.got));
  }
  if (judgement.verdict == Verdict::AC) return std::nullopt;
  finding.fault = Fault::of(judgement.verdict);
  finding.message = std::move(judgement.message);
  return finding;
}

/// Looks further into a failure that the first fresh runs did not show.
void retry(StressTarget& target, Suspicion& suspicion, Duration time, const std::stop_token& stop,
           Confirmation& result) {
  keep_if_different(suspicion.solution, result.runs.solution);
  keep_if_different(suspicion.reference, result.runs.reference);
  if (!suspicion.solution && !suspicion.reference) {
    if (suspicion.checker_mode) target.checker_program->report_mismatch(*suspicion.checker_mode);
    return;
  }
  result.finding = finding_in_seen_runs(target, suspicion, result.runs);
  if (result.finding) return;

  const Clock::time_point start = Clock::now();
  const bool steady = is_steady(suspicion.solution, suspicion.input, stop) &&
                      is_steady(suspicion.reference, suspicion.input, stop);
  const unsigned most = steady ? kRetriesIfSteady : kRetriesIfRandom;
  if (steady) time /= 3;
  unsigned runs = 1;
  while (runs < most && since(start) < time && !stop.stop_requested()) {
    ++runs;
    result.finding =
        target.compare(suspicion.input, {.use_reference = suspicion.use_reference}, stop).finding;
    if (!result.finding) continue;
    result.finding->runs = runs;
    return;
  }
  result.clean_retries = runs;
  if (suspicion.solution) target.solution.report_mismatch(suspicion.solution->mode);
  if (suspicion.reference) target.reference->report_mismatch(suspicion.reference->mode);
}

}  // namespace

Confirmation confirm_suspicion(StressTarget& target, Suspicion suspicion, Duration retry_time,
                               const std::stop_token& stop) {
  Confirmation result;
  result.refused =
      ask_validators(target.prepared, Blob::borrowed(suspicion.input), "an input of the search").has_value();
  if (result.refused) return result;
  result.finding = std::move(suspicion.finding);
  if (!result.finding) {
    result.runs = target.compare(suspicion.input, {.use_reference = suspicion.use_reference});
    result.finding = result.runs.finding;
    result.too_slow = !result.finding && !result.runs.solution;
    if (!result.finding && !result.too_slow) retry(target, suspicion, retry_time, stop, result);
  }
  result.refused = target.inferred && result.finding &&
                   (result.finding->fault.side == Fault::Side::reference ||
                    (target.is_plausible && !target.is_plausible(*result.finding)));
  if (result.refused) result.finding.reset();
  if (result.finding) result.undefined = target.undefined_in_reference(*result.finding);
  if (result.undefined) result.finding.reset();
  return result;
}

}  // namespace gavel
