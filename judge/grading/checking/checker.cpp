#include "judge/grading/checking/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "checkers/builtin.hpp"
#include "judge/grading/prepared_problem.hpp"
#include "judge/run/dialogue.hpp"
#include "judge/run/managed_dialogue.hpp"
#include "judge/run/warm/engine.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

std::string text_of(const Comparison& rules) {
  return fmt::format("{} {} {} {} {} {} {} {} {} {}", static_cast<int>(rules.spacing), rules.ignore_case,
                     rules.unordered, rules.absolute_tolerance.value_or(-1),
                     rules.relative_tolerance.value_or(-1), rules.exact_integers, rules.clean_output,
                     rules.clean_answer, rules.first_line, rules.c_tokens) +
         rules.other_judge;
}

constexpr std::string_view kSameDialogue = "\nthe dialogue";
constexpr std::string_view kOtherDialogue = "\na second run, which got ";
constexpr std::string_view kNoDialogue = "\nneither side wrote anything";

Judgement judge_ending(const RunResult& run, const Limits& limits) {
  const Verdict verdict = verdict_of(run);
  return {verdict, verdict == Verdict::RE ? describe_with_errors(run, limits) : describe(run, limits)};
}

/// With no answer, the output is shown as the answer too. A checker that objects to that objects to the
/// output.
void blame_output_for_answer(Judgement& judgement) {
  if (!judgement.blames_answer) return;
  const std::string said =
      judgement.message.substr(std::min(judgement.message.find('\n'), judgement.message.size()));
  judgement = {Verdict::WA,
               "there is no other answer, and the checker does not take this one as the answer" + said};
}

void check_tolerance(const Comparison& rules, const Place& place) {
  // At a relative error of 1, the output 0 passes for every answer.
  constexpr double kWidestRelative = 1;
  constexpr double kWidestAbsolute = 100;
  const bool relative = rules.relative_tolerance >= kWidestRelative;
  if (!relative && rules.absolute_tolerance < kWidestAbsolute) return;
  const double given = relative ? *rules.relative_tolerance : *rules.absolute_tolerance;
  throw UserError(place, fmt::format("a tolerance of {:g} would accept nearly any number", given),
                  "for six decimals write 1e-6; if it is meant, give --trust-checker or write "
                  "'trust_checker: true' in gavel.yaml");
}

}  // namespace

void settle_comparisons(Problem& problem) {
  auto* usual = std::get_if<Comparison>(&problem.checker);
  if (usual == nullptr) return;
  const auto settle = [&](Comparison& rules, const Place& place) {
    if (!problem.trusts_checker) check_tolerance(rules, place);
    if (problem.exact_bytes && (rules.spacing == Comparison::Spacing::exact || !rules.other_judge.empty()))
      rules.clean_output = rules.clean_answer = false;
  };
  for (TestSpec& test : problem.tests) {
    if (test.options.comparison) settle(*test.options.comparison, test.place);
  }
  settle(*usual, {problem.folder});
  for (TestOptions* options : all_options(problem)) {
    if (options->comparison) settle(*options->comparison, {problem.folder});
  }
}

Judgement check_by(const Comparison& rules, const Blob& output, const Blob& answer) {
  CheckResult result = compare(rules, output.view(), answer.view());
  if (result.blames_answer) return {Verdict::JE, "the checker failed: " + result.message};
  return {result.accepted || result.passes_with_share ? Verdict::AC : Verdict::WA, std::move(result.message),
          result.share};
}

Limits limits_on_test(const TestOptions& options, const Problem& problem, Limits limits) {
  limits.cpu = scaled(limits.cpu, options.time_share);
  const double withheld = static_cast<double>(problem.limits.memory.count) * (1 - options.memory_share);
  limits.memory = limits.memory.beyond(Bytes{static_cast<std::uint64_t>(withheld)});
  return limits;
}

std::vector<NamedBlob> files_of(const TestOptions& options) {
  std::vector<NamedBlob> files;
  if (options.files.empty()) return files;
  for (const fs::path& file : files_below(options.files))
    files.push_back({file.lexically_relative(options.files), read_file(file)});
  return files;
}

