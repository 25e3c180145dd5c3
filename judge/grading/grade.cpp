#include "judge/grading/grade.hpp"

#include <atomic>
#include <deque>
#include <map>

#include "judge/grading/result_store.hpp"

namespace gavel {
namespace {

struct Setting {
  Workbench& bench;
  const Checker& checker;
  const std::vector<Test>& tests;
  Reuse reuse;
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
      if (!rule_->skips(position) && !result_.tests[index].reused) {
        const std::stop_token stop = running_[position].get_token();
        lock.unlock();
        TestResult result = run(setting_.tests[index], stop);
        lock.lock();
        running_.erase(position);
        store_->add(setting_.tests[index], result);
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
      reject(Verdict::CE, Diagnostic{{}, error.diagnostic().message, error.diagnostic().hint}.text());
    }
    prepared_ = true;
  }

  void build() {
    Workbench& bench = setting_.bench;
    const Plan& plan = bench.toolchain.plan(submission_.source);
    result_.language = plan.language->name;
    const Program program = bench.toolchain.compile(plan);
    if (!program.compiled()) return reject(Verdict::CE, program.errors);
    job_ = bench.solution_job(program, bench.problem.limits);
    store_.emplace(bench, setting_.checker, plan);
    rule_.emplace(bench.problem, setting_.tests, submission_.coverage);
    for (std::size_t position = 0; setting_.reuse == Reuse::yes && position < setting_.tests.size();
         ++position) {
      if (const TestResult* known = store_->find(setting_.tests[rule_->order()[position]]))
        record(position, *known);
    }
  }

  void reject(Verdict verdict, std::string message) {
    result_.verdict = verdict;
    result_.message = std::move(message);
    conclude(setting_.bench.problem, setting_.tests, result_);
    setting_.bench.progress.advance(setting_.tests.size());
  }

  TestResult run(const Test& test, const std::stop_token& stop) const {
    Workbench& bench = setting_.bench;
    const Blob input = test.input.load(bench.cache);
    const RunResult run = bench.runner.run_fairly(job_.request(input), stop);
    Judgement judgement = setting_.checker.judge(run, job_.limits, input, test.answer.load(bench.cache));
    return {"", judgement.verdict, run.cpu, run.wall, run.memory, std::move(judgement.message)};
  }

  void record(std::size_t position, TestResult result) {
    const std::size_t index = rule_->order()[position];
    result.name = setting_.tests[index].name();
    rule_->record(position, result.verdict);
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
    conclude(setting_.bench.problem, setting_.tests, result_);
    store_->save();
    store_.reset();
    rule_.reset();
  }

  const Setting& setting_;
  const Submission& submission_;
  std::mutex mutex_;
  std::atomic<bool> prepared_ = false;
  Job job_;
  std::optional<ResultStore> store_;
  std::optional<SkipRule> rule_;  ///< Set while there are tests to run.
  std::size_t next_ = 0;
  std::map<std::size_t, std::stop_source> running_;
  SubmissionResult result_;
};

}  // namespace

std::vector<SubmissionResult> grade(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                                    const std::vector<Submission>& submissions, Reuse reuse) {
  const Setting setting{bench, checker, tests, reuse};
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

  std::vector<SubmissionResult> results;
  results.reserve(gradings.size());
  for (Grading& grading : gradings) results.push_back(grading.take_result());
  return results;
}

}  // namespace gavel
