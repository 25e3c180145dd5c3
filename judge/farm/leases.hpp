#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "judge/cache/hash.hpp"
#include "judge/farm/database.hpp"

namespace gavel::farm {

/// A job that a worker has taken.
struct Claim {
  std::string job;
  std::string ticket;  ///< A later claim of the job has another, and only the latest may finish it.
  bool is_retry = false;
  std::string batch;
  Hash manifest;
  std::string record;
  /// It is requested when the job is no longer this worker's: its lease is lost or its batch is purged.
  std::stop_token stop;
};

/// One worker's side of the queue. Safe for many threads.
class Leases {
 public:
  /// A job goes to another worker if its lease is not renewed for `term`.
  Leases(Database& database, const std::string& worker, std::size_t slots, Duration term);

  /// The next job, or nullopt if none came for a while. `on_idle` is called before the wait.
  std::optional<Claim> claim(const std::function<void()>& on_idle);

  /// Lets the lease run out after `time`, so that a job on which this worker hangs goes to another.
  void limit(const Claim& claim, Duration time);

  /// Records a packed result. Returns false if that came too late.
  bool finish(const Claim& claim, const std::string& result);

  /// Leaves the job to other workers for good. It ends as JE if they all do so.
  void decline(const Claim& claim, const std::string& cause);

  /// Lets another worker try. That counts as a failed attempt.
  void give_back(const Claim& claim, const std::string& cause);

  /// Forgets a job that has been finished or stopped.
  void drop(const Claim& claim);

  /// Tells the farm that this worker is alive, renews its leases and stops the jobs that it has lost.
  void renew();
  /// Calls `renew` if it is time to. It must be called several times a second.
  void renew_if_due();

  /// Takes no more jobs, stops those that it has, and gives them back without counting an attempt.
  void leave();

 private:
  struct Held {
    bool is_retry = false;
    Clock::time_point until = Clock::time_point::max();
    std::stop_source stop;
  };
  using Ticket = std::pair<std::string, std::string>;

  std::map<Ticket, Held> held();
  std::string term_text() const;
  Duration period() const { return term_ / 4; }

  Database& database_;
  const std::string worker_;
  const std::size_t slots_;
  const Duration term_;
  std::mutex listening_;  ///< One idle slot asks for work; the others wait their turn.
  std::mutex claiming_;
  bool left_ = false;
  Clock::time_point renewed_;
  std::mutex mutex_;
  std::map<Ticket, Held> held_;
};

}  // namespace gavel::farm
