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

Arena::Arena(Workbench& bench, const Program& solution, const Program* reference)
    : bench(bench),
      checker(bench),
      solution(bench.runner, bench.warm_solution_job(solution, bench.problem.limits)) {
  const Problem& problem = bench.problem;
  if (reference != nullptr)
    this->reference.emplace(bench.runner, bench.warm_solution_job(*reference, problem.limits));
  if (const auto* source = std::get_if<Source>(&problem.checker); source != nullptr && checker.is_plain()) {
    checker_program.emplace(bench.runner, as_checker(bench.warm_tool_job(*source)));
  }
  for (const Source& validator : problem.validators) {
    Job job = bench.warm_tool_job(validator);
    job.add_arguments(validator_arguments(validator, problem.usual));
    validators.emplace_back(bench.runner, std::move(job));
  }
}

Arena::Round Arena::play(std::string_view input, Duration cpu, const std::stop_token& stop) const {
  const Problem& problem = bench.problem;
  Round round;
  Trial trial{Blob::borrowed(input)};
  if (reference) {
    const Job job = within(reference->job(), cpu);
    Attempt model;
    if (problem.is_staged()) {
      model = checker.attempt(job, trial, stop);
    } else {
      model.run = bench.runner.run_fairly(checker.request(job, trial.input, problem.usual), stop);
      model.judgement = {verdict_of(model.run), describe_with_errors(model.run, job.limits)};
    }
    refuse_cramped(model.run, job.limits);
    round.reference = model.run;
    const Verdict verdict = model.judgement.verdict;
    if (model.run.timed_out() || verdict == Verdict::SKIP) return round;
    if (verdict != Verdict::AC) {
      const Fault fault{verdict == Verdict::JE ? Fault::Side::checker : Fault::Side::reference, verdict};
      round.finding = {fault, std::string(input), "", "", model.judgement.message};
      return round;
    }
    if (problem.passes == 1 || problem.log_feeds_pass) trial.answer = model.run.output;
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
  if (finding && bench.problem.interactor) {
    const Engine& culprit = finding->fault.side == Fault::Side::reference ? *reference : solution;
    const Trial trial{Blob::borrowed(input), Blob::borrowed(finding->expected), nullptr, true};
    finding->message += transcript_note(checker.attempt(culprit.job(), trial), finding->fault.verdict);
  }
  return finding;
}

Fault Arena::fault_of(Verdict verdict) const {
  if (verdict != Verdict::JE) return {Fault::Side::solution, verdict};
  return reference || bench.problem.is_staged() ? Fault{Fault::Side::checker, verdict}
                                                : Fault{Fault::Side::solution, Verdict::WA};
}

unsigned Arena::doubts() const {
  unsigned sum = solution.doubts() + (reference ? reference->doubts() : 0) +
                 (checker_program ? checker_program->doubts() : 0);
  for (const Engine& validator : validators) sum += validator.doubts();
  return sum;
}

}  // namespace gavel
