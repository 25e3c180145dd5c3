#include "judge/search/loop/search_loop.hpp"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "judge/system/parallel.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// How far a search goes on for a shorter finding.
constexpr Duration kTimeForShorter = 500ms;
constexpr std::uint64_t kBatchesForShorter = 16;

/// A failure that does not repeat is retried for a third of the search's time, within these bounds.
constexpr Duration kShortestRetry = 500ms;
constexpr Duration kLongestRetry = 3s;

/// A lax checker can still reject something, so the search has this long to find that before the probe.
constexpr Duration kTimeBeforeProbe = 3s;

/// A search gives up after so many inputs in a row that did not run, or if the reference has given no usable
/// answer on so many.
constexpr std::uint64_t kMostFruitless = 1'000'000;
constexpr std::uint64_t kMostWithoutAnswer = 100;

class SearchLoop {
 public:
  SearchLoop(StressTarget& target, InputSource& source, const SearchOptions& options)
      : target_(target),
        source_(source),
        options_(options),
        retry_time_(std::clamp(std::chrono::round<Duration>((options.deadline - start_) / 3), kShortestRetry,
                               kLongestRetry)),
        deadline_(options.deadline) {}

  SearchResult run() {
    {
      const std::jthread timer([&](const std::stop_token& done) { watch_clock(done); });
      parallel_for(options_.jobs, options_.jobs, [&](std::size_t worker) {
        try {
          work(worker);
        } catch (...) {
          const std::scoped_lock lock(mutex_);
          abandon();
          throw;
        }
      });
    }
    result_.invalidated = is_invalidated();
    return std::move(result_);
  }

 private:
  /// What one thread works with.
  struct Worker {
    BatchRunner runner;
    TotalsRecorder recorder;
    Batch batch;
    BatchSummary summary;
    input::StopCondition stop;
  };

  struct RunningBatch {
    std::stop_source stop;
    bool outlasts_time = false;
  };

  bool is_invalidated() const { return !result_.finding && target_.mismatches() != mismatches_; }

  void watch_clock(const std::stop_token& done) {
    std::condition_variable_any never;
    std::unique_lock lock(mutex_);
    while (!done.stop_requested()) {
      never.wait_for(lock, done, 10ms, [] { return false; });
      if (options_.meter != nullptr) options_.meter->show(cases_);
      if (Clock::now() < deadline_) continue;
      for (auto& [number, batch] : running_) {
        if (!batch.outlasts_time) batch.stop.request_stop();
      }
    }
  }

  /// No batch with the number `end` or a higher one is planned, and those that are running are stopped.
  void end_before(std::uint64_t end) {
    end_ = std::min(end_, end);
    for (auto& [number, batch] : running_) {
      if (number >= end_) batch.stop.request_stop();
    }
  }

  void abandon() {
    end_before(0);
    settled_.request_stop();
  }

  /// Cases are reserved when a batch is planned, and those that come to nothing are given back at its end.
  bool plan(Worker& worker, std::size_t index) {
    const std::scoped_lock lock(mutex_);
    if (is_invalidated()) abandon();
    if (reserved_ >= options_.cases || planned_ >= end_ || Clock::now() >= deadline_) return false;
    Batch& batch = worker.batch = {planned_, index, options_.cases - reserved_};
    std::stop_source stop;
    worker.stop = {stop.get_token(), deadline_};
    if (!source_.next(batch, worker.stop)) return false;
    running_[planned_++] = {std::move(stop), batch.outlasts_time};
    reserved_ += batch.count;
    worker.summary = {};
    return true;
  }

  void work(std::size_t index) {
    Worker worker{BatchRunner(target_), TotalsRecorder(target_)};
    while (plan(worker, index)) {
      const Clock::time_point start = Clock::now();
      try {
        while (run_part(worker, source_.make(worker.batch, worker.stop))) {
        }
      } catch (const input::Stopped&) {
        // The batch ends with the inputs that it has had.
      }
      worker.summary.took = since(start);
      if (finish(worker)) target_.probe_checker(worker.recorder.examples());
    }
    const SearchTotals totals = worker.recorder.totals();
    const std::scoped_lock lock(mutex_);
    result_.totals.add(totals);
  }

  /// Returns whether the checker is due to be probed.
  bool finish(const Worker& worker) {
    const Batch& batch = worker.batch;
    const BatchSummary& summary = worker.summary;
    const std::scoped_lock lock(mutex_);
    running_.erase(batch.number);
    reserved_ -= batch.count - summary.compared;
    fruitless_ = summary.compared == 0 ? fruitless_ + batch.count : 0;
    if (summary.too_slow || summary.unanswered) ++without_answer_;
    if (fruitless_ > kMostFruitless || (cases_ == 0 && without_answer_ > kMostWithoutAnswer)) end_before(0);
    source_.finish(batch, summary);
    return options_.probes_checker && !result_.finding && since(start_) > kTimeBeforeProbe;
  }

