#include "judge/search/stress/stress_search.hpp"

#include <algorithm>
#include <set>

#include "judge/search/learn/learning_source.hpp"
#include "judge/search/stress/case_maker.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Enumerated inputs that passed warm are run again in fresh processes. That gets one part in this many of
/// the time, after a head start, and all of it once every possible input has been listed.
constexpr int kFreshShare = 100;
constexpr Duration kBeforeFreshRuns = 300ms;
constexpr std::uint64_t kFreshBatch = 4;

/// A generator that is seeded by the clock makes one input a second. It is noticed if it makes each input
/// more than `kMostDuplicates` times on average, and fewer than `kEnoughDifferent` in all.
constexpr std::size_t kEnoughDifferent = 1000;
constexpr std::uint64_t kMostDuplicates = 20;

/// Among the first batches, one in four is of the learning source's fixed list. After a head start of the
/// other streams, learning gets this much time for each part that they get.
constexpr std::uint64_t kOpeningBatches = 32;
constexpr std::uint64_t kListedOneIn = 4;
constexpr Duration kBeforeLearning = 20ms;
constexpr std::uint64_t kCasesBeforeLearning = 1000;
constexpr double kLearningShare = 0.9;
constexpr double kLearningShareBesideCheap = 0.2;
/// Learning gets less while it gains nothing, but where tests are to be chosen it always gets more.
constexpr double kLearningShareForTests = 3;
/// The costly streams get this much time for each part that the cheap ones get.
constexpr double kCostlyShare = 2.0 / 3;
constexpr double kCostlyShareBesideCheap = 0.4;
/// The learner is given at most this many of the inputs that other streams run at a time.
constexpr std::size_t kMostNotedAtOnce = 24;

Scheduler scheduler_for(const StressTarget& target, std::uint64_t largest, const input::StopCondition& stop) {
  const std::size_t generators = target.prepared.problem.stress.size();
  const Duration limit = (target.reference ? *target.reference : target.solution).job().limits.cpu;
  if (!target.description) return {0, 0, generators, limit};
  const input::Sampler sampler(*target.description, stop);
  largest = std::clamp<std::uint64_t>(sampler.largest_size(), 1, std::max(largest, sampler.smallest_size()));
  return {sampler.smallest_size(), largest, generators, limit};
}

/// The inputs of a stress test: the scheduler's streams, the learning source, and fresh runs of the
/// enumeration.
class StressSource final : public InputSource {
 public:
  /// Throws input::Stopped.
  StressSource(const StressTarget& target, std::deque<Engine>& generators, const SearchOptions& options,
               std::uint64_t largest)
      : ends_when_exhausted_(options.cases == UINT64_MAX),
        cheap_until_(options.cheap_until),
        learner_(options.learner),
        scheduler_(scheduler_for(target, largest, options.deadline)) {
    for (std::size_t job = 0; job < options.jobs; ++job)
      workers_.emplace_back(target, generators, options.seed);
    if (!target.description) return;
    const input::StopCondition stop(options.deadline);
    const input::StopScope scope(stop);
    first_pass_.emplace(*target.description);
    if (!target.runs_only_fresh()) fresh_pass_.emplace(*target.description);
    if (learner_ != nullptr) learning_.emplace(target, options);
  }

  bool next(Batch& batch, const input::StopCondition& stop) override {
    const bool exhausted = first_pass_ && first_pass_->covers_everything();
    if (ends_when_exhausted_ && exhausted && (!fresh_pass_ || fresh_pass_->covers_everything())) return false;
    WorkerState& worker = workers_[batch.worker];
    worker.buffer.clear();
    worker.pass = nullptr;
    worker.learns = !exhausted && plans_learning(batch, stop);
    if (worker.learns) return true;
    if (const std::uint64_t count = fresh_runs_due(exhausted); count > 0) {
      batch.count = std::min(batch.count, count);
      batch.run.fresh = true;
      ++fresh_running_;
      worker.pass = &*fresh_pass_;
    } else {
      worker.range =
          scheduler_.next(batch, learning_ && favours_cheap_cases() ? kCostlyShareBesideCheap : kCostlyShare);
      if (worker.range.kind == CaseRange::Kind::enumerate) worker.pass = &*first_pass_;
    }
    worker.made = 0;
    if (worker.pass != nullptr) worker.pass->list(batch, worker.buffer, stop);
    if (first_pass_ && first_pass_->ended()) scheduler_.end_enumeration();
    return true;
  }

