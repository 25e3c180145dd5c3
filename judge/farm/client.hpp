#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/farm/records.hpp"

namespace gavel::farm {

/// How the command line named the problem, so that a worker can open it in the same way.
struct ProblemArguments {
  std::filesystem::path folder;  ///< Empty if the options alone describe the problem.
  ProblemOverrides overrides;
  std::vector<std::filesystem::path> left_out;  ///< What may lie in the folder without being part of it.
};

/// Does what `grade` does, on a farm's workers. Each submission is one job.
class Client {
 public:
  /// All of these must outlive the client.
  Client(Database& database, const PreparedProblem& prepared, const std::vector<Test>& tests,
         const std::vector<Submission>& submissions);

  /// Queues the batch and returns its number. With `reuse`, the latest batch of the same files and options
  /// is taken up in its place, and those of its jobs that have ended with a JE are queued again.
  std::uint64_t submit(const ProblemArguments& arguments, Reuse reuse);

  /// Waits for the results, and returns them in the order of the submissions.
  std::vector<SubmissionResult> collect();

 private:
  struct SentJob {
    std::size_t submission = 0;  ///< Its index.
    JobRecord record;
    std::optional<SubmissionResult> result;
  };

  Manifest manifest_of(const ProblemArguments& arguments);
  std::optional<JobRecord> job_for(const Submission& submission);
  /// These return the number of the latest batch that asks for the same, or "" if there is none.
  std::string find_batch(const Hash& key);
  std::string find_version1_batch(const Manifest& manifest);
  void requeue_judge_errors();
  /// Warns when the last worker has gone, or if there was none to begin with.
  void note_workers(bool any);
  void wait();
  /// Fetches the results that have come since the last call. Returns whether all are here.
  bool fetch_results();
  SubmissionResult grade_here(const Submission& submission);
  SubmissionResult failure(const std::string& cause);

  Database& database_;
  const PreparedProblem& prepared_;
  const std::vector<Test>& tests_;
  const std::vector<Submission>& submissions_;
  FileSender sender_;
  std::string batch_;
  std::vector<SentJob> jobs_;  ///< By their place in the batch.
  bool had_workers_ = true;
};

}  // namespace gavel::farm
