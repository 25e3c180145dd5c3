#pragma once

#include <memory>
#include <string>
#include <vector>

#include "generators/input/vary/boundary_sweep.hpp"
#include "judge/search/learn/learner.hpp"
#include "judge/search/loop/input_source.hpp"
#include "judge/search/stress/input_buffer.hpp"

namespace gavel {

/// What the strategies of one thread work with.
struct StrategyContext {
  Learner& learner;
  input::Editor editor;
  Random random;
  InputBuffer buffer;

  /// Returns the entry's table, or nothing if it lies outside the bounds of this search.
  std::optional<input::InputTable> read(const CorpusEntry& entry) const;
  /// Adds the editor's working copy to the buffer, and returns false if it is not valid.
  bool add_working_copy();
};

/// One way to make inputs from what has been learnt. Each thread has its own.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Says whether it has anything to try, and may set work aside or change how the batch is run. It is called
  /// under the search loop's lock.
  virtual bool plan(Batch& /*batch*/) { return true; }
  /// Puts up to `batch.count` inputs into the context's empty buffer.
  virtual void make(Batch& batch) = 0;
  /// Receives the outcome of one of them, and returns any features that it knows that input to have.
  virtual std::vector<Feature> observe(const CaseOutcome& /*outcome*/) { return {}; }
};

/// Inputs that all threads work through in order.
struct InputList {
  std::vector<std::string> given;  ///< These come first.
  std::optional<input::BoundarySweep> sweep;
  std::size_t next = 0;

  std::size_t size() const { return given.size() + (sweep ? sweep->size() : 0); }
};

/// Two inputs that differ in one number, and have different kinds of answer.
struct AnswerFlip {
  SharedEntry parent;
  input::Cell cell;
  input::Int inside = 0;   ///< With this value, the answer is of the parent's kind.
  input::Int outside = 0;  ///< With this one it is not.
};

std::unique_ptr<Strategy> listed_inputs(StrategyContext& context, InputList& list);
/// Random changes to the corpus's entries. Where a change gives another kind of answer, it is added to
/// `flips`.
std::unique_ptr<Strategy> variations(StrategyContext& context, const input::SizeBound& bound,
                                     std::vector<AnswerFlip>& flips);
/// Narrows each of `flips` down to two adjacent values.
std::unique_ptr<Strategy> bisections(StrategyContext& context, std::vector<AnswerFlip>& flips);
/// Small entries, grown to full size in ways that keep their kind of answer. With `may_run_alone`, sizes at
/// which the reference is too slow are run without it.
std::unique_ptr<Strategy> grown_inputs(StrategyContext& context, Duration limit, bool may_run_alone);
/// The output of the generator calls of the problem's tests, with new seeds.
std::unique_ptr<Strategy> generated_inputs(StrategyContext& context, const PreparedProblem& prepared,
                                           Duration limit);
/// Strings that collide under the hashes that the sources may compute. `next` is shared by all threads.
std::unique_ptr<Strategy> hash_collisions(StrategyContext& context, std::size_t& next);

}  // namespace gavel
