#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "generators/input/sample/stop.hpp"
#include "judge/search/compare/batch_runner.hpp"

namespace gavel {

/// Inputs that one thread makes and runs together.
struct Batch {
  std::uint64_t number = 0;  ///< Batches are numbered in the order in which they are planned.
  std::size_t worker = 0;    ///< The thread that runs it. Each has one batch at a time.
  std::uint64_t count = 0;   ///< The most inputs that it may have.
  RunOptions run;
  /// It is run to measure the solution, so too much time or memory is observed but is no finding.
  bool only_measures = false;
  bool outlasts_time = false;  ///< Once its inputs are made, the end of the search's time does not stop it.
};

/// How a batch went as a whole.
struct BatchSummary {
  std::uint64_t tried = 0;  ///< Inputs that have an outcome.
  std::uint64_t compared = 0;
  bool too_slow = false;    ///< It ended at an input on which the reference ran out of time.
  bool unanswered = false;  ///< The reference had undefined behaviour on one of its inputs.
  Duration cpu{};           ///< Of both programs, on all its inputs.
  Duration took{};          ///< On the clock, with the making of the inputs.
};

/// Where a search gets its inputs. A source is told what each run did, so it can learn what to try next.
///
/// The search loop holds its lock during `next`, `observe` and `finish`, so a source needs none of its own.
/// `make` runs on many threads at once, and may change only what belongs to the batch's worker.
class InputSource {
 public:
  virtual ~InputSource() = default;

  /// Plans a batch: lowers its `count`, and says how it is run. Returns false if there is nothing left to
  /// try.
  virtual bool next(Batch& batch, const input::StopCondition& stop) = 0;

  /// Makes the next part of the batch, which stays valid until the worker's next call. There are no inputs
  /// when the batch is over. It may change how the part is run, and may throw input::Stopped.
  virtual std::span<const std::string_view> make(Batch& batch, const input::StopCondition& stop) = 0;

  /// Receives the verdicts, costs and answers of some of the inputs that `make` last returned. An outcome
  /// is `suspected` only if its failure is overlooked, or if there is a better finding already.
  virtual void observe(const Batch& batch, std::span<const CaseOutcome> outcomes) = 0;

  virtual void finish(const Batch& batch, const BatchSummary& summary) = 0;
};

}  // namespace gavel
