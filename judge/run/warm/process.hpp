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
  Process(Runner& runner, const Job& job, RunMode way);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  RunMode mode() const { return way_; }
  Region& region() { return *region_; }

  /// Runs the batch that the region holds. Returns false if the process died, outlasted `patience` or was
  /// stopped; it is of no more use then, and the case after those that are done is the cause.
  bool run_batch(Duration patience, const std::stop_token& stop);

 private:
  RunMode way_;
  std::shared_ptr<Region> region_;
  Descriptor control_;
  Runner::Lease link_;
};

}  // namespace gavel::warm
