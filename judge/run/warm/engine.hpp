#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <stop_token>
#include <string_view>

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

/// Memory and wall time are known only for a case that ran in a fresh process.
struct CaseResult : Usage {
  std::string_view output;
};

/// A program that is to run on many cases, in the fastest way that gives the results of a fresh process.
/// It is a way to search: confirm what it finds with `run_fresh`. One is shared by all threads.
class Engine {
 public:
  Engine(Runner& runner, Job job);

  const Job& job() const { return job_; }
  warm::RunMode mode() const { return way_; }

  /// An ordinary run, fit to base a verdict on.
  RunResult run_fresh(const Case& data, const std::stop_token& stop = {}) const;

  /// Says that `way` gave a result that a fresh run did not, and moves on to the next slower one.
  void distrust(warm::RunMode way);
  /// How often that has happened. When it grows, cases that passed may not have, and a search starts again.
  unsigned doubts() const { return doubts_; }

 private:
  friend class EngineSession;
  bool leave(warm::RunMode way);

  Runner& runner_;
  Job job_;
  std::atomic<warm::RunMode> way_;
  std::atomic<unsigned> doubts_ = 0;
};

/// One thread's use of an engine.
class EngineSession {
 public:
  explicit EngineSession(Engine& engine);
  EngineSession(const EngineSession&) = delete;
  EngineSession& operator=(const EngineSession&) = delete;
  ~EngineSession();

  /// Runs the first of `cases` and some of the rest, and returns an outcome for each that ran; they last
  /// until the next call. Only the last can have ended other than by exiting. A case is killed as
  /// `out_of_time` a little past `cpu`, or past the job's own limit if that is lower.
  std::span<const CaseResult> run(std::span<const Case> cases, Duration cpu = Duration::max(),
                                  const std::stop_token& stop = {});

  /// The way in which the last call ran.
  warm::RunMode mode() const { return way_; }

 private:
  enum class Next : std::uint8_t { nothing, run_fresh, check_crash, retry };

  Next run_warm(std::span<const Case> cases, const Limits& limits, const std::stop_token& stop);
  std::size_t fill_batch(std::span<const Case> cases);
  const CaseResult& add_fresh(const Case& data, const Limits& limits, const std::stop_token& stop);
  void audit(std::span<const Case> cases, const std::stop_token& stop);

  Engine& engine_;
  warm::RunMode way_ = warm::RunMode::fresh;
  std::unique_ptr<warm::Process> process_;
  std::vector<CaseResult> outcomes_;
  std::string warm_outputs_;
  Blob fresh_output_;
  Clock::time_point next_audit_;
  std::size_t audits_ = 0;
};

}  // namespace gavel
