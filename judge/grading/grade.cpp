#include "judge/grading/grade.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>

#include "judge/grading/evidence.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/grading/result_store.hpp"
#include "judge/system/background_tasks.hpp"

namespace gavel {
namespace {

struct Setting {
  Workbench& bench;
  const Checker& checker;
  const std::vector<Test>& tests;
  Reuse reuse;
  BackgroundTasks& saving;  ///< Replacing a file can wait for the disk as long as several tests take.
};

/// One submission's way through the tests. Any number of threads may work on it.
class Grading {
 public:
  Grading(const Setting& setting, const Submission& submission)
      : setting_(setting), submission_(submission) {}

  bool prepared() const { return prepared_; }

  /// Runs tests until none is left to start.
  void work() {
    std::unique_lock lock(mutex_);
    if (!prepared_) prepare();
    while (rule_ && next_ < rule_->order().size()) {
      const std::size_t position = next_++;
      const std::size_t index = rule_->order()[position];
      if (!rule_->skips(position) && !recall(position)) {
        const std::stop_token stop = running_[position].get_token();
        lock.unlock();
        TestResult result = run(setting_.tests[index], stop);
        lock.lock();
        running_.erase(position);
        if (store_) store_->add(setting_.tests[index], result);
        record(position, std::move(result));
      }
      setting_.bench.progress.advance(1);
    }
    if (rule_ && running_.empty()) finish();
  }

  SubmissionResult take_result() { return std::move(result_); }

 private:
  void prepare() {
    result_.path = submission_.source.path;
    for (const Test& test : setting_.tests) result_.tests.push_back({test.name()});
    try {
      build();
    } catch (const MissingToolchain& error) {
      reject(Verdict::JE, error.diagnostic().message);
    } catch (const UserError& error) {
      Diagnostic cause = error.diagnostic();
      const std::filesystem::path file = cause.place.file;
      cause.place = {file == submission_.source.path ? "" : file.filename()};
      reject(Verdict::CE, cause.text());
    }
    prepared_ = true;
  }

  void build() {
    Workbench& bench = setting_.bench;
    if (holds_outputs(bench.problem, submission_.source.path)) {
      result_.language = "outputs";
      rule_.emplace(bench.problem, setting_.tests, submission_.coverage, submission_.until);
      return;
    }
    const BuildPlan& plan = bench.toolchain.plan(submission_.source);
    result_.language = plan.language->name;
    check_admitted(bench.problem, plan);
    const Program program = bench.toolchain.compile(plan);
    if (!program.compiled()) return reject(Verdict::CE, program.errors);
    job_ = bench.solution_job(program, bench.problem.limits);
    limits_ = job_->limits;
    job_->limits.cpu = scaled(limits_.cpu, std::max(1.0, submission_.patience * seconds(limits_.cpu) /
                                                             seconds(limits_.kill_after())));
    store_.emplace(bench, setting_.checker, plan, limits_.cpu, submission_.patience);
    rule_.emplace(bench.problem, setting_.tests, submission_.coverage, submission_.until);
    for (std::size_t position = 0; position < setting_.tests.size(); ++position) recall(position);
  }

  /// Whether the result is known without a run: from the cache, or from an equal test.
  bool recall(std::size_t position) {
    const std::size_t index = rule_->order()[position];
    if (result_.tests[index].verdict != Verdict::SKIP) return true;
    if (setting_.reuse == Reuse::no || !store_) return false;
    std::optional<TestResult> known = store_->find(setting_.tests[index]);
    if (known) record(position, std::move(*known));
    return known.has_value();
  }

  void reject(Verdict verdict, std::string message) {
    result_.verdict = verdict;
    result_.message = std::move(message);
    conclude(setting_.bench, setting_.tests, result_);
    setting_.bench.progress.advance(setting_.tests.size());
  }

  Trial trial_of(const Test& test) const {
    const Cache& cache = setting_.bench.cache;
    return {test.input.load(cache), test.answer.load(cache), &test.spec->options};
  }

