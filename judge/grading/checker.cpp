#include "judge/grading/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checkers/builtin.hpp"
#include "judge/run/dialogue.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

std::string text_of(const Comparison& rules) {
  return fmt::format("{} {} {} {} {} {} {}", static_cast<int>(rules.spacing), rules.ignore_case,
                     rules.unordered, rules.absolute_tolerance.value_or(-1),
                     rules.relative_tolerance.value_or(-1), rules.exact_integers, rules.clean_output);
}

Judgement judge_ending(const RunResult& run, const Limits& limits) {
  const Verdict verdict = verdict_of(run);
  return {verdict, verdict == Verdict::RE ? describe_with_errors(run, limits) : describe(run, limits)};
}

}  // namespace

Verdict verdict_of(const Usage& run) {
  if (run.ending == Ending::starved || run.ending == Ending::host_limit) return Verdict::JE;
  if (run.timed_out()) return Verdict::TLE;
  if (run.ending == Ending::out_of_memory) return Verdict::MLE;
  if (run.ending == Ending::too_much_output || run.ending == Ending::folder_full) return Verdict::OLE;
  if (run.ending == Ending::stopped) return Verdict::SKIP;
  return run.succeeded() ? Verdict::AC : Verdict::RE;
}

Judgement check_by(const Comparison& rules, const Blob& output, const Blob& answer) {
  CheckResult result = compare(rules, output.view(), answer.view());
  return {result.accepted ? Verdict::AC : Verdict::WA, std::move(result.message)};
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
  if (options.comparison) key.add(text_of(*options.comparison));
  for (const NamedBlob& file : files_of(options)) key.add(file.name).add(file.bytes.view());
  return key.hash();
}

std::string transcript_note(const Attempt& again, Verdict verdict) {
  const Verdict second = again.judgement.verdict;
  if (again.transcript.empty()) return second == verdict ? "\nneither side wrote anything" : "";
  return (second == verdict ? std::string("\nthe dialogue")
                            : fmt::format("\na second run, which got {}", name_of(second))) +
         " (> solution, < interactor):\n" + again.transcript.substr(0, again.transcript.size() - 1);
}

Checker::Checker(Workbench& bench) : runner_(bench.runner), problem_(bench.problem) {
  Key key("checker");
  const auto enlist = [&](const Source& source, Juror::Role role) {
    Juror juror(bench, source, role);
    key.add(bench.toolchain.plan(source).key).add(static_cast<int>(juror.protocol()));
    return juror;
  };
  if (const auto* source = std::get_if<Source>(&problem_.checker)) {
    programs_.push_back(enlist(*source, Juror::Role::checker));
  } else {
    key.add(text_of(std::get<Comparison>(problem_.checker)));
  }
  for (const Source& source : problem_.more_checkers)
    programs_.push_back(enlist(source, Juror::Role::checker));
  if (problem_.interactor) interactor_.emplace(enlist(*problem_.interactor, Juror::Role::interactor));
  key.add(problem_.passes).add(problem_.log_feeds_pass ? 1 : 0).add(static_cast<int>(problem_.points_scale));
  key_ = key.add_gavel().hash();
}

const Comparison* Checker::comparison(const TestOptions& options) const {
  if (!programs_.empty() || interactor_) return nullptr;
  return options.comparison ? &*options.comparison : &std::get<Comparison>(problem_.checker);
}

bool Checker::is_plain() const {
  const TestOptions& usual = problem_.usual;
  if (problem_.is_staged() || !usual.arguments.empty() || !problem_.languages.additions.files.empty())
    return false;
  return programs_.empty() ||
         (programs_.size() == 1 && programs_[0].protocol() == Protocol::testlib &&
          usual.checker_arguments.empty() && problem_.points_scale == PointsScale::fraction);
}

Ruling Checker::rule_on(const Hearing& hearing) const {
  if (const Comparison* rules = comparison(hearing.options))
    return {check_by(*rules, hearing.output, hearing.answer)};
  Ruling ruling;
  for (const Juror& juror : programs_) {
    ruling = juror.read(runner_.run(juror.request(hearing)), hearing);
    if (ruling.judgement.verdict != Verdict::AC) break;
  }
  return ruling;
}

Judgement Checker::check(const Blob& input, const Blob& output, const Blob& answer,
                         const TestOptions* options) const {
  if (interactor_ && programs_.empty())
    throw UserError({problem_.folder}, "the problem is interactive, so there is no output to check");
  return rule_on({input, output, answer, options != nullptr ? *options : problem_.usual}).judgement;
}