  std::span<const std::string_view> make(Batch& batch, const input::StopCondition& stop) override {
    WorkerState& worker = workers_[batch.worker];
    if (worker.learns) return learning_->make(batch, stop);
    if (worker.pass != nullptr && std::exchange(worker.made, batch.count) == 0) return worker.buffer.inputs();
    worker.buffer.clear();
    while (worker.buffer.size() == 0 && worker.made < batch.count && !stop.reached()) {
      CaseRange rest = worker.range;
      rest.first += worker.made;
      worker.made += worker.maker.fill(rest, batch.count - worker.made, worker.buffer, stop);
    }
    return worker.buffer.inputs();
  }

  void observe(const Batch& batch, std::span<const CaseOutcome> outcomes) override {
    const WorkerState& worker = workers_[batch.worker];
    if (worker.learns) return learning_->observe(batch, outcomes);
    if (learning_ && !batch.run.fresh) note(batch, outcomes);
    if (worker.pass != nullptr) return worker.pass->observe(batch, outcomes);
    if (worker.range.kind != CaseRange::Kind::generate) return;
    for (const CaseOutcome& outcome : outcomes) {
      if (different_.size() == kEnoughDifferent) return;
      ++generated_;
      different_.insert(std::hash<std::string_view>()(outcome.input));
    }
  }

  void finish(const Batch& batch, const BatchSummary& summary) override {
    (batch.run.fresh ? fresh_time_ : other_time_) += summary.took;
    (workers_[batch.worker].learns ? learning_cases_ : other_cases_) += summary.tried;
    if (batch.run.fresh) {
      --fresh_running_;
    } else if (workers_[batch.worker].learns) {
      learning_time_ += summary.took;
      if (!favours_cheap_cases()) scheduler_.add_cheap_time(summary.took / 2);
      learning_->finish(batch, summary);
    } else {
      scheduler_.record(batch, workers_[batch.worker].range, summary);
    }
  }

  StressSearchResult with_own_results(SearchResult found) const {
    StressSearchResult result{std::move(found.totals), std::move(found.finding)};
    if (first_pass_) {
      result.enumerated = first_pass_->shown();
      result.fresh = fresh_pass_ ? fresh_pass_->shown() : result.enumerated;
    }
    const std::size_t different = different_.size();
    if (different < kEnoughDifferent &&
        (kMostDuplicates * different < generated_ || (different == 1 && generated_ > 2)))
      result.few_generated = different;
    return result;
  }

 private:
  struct WorkerState {
    WorkerState(const StressTarget& target, std::deque<Engine>& generators, std::uint64_t seed)
        : maker(target, generators, seed) {}

    CaseMaker maker;
    InputBuffer buffer;
    CaseRange range;
    Enumeration* pass = nullptr;  ///< Null if the batch is sampled or generated.
    bool learns = false;          ///< The batch is the learning source's.
    std::uint64_t made = 0;       ///< How much of the batch `make` has dealt with.
  };

  bool favours_cheap_cases() const { return Clock::now() < cheap_until_; }

  bool plans_learning(Batch& batch, const input::StopCondition& stop) {
    if (!learning_) return false;
    if (batch.number < kOpeningBatches && batch.number % kListedOneIn == 1 && learning_->next_listed(batch))
      return true;
    // Where cases are counted, the time that it took to start the programs must not buy learning all of them.
    if (!ends_when_exhausted_ && learning_cases_ + kCasesBeforeLearning > other_cases_) return false;
    return learning_time_ + kBeforeLearning < scaled(other_time_ - learning_time_, learning_share()) &&
           learning_->next(batch, stop);
  }

