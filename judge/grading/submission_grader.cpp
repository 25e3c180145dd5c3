#include "judge/grading/submission_grader.hpp"

#include <algorithm>

#include "judge/grading/checking/checker_probe.hpp"
#include "judge/grading/evidence.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/run/sanitizer_report.hpp"

namespace gavel {

std::optional<Graded> SubmissionGrader::work() {
  std::unique_lock lock(mutex_);
  if (shared_.stop.stop_requested()) return std::nullopt;
  if (!is_built_) build();
  while (rule_ && next_ < rule_->order().size() && !shared_.stop.stop_requested()) {
    const std::size_t position = next_++;
    if (!rule_->skips(position) && !recall(position)) run_test(position, lock);
    shared_.prepared.progress.advance(1);
  }
  if (!running_.empty() || shared_.stop.stop_requested() || std::exchange(is_finished_, true))
    return std::nullopt;
  return finish();
}

void SubmissionGrader::build() {
  result_.path = submission_.source.path;
  for (const Test& test : shared_.tests) result_.tests.push_back({test.name()});
  try {
    compile();
  } catch (const MissingToolchain& error) {
    reject(Verdict::JE, error.diagnostic().message);
  } catch (const UserError& error) {
    Diagnostic cause = error.diagnostic();
    const std::filesystem::path file = cause.place.file;
    cause.place = {file == submission_.source.path ? "" : file.filename()};
    reject(Verdict::CE, cause.text());
  } catch (const std::exception&) {
    reject(Verdict::JE, note_failure());
  }
  is_built_ = true;
}

void SubmissionGrader::compile() {
  const PreparedProblem& prepared = shared_.prepared;
  if (holds_outputs(prepared.problem, submission_.source.path)) {
    result_.language = "outputs";
  } else {
    const BuildPlan& plan = plan_.emplace(prepared.builder.read(submission_.source));
    result_.language = plan.language->name;
    check_admitted(prepared.problem, plan);
    const Program program = prepared.builder.compile(plan);
    if (!program.compiled()) return reject(Verdict::CE, program.errors);
    job_ = prepared.solution_job(program, prepared.problem.limits);
    limits_ = job_->limits;
    job_->limits.cpu = scaled(limits_.cpu, std::max(1.0, submission_.overtime * seconds(limits_.cpu) /
                                                             seconds(limits_.kill_after())));
    if (submission_.stored) store_.emplace(prepared, plan, limits_.cpu, submission_.overtime);
  }
  rule_.emplace(prepared.problem, shared_.tests, submission_.selection, submission_.until);
  for (std::size_t position = 0; position < shared_.tests.size(); ++position) recall(position);
}

void SubmissionGrader::reject(Verdict verdict, std::string message) {
  rule_.reset();
  result_.verdict = verdict;
  result_.message = std::move(message);
  shared_.prepared.progress.advance(shared_.tests.size());
}

std::string SubmissionGrader::note_failure() {
  if (!failure_) failure_ = std::current_exception();
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "Gavel ran out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

bool SubmissionGrader::recall(std::size_t position) {
  const std::size_t index = rule_->order()[position];
  if (result_.tests[index].verdict != Verdict::SKIP) return true;
  if (shared_.reuse == Reuse::no || !store_) return false;
  std::optional<TestResult> known = store_->find(shared_.tests[index]);
  if (known) record(position, std::move(*known));
  return known.has_value();
}

void SubmissionGrader::run_test(std::size_t position, std::unique_lock<std::mutex>& lock) {
  const Test& test = shared_.tests[rule_->order()[position]];
  std::stop_source unwanted = running_[position];
  const std::stop_callback on_stop(shared_.stop, [&] { unwanted.request_stop(); });
  TestResult result;
  try {
    lock.unlock();
    result = run(test, unwanted.get_token());
    lock.lock();
    if (store_) store_->add(test, result);
  } catch (const MissingToolchain& error) {
    lock.lock();
    result = {.verdict = Verdict::JE, .message = error.diagnostic().message};
  } catch (const std::exception&) {
    if (!lock) lock.lock();
    result = {.verdict = Verdict::JE, .message = note_failure()};
  }
  running_.erase(position);
  record(position, std::move(result));
}

TestResult SubmissionGrader::run(const Test& test, const std::stop_token& stop) const {
  const PreparedProblem& prepared = shared_.prepared;
  if (!job_) return judge_output(prepared, submission_.source.path, test);
  const Trial trial = prepared.trial(test);
  Attempt attempt = prepared.checker().attempt(*job_, trial, stop);
  Judgement& judgement = attempt.judgement;
  RunResult& run = attempt.run;
  prepared.builder.check_runtime(*plan_, run);
  if (judgement.verdict == Verdict::AC && !judgement.points && !judgement.fraction &&
      is_blank(run.output.view()) && !is_blank(trial.answer->view()))
    judgement = review_empty_output(prepared, probe_cases(prepared, shared_.tests));
  const bool in_overtime = job_->limits.cpu > limits_.cpu && run.cpu > limits_.cpu;
  if (in_overtime && judgement.verdict != Verdict::JE && judgement.verdict != Verdict::SKIP) {
    if (run.ending != Ending::out_of_time) run.ending = Ending::late;
    judgement = {Verdict::TLE, describe(run, limits_)};
  }
  // The message has what a sanitizer reported, so the evidence keeps what the program itself wrote.
  if (const auto report = run.crashed() ? read_sanitizer_report(run.errors) : std::nullopt)
    run.errors.resize(report->start);
  RunTexts texts{.errors = run.errors, .pass = attempt.pass, .input = attempt.pass_input.view()};
  if (prepared.problem.interactor() == nullptr) {
    texts.output = run.output.view();
    texts.answer = trial.answer->view();
  }
  const Verdict verdict = judgement.verdict;
  const bool waited =
      verdict == Verdict::TLE && run.ending != Ending::late && run.ending != Ending::out_of_time;
  const std::size_t returned = submission_.returned_output.count;
  Words messages = expected_messages(prepared.problem);
  const std::string_view said = judgement.for_judges ? judgement.for_judges->view() : judgement.message;
  std::erase_if(messages, [&](const std::string& one) { return said.find(one) == std::string_view::npos; });
  return {.verdict = verdict,
          .cpu = run.cpu,
          .wall = run.wall,
          .memory = run.memory,
          .message = std::move(judgement.message),
          .evidence = pack_evidence(texts, verdict, prepared.checker().comparison(*trial.options)),
          .fraction = judgement.fraction,
          .points = judgement.points,
          .expected_messages = std::move(messages),
          .stopped = waited || run.ending == Ending::out_of_time || verdict == Verdict::MLE ||
                     verdict == Verdict::OLE,
          .waited = waited,
          .output = std::string(texts.output.substr(0, returned)),
          .output_cut = returned > 0 && texts.output.size() > returned};
}

void SubmissionGrader::record(std::size_t position, TestResult result) {
  const std::size_t index = rule_->order()[position];
  const Test& test = shared_.tests[index];
  result.name = test.name();
  if (job_) {
    const Limits limits = limits_on_test(test.spec->options, shared_.prepared.problem, limits_);
    result.time_limit = limits.cpu;
    result.memory_limit = limits.memory;
  }
  rule_->record(position, result);
  result_.tests[index] = std::move(result);
  for (auto& [other, stop] : running_) {
    if (rule_->skips(other)) stop.request_stop();
  }
}

/// A dialogue runs over direct pipes, so its transcript takes a second run.
void SubmissionGrader::transcribe_first_failure() {
  const TestResult* failure = result_.first_failure();
  if (failure == nullptr || failure->transcribed || !job_ || failure_ ||
      shared_.prepared.checker().has_manager())
    return;
  TestResult& result = result_.tests[failure - result_.tests.data()];
  const Test& test = shared_.tests[failure - result_.tests.data()];
  Trial trial = shared_.prepared.trial(test);
  trial.recorded = true;
  const Attempt again = shared_.prepared.checker().attempt(*job_, trial);
  result.message += transcript_note(again, result.verdict);
  add_transcript(result, again.transcript, again.judgement.verdict);
  result.transcribed = true;
  if (store_) store_->add(test, result);
}

Graded SubmissionGrader::finish() {
  // A test that one job alone would have skipped shows as skipped, so that reports do not depend on timing.
  for (std::size_t position = 0; rule_ && position < shared_.tests.size(); ++position) {
    TestResult& test = result_.tests[rule_->order()[position]];
    if (rule_->skips(position)) test = {test.name};
  }
  try {
    if (shared_.prepared.problem.interactor() != nullptr && submission_.transcribed)
      transcribe_first_failure();
    conclude(shared_.prepared, shared_.tests, result_);
  } catch (const std::exception&) {
    result_.verdict = Verdict::JE;
    result_.message = note_failure();
    result_.score = 0;
  }
  thin_evidence(result_.tests);
  if (store_ && store_->is_changed()) {
    shared_.saving.add([store = std::move(*store_), &progress = shared_.prepared.progress] {
      try {
        store.save();
      } catch (const std::exception& error) {
        progress.warn({{}, std::string("a result could not be kept for --resume: ") + error.what()});
      }
    });
  }
  store_.reset();
  rule_.reset();
  job_.reset();
  plan_.reset();
  return {0, std::move(result_), failure_};
}

}  // namespace gavel
