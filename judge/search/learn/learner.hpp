#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "generators/input/vary/hash_collision.hpp"
#include "judge/search/compare/background_build.hpp"
#include "judge/search/compare/batch_runner.hpp"
#include "judge/search/learn/corpus.hpp"
#include "judge/search/learn/fact_table.hpp"

namespace gavel {

/// What searches on one problem have learnt: a corpus, and all that it takes to rate inputs for it. Any input
/// source can hand it the cases that passed, and a `Rater` later offers those to the corpus. Safe for many
/// threads, and for several searches at once.
class Learner {
 public:
  /// The first `traced` of `programs` are built with tracing, after `delay`. All give their constants.
  Learner(const PreparedProblem& prepared, const input::Description& description,
          std::span<const Program* const> programs, std::size_t traced, Corpus::Use use, Duration delay);

  /// Queues a case that passed, unless too many are waiting. `features` are any that only its source knows
  /// of.
  void note(const CaseOutcome& outcome, std::vector<Feature> features = {},
            std::optional<SeededInput> origin = {});
  bool has_unrated() const;
  /// How many batches may go unrated for each that is rated. It rises while the corpus gains nothing.
  std::uint64_t batches_to_skip() const;

  /// Returns whether any program is traced.
  bool wait_for_builds();

  const input::Description description;
  const input::Dictionary dictionary;
  const std::vector<std::vector<input::PolynomialHash>> hashes;
  const AnswerKinds answer_kinds;
  const FactTable facts;
  const Corpus::Use use;
  Corpus corpus;

 private:
  friend class Rater;

  /// For each traced build its engine, or null if it is not ready. When one has become ready, the corpus is
  /// queued to be rated again.
  std::vector<Engine*> tracers();
  /// Takes some of the queued cases.
  std::vector<CorpusEntry> take_unrated();

  const PreparedProblem& prepared_;
  mutable std::mutex mutex_;
  std::deque<CorpusEntry> unrated_;
  std::deque<BackgroundBuild> builds_;
  std::deque<std::optional<Engine>> tracers_;  ///< One for each build.
  /// The microseconds spent on rating inputs that added nothing. Each new entry halves it.
  std::atomic<std::uint64_t> rated_in_vain_ = 0;
};

}  // namespace gavel
