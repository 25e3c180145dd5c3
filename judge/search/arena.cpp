#include "judge/search/arena.hpp"

namespace gavel {

Arena::Arena(Workbench& bench, const Program& solution, const Program* reference)
    : bench(bench),
      checker(bench),
      solution(bench.runner, bench.warm_solution_job(solution, bench.problem.limits)) {
  const Problem& problem = bench.problem;
  if (reference != nullptr)
    this->reference.emplace(bench.runner, bench.warm_solution_job(*reference, problem.limits));
  if (const auto* source = std::get_if<Source>(&problem.checker)) {
    checker_program.emplace(bench.runner, as_checker(bench.warm_tool_job(*source)));
  }
  for (const Source& validator : problem.validators)
    validators.emplace_back(bench.runner, bench.warm_tool_job(validator));
}

std::optional<Finding> Arena::confirm(std::string_view input) const {
  Finding finding{{}, std::string(input)};
  if (reference) {
    const RunResult run = reference->run_fresh({input});
    if (run.timed_out()) return std::nullopt;
    if (!run.succeeded()) {
      finding.fault = {Fault::Side::reference, verdict_of(run)};
      finding.message = describe_with_errors(run, reference->job().limits);
      return finding;
    }
    finding.expected = run.output.view();
  }
  const RunResult run = solution.run_fresh({input});
  if (run.ending == Ending::starved) return std::nullopt;
  const Judgement judgement = checker.judge(run, solution.job().limits, Blob::borrowed(input),
                                            reference ? Blob::borrowed(finding.expected) : run.output);
  if (judgement.verdict == Verdict::AC) return std::nullopt;
  finding.fault = fault_of(judgement.verdict);
  finding.got = run.output.view();
  finding.message = judgement.message;
  return finding;
}

Fault Arena::fault_of(Verdict verdict) const {
  if (verdict != Verdict::JE) return {Fault::Side::solution, verdict};
  return reference ? Fault{Fault::Side::checker, verdict} : Fault{Fault::Side::solution, Verdict::WA};
}

unsigned Arena::doubts() const {
  unsigned sum = solution.doubts() + (reference ? reference->doubts() : 0) +
                 (checker_program ? checker_program->doubts() : 0);
  for (const Engine& validator : validators) sum += validator.doubts();
  return sum;
}

}  // namespace gavel