  double learning_share() const {
    if (learner_->use == Corpus::Use::tests) return kLearningShareForTests;
    return (favours_cheap_cases() ? kLearningShareBesideCheap : kLearningShare) * 20 /
           static_cast<double>(20 + learner_->batches_to_skip());
  }

  void note(const Batch& batch, std::span<const CaseOutcome> outcomes) {
    if (batch.number % (learner_->batches_to_skip() + 1) != 0) return;
    const bool wants_all = learner_->use == Corpus::Use::tests && batch.number < 4 * kOpeningBatches;
    const std::size_t stride = wants_all ? 1 : outcomes.size() / kMostNotedAtOnce + 1;
    for (std::size_t at = 0; at < outcomes.size(); at += stride) learner_->note(outcomes[at]);
  }

  /// How many enumerated inputs should be run fresh now.
  std::uint64_t fresh_runs_due(bool exhausted) const {
    if (!fresh_pass_ || fresh_pass_->ended()) return 0;
    if (exhausted) return kFreshBatch;
    if (fresh_running_ > 0 || kFreshShare * fresh_time_ + kBeforeFreshRuns > other_time_) return 0;

    return fresh_pass_->listed() < first_pass_->cleared() ? 1 : 0;
  }

  bool ends_when_exhausted_;
  Clock::time_point cheap_until_;
  Learner* learner_;
  std::optional<LearningSource> learning_;
  Duration learning_time_{};
  std::uint64_t learning_cases_ = 0;
  std::uint64_t other_cases_ = 0;
  Scheduler scheduler_;
  std::deque<WorkerState> workers_;
  std::optional<Enumeration> first_pass_;
  std::optional<Enumeration> fresh_pass_;  ///< There is none if the first pass is itself fresh.
  std::size_t fresh_running_ = 0;
  Duration fresh_time_{};
  Duration other_time_{};
  std::uint64_t generated_ = 0;
  std::set<std::size_t> different_;  ///< The hashes of the generated inputs, until there are enough.
};

std::deque<Engine> generator_engines(const PreparedProblem& prepared) {
  std::deque<Engine> engines;
  for (const GeneratorCall& call : prepared.problem.stress) {
    Job job = prepared.warm_tool_job(call.source);
    job.add_arguments(call.arguments);
    job.takes_argument = true;
    engines.emplace_back(prepared.runtime.runner, std::move(job));
  }
  return engines;
}

}  // namespace

bool has_costly_sizes(const StressTarget& target, const input::StopCondition& stop) {
  try {
    return target.description && input::Sampler(*target.description, stop).largest_size() > kLargestCheapSize;
  } catch (const input::Stopped&) {
    return true;
  }
}

StressSearchResult stress_search(StressTarget& target, SearchOptions options, std::uint64_t largest) {
  if (!target.description && target.prepared.problem.stress.empty()) {
    throw UserError({}, "there is nothing to make inputs from",
                    "describe them with --input, or give a generator with --gen");
  }
  options.seeks_shorter = !target.description;
  std::deque<Engine> generators = generator_engines(target.prepared);
  const auto least_time = std::chrono::floor<Duration>((options.deadline - Clock::now()) / 4);
  SearchTotals unrepeated;
  while (true) {
    std::optional<StressSource> source;
    try {
      source.emplace(target, generators, options, largest);
    } catch (const input::Stopped&) {
      return {};
    }
    SearchResult found = run_search(target, *source, options);
    found.totals.add(unrepeated);
    if (const auto& undefined = found.totals.undefined; undefined && !found.finding && !found.invalidated) {
      // That input may have come before any that could show the reference's behaviour to be harmless.
      target.note_agreements(found.totals.examples);
      found.finding = confirm_suspicion(target, {undefined->input}, Duration(), {}).finding;
    }
    if (!found.invalidated) return source->with_own_results(std::move(found));
    // What passed no longer counts, so the next attempt gets some time even if little is left.
    unrepeated = {.unrepeated = found.totals.unrepeated, .clean_retries = found.totals.clean_retries};
    options.deadline = std::max(options.deadline, deadline_after(least_time));
  }
}

}  // namespace gavel
