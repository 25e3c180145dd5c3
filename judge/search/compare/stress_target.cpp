#include "judge/search/compare/stress_target.hpp"

#include <algorithm>
#include <stdexcept>

#include "generators/input/sample/narrowing.hpp"
#include "judge/grading/checking/checker_probe.hpp"
#include "judge/grading/validation.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// How often, and for how long, a finding is tried again.
struct Repeats {
  unsigned runs;
  Duration time;
};
constexpr Repeats kToSeeIfFlaky{12, 150ms};
constexpr Repeats kToMeasureFlakiness{400, 1s};

Job capped(Job job, Duration cpu) {
  job.limits.cpu = std::min(job.limits.cpu, cpu);
  return job;
}

}  // namespace

std::optional<input::Description> description_within(const Problem& problem, const input::Recipe& pins) {
  if (pins.pins.empty()) return problem.input;
  if (!problem.input) {
    throw UserError(pins.pins[0].place, "there is no description whose bounds it could narrow",
                    "describe the input with --input");
  }
  return input::narrowed(*problem.input, pins);
}

void require_sound_machine(const Usage& run, const Limits& limits) {
  if (run.machine_fault()) throw std::runtime_error("a program " + describe(run, limits));
}

StressTarget::StressTarget(const PreparedProblem& prepared, const Program& solution, const Program* reference,
                           const SanitizedReference* sanitized, const input::Recipe& pins)
    : StressTarget(prepared, solution, reference, description_within(prepared.problem, pins), sanitized) {}

StressTarget::StressTarget(const PreparedProblem& prepared, const Program& solution, const Program* reference,
                           const std::optional<input::Description>& description,
                           const SanitizedReference* sanitized)
    : prepared(prepared),
      checker(prepared.checker()),
      description(description),
      narrowed(description && &description->grammar() != &prepared.problem.input->grammar()),
      solution(prepared.runtime.runner, prepared.warm_solution_job(solution, prepared.problem.limits)),
      sanitized_(sanitized) {
  const Problem& problem = prepared.problem;
  Runner& runner = prepared.runtime.runner;
  if (reference != nullptr)
    this->reference.emplace(runner, prepared.warm_solution_job(*reference, problem.limits));
  if (const std::optional<Job> job = checker.warm_job()) checker_program.emplace(runner, *job);
  if (problem.lacks_validator) prepared.progress.warn(*problem.lacks_validator);
  for (const Source& validator : problem.validators) {
    Job job = prepared.warm_tool_job(validator);
    job.add_arguments(validator_arguments(validator, problem.usual));
    job.files = files_of(problem.usual);
    validators.emplace_back(runner, std::move(job));
  }
}

FreshRuns StressTarget::compare(std::string_view input, const RunOptions& options,
                                const std::stop_token& stop) const {
  FreshRuns runs;
  Trial trial{Blob::borrowed(input)};
  const bool use_reference = reference && options.use_reference;
  if (use_reference) {
    const Job job = capped(reference->job(), options.cpu_cap);
    const Attempt model = checker.run_reference(job, trial, stop);
    require_sound_machine(model.run, job.limits);
    runs.reference = model.run;
    const Verdict verdict = model.judgement.verdict;
    if (model.run.timed_out() || verdict == Verdict::SKIP) return runs;
    if (verdict != Verdict::AC) {
      const Fault fault{verdict == Verdict::JE ? Fault::Side::checker : Fault::Side::reference, verdict};
      runs.finding = {fault, std::string(input), "", "", model.judgement.message};
      return runs;
    }
    trial.answer = checker.answer_of(model);
  }
  const Job job = capped(solution.job(), options.cpu_cap);
  const Attempt attempt = checker.attempt(job, trial);
  require_sound_machine(attempt.run, job.limits);
  runs.solution = attempt.run;
  runs.answer = trial.answer.value_or(prepared.problem.passes() > 1 ? trial.input : attempt.run.output);
  if (attempt.judgement.verdict == Verdict::AC) return runs;
  runs.finding = {Fault::of(attempt.judgement.verdict),
                  std::string(input),
                  std::string(trial.answer.value_or(Blob()).view()),
                  std::string(attempt.run.output.view()),
                  attempt.judgement.message,
                  use_reference,
                  use_reference ? runs.reference->cpu : Duration()};
  if (runs.reference && !runs.reference->stray_file.empty() && !attempt.run.output.view().empty() &&
      runs.finding->fault == Fault::of(Verdict::WA) && prepared.problem.interactor() == nullptr) {
    runs.finding->message += "\nThe second program printed nothing, but wrote the file " +
                             runs.reference->stray_file + ". If it uses named files, give --files IN,OUT.";
  }
  return runs;
}