  /// Returns false if the batch is over.
  bool run_part(Worker& worker, std::span<const std::string_view> inputs) {
    if (inputs.empty()) return false;
    const std::stop_token& stop = worker.stop.token;
    RunOptions run = worker.batch.run;
    run.cpu_cap = std::min(run.cpu_cap, options_.cpu_cap);
    observe(worker, worker.runner.load(inputs, stop));
    while (worker.runner.has_more() && !stop.stop_requested()) {
      const std::span<const CaseOutcome> outcomes = worker.runner.run_some(run, stop);
      if (outcomes.empty() || outcomes.back().kind != CaseOutcome::Kind::suspected) {
        observe(worker, outcomes);
      } else {
        observe(worker, outcomes.first(outcomes.size() - 1));
        if (!settle(worker, outcomes.back())) return false;
      }
      if (worker.summary.too_slow) return false;
    }
    return !stop.stop_requested();
  }

  void observe(Worker& worker, std::span<const CaseOutcome> outcomes) {
    if (outcomes.empty()) return;
    BatchSummary& summary = worker.summary;
    std::uint64_t compared = 0;
    for (const CaseOutcome& outcome : outcomes) {
      worker.recorder.record(outcome, worker.batch.run);
      summary.cpu += outcome.solution.cpu + outcome.reference_cpu;
      if (outcome.is_case()) ++compared;
    }
    summary.tried += outcomes.size();
    summary.compared += compared;
    summary.too_slow |= outcomes.back().kind == CaseOutcome::Kind::too_slow;
    summary.unanswered |= outcomes.back().kind == CaseOutcome::Kind::unanswered;
    const std::scoped_lock lock(mutex_);
    cases_ += compared;
    source_.observe(worker.batch, outcomes);
  }

  /// Decides about a suspected input. Returns false if the rest of the batch could give no better finding.
  bool settle(Worker& worker, CaseOutcome outcome) {
    using enum CaseOutcome::Kind;
    const Batch& batch = worker.batch;
    Confirmation confirmation;
    const bool overlooked =
        options_.overlooks == Overlooks::everything ||
        ((batch.only_measures || options_.overlooks == Overlooks::limits) && outcome.fault.exceeds_limit());
    if (!overlooked && would_improve(batch, outcome.input)) {
      target_.note_agreements(worker.recorder.examples());
      confirmation = worker.runner.confirm(retry_time_, settled_.get_token());
      worker.recorder.record(confirmation);
      outcome.kind = confirmation.refused     ? refused
                     : confirmation.too_slow  ? too_slow
                     : confirmation.undefined ? unanswered
                     : confirmation.finding   ? failed
                                              : passed;
      outcome.answer = confirmation.runs.answer.view();
      if (confirmation.runs.solution) outcome.solution = *confirmation.runs.solution;
      if (confirmation.finding) {
        outcome.fault = confirmation.finding->fault;
        keep(batch, std::move(*confirmation.finding));
      }
    }
    observe(worker, {&outcome, 1});
    return would_improve(batch, {});
  }

  bool improves(const Batch& batch, std::string_view input) const {
    if (!result_.finding) return true;
    if (!options_.seeks_shorter) return batch.number < result_.found_in;
    return std::pair(input.size(), batch.number) < std::pair(result_.finding->input.size(), result_.found_in);
  }

  bool would_improve(const Batch& batch, std::string_view input) {
    const std::scoped_lock lock(mutex_);
    return improves(batch, input);
  }

  void keep(const Batch& batch, Finding finding) {
    const std::scoped_lock lock(mutex_);
    if (!improves(batch, finding.input)) return;
    if (!result_.finding) deadline_ = Clock::now() + kTimeForShorter;
    result_.finding = std::move(finding);
    result_.found_in = batch.number;
    end_before(batch.number + 1 + (options_.seeks_shorter ? kBatchesForShorter : 0));
    settled_.request_stop();
  }

  StressTarget& target_;
  InputSource& source_;
  const SearchOptions& options_;
  const Clock::time_point start_ = Clock::now();
  const Duration retry_time_;
  const unsigned mismatches_ = target_.mismatches();
  std::stop_source settled_;  ///< Ends the retries of a failure, which the end of the time does not.

  std::mutex mutex_;
  Clock::time_point deadline_;
  std::map<std::uint64_t, RunningBatch> running_;
  std::uint64_t planned_ = 0;
  std::uint64_t end_ = UINT64_MAX;
  std::uint64_t reserved_ = 0;
  std::uint64_t cases_ = 0;
  std::uint64_t fruitless_ = 0;
  std::uint64_t without_answer_ = 0;
  SearchResult result_;
};

}  // namespace

Clock::time_point deadline_after(Duration time) {
  const Clock::time_point now = Clock::now();
  return time < std::chrono::floor<Duration>(Clock::time_point::max() - now) ? now + time
                                                                             : Clock::time_point::max();
}

SearchResult run_search(StressTarget& target, InputSource& source, const SearchOptions& options) {
  return SearchLoop(target, source, options).run();
}

}  // namespace gavel
