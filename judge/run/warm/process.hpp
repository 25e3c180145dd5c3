#pragma once

#include <memory>
#include <stop_token>

#include "judge/run/job.hpp"
#include "judge/run/runner.hpp"
#include "judge/run/warm/region.hpp"

namespace gavel::warm {

/// One sandboxed program with the warm runtime in it, and the memory that it shares with Gavel.
class Process {
 public:
  Process(Runner& runner, const Job& job, RunMode mode);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  RunMode mode() const { return mode_; }
  Region& region() { return *region_; }

  /// Runs the batch that the region holds. Returns false if the process died, outlasted `timeout` or was
  /// stopped; it cannot be used again then, and it was running the first case that has no result.
  bool run_batch(Duration timeout, const std::stop_token& stop);

 private:
  RunMode mode_;
  std::shared_ptr<Region> region_;
  Descriptor control_;
  Runner::Lease link_;
};

}  // namespace gavel::warm
