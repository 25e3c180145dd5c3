#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "generators/input/sample/recipe_space.hpp"
#include "judge/search/compare/stress_target.hpp"
#include "judge/search/hack/seeded_input.hpp"

namespace gavel {

/// A large input to try, at full size or scaled down.
struct Candidate {
  SeededInput input;
  bool scaled_down = false;
  input::Recipe unscaled;
  bool is_start = false;  ///< It is one of the known shapes, each of which gets a turn at full size.
};

/// Decides which large input `hack` tries next. Every known shape is first tried at a moderate size, where a
/// run is cheap. Then half of the time goes to varying the slowest of those inputs, and half to running them
/// at full size, the slowest first. An input that is clearly slower than all before it is scaled up at once.
/// Not safe for several threads.
class WorstCaseScheduler {
 public:
  /// `thresholds` are numbers at which the solution may behave differently. Throws input::Stopped.
  WorstCaseScheduler(const StressTarget& target, std::uint64_t seed,
                     const std::vector<std::int64_t>& thresholds, const input::StopCondition& stop);

  /// Whether the problem gives no way to make a large input.
  bool empty() const { return !space_ && calls_.empty(); }

  Candidate next();
  /// `cost` is the solution's CPU time, and `took` the time to make, run and check the input.
  void record(const Candidate& candidate, Duration cost, Duration took);

 private:
  struct Rated {
    input::Recipe recipe;
    std::uint64_t seed = 0;
    Duration cost{};
  };

  void choose_sizes(const StressTarget& target, const input::StopCondition& stop);
  std::uint64_t any_seed();
  Candidate sampled(const input::Recipe& recipe, std::uint64_t seed, bool moderate) const;
  /// A changed copy of a costly recipe, or at times of a known shape.
  input::Recipe variation();
  Candidate next_at_full_size();

  Random random_;
  std::optional<input::RecipeSpace> space_;
  std::vector<GeneratorCall> calls_;  ///< Those of the problem's tests.
  std::uint64_t full_ = 0;
  std::uint64_t moderate_ = 0;

  std::vector<input::NamedRecipe> starts_;
  std::size_t started_ = 0;
  std::deque<Candidate> urgent_;
  std::vector<Rated> waiting_;  ///< Known shapes that have not had their turn at full size.
  std::vector<Rated> best_;     ///< The costliest first.
  std::size_t full_turns_ = 0;
  Duration moderate_time_{};
  Duration full_time_{};
};

}  // namespace gavel
