#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "judge/run/job.hpp"
#include "judge/run/runner.hpp"
#include "judge/run/warm/region.hpp"

namespace gavel {

namespace warm {
class Process;
}

/// The data of one run. A job says how many attachments it has, and whether it takes the argument.
struct Case {
  std::string_view input;
  std::array<std::string_view, warm::kMostAttachments> attachments;
  std::string_view argument;
};

/// How a case ended, and what it printed.
struct CaseResult : Usage {
  std::string_view output;
  bool fresh = false;  ///< It ran in a fresh process. Only then are its memory and wall time known.
};

/// A program that is to run on many cases, in the fastest run mode that gives the results of a fresh process.
/// A failure in a warm run is only a suspicion, which the caller confirms with a fresh run. All threads share
/// one engine, and each runs cases through a session of its own.
class Engine {
 public:
  /// Whether some cases are also run in fresh processes, to check the warm runs.
  enum class Audit : bool { no, yes };

  Engine(Runner& runner, Job job, Audit audit = Audit::yes);

  const Job& job() const { return job_; }
  warm::RunMode mode() const { return mode_; }

  /// An ordinary run, on which a verdict may be based.
  RunResult run_fresh(const Case& data, const std::stop_token& stop = {}) const;

  /// Records that `mode` gave a result that a fresh run did not, and steps down to the next slower mode.
  void report_mismatch(warm::RunMode mode);
  /// How often a mismatch has made the engine step down. When the count grows, the cases that passed before
  /// prove nothing, so a search starts again.
  unsigned mismatches() const { return mismatches_; }

 private:
  friend class EngineSession;
  /// Returns false if `mode` is the slowest, or if another thread has already left it.
  bool step_down(warm::RunMode mode);

  Runner& runner_;
  Job job_;
  Audit audit_;
  std::atomic<warm::RunMode> mode_;
  std::atomic<unsigned> mismatches_ = 0;
};

/// One thread's use of an engine. The results of a call are valid until the next call.
class EngineSession {
 public:
  explicit EngineSession(Engine& engine);
  EngineSession(const EngineSession&) = delete;
  EngineSession& operator=(const EngineSession&) = delete;
  ~EngineSession();

  /// Runs the first of `cases` and some of the rest, and returns a result for each that ran. Only the last
  /// can have ended other than by exiting. A case is killed as `out_of_time` a little past `cpu`, or past the
  /// job's own limit if that is lower.
  ///
  /// Some cases are also run in a fresh process, to check the warm run. If the two differ, the fresh result
  /// is the one that is returned, as the last of the call.
  std::span<const CaseResult> run(std::span<const Case> cases, Duration cpu = Duration::max(),
                                  const std::stop_token& stop = {});

  /// Like `run`, but runs one case in a fresh process, whatever the engine's mode.
  std::span<const CaseResult> run_fresh(const Case& data, Duration cpu = Duration::max(),
                                        const std::stop_token& stop = {});

  /// The engine's run mode during the last call of `run`.
  warm::RunMode mode() const { return mode_; }

 private:
  /// What has to be done about the first case of a batch that has no result.
  enum class Next : std::uint8_t { nothing, run_fresh, check_crash, step_down };

  Limits limits_within(Duration cpu) const;
  Next run_warm(std::span<const Case> cases, const Limits& limits, const std::stop_token& stop);
  std::size_t fill_batch(std::span<const Case> cases);
  RunResult run_once(const Case& data, const Limits& limits, const std::stop_token& stop) const;
  void add_fresh(const RunResult& result);
  /// Adds the result of fresh runs for a case that crashed when warm.
  void check_crash(const Case& data, const Limits& limits, const std::stop_token& stop);
  /// From time to time, runs one of the cases that just passed in a fresh process. Returns false if that
  /// gave another result, which is then the last of `results_`.
  bool audit(std::span<const Case> cases, const std::stop_token& stop);
  /// Whether more warm runs of a case give anything but what was `seen`, as those of a random program do.
  bool varies_when_warm(const Case& data, const CaseResult& seen, const std::stop_token& stop);

  Engine& engine_;
  warm::RunMode mode_ = warm::RunMode::fresh;
  std::unique_ptr<warm::Process> process_;
  std::vector<CaseResult> results_;
  std::string warm_outputs_;
  Blob fresh_output_;
  Clock::time_point next_audit_;
  std::size_t audits_ = 0;
};

}  // namespace gavel
