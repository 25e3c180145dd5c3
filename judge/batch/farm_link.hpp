#pragma once

#include <mutex>
#include <string>

#include "judge/farm/client.hpp"

namespace gavel::batch {

/// Has jobs graded on a farm. Each is a batch of its own there, which is deleted once it has been collected.
/// Safe for many threads.
class FarmLink {
 public:
  FarmLink(const std::string& url, Progress& progress) : database_(url, progress) {}

  /// Waits for a worker's result.
  SubmissionResult grade(const PreparedProblem& prepared, const std::vector<Test>& tests,
                         const Submission& submission, const farm::ProblemArguments& origin);

  /// Deletes the batches that have been collected. `grade` does so now and then.
  void purge();

 private:
  farm::Database database_;
  std::mutex mutex_;
  Words collected_;
};

}  // namespace gavel::batch
