#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "judge/grading/grade.hpp"
#include "judge/grading/result_store.hpp"
#include "judge/system/background_tasks.hpp"

namespace gavel {

/// Takes one submission through the tests. Any number of threads may work on it. It is the submission's fault
/// boundary: an exception while it is built, run or scored becomes a JE in its result.
class SubmissionGrader {
 public:
  /// What the submissions of one batch share.
  struct Shared {
    const PreparedProblem& prepared;
    const std::vector<Test>& tests;
    Reuse reuse;
    std::stop_token stop;
    BackgroundTasks& saving;  ///< Results are saved there, since a disk can take as long as several tests.
  };

  SubmissionGrader(const Shared& shared, const Submission& submission)
      : shared_(shared), submission_(submission) {}

  /// Whether `work` can start on a test without waiting for a compiler.
  bool is_built() const { return is_built_; }

  /// Runs tests until none is left to start. The call that finishes the last test returns the result.
  std::optional<Graded> work();

 private:
  void build();
  void compile();
  void reject(Verdict verdict, std::string message);
  /// Notes the exception that is being handled as a failure of the machine, and returns its text.
  std::string note_failure();
  /// Whether the result is known without a run: from the cache, or from an equal test.
  bool recall(std::size_t position);
  /// `lock` is released while the test runs.
  void run_test(std::size_t position, std::unique_lock<std::mutex>& lock);
  TestResult run(const Test& test, const std::stop_token& stop) const;
  void record(std::size_t position, TestResult result);
  void transcribe_first_failure();
  Graded finish();

  const Shared& shared_;
  const Submission& submission_;
  std::mutex mutex_;
  std::atomic<bool> is_built_ = false;
  bool is_finished_ = false;
  std::optional<BuildPlan> plan_;
  std::optional<Job> job_;  ///< There is none if the submission is the outputs themselves.
  Limits limits_;           ///< The job's limits, without its overtime.
  std::optional<ResultStore> store_;
  std::optional<SkipRule> rule_;  ///< Set while there are tests to run.
  std::size_t next_ = 0;
  std::map<std::size_t, std::stop_source> running_;
  SubmissionResult result_;
  std::exception_ptr failure_;
};

}  // namespace gavel
