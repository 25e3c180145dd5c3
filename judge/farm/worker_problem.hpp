#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "judge/farm/records.hpp"

namespace gavel::farm {

/// A batch's problem, opened on a worker from the client's files. Safe for many threads.
class WorkerProblem {
 public:
  /// Throws UserError if this machine cannot open the problem or build its checker, or if what it opens is
  /// not what the client had.
  WorkerProblem(Runtime& runtime, FileFetcher& fetcher, const Manifest& manifest, Progress& progress);

  /// Returns nullopt after a request on `stop`. Throws UserError if this machine lacks the submission's
  /// language, and any other exception for a failure of the machine.
  std::optional<SubmissionResult> grade(const JobRecord& job, const std::stop_token& stop);

  /// Far more than any one submission can take.
  Duration longest_job() const;

 private:
  FileFetcher& fetcher_;
  PreparedProblem prepared_;
  std::vector<Test> tests_;
};

}  // namespace gavel::farm
