#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <stop_token>
#include <vector>

#include "judge/run/request.hpp"

namespace gavel {

class SupervisorLink;

enum class Sandbox : bool { off, on };

/// This machine cannot give the sandbox's guarantees, so no program can be run on it.
class SandboxUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs programs, each in a fresh process, from any number of threads.
class Runner {
 public:
  explicit Runner(Sandbox sandbox);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  Sandbox sandbox() const { return sandbox_; }

  /// Runs the program once. A request on `stop` kills it, and it ends as `stopped`.
  RunResult run(const RunRequest& request, const std::stop_token& stop = {});

  /// Like `run`, for a solution, whose verdict must not depend on load. A run that ends just over its time
  /// limit, reaches the wall-clock cap on a busy machine, or lacks something that other runs may have taken,
  /// is repeated while this runner runs nothing else.
  RunResult run_fairly(const RunRequest& request, const std::stop_token& stop = {});

  /// The same for an `attempt` that runs its programs through leases, and returns how the solution ended.
  void fairly(const std::function<Usage()>& attempt);

  /// A supervisor for the caller's own use, for programs that talk while they run. It returns to the pool
  /// when the lease is destroyed, and its run must be finished by then.
  using Lease = std::unique_ptr<SupervisorLink, std::function<void(SupervisorLink*)>>;
  Lease lease(const Command& command);

 private:
  /// Each kind of supervisor has a pool of its own.
  enum class Pool : std::uint8_t { single_process, many_processes, forking };

  Lease lease_from(Pool pool);
  /// A supervisor that can fork the request's program, if that may be done, and otherwise as by `lease`.
  Lease quickest_lease(const RunRequest& request);
  void beside_others(const std::function<void()>& work);
  static RunResult run_once(const RunRequest& request, SupervisorLink& link, const std::stop_token& stop);

  Sandbox sandbox_;
  std::mutex idle_mutex_;
  std::array<std::vector<std::unique_ptr<SupervisorLink>>, 3> idle_;  ///< By `Pool`.
  std::mutex turnstile_;  ///< Held by whoever waits to be alone, so that new runs queue behind it.
  std::shared_mutex machine_;
};

}  // namespace gavel
