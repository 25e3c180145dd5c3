#include "judge/farm/worker.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <deque>
#include <future>
#include <set>
#include <thread>

#include "judge/farm/leases.hpp"

namespace gavel::farm {
namespace {

using namespace std::chrono_literals;

constexpr Duration kTick = 50ms;
/// Less than any program's wall-clock cap leaves to spare.
constexpr Duration kNoticedPause = 700ms;
constexpr int kMostRepeats = 3;
constexpr std::size_t kKeptStations = 2;
/// Failing on this many different jobs in a row, it is the machine that is at fault.
constexpr std::size_t kMostFailedJobs = 3;

std::atomic<bool> told_to_stop = false;

/// Notices when the whole worker has stood still, as on a suspended machine. A program that was running then
/// seems to have slept past its limit.
class PauseDetector {
 public:
  /// How many pauses there have been. It must be called every `kTick` or so.
  std::size_t tick() {
    const std::scoped_lock lock(mutex_);
    if (since(std::exchange(last_, Clock::now())) > kNoticedPause) ++pauses_;
    return pauses_;
  }

 private:
  std::mutex mutex_;
  Clock::time_point last_ = Clock::now();
  std::size_t pauses_ = 0;
};

/// Passes warnings on. A worker has no bar, since it is never done.
class WarningsOnly : public Progress {
 public:
  explicit WarningsOnly(Progress& progress) : progress_(progress) {}
  void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
  void advance(std::size_t /*steps*/) override {}
  void warn(const Diagnostic& warning) override { progress_.warn(warning); }

 private:
  Progress& progress_;
};

class Worker {
 public:
  Worker(const WorkerOptions& options, Progress& progress)
      : options_(options),
        progress_(progress),
        database_(options.url, progress_, Database::Role::worker),
        leases_(database_, options.name, options.slots, options.lease) {}

  [[noreturn]] void run() {
    leases_.renew();
    options_.on_ready();
    // A thread for each slot, and one that renews the leases.
    auto serving = std::async(std::launch::async, [&] {
      parallel_for(options_.slots + 1, options_.slots + 1, [&](std::size_t thread) { serve(thread == 0); });
    });
    while (!told_to_stop) {
      pauses_.tick();
      if (serving.wait_for(kTick) == std::future_status::ready) serving.get();
    }
    // Runs cannot be called back, but they die with the process. Nor does it wait long for a database.
    const auto leaving = std::async(std::launch::async, [&] { leases_.leave(); });
    leaving.wait_for(700ms);
    std::_Exit(0);
  }

 private:
  void serve(bool renews) {
    try {
      while (!broken_) {
        if (renews) {
          std::this_thread::sleep_for(leases_.period());
          if (!told_to_stop) leases_.renew();
        } else if (const auto claim = leases_.claim()) {
          attempt(*claim);
        }
      }
    } catch (...) {
      broken_ = true;
      throw;
    }
  }

  void attempt(const Claim& claim) {
    Delivery delivery{claim.batch};
    try {
      const Parcel parcel = unpack_parcel(claim.parcel);
      delivery.submission = parcel.submission.source.path.filename();
      const SubmissionResult result = grade(claim, parcel);
      // Ctrl-C reaches the runs too, so what they say is no longer the submission's doing.
      if (told_to_stop) return;
      delivery.verdict = result.verdict;
      delivery.counted = leases_.finish(claim, pack(result));
    } catch (const UserError& error) {
      if (told_to_stop) return;
      progress_.warn(
          {{}, "batch " + claim.batch + ", " + delivery.submission + " is left to others: " + error.what()});
      return leases_.decline(claim, "the worker " + options_.name + " says: " + error.what());
    } catch (const std::exception& error) {
      return fail(claim, error.what());
    }
    options_.on_delivery(delivery);
    const std::scoped_lock lock(mutex_);
    failed_jobs_.clear();
  }

  SubmissionResult grade(const Claim& claim, const Parcel& parcel) {
    const std::shared_ptr<Station> station = station_for(claim.manifest);
    leases_.limit(claim, station->longest_job());
    for (int repeats = 0;; ++repeats) {
      const std::size_t pauses = pauses_.tick();
      SubmissionResult result = station->grade(parcel);
      if (pauses_.tick() == pauses || result.verdict == Verdict::AC || repeats == kMostRepeats) return result;
    }
  }

  std::shared_ptr<Station> station_for(const Hash& manifest) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [hash, station] : stations_) {
      if (hash == manifest) return station;
    }
    auto station = std::make_shared<Station>(depot_, unpack_manifest(depot_.read(manifest).view()),
                                             options_.apply, options_.sandbox, progress_);
    if (stations_.size() == kKeptStations) stations_.pop_front();
    return stations_.emplace_back(manifest, std::move(station)).second;
  }

  void fail(const Claim& claim, const std::string& cause) {
    if (told_to_stop) return;
    progress_.warn({{}, "a job of batch " + claim.batch + " failed: " + cause});
    leases_.give_back(claim, "the worker " + options_.name + " failed: " + cause);
    const std::scoped_lock lock(mutex_);
    // What they count on may be what has gone.
    stations_.clear();
    failed_jobs_.insert(claim.job);
    if (failed_jobs_.size() >= kMostFailedJobs)
      throw std::runtime_error("this worker stops, having failed on " + counted(kMostFailedJobs, "job") +
                               " in a row: " + cause);
  }

  const WorkerOptions& options_;
  WarningsOnly progress_;
  Database database_;
  Leases leases_;
  Cache cache_ = Cache::for_user();
  Depot depot_{database_, cache_};
  PauseDetector pauses_;
  std::atomic<bool> broken_ = false;
  std::mutex mutex_;
  std::deque<std::pair<Hash, std::shared_ptr<Station>>> stations_;
  std::set<std::string> failed_jobs_;
};

}  // namespace

void work(const WorkerOptions& options, Progress& progress) {
  Worker worker(options, progress);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { told_to_stop = true; });
  worker.run();
}

}  // namespace gavel::farm