  TestResult run(const Test& test, const std::stop_token& stop) const {
    if (!job_) return judge_output(setting_.bench, setting_.checker, submission_.source.path, test);
    const Trial trial = trial_of(test);
    auto [judgement, run, transcript] = setting_.checker.attempt(*job_, trial, stop);
    const bool overstayed = job_->limits.cpu > limits_.cpu && run.cpu > limits_.cpu;
    if (overstayed && judgement.verdict != Verdict::JE && judgement.verdict != Verdict::SKIP) {
      if (run.ending != Ending::out_of_time) run.ending = Ending::late;
      judgement = {Verdict::TLE, describe(run, limits_)};
    }
    const RunTexts texts = setting_.bench.problem.interactor
                               ? RunTexts{"", "", run.errors}
                               : RunTexts{run.output.view(), trial.answer->view(), run.errors};
    return {"",
            judgement.verdict,
            run.cpu,
            run.wall,
            run.memory,
            std::move(judgement.message),
            false,
            pack_evidence(texts, judgement.verdict, setting_.checker.comparison(*trial.options)),
            judgement.fraction,
            judgement.points};
  }

  /// A dialogue runs over direct pipes, so its transcript takes a second run.
  void transcribe_first_failure() {
    const TestResult* failure = result_.first_failure();
    if (failure == nullptr || failure->transcribed || !job_) return;
    TestResult& result = result_.tests[failure - result_.tests.data()];
    const Test& test = setting_.tests[failure - result_.tests.data()];
    Trial trial = trial_of(test);
    trial.recorded = true;
    const Attempt again = setting_.checker.attempt(*job_, trial);
    result.message += transcript_note(again, result.verdict);
    result.evidence = pack_evidence({"", "", again.run.errors, again.transcript}, result.verdict, nullptr);
    result.transcribed = true;
    store_->add(test, result);
  }

  void record(std::size_t position, TestResult result) {
    const std::size_t index = rule_->order()[position];
    result.name = setting_.tests[index].name();
    rule_->record(position, result);
    result_.tests[index] = std::move(result);
    for (auto& [other, stop] : running_) {
      if (rule_->skips(other)) stop.request_stop();
    }
  }

  void finish() {
    // A test that one job alone would have skipped shows as skipped, so that reports do not depend on timing.
    for (std::size_t position = 0; position < setting_.tests.size(); ++position) {
      TestResult& test = result_.tests[rule_->order()[position]];
      if (rule_->skips(position)) test = {test.name};
    }
    if (setting_.bench.problem.interactor && submission_.transcribed) transcribe_first_failure();
    conclude(setting_.bench, setting_.tests, result_);
    thin_evidence(result_.tests);
    if (store_) setting_.saving.add([store = std::move(*store_)] { store.save(); });
    store_.reset();
    rule_.reset();
  }

  const Setting& setting_;
  const Submission& submission_;
  std::mutex mutex_;
  std::atomic<bool> prepared_ = false;
  std::optional<Job> job_;  ///< There is none if the submission is the outputs themselves.
  Limits limits_;           ///< The job's, without its patience.
  std::optional<ResultStore> store_;
  std::optional<SkipRule> rule_;  ///< Set while there are tests to run.
  std::size_t next_ = 0;
  std::map<std::size_t, std::stop_source> running_;
  SubmissionResult result_;
};

}  // namespace

Submission as_listed(const Problem& problem, const ExpectedSolution& solution) {
  const bool too_slow = solution.too_slow || std::ranges::count(solution.verdicts, Verdict::TLE) > 0;
  // Where missing the margin is only worth a warning in a package, that is not worth the wait.
  const bool measured = too_slow && (!problem.timing || problem.timing->strict);
  return {solution.source, solution.runs_until ? Coverage::all : Coverage::each_group,
          solution.runs_until.value_or(std::vector<Verdict>()),
          measured ? problem.timing.value_or(Timing()).margin : 1, false};
}

std::vector<SubmissionResult> grade(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                                    const std::vector<Submission>& submissions, Reuse reuse) {
  BackgroundTasks saving(bench.jobs);
  const Setting setting{bench, checker, tests, reuse, saving};
  std::deque<Grading> gradings;
  for (const Submission& submission : submissions) gradings.emplace_back(setting, submission);
  bench.progress.begin("judging", submissions.size() * tests.size());

  // Each job takes a whole submission, which wastes no runs on tests that turn out to be skipped. When there
  // are no more, it helps with the others: first with those that need no waiting for a compiler.
  const std::size_t helpers = std::min(bench.jobs, tests.size() * submissions.size() + 1) - 1;
  parallel_for(gradings.size() + helpers, bench.jobs, [&](std::size_t task) {
    if (task < gradings.size()) return gradings[task].work();
    for (const bool wait : {false, true}) {
      for (Grading& grading : gradings) {
        if (wait || grading.prepared()) grading.work();
      }
    }
  });

  saving.finish();
  std::vector<SubmissionResult> results;
  results.reserve(gradings.size());
  for (Grading& grading : gradings) results.push_back(grading.take_result());
  return results;
}

}  // namespace gavel