Hash key_of(const TestOptions& options) {
  Key key("options");
  key.add(options.arguments).add(options.checker_arguments).add(options.needs_points ? 1 : 0);
  if (options.worth != TestOptions().worth || options.time_share != 1 || options.memory_share != 1)
    key.add(fmt::format("{} {} {}", options.worth, options.time_share, options.memory_share));
  if (const PointsBounds& bounds = options.points_bounds; bounds.checked)
    key.add(fmt::format("points {} {}", bounds.most.value_or(-1), bounds.may_be_negative));
  if (options.comparison) key.add(text_of(*options.comparison));
  for (const NamedBlob& file : files_of(options)) key.add(file.name).add(file.bytes.view());
  return key.hash();
}

std::string transcript_note(const Attempt& again, Verdict verdict) {
  const Verdict second = again.judgement.verdict;
  if (again.transcript.empty())
    return std::string(second == verdict && !again.transcript_is_cut ? kNoDialogue : "");
  return (second == verdict ? std::string(kSameDialogue)
                            : fmt::format("{}{}", kOtherDialogue, name_of(second))) +
         " (> solution, < interactor):\n" + again.transcript.substr(0, again.transcript.size() - 1);
}

std::string without_transcript_note(const std::string& message) {
  // No line of a transcript can begin as a note does, so the last such line is where the note begins.
  std::optional<std::size_t> start;
  for (const std::string_view opening : {kSameDialogue, kOtherDialogue, kNoDialogue}) {
    if (const std::size_t at = message.rfind(opening); at != std::string::npos)
      start = std::max(start.value_or(0), at);
  }
  return message.substr(0, start.value_or(message.size()));
}

Checker::Checker(const PreparedProblem& prepared)
    : prepared_(prepared), problem_(prepared.problem), runner_(prepared.runtime.runner) {
  Key key("checker");
  const auto program = [&](const Source& source, CheckerProgram::Role role) {
    CheckerProgram made(prepared, source, role);
    key.add(prepared.builder.plan(source).key).add(made.protocol().name);
    return made;
  };
  if (const auto* source = std::get_if<Source>(&problem_.checker)) {
    programs_.push_back(program(*source, CheckerProgram::Role::checker));
  } else {
    key.add(text_of(std::get<Comparison>(problem_.checker)));
  }
  for (const Source& source : problem_.more_checkers)
    programs_.push_back(program(source, CheckerProgram::Role::checker));
  if (const Source* source = problem_.interactor())
    interactor_.emplace(program(*source, CheckerProgram::Role::interactor));
  key.add(problem_.passes())
      .add(problem_.log_is_next_input() ? 1 : 0)
      .add(static_cast<int>(problem_.points_scale));
  if (problem_.requires_files) key.add("requires files").add(static_cast<int>(problem_.missing_file_verdict));
  if (const auto* task = std::get_if<InteractiveTask>(&problem_.task))
    key.add(task->processes)
        .add(task->solution_opens_pipes ? 1 : 0)
        .add(task->takes_checker_arguments ? 1 : 0);
  key_ = key.add_gavel().hash();
}

const Comparison* Checker::comparison(const TestOptions& options) const {
  if (deciding_program() != nullptr) return nullptr;
  return options.comparison ? &*options.comparison : &std::get<Comparison>(problem_.checker);
}

const Source* Checker::deciding_program() const {
  return programs_.empty() ? problem_.interactor() : &programs_.back().source();
}

bool Checker::can_run_warm() const {
  const TestOptions& usual = problem_.usual;
  if (problem_.is_interactive_or_multi_pass() || !usual.arguments.empty() || problem_.requires_files ||
      !problem_.languages.additions.files.empty())
    return false;
  return programs_.empty() ||
         (programs_.size() == 1 && programs_[0].status_decides() && usual.checker_arguments.empty() &&
          !usual.needs_points && !programs_[0].needs_files() && !problem_.checker_sees_submission &&
          problem_.points_scale == PointsScale::fraction);
}

std::optional<Job> Checker::warm_job() const {
  if (programs_.empty() || !can_run_warm()) return std::nullopt;
  return programs_[0].with_arguments(prepared_.warm_tool_job(programs_[0].source()));
}

Case Checker::warm_case(std::string_view input, std::string_view output, std::string_view answer) const {
  // The output is the checker's standard input, unless an argument names it.
  Case shown{output};
  std::size_t count = 0;
  for (const Protocol::Argument argument : programs_.at(0).protocol().checker_arguments) {
    if (argument == Protocol::Argument::input) shown.attachments.at(count++) = input;
    if (argument == Protocol::Argument::answer) shown.attachments.at(count++) = answer;
    if (argument == Protocol::Argument::output)
      shown.attachments.at(count++) = std::exchange(shown.input, {});
  }
  return shown;
}