std::optional<UndefinedBehaviour> StressTarget::undefined_in_reference(Finding& finding) const {
  const bool rests_on_answer =
      inferred || finding.fault == Fault::of(Verdict::WA) || finding.fault == Fault::of(Verdict::JE);
  // An interactor has already accepted what the reference did.
  if (sanitized_ == nullptr || !finding.used_reference || !rests_on_answer ||
      prepared.problem.is_interactive_or_multi_pass())
    return std::nullopt;
  const auto [undefined, seems_harmless, timed_out] = sanitized_->check(finding.input, finding.reference_cpu);
  if (timed_out)
    finding.message += "\nThe second program was too slow under the sanitizers to be checked for overflows.";
  if (!seems_harmless) return undefined;
  finding.message += "\nThe second program has undefined behaviour on line " +
                     std::to_string(undefined->line) + " (" + undefined->message +
                     "), but also on inputs where the two agree.";
  finding.trusts_reference = true;
  return std::nullopt;
}

void StressTarget::note_agreements(const std::vector<AnsweredInput>& examples) const {
  if (sanitized_ == nullptr) return;
  for (const AnsweredInput& example : examples) sanitized_->note_agreement(example.input);
}

void StressTarget::repeat(Finding& finding) const {
  const Clock::time_point start = Clock::now();
  bool reference_varies = false;
  bool solution_varies = false;
  // Another run would cost the whole time limit, and the runner has already repeated a near miss.
  while (finding.fault.verdict != Verdict::TLE) {
    const Repeats& most = finding.flaky() ? kToMeasureFlakiness : kToSeeIfFlaky;
    if (finding.runs >= most.runs || since(start) >= most.time) break;
    const FreshRuns again = compare(finding.input, {.use_reference = finding.used_reference});
    if (!again.solution && !again.finding) break;
    ++finding.runs;
    if (again.finding) ++finding.failures;
    if (!again.solution) continue;
    solution_varies |= again.solution->output.view() != finding.got;
    reference_varies |= !again.finding && again.answer.view() != finding.expected;
  }
  if (finding.fault == Fault::of(Verdict::WA) && finding.used_reference &&
      !prepared.problem.is_interactive_or_multi_pass() && reference_varies && !solution_varies) {
    finding.fault.side = Fault::Side::reference;
    finding.message += "\nThe expected output changes from run to run, and the solution's does not.";
  }
  if (prepared.problem.interactor() != nullptr) add_transcript(finding);
}

void StressTarget::add_transcript(Finding& finding) const {
  const Engine& culprit = finding.fault.side == Fault::Side::reference ? *reference : solution;
  const Trial trial{Blob::borrowed(finding.input), Blob::borrowed(finding.expected), nullptr, true};
  finding.message += transcript_note(checker.attempt(culprit.job(), trial), finding.fault.verdict);
}

void StressTarget::probe_checker(const std::vector<AnsweredInput>& examples) {
  if (examples.empty() || checker_probed_.test_and_set()) return;
  std::vector<ProbeCase> cases;
  cases.reserve(examples.size());
  for (const auto& [input, answer] : examples)
    cases.push_back({"", {Blob::borrowed(input), Blob::borrowed(answer)}});
  require_discerning_checker(prepared, cases);
}

unsigned StressTarget::mismatches() const {
  unsigned sum = solution.mismatches() + (reference ? reference->mismatches() : 0) +
                 (checker_program ? checker_program->mismatches() : 0);
  for (const Engine& validator : validators) sum += validator.mismatches();
  return sum;
}

warm::RunMode StressTarget::mode_of(const Engine& engine) const {
  return checker.can_run_warm() ? engine.mode() : warm::RunMode::fresh;
}

bool StressTarget::runs_only_fresh() const {
  const auto is_fresh = [&](const Engine& engine) { return mode_of(engine) == warm::RunMode::fresh; };
  return is_fresh(solution) && (!reference || is_fresh(*reference)) &&
         (!checker_program || is_fresh(*checker_program));
}

}  // namespace gavel
