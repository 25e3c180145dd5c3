#include "judge/search/duel.hpp"

#include <algorithm>
#include <numeric>

#include "checkers/builtin.hpp"
#include "judge/grading/validation.hpp"

namespace gavel {
namespace {

void add_time(Bout& bout, std::span<const CaseResult> outcomes) {
  for (const CaseResult& outcome : outcomes) {
    bout.cpu += outcome.cpu;
    bout.slowest = std::max(bout.slowest, outcome.cpu);
  }
}

/// How many of the outcomes, from the first on, are successes.
std::size_t successes(std::span<const CaseResult> outcomes) {
  return std::ranges::find_if_not(outcomes, &Usage::succeeded) - outcomes.begin();
}

/// Moves the engine on if a fresh run does not give `warm`. Time is left out: it differs from run to run.
bool distrust_if_different(Engine& engine, warm::RunMode way, std::string_view input,
                           const std::optional<CaseResult>& warm) {
  if (!warm || warm->timed_out()) return false;
  const RunResult fresh = engine.run_fresh({input});
  if (fresh.ending == warm->ending && fresh.code == warm->code && fresh.output.view() == warm->output)
    return false;
  engine.distrust(way);
  return true;
}

}  // namespace

Duel::Duel(Arena& arena) : arena_(arena), solution_(arena.solution) {
  if (arena.reference) reference_.emplace(*arena.reference);
  if (arena.checker_program) checker_.emplace(*arena.checker_program);
  for (Engine& validator : arena.validators) validators_.emplace_back(validator);
}

void Duel::keep_valid(std::span<const std::string_view> inputs, const std::stop_token& stop) {
  cases_.clear();
  for (const std::string_view input : inputs) cases_.push_back({input});
  positions_.resize(inputs.size());
  std::iota(positions_.begin(), positions_.end(), 0);
  const Source* source = arena_.prepared.problem.validators.data();
  for (EngineSession& validator : validators_) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < cases_.size() && !stop.stop_requested();) {
      for (const CaseResult& outcome : validator.run(std::span(cases_).subspan(at), Duration::max(), stop)) {
        cases_[kept] = cases_[at];
        positions_[kept] = positions_[at++];
        if (validator_accepts(*source, outcome)) ++kept;
      }
    }
    cases_.resize(kept);
    ++source;
  }
}

Bout Duel::run(std::span<const std::string_view> inputs, Duration cpu, const std::stop_token& stop) {
  keep_valid(inputs, stop);
  Bout bout;
  const auto over = [&] { return bout.fault || bout.too_slow || stop.stop_requested(); };
  while (bout.used < cases_.size() && !over()) {
    if (!arena_.checker.can_run_warm()) {
      play_next(cpu, stop, bout);
      continue;
    }
    if (!reference_) {
      run_solution(cases_.size() - bout.used, {}, cpu, stop, bout);
      continue;
    }
    const std::span<const CaseResult> answers =
        reference_->run(std::span(cases_).subspan(bout.used), cpu, stop);
    add_time(bout, answers);
    const std::size_t answered = successes(answers);
    const std::size_t first = bout.used;
    while (bout.used < first + answered && !over()) {
      const std::size_t left = first + answered - bout.used;
      run_solution(left, answers.subspan(bout.used - first, left), cpu, stop, bout);
    }
    if (answered == answers.size() || over()) continue;
    ++bout.used;
    suspect_answer_ = answers[answered];
    suspect_output_.reset();
    bout.too_slow = suspect_answer_->timed_out();
    if (!bout.too_slow) bout.fault = {Fault::Side::reference, verdict_of(*suspect_answer_)};
  }
  if (!over()) {
    bout.used = inputs.size();
  } else if (bout.used > 0) {
    bout.used = positions_[bout.used - 1] + 1;
  }
  return bout;
}

void Duel::play_next(Duration cpu, const std::stop_token& stop, Bout& bout) {
  const Arena::Round round = arena_.play(cases_[bout.used].input, cpu, stop);
  if (stop.stop_requested() && !round.solution) return;
  ++bout.used;
  bout.solution = round.solution.value_or(Usage());
  bout.cpu += round.reference.cpu + bout.solution.cpu;
  bout.slowest = std::max({bout.slowest, round.reference.cpu, bout.solution.cpu});
  if (round.solution) ++bout.compared;
  if (round.finding) bout.fault = round.finding->fault;
  bout.too_slow = !round.solution && !round.finding;
}

void Duel::run_solution(std::size_t count, std::span<const CaseResult> answers, Duration cpu,
                        const std::stop_token& stop, Bout& bout) {
  const std::span<const Case> cases = std::span(cases_).subspan(bout.used, count);
  // The solution is not stopped: one that hangs as the search ends is a finding.
  const std::span<const CaseResult> outputs = solution_.run(cases, cpu);
  add_time(bout, outputs);
  if (!outputs.empty()) bout.solution = outputs.back();
  Verdict verdict = Verdict::AC;
  std::size_t passed =
      check(cases, outputs.first(successes(outputs)), answers.empty() ? outputs : answers, verdict, stop);
  bout.compared += passed;
  if (checker_ && stop.stop_requested()) {
    // The checker may have been cut short, so only the solution's own ending tells.
    passed = successes(outputs);
    verdict = Verdict::AC;
  }
  bout.used += passed;
  if (passed == outputs.size()) return;
  ++bout.used;
  ++bout.compared;
  bout.fault = arena_.fault_of(verdict == Verdict::AC ? verdict_of(outputs[passed]) : verdict);
  suspect_output_ = outputs[passed];
  suspect_answer_ = answers.empty() ? std::nullopt : std::optional(answers[passed]);
}

std::size_t Duel::check(std::span<const Case> cases, std::span<const CaseResult> outputs,
                        std::span<const CaseResult> answers, Verdict& verdict, const std::stop_token& stop) {
  std::size_t passed = 0;
  if (!checker_) {
    const Comparison& rules = *arena_.checker.comparison(arena_.prepared.problem.usual);
    while (passed < outputs.size() && compare(rules, outputs[passed].output, answers[passed].output).accepted)
      ++passed;
    if (passed < outputs.size()) verdict = Verdict::WA;
    return passed;
  }
  checks_.clear();
  for (std::size_t i = 0; i < outputs.size(); ++i)
    checks_.push_back({{}, {cases[i].input, outputs[i].output, answers[i].output}});
  while (passed < checks_.size()) {
    for (const CaseResult& outcome :
         checker_->run(std::span(checks_).subspan(passed), Duration::max(), stop)) {
      verdict = arena_.checker.verdict_of_warm_run(outcome, reference_.has_value());
      if (verdict != Verdict::AC) return passed;
      ++passed;
    }
  }
  return passed;
}

std::optional<Finding> Duel::confirm(std::string_view input) {
  if (auto finding = arena_.confirm(input)) return finding;
  bool explained = distrust_if_different(arena_.solution, solution_.mode(), input, suspect_output_);
  if (reference_)
    explained |= distrust_if_different(*arena_.reference, reference_->mode(), input, suspect_answer_);
  if (!explained && checker_ && suspect_output_ && suspect_output_->succeeded())
    arena_.checker_program->distrust(checker_->mode());
  return std::nullopt;
}

}  // namespace gavel
