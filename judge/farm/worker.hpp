#pragma once

#include <functional>
#include <string>

#include "judge/farm/station.hpp"

namespace gavel::farm {

/// What became of one job.
struct Delivery {
  std::string batch;
  std::string submission;  ///< Its file's or folder's name.
  Verdict verdict = Verdict::JE;
  bool counted = false;  ///< If not, the job had gone to another worker, or been purged.
};

struct WorkerOptions {
  std::string url;
  std::string name;
  std::size_t slots = 1;  ///< Jobs at a time.
  Duration lease{};
  Sandbox sandbox = Sandbox::on;
  ApplyOverrides apply;
  std::function<void()> on_ready;
  std::function<void(const Delivery&)> on_delivery;  ///< Called from any thread.
};

/// Grades a farm's jobs. On SIGINT or SIGTERM it gives back those that it has and ends the process, with
/// status 0. It throws if the database refuses it, or if this machine fails on one job after another.
[[noreturn]] void work(const WorkerOptions& options, Progress& progress);

}  // namespace gavel::farm
