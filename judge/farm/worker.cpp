#include "judge/farm/worker.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <deque>
#include <exception>
#include <future>
#include <set>
#include <shared_mutex>
#include <thread>

#include "judge/farm/leases.hpp"
#include "judge/farm/worker_problem.hpp"

namespace gavel::farm {
namespace {

using namespace std::chrono_literals;

constexpr Duration kTick = 50ms;
/// A shorter pause cannot make a program miss its wall-clock cap, which leaves at least a second to spare.
constexpr Duration kNoticedPause = 700ms;
/// How long a worker that is told to stop tries to give its jobs back.
constexpr Duration kLeavingTimeout = 5s;
/// How long it then waits for those jobs to stop.
constexpr Duration kStoppingTimeout = 2s;
constexpr int kMostRepeats = 3;
constexpr std::size_t kMostOpenProblems = 2;
/// When this many different jobs fail in a row, the machine is taken to be at fault.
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

/// Whether a pause of the machine may have caused a part of the result, by running out a wall-clock cap.
bool may_come_from_a_pause(const SubmissionResult& result) {
  return result.verdict == Verdict::CE || result.has_judge_error() ||
         std::ranges::count(result.tests, Verdict::TLE, &TestResult::verdict) > 0;
}

class Worker {
 public:
  Worker(const WorkerOptions& options, Progress& progress)
      : options_(options),
        progress_(progress),
        database_(options.url, progress_, Database::Role::worker),
        leases_(database_, options.name, options.slots, options.lease) {}

  [[noreturn]] void run() {
    cache_.keep_only_leased();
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
    // The worker does not wait long for a database, or for a compiler, which dies with the process.
    const auto leaving = std::async(std::launch::async, [&] { leases_.leave(); });
    leaving.wait_for(kLeavingTimeout);
    // A job that has been stopped soon lets go of its files, and they can then be trimmed too.
    const std::unique_lock no_jobs(grading_, kStoppingTimeout);
    cache_.trim();
    std::_Exit(0);
  }

 private:
  struct OpenProblem {
    Hash manifest;
    std::shared_ptr<WorkerProblem> problem;
    std::vector<Hash> entries;  ///< What it needs in the cache.
  };

  void serve(bool renews) {
    try {
      while (!broken_) {
        if (renews) {
          std::this_thread::sleep_for(kTick);
          if (!told_to_stop) leases_.renew_if_due();
        } else if (const auto claim = leases_.claim([&] { cache_.trim(); })) {
          attempt(*claim);
        }
      }
    } catch (...) {
      broken_ = true;
      throw;
    }
  }

  void attempt(const Claim& claim) {
    JobReport report{claim.batch};
    std::optional<SubmissionResult> result;
    try {
      const JobRecord job = unpack_job(claim.record);
      report.submission = job.submission.source.path.filename();
      const std::shared_lock busy(grading_);
      result = grade(claim, job);
    } catch (const UserError& error) {
      return decline(claim, report.submission, error.what());
    } catch (const std::exception& error) {
      return fail(claim, error.what());
    }
    // Ctrl-C reaches the runs too, so their endings are no longer the submission's doing.
    if (told_to_stop) return;
    if (result) {
      report.verdict = result->verdict;
      report.counted = leases_.finish(claim, pack(*result));
    }
    leases_.drop(claim);
    options_.on_job(report);
    const std::scoped_lock lock(mutex_);
    failed_jobs_.clear();
  }

  /// Grades the job again for as long as this machine may have spoilt the outcome. Returns nullopt if the job
  /// has been stopped.
  std::optional<SubmissionResult> grade(const Claim& claim, const JobRecord& job) {
    for (int repeats = 0; repeats <= kMostRepeats; ++repeats) {
      const Cache::Lease in_use(cache_);
      const std::size_t pauses = pauses_.tick();
      std::optional<SubmissionResult> result;
      std::exception_ptr failure;
      try {
        const std::shared_ptr<WorkerProblem> problem = problem_for(claim.manifest);
        leases_.limit(claim, problem->longest_job());
        result = problem->grade(job, claim.stop);
      } catch (const std::exception&) {
        failure = std::current_exception();
      }
      if (claim.stop.stop_requested()) return std::nullopt;
      // Another slot may already have restored what was deleted, so any fault of the judge gets a second try.
      if (!cache_.has_all(in_use.entries()) || (repeats == 0 && (failure || result->has_judge_error())))
        continue;
      if (failure) std::rethrow_exception(failure);
      if (pauses_.tick() != pauses && may_come_from_a_pause(*result)) continue;
      // While `in_use` lives this spares the problem, which the next job is likely to need.
      cache_.trim();
      return result;
    }
    throw std::runtime_error("its machine stood still, or its cache was deleted, each time that the job ran");
  }

  /// A problem is opened again if any of its files has left the cache since its last job.
  std::shared_ptr<WorkerProblem> problem_for(const Hash& manifest) {
    const std::scoped_lock lock(mutex_);
    if (const auto open = std::ranges::find(problems_, manifest, &OpenProblem::manifest);
        open != problems_.end()) {
      if (cache_.has_all(open->entries)) return open->problem;
      problems_.erase(open);
    }
    const Cache::Lease opening(cache_);
    auto problem = std::make_shared<WorkerProblem>(
        runtime_, fetcher_, unpack_manifest(fetcher_.read(manifest).view()), progress_);
    if (problems_.size() == kMostOpenProblems) problems_.pop_front();
    problems_.push_back({manifest, problem, opening.entries()});
    return problem;
  }

  void decline(const Claim& claim, const std::string& submission, const std::string& cause) {
    if (told_to_stop) return;
    progress_.warn({{}, "batch " + claim.batch + ", " + submission + " is left to others: " + cause});
    leases_.decline(claim, "the worker " + options_.name + " says: " + cause);
  }

  void fail(const Claim& claim, const std::string& cause) {
    if (told_to_stop) return;
    progress_.warn({{}, "a job of batch " + claim.batch + " failed: " + cause});
    leases_.give_back(claim, "the worker " + options_.name + " failed: " + cause);
    const std::scoped_lock lock(mutex_);
    // The cause may be that one of an open problem's files has gone.
    problems_.clear();
    failed_jobs_.insert(claim.job);
    if (failed_jobs_.size() >= kMostFailedJobs)
      throw std::runtime_error("this worker stops, having failed on " + counted(kMostFailedJobs, "job") +
                               " in a row: " + cause);
  }

  const WorkerOptions& options_;
  WarningsOnly progress_;
  Database database_;
  Leases leases_;
  /// Each slot grades on its own thread, so the runtime has no further cores to hand out.
  Runtime runtime_{options_.sandbox, 1};
  Cache& cache_ = runtime_.cache;
  FileFetcher fetcher_{database_, cache_};
  PauseDetector pauses_;
  std::atomic<bool> broken_ = false;
  std::shared_timed_mutex grading_;  ///< Each running job holds it shared.
  std::mutex mutex_;
  std::deque<OpenProblem> problems_;
  std::set<std::string> failed_jobs_;
};

}  // namespace

void work(const WorkerOptions& options, Progress& progress) {
  Worker worker(options, progress);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { told_to_stop = true; });
  worker.run();
}

}  // namespace gavel::farm
