#include "judge/workflows/contestant/run.hpp"

#include "judge/grading/checking/checker_probe.hpp"
#include "judge/run/sanitizer_report.hpp"

namespace gavel {
namespace {

void run_with_interactor(const PreparedProblem& prepared, const Job& job, const Blob& input,
                         const Streams& streams, ProgramRun& result) {
  const Attempt attempt = prepared.checker().attempt(job, {.input = input, .recorded = true});
  if (attempt.judgement.verdict == Verdict::AC) require_discerning_checker(prepared, {{"", {input, Blob()}}});
  streams.on_output(attempt.transcript);
  streams.on_errors(attempt.run.errors);
  result.was_judged = true;
  result.verdict = attempt.judgement.verdict;
  result.message = attempt.judgement.message;
  result.usage = attempt.run;
}

void run_alone(const PreparedProblem& prepared, const Job& job, const ProgramRunOptions& options,
               ProgramRun& result) {
  Streams streams = options.streams;
  // A traceback names the copies in the cache, and an editor needs the user's own files.
  (streams.merged ? streams.on_output
                  : streams.on_errors) = [&, cached = job.command.folder + "/"](std::string_view bytes) {
    const std::string own = options.solution.path.parent_path() / "";
    std::string text(bytes);
    for (std::size_t at = 0; (at = text.find(cached, at)) != std::string::npos; at += own.size())
      text.replace(at, cached.size(), own);
    (options.streams.merged ? options.streams.on_output : options.streams.on_errors)(text);
  };
  streams.relays_input = !options.input;
  streams.cleans_input = !prepared.problem.exact_bytes;
  const RunResult run =
      run_streamed(prepared.runtime.runner,
                   Checker::request(job, options.input.value_or(Blob()), prepared.problem.usual), streams);
  if (run.ending != Ending::too_much_output) streams.on_output(run.output.view());
  result.verdict = verdict_of(run);
  result.usage = run;
  if (!run.succeeded()) result.message = describe(run, job.limits);
  if (const auto report = run.crashed() ? read_sanitizer_report(run.errors) : std::nullopt)
    result.message += "\n" + report->text();
  if (!run.hint.empty()) result.message += "\n" + run.hint;
  if (!run.stray_file.empty() && run.succeeded()) {
    prepared.progress.warn({{options.solution.path},
                            "it printed nothing, but wrote the file " + run.stray_file,
                            "if it uses named files, give --files"});
  }
}

}  // namespace

ProgramRun run_program(const PreparedProblem& prepared, const ProgramRunOptions& options) {
  const BuildPlan& plan = prepared.builder.plan(options.solution);
  const bool has_interactor = options.input && prepared.problem.interactor() != nullptr;
  prepared.progress.begin("compiling", 0);
  const Program program = prepared.builder.compile(plan);
  if (!program.compiled()) return {.verdict = Verdict::CE, .message = with_users_paths(program.errors, plan)};
  if (has_interactor) prepared.checker();
  warn_of_local_files(prepared, options.solution);

  ProgramRun result{.notes = build_notes(prepared, options.solution, program)};
  options.on_start(result.notes);
  const Job job = prepared.solution_job(program, prepared.problem.limits);
  if (has_interactor) {
    run_with_interactor(prepared, job, options.input.value_or(Blob()), options.streams, result);
  } else {
    run_alone(prepared, job, options, result);
  }
  result.message = with_users_paths(result.message, plan);
  return result;
}

}  // namespace gavel