Verdict Checker::verdict_of_warm_run(const Usage& run, bool has_answer) const {
  if (run.ending != Ending::exited) return Verdict::JE;
  const Verdict verdict = programs_.at(0).protocol().verdict_of_status(run.code);
  return verdict == Verdict::JE && !has_answer ? Verdict::WA : verdict;
}

const TestOptions& Checker::options_of(const Trial& trial) const {
  return trial.options != nullptr ? *trial.options : problem_.usual;
}

CheckerOutput Checker::rule_on(const CheckerInput& shown) const {
  if (const Comparison* rules = comparison(shown.options))
    return {check_by(*rules, shown.output, shown.answer)};
  CheckerOutput said;
  for (const CheckerProgram& program : programs_) {
    const Judgement before = said.judgement;
    said = program.read(runner_.run(program.request(shown)), shown);
    Judgement& judgement = said.judgement;
    if (judgement.verdict != Verdict::AC) break;
    if (!judgement.fraction && !judgement.points && (before.fraction || before.points)) judgement = before;
  }
  return said;
}

Judgement Checker::check(const Blob& input, const Blob& output, const Blob& answer,
                         const TestOptions* options) const {
  if (interactor_ && programs_.empty())
    throw UserError({problem_.folder}, "the problem is interactive, so there is no output to check");
  return rule_on({input, output, answer, options != nullptr ? *options : problem_.usual}).judgement;
}

RunRequest Checker::request(const Job& solution, const Blob& input, const TestOptions& options) {
  RunRequest request = solution.request(input);
  Words& arguments = request.command.arguments;
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  std::ranges::move(files_of(options), std::back_inserter(request.files));
  return request;
}

Attempt Checker::attempt(const Job& solution, const Trial& trial, const std::stop_token& stop) const {
  Job job = solution;
  job.limits = limits_on_test(options_of(trial), problem_, job.limits);
  return run_passes(trial, [&](CheckerInput& shown, Attempt& attempt) {
    shown.submission = solution.files_for_checker;
    return interactor_ ? run_interactive_pass(job, shown, trial, stop, attempt)
                       : run_batch_pass(job, shown, trial.answer.has_value(), stop, attempt);
  });
}

Attempt Checker::run_reference(const Job& reference, const Trial& trial, const std::stop_token& stop) const {
  if (problem_.is_interactive_or_multi_pass()) return attempt(reference, trial, stop);
  RunResult run = runner_.run_fairly(request(reference, trial.input, options_of(trial)), stop);
  return {run.succeeded() ? Judgement() : judge_ending(run, reference.limits), std::move(run)};
}

std::optional<Blob> Checker::answer_of(const Attempt& reference) const {
  if (problem_.passes() > 1 && !problem_.log_is_next_input()) return std::nullopt;
  return reference.run.output;
}

Judgement Checker::check_fixed_output(const Trial& trial, const Blob& output) const {
  return run_passes(trial,
                    [&](CheckerInput& shown, Attempt& attempt) {
                      shown.output = output;
                      if (!interactor_) return rule_on(shown);
                      RunRequest request = interactor_->request(shown);
                      // An interactor that does not notice the end of its input may spin.
                      request.limits.cpu = std::min<Duration>(request.limits.cpu, std::chrono::seconds(1));
                      CheckerOutput said = interactor_->read(runner_.run(request), shown);
                      attempt.run.output = said.log;
                      return said;
                    })
      .judgement;
}

