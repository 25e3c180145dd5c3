#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "judge/batch/job_result.hpp"
#include "judge/grading/progress.hpp"
#include "judge/grading/runtime.hpp"
#include "judge/problem/overrides.hpp"

namespace gavel {

struct JobStreamOptions {
  std::optional<std::filesystem::path> file;  ///< If there is none, the jobs come from standard input.
  ProblemOverrides overrides;
  bool all = false;
  bool outputs = false;
  std::optional<std::string> farm;
  std::size_t farm_jobs = 1;  ///< How many jobs are on the farm at a time.
};

/// Judges each line of the input as a job, until the input ends. `on_result` is given each result as soon as
/// it is ready, one at a time. A thread takes no new job until that call returns, so a slow caller holds the
/// work back.
void judge_job_stream(Runtime& runtime, Progress& progress, const JobStreamOptions& options,
                      const std::function<void(const batch::JobResult&)>& on_result);

}  // namespace gavel
