#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/search/hack/worst_case_scheduler.hpp"
#include "judge/search/learn/rater.hpp"
#include "judge/search/loop/search_loop.hpp"

namespace gavel {

/// The large input on which a solution took the longest.
struct SlowestInput {
  SeededInput input;
  Bytes size;
  Usage usage;
};

/// What the search among large inputs has seen, beside its totals.
struct LargeInputs {
  std::uint64_t full_size_cases = 0;  ///< Cases in which a leading size reached at least half of its bound.
  std::optional<SlowestInput> slowest;
  std::optional<SeededInput> beyond_reference;  ///< An input on which the reference ran out of time.
};

/// Large inputs, one to a batch, chosen by what the solution's earlier runs cost. A scaled-down input is run
/// warm and under a cap, and one at full size in fresh processes under the real limits. Where the reference
/// is too slow, the solution runs alone. A learner that collects tests is given the inputs at full size.
class LargeInputSource final : public InputSource {
 public:
  LargeInputSource(const StressTarget& target, WorstCaseScheduler scheduler, const SearchOptions& options);

  bool next(Batch& batch, const input::StopCondition& stop) override;
  std::span<const std::string_view> make(Batch& batch, const input::StopCondition& stop) override;
  void observe(const Batch& batch, std::span<const CaseOutcome> outcomes) override;
  void finish(const Batch& batch, const BatchSummary& summary) override;

  const LargeInputs& seen() const { return seen_; }
  /// The input of a batch that had a finding.
  const SeededInput& input_of(std::uint64_t batch) const { return failed_.at(batch); }

 private:
  struct WorkerState {
    Candidate candidate;
    bool made = false;
    std::string text;
    std::string_view view;
    bool full_size = false;
    Duration cost{};
  };

  const StressTarget& target_;
  WorstCaseScheduler scheduler_;
  std::vector<WorkerState> workers_;
  Learner* collector_;
  std::deque<Rater> raters_;  ///< One for each worker, if there is a collector.
  std::deque<Candidate> to_run_alone_;
  std::atomic<std::size_t> alone_from_ =
      SIZE_MAX;  ///< The reference is not run on inputs of this many bytes.
  std::map<std::uint64_t, SeededInput> failed_;
  LargeInputs seen_;
};

}  // namespace gavel
