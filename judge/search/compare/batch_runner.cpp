#include "judge/search/compare/batch_runner.hpp"

#include <algorithm>
#include <numeric>

#include "checkers/builtin.hpp"
#include "judge/grading/validation.hpp"

namespace gavel {
namespace {

/// How many of the results, from the first on, are successes.
std::size_t successes(std::span<const CaseResult> results) {
  return std::ranges::find_if_not(results, &Usage::succeeded) - results.begin();
}

SeenRun seen_in(EngineSession& session, const CaseResult& result) {
  return {result, std::string(result.output), result.fresh, &session, session.mode()};
}

}  // namespace

BatchRunner::BatchRunner(StressTarget& target) : target_(target), solution_(target.solution) {
  if (target.reference) reference_.emplace(*target.reference);
  if (target.checker_program) checker_.emplace(*target.checker_program);
  for (Engine& validator : target.validators) validators_.emplace_back(validator);
}

bool BatchRunner::accepts(std::size_t validator, const CaseResult& result, std::string_view input) const {
  if (validator_accepts(target_.prepared.problem.validators[validator], result)) return true;
  if (result.ending == Ending::exited || (result.fresh && result.ending == Ending::signalled)) return false;
  // A warm crash or a broken limit is no refusal. An ordinary run decides, and throws if it fails too.
  return !ask_validators(target_.prepared, Blob::borrowed(input), "an input of the search");
}

std::span<const CaseOutcome> BatchRunner::load(std::span<const std::string_view> inputs,
                                               const std::stop_token& stop) {
  outcomes_.clear();
  cases_.clear();
  next_ = 0;
  for (const std::string_view input : inputs) cases_.push_back({input});
  indices_.resize(inputs.size());
  std::iota(indices_.begin(), indices_.end(), 0);
  for (std::size_t validator = 0; validator < validators_.size(); ++validator) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < cases_.size() && !stop.stop_requested();) {
      for (const CaseResult& result :
           validators_[validator].run(std::span(cases_).subspan(at), Duration::max(), stop)) {
        if (result.ending == Ending::stopped) break;
        if (accepts(validator, result, cases_[at].input)) {
          cases_[kept] = cases_[at];
          indices_[kept++] = indices_[at];
        } else {
          outcomes_.push_back({CaseOutcome::Kind::refused, {}, indices_[at], cases_[at].input});
        }
        ++at;
      }
    }
    cases_.resize(kept);
  }
  return outcomes_;
}

CaseOutcome& BatchRunner::add_outcome(CaseOutcome::Kind kind) {
  outcomes_.push_back({kind, {}, indices_[next_], cases_[next_].input});
  ++next_;
  return outcomes_.back();
}

std::span<const CaseOutcome> BatchRunner::run_some(const RunOptions& options, const std::stop_token& stop) {
  outcomes_.clear();
  suspicion_ = {};
  if (options.fresh || !target_.checker.can_run_warm()) {
    run_fresh(options, stop);
  } else if (reference_ && options.use_reference) {
    run_both(options.cpu_cap, stop);
  } else {
    run_solution(cases_.size() - next_, {}, options.cpu_cap, stop);
  }
  suspicion_.use_reference = options.use_reference;
  if (!outcomes_.empty()) suspicion_.input = outcomes_.back().input;
  return outcomes_;
}

void BatchRunner::run_fresh(const RunOptions& options, const std::stop_token& stop) {
  using enum CaseOutcome::Kind;
  fresh_ = target_.compare(cases_[next_].input, options, stop);
  if (fresh_.reference && fresh_.reference->ending == Ending::stopped) return;
  CaseOutcome& outcome = add_outcome(fresh_.solution ? passed : too_slow);
  outcome.answer = fresh_.answer.view();
  if (fresh_.solution) outcome.solution = *fresh_.solution;
  if (fresh_.reference) outcome.reference_cpu = fresh_.reference->cpu;
  if (!fresh_.finding) return;
  outcome.kind = suspected;
  outcome.fault = fresh_.finding->fault;
  const bool hit_cap = outcome.fault.verdict == Verdict::TLE && options.cpu_cap != Duration::max();
  if (!hit_cap) suspicion_.finding = std::move(fresh_.finding);
}

