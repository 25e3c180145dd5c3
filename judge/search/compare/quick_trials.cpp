#include "judge/search/compare/quick_trials.hpp"

#include <vector>

#include "judge/search/compare/stress_target.hpp"

namespace gavel {

Judgement judge_fresh(const Checker& checker, const Job& job, const Trial& trial) {
  Attempt attempt = checker.attempt(job, trial);
  require_sound_machine(attempt.run, job.limits);
  return std::move(attempt.judgement);
}

bool run_quickly(const Checker& checker, Engine& engine, std::span<const Trial> trials, Duration hangs_after,
                 const OnFailure& on_failure, Clock::time_point deadline) {
  Job capped = engine.job();
  capped.limits.cpu = std::min(capped.limits.cpu, hangs_after);
  const auto goes_on_after_fresh_run = [&](std::size_t at) {
    const Judgement judgement = judge_fresh(checker, capped, trials[at]);
    return (judgement.verdict == Verdict::AC || on_failure(at, judgement)) && Clock::now() < deadline;
  };
  EngineSession session(engine);
  std::vector<Case> cases;
  cases.reserve(trials.size());
  for (const Trial& trial : trials) cases.push_back({trial.input.view()});
  for (std::size_t at = 0; at < cases.size();) {
    if (Clock::now() >= deadline) return false;
    if (!checker.can_run_warm()) {
      if (!goes_on_after_fresh_run(at++)) return false;
      continue;
    }
    for (const CaseResult& result : session.run(std::span(cases).subspan(at), hangs_after)) {
      const std::size_t index = at++;
      if (result.succeeded() && result.output == trials[index].answer->view()) continue;
      if (result.ending == Ending::out_of_time ? !on_failure(index, {Verdict::TLE, "it hangs"})
                                               : !goes_on_after_fresh_run(index))
        return false;
    }
  }
  return true;
}

}  // namespace gavel
