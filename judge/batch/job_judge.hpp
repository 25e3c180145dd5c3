#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "judge/batch/farm_link.hpp"
#include "judge/batch/job.hpp"
#include "judge/batch/job_result.hpp"
#include "judge/batch/line_reader.hpp"
#include "judge/batch/open_problems.hpp"

namespace gavel::batch {

/// What holds for the jobs that do not say otherwise.
struct JobDefaults {
  std::string file;  ///< What messages call the input.
  ProblemOverrides overrides;
  bool all = false;
  bool outputs = false;
};

/// Turns lines into results, and keeps the cache within its limit meanwhile. Safe for many threads.
class JobJudge {
 public:
  /// With a `farm`, the submissions run there.
  JobJudge(Runtime& runtime, Progress& progress, JobDefaults defaults, FarmLink* farm);

  /// Whatever goes wrong becomes the result, except that SandboxUnavailable is thrown.
  JobResult judge(Line line);

 private:
  SubmissionResult judge_with_retry(const Job& job);
  Graded attempt(const Job& job);
  ProblemOverrides overrides_for(const Job& job);
  Submission submission_for(const Job& job, std::size_t tests) const;
  void trim_cache();

  Runtime& runtime_;
  JobDefaults defaults_;
  FarmLink* farm_;
  OpenProblems problems_;
  std::mutex trimming_;
  Clock::time_point next_trim_;
};

}  // namespace gavel::batch