void BatchRunner::run_both(Duration cpu_cap, const std::stop_token& stop) {
  const std::span<const CaseResult> answers =
      reference_->run(std::span(cases_).subspan(next_), cpu_cap, stop);
  const std::size_t answered = successes(answers);
  const std::size_t first = next_;
  const auto over = [&] { return ended() || stop.stop_requested(); };
  while (next_ < first + answered && !over()) {
    const std::size_t left = first + answered - next_;
    run_solution(left, answers.subspan(next_ - first, left), cpu_cap, stop);
  }
  if (answered == answers.size() || over()) return;
  const CaseResult& failure = answers[answered];
  const bool too_slow = failure.timed_out() && !failure.machine_fault();
  CaseOutcome& outcome = add_outcome(too_slow ? CaseOutcome::Kind::too_slow : CaseOutcome::Kind::suspected);
  outcome.fault = {Fault::Side::reference, verdict_of(failure)};
  outcome.reference_cpu = failure.cpu;
  suspicion_.reference = seen_in(*reference_, failure);
}

void BatchRunner::run_solution(std::size_t count, std::span<const CaseResult> answers, Duration cpu_cap,
                               const std::stop_token& stop) {
  const std::span<const Case> cases = std::span(cases_).subspan(next_, count);
  // The solution is not stopped, since one that hangs as the search ends is a finding.
  const std::span<const CaseResult> outputs = solution_.run(cases, cpu_cap);
  const bool alone = answers.empty();
  if (alone) answers = outputs;
  const auto add = [&](CaseOutcome::Kind kind, std::size_t at) -> CaseOutcome& {
    CaseOutcome& outcome = add_outcome(kind);
    outcome.answer = answers[at].output;
    outcome.solution = outputs[at];
    if (!alone) outcome.reference_cpu = answers[at].cpu;
    return outcome;
  };

  const std::size_t ended_well = successes(outputs);
  Verdict verdict = Verdict::AC;
  std::size_t at = check(cases, outputs.first(ended_well), answers, verdict, stop);
  for (std::size_t passed = 0; passed < at; ++passed) add(CaseOutcome::Kind::passed, passed);
  if (verdict == Verdict::AC) {
    if (ended_well == outputs.size()) return;
    // If the checker was stopped, the outputs that it did not see are left out.
    next_ += ended_well - at;
    at = ended_well;
    verdict = verdict_of(outputs[at]);
  } else if (checker_) {
    suspicion_.checker_mode = checker_->mode();
  }
  add(CaseOutcome::Kind::suspected, at).fault = Fault::of(verdict);
  suspicion_.solution = seen_in(solution_, outputs[at]);
  if (!alone) suspicion_.reference = seen_in(*reference_, answers[at]);
}

std::size_t BatchRunner::check(std::span<const Case> cases, std::span<const CaseResult> outputs,
                               std::span<const CaseResult> answers, Verdict& verdict,
                               const std::stop_token& stop) {
  std::size_t passed = 0;
  if (!checker_) {
    const Comparison& rules = *target_.checker.comparison(target_.prepared.problem.usual);
    while (passed < outputs.size() && compare(rules, outputs[passed].output, answers[passed].output).accepted)
      ++passed;
    if (passed < outputs.size()) verdict = Verdict::WA;
    return passed;
  }
  checks_.clear();
  for (std::size_t i = 0; i < outputs.size(); ++i)
    checks_.push_back(target_.checker.warm_case(cases[i].input, outputs[i].output, answers[i].output));
  while (passed < checks_.size()) {
    for (const CaseResult& result :
         checker_->run(std::span(checks_).subspan(passed), Duration::max(), stop)) {
      if (result.ending == Ending::stopped) return passed;
      verdict = target_.checker.verdict_of_warm_run(result, answers.data() != outputs.data());
      if (verdict != Verdict::AC) return passed;
      ++passed;
    }
  }
  return passed;
}

Confirmation BatchRunner::confirm(Duration retry_time, const std::stop_token& stop) {
  return confirm_suspicion(target_, std::move(suspicion_), retry_time, stop);
}

}  // namespace gavel