Judgement Checker::judge(const RunResult& run, const Limits& limits, const Blob& input,
                         const Blob& answer) const {
  return run.succeeded() ? check(input, run.output, answer) : judge_ending(run, limits);
}

RunRequest Checker::request(const Job& solution, const Blob& input, const TestOptions& options) const {
  RunRequest request = solution.request(input);
  Words& arguments = request.command.arguments;
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  std::ranges::move(files_of(options), std::back_inserter(request.files));
  return request;
}

Attempt Checker::attempt(const Job& solution, const Trial& trial, const std::stop_token& stop) const {
  const bool self_answered = problem_.passes > 1 && !problem_.log_feeds_pass;
  Hearing hearing{trial.input,
                  {},
                  trial.answer.value_or(self_answered ? trial.input : Blob()),
                  trial.options != nullptr ? *trial.options : problem_.usual};
  Attempt attempt;
  for (unsigned pass = 1;; ++pass) {
    const Usage before = attempt.run;
    Ruling ruling = run_pass(solution, hearing, trial, stop, attempt);
    attempt.run.cpu = std::max(attempt.run.cpu, before.cpu);
    attempt.run.wall = std::max(attempt.run.wall, before.wall);
    attempt.run.memory = std::max(attempt.run.memory, before.memory);
    Judgement& judgement = attempt.judgement = std::move(ruling.judgement);
    if (problem_.log_feeds_pass && pass < problem_.passes) ruling.next_input = ruling.log;
    if (judgement.verdict != Verdict::AC) {
      if (problem_.passes > 1) judgement.message = fmt::format("pass {}: {}", pass, judgement.message);
      return attempt;
    }
    if (!ruling.next_input) break;
    if (pass == problem_.passes) {
      judgement = {Verdict::JE, fmt::format("the checker asked for pass {}, of at most {}", pass + 1, pass)};
      return attempt;
    }
    hearing.input = *ruling.next_input;
    hearing.notes = std::move(ruling.notes);
  }
  if (interactor_ && !programs_.empty()) {
    const Blob& log = attempt.run.output;
    const Judgement last = check(trial.input, log, trial.answer.value_or(log), trial.options);
    if (last.verdict != Verdict::AC || last.fraction || last.points) attempt.judgement = last;
  }
  return attempt;
}

Ruling Checker::run_pass(const Job& solution, Hearing& hearing, const Trial& trial,
                         const std::stop_token& stop, Attempt& attempt) const {
  if (interactor_)
    return run_interactive_pass(request(solution, {}, hearing.options), hearing, trial, stop, attempt);
  attempt.run = runner_.run_fairly(request(solution, hearing.input, hearing.options), stop);
  if (!attempt.run.succeeded()) return {judge_ending(attempt.run, solution.limits)};
  hearing.output = attempt.run.output;
  if (!trial.answer && problem_.passes == 1) hearing.answer = hearing.output;
  Ruling ruling = rule_on(hearing);
  if (ruling.judgement.verdict == Verdict::WA && !attempt.run.stray_file.empty()) {
    ruling.judgement.message +=
        fmt::format("; it wrote the file {}, but the answer goes to {}", attempt.run.stray_file,
                    solution.output_file.empty() ? "standard output" : solution.output_file);
  }
  return ruling;
}

Ruling Checker::run_interactive_pass(RunRequest solution, const Hearing& hearing, const Trial& trial,
                                     const std::stop_token& stop, Attempt& attempt) const {
  const auto satisfied = [&](const RunResult& run) {
    const Judgement judgement = interactor_->read(run, hearing).judgement;
    return judgement.verdict == Verdict::AC || judgement.fraction > 0.0;
  };
  solution.output_file.clear();
  const Dialogue dialogue{std::move(solution), interactor_->request(hearing), satisfied, trial.recorded};
  DialogueResult result = run_dialogue(runner_, dialogue, stop);
  attempt.run = std::move(result.solution);
  attempt.transcript += result.transcript;
  if (result.decider == DialogueResult::Decider::solution)
    return {judge_ending(attempt.run, dialogue.solution.limits)};
  if (result.decider == DialogueResult::Decider::deadlock) {
    return {{Verdict::TLE,
             "deadlock: the solution and the interactor each wait for the other; is the output flushed?"}};
  }
  Ruling ruling = interactor_->read(std::move(result.interactor), hearing);
  attempt.run.output = ruling.log;
  return ruling;
}

}  // namespace gavel
