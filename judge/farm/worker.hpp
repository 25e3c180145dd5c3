#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/grading/progress.hpp"
#include "judge/run/runner.hpp"
#include "judge/run/verdict.hpp"

namespace gavel::farm {

/// What became of one job.
struct JobReport {
  std::string batch;
  std::string submission;          ///< Its file's or folder's name.
  std::optional<Verdict> verdict;  ///< There is none if the job was stopped.
  bool counted = false;            ///< If not, the job had gone to another worker, or been purged.
};

struct WorkerOptions {
  std::string url;
  std::string name;
  std::size_t slots = 1;  ///< How many jobs it grades at a time.
  Duration lease{};
  Sandbox sandbox = Sandbox::on;
  std::function<void()> on_ready;
  std::function<void(const JobReport&)> on_job;  ///< It is called from any thread.
};

/// Grades a farm's jobs. On SIGINT or SIGTERM it gives back those that it has and ends the process, with
/// status 0. It throws if the database refuses it, or if this machine fails on one job after another.
[[noreturn]] void work(const WorkerOptions& options, Progress& progress);

}  // namespace gavel::farm
