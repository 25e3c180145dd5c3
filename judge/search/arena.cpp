#include "judge/search/arena.hpp"

#include "judge/grading/validation.hpp"

namespace gavel {
namespace {

Job within(Job job, Duration cpu) {
  job.limits.cpu = std::min(job.limits.cpu, cpu);
  return job;
}

/// No search can go on under such a limit.
void refuse_cramped(const Usage& run, const Limits& limits) {
  if (run.ending == Ending::host_limit) throw std::runtime_error("a program " + describe(run, limits));
}

}  // namespace

Arena::Arena(const PreparedProblem& prepared, const Program& solution, const Program* reference)
    : prepared(prepared),
      checker(prepared.checker()),
      solution(prepared.runtime.runner, prepared.warm_solution_job(solution, prepared.problem.limits)) {
  const Problem& problem = prepared.problem;
  if (reference != nullptr)
    this->reference.emplace(prepared.runtime.runner, prepared.warm_solution_job(*reference, problem.limits));
  if (const std::optional<Job> job = checker.warm_job())
    checker_program.emplace(prepared.runtime.runner, *job);
  for (const Source& validator : problem.validators) {
    Job job = prepared.warm_tool_job(validator);
    job.add_arguments(validator_arguments(validator, problem.usual));
    validators.emplace_back(prepared.runtime.runner, std::move(job));
  }
}

Arena::Round Arena::play(std::string_view input, Duration cpu, const std::stop_token& stop) const {
  Round round;
  Trial trial{Blob::borrowed(input)};
  if (reference) {
    const Job job = within(reference->job(), cpu);
    const Attempt model = checker.run_reference(job, trial, stop);
    refuse_cramped(model.run, job.limits);
    round.reference = model.run;
    const Verdict verdict = model.judgement.verdict;
    if (model.run.timed_out() || verdict == Verdict::SKIP) return round;
    if (verdict != Verdict::AC) {
      const Fault fault{verdict == Verdict::JE ? Fault::Side::checker : Fault::Side::reference, verdict};
      round.finding = {fault, std::string(input), "", "", model.judgement.message};
      return round;
    }
    trial.answer = checker.answer_of(model);
  }
  const Attempt attempt = checker.attempt(within(solution.job(), cpu), trial);
  refuse_cramped(attempt.run, solution.job().limits);
  round.solution = attempt.run;
  const Verdict verdict = attempt.judgement.verdict;
  if (verdict == Verdict::AC || verdict == Verdict::SKIP || attempt.run.ending == Ending::starved)
    return round;
  round.finding = {fault_of(verdict), std::string(input), std::string(trial.answer.value_or(Blob()).view()),
                   std::string(attempt.run.output.view()), attempt.judgement.message};
  return round;
}

std::optional<Finding> Arena::confirm(std::string_view input) const {
  std::optional<Finding> finding = play(input).finding;
  if (finding && prepared.problem.interactor()) {
    const Engine& culprit = finding->fault.side == Fault::Side::reference ? *reference : solution;
    const Trial trial{Blob::borrowed(input), Blob::borrowed(finding->expected), nullptr, true};
    finding->message += transcript_note(checker.attempt(culprit.job(), trial), finding->fault.verdict);
  }
  return finding;
}

Fault Arena::fault_of(Verdict verdict) const {
  if (verdict != Verdict::JE) return {Fault::Side::solution, verdict};
  return {Fault::Side::checker, verdict};
}

unsigned Arena::doubts() const {
  unsigned sum = solution.doubts() + (reference ? reference->doubts() : 0) +
                 (checker_program ? checker_program->doubts() : 0);
  for (const Engine& validator : validators) sum += validator.doubts();
  return sum;
}

}  // namespace gavel
