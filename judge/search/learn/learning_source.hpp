#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "judge/search/learn/rater.hpp"
#include "judge/search/learn/strategy.hpp"
#include "judge/search/loop/search_loop.hpp"

namespace gavel {

/// Inputs that are made from what earlier runs did. Several strategies make them, and each has its share of
/// the time. So one whose inputs are slow to run, such as large numbers for a brute force, holds up no other.
class LearningSource final : public InputSource {
 public:
  /// The target must have a description, and the options a learner. Throws input::Stopped.
  LearningSource(const StressTarget& target, const SearchOptions& options);

  /// Plans a batch from the fixed list of inputs: the problem's small tests, the corpus of an earlier search,
  /// and the boundary sweep. What it holds does not depend on timing.
  bool next_listed(Batch& batch);

  bool next(Batch& batch, const input::StopCondition& stop) override;
  std::span<const std::string_view> make(Batch& batch, const input::StopCondition& stop) override;
  void observe(const Batch& batch, std::span<const CaseOutcome> outcomes) override;
  void finish(const Batch& batch, const BatchSummary& summary) override;

 private:
  /// A strategy, and what it has cost one thread.
  struct Account {
    std::unique_ptr<Strategy> strategy;
    int share = 1;
    Duration spent{};
    Duration per_case{};  ///< Lately.
  };

  struct Worker {
    Worker(Learner& learner, const input::Description& description, std::uint64_t seed)
        : context{learner, input::Editor(description), Random(seed)}, rater(learner) {}

    StrategyContext context;
    Rater rater;
    std::vector<AnswerFlip> flips;
    std::vector<Account> accounts;  ///< The first is that of the fixed list.
    Account* current = nullptr;     ///< Null if the batch only rates what other sources have queued.
    bool made = false;
    bool rates = false;
    std::uint64_t batches = 0;
  };

  void list_inputs(const StressTarget& target, const SearchOptions& options);
  bool plan(Worker& worker, Account& account, Batch& batch) const;

  Learner& learner_;
  Duration limit_;
  Duration cheapest_ = Duration::max();  ///< The least CPU time for a case.
  InputList list_;
  std::size_t next_hash_ = 0;
  std::deque<Worker> workers_;
};

}  // namespace gavel