Attempt Checker::run_passes(const Trial& trial, const PassRunner& run_pass) const {
  const unsigned passes = problem_.passes();
  const bool input_is_answer = passes > 1 && !problem_.log_is_next_input();
  CheckerInput shown{
      trial.input, {}, trial.answer.value_or(input_is_answer ? trial.input : Blob()), options_of(trial)};
  Attempt attempt;
  Judgement& judgement = attempt.judgement;
  for (unsigned pass = 1;; ++pass) {
    const Usage before = attempt.run;
    const std::size_t transcribed = attempt.transcript.size();
    if (passes > 1) attempt.pass = pass;
    if (pass > 1) attempt.pass_input = shown.input;
    CheckerOutput said = run_pass(shown, attempt);
    if (trial.in_full) {
      attempt.passes.push_back(interactor_ ? RecordedPass{{}, {}, attempt.transcript.substr(transcribed)}
                                           : RecordedPass{shown.input, shown.output, {}});
    }
    attempt.run.cpu = std::max(attempt.run.cpu, before.cpu);
    attempt.run.wall = std::max(attempt.run.wall, before.wall);
    attempt.run.memory = std::max(attempt.run.memory, before.memory);
    judgement = std::move(said.judgement);
    if (problem_.log_is_next_input() && pass < passes) said.next_input = said.log;
    if (judgement.verdict != Verdict::AC) {
      if (passes > 1) judgement.message = fmt::format("pass {}: {}", pass, judgement.message);
      return attempt;
    }
    if (!said.next_input) break;
    if (pass == passes) {
      judgement = {Verdict::JE, fmt::format("the checker asked for pass {}, of at most {}", pass + 1, pass)};
      return attempt;
    }
    shown.input = *said.next_input;
    shown.kept_files = std::move(said.kept_files);
  }
  if (interactor_ && !programs_.empty()) {
    const Blob& log = attempt.run.output;
    Judgement last = check(trial.input, log, trial.answer.value_or(log), trial.options);
    if (!trial.answer) blame_output_for_answer(last);
    judgement.remark += "\n" + last.remark;
    if (last.verdict != Verdict::AC || last.fraction || last.points) judgement = last;
  }
  return attempt;
}

CheckerOutput Checker::run_batch_pass(const Job& solution, CheckerInput& shown, bool has_answer,
                                      const std::stop_token& stop, Attempt& attempt) const {
  RunRequest run = request(solution, shown.input, shown.options);
  if (problem_.requires_files) {
    if (!solution.input_file.empty()) run.input = {};
    run.keep_files = !solution.output_file.empty();
  }
  attempt.run = runner_.run_fairly(run, stop);
  if (!attempt.run.succeeded()) return {judge_ending(attempt.run, solution.limits)};
  if (problem_.requires_files && !solution.output_file.empty() &&
      std::ranges::count(attempt.run.files, solution.output_file, &NamedBlob::name) == 0)
    return {{problem_.missing_file_verdict, "it did not write the file " + solution.output_file}};
  shown.output = attempt.run.output;
  const bool output_is_answer = !has_answer && problem_.passes() == 1;
  if (output_is_answer) shown.answer = shown.output;
  CheckerOutput said = rule_on(shown);
  if (output_is_answer) blame_output_for_answer(said.judgement);
  if (said.judgement.verdict == Verdict::WA && !attempt.run.stray_file.empty()) {
    said.judgement.message +=
        fmt::format("; it wrote the file {}, but the answer goes to {}", attempt.run.stray_file,
                    solution.output_file.empty() ? "standard output" : solution.output_file);
  }
  return said;
}

CheckerOutput Checker::run_interactive_pass(const Job& solution, const CheckerInput& shown,
                                            const Trial& trial, const std::stop_token& stop,
                                            Attempt& attempt) const {
  const bool solution_fails_first = interactor_->protocol().solution_fails_first;
  const auto satisfied = [&](const RunResult& run) {
    const Judgement judgement = interactor_->read(run, shown).judgement;
    if (solution_fails_first) return judgement.verdict != Verdict::JE;
    return judgement.verdict == Verdict::AC || judgement.fraction > 0.0 || judgement.points > 0.0;
  };
  Dialogue dialogue{request(solution, {}, shown.options), interactor_->request(shown), satisfied,
                    trial.recorded, trial.in_full};
  dialogue.solution.output_file.clear();
  const auto& task = std::get<InteractiveTask>(problem_.task);
  DialogueResult result =
      has_manager() ? run_managed_dialogue(runner_, dialogue, task.processes, task.solution_opens_pipes, stop)
                    : run_dialogue(runner_, dialogue, stop);
  attempt.run = std::move(result.solution);
  attempt.transcript += result.transcript;
  attempt.transcript_is_cut |= result.transcript_cut;
  // A solution is not to blame for writing to an interactor that has rejected it and left.
  if (solution_fails_first && attempt.run.ending == Ending::signalled && attempt.run.code == SIGPIPE &&
      interactor_->read(result.interactor, shown).judgement.verdict == Verdict::WA)
    result.decider = DialogueResult::Decider::interactor;
  if (result.decider == DialogueResult::Decider::solution)
    return {judge_ending(attempt.run, solution.limits)};
  if (result.decider == DialogueResult::Decider::deadlock) {
    return {{Verdict::TLE,
             "deadlock: the solution and the interactor each wait for the other; is the output flushed?"}};
  }
  CheckerOutput said = interactor_->read(std::move(result.interactor), shown);
  attempt.run.output = said.log;
  return said;
}

}  // namespace gavel
