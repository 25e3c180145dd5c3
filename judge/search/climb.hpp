#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "generators/input/sample/recipe_space.hpp"
#include "judge/search/origin.hpp"

namespace gavel {

/// An input to try, at full size or scaled down.
struct Probe {
  Origin origin;
  bool scaled_down = false;
  input::Recipe whole;       ///< The recipe before it was scaled.
  bool at_landmark = false;  ///< It is not meant to be large.
  bool is_start = false;     ///< It is a known shape, which is owed a turn at full size.
};

/// Decides which large input a hunt tries next. Every known shape is first tried at a moderate size, where a
/// run is cheap. Then half of the time goes into varying the costliest there, and half into full size, the
/// costliest first. One that sets a record is scaled up at once. Not safe for several threads.
class Climb {
 public:
  /// `landmarks` are numbers at which the solution may behave differently.
  Climb(const PreparedProblem& prepared, std::uint64_t seed, const std::vector<std::int64_t>& landmarks);

  /// Whether the problem gives no way to make a large input.
  bool empty() const { return !space_ && calls_.empty(); }

  Probe next();
  /// `cost` is the solution's CPU time, and `took` what the whole probe took.
  void record(const Probe& probe, Duration cost, Duration took);

 private:
  struct Rated {
    input::Recipe recipe;
    std::uint64_t seed = 0;
    Duration cost{};
  };

  void choose_sizes(const PreparedProblem& prepared);
  std::uint64_t any_seed();
  Probe sampled(const input::Recipe& recipe, std::uint64_t seed, bool moderate) const;
  input::Recipe offspring();
  Probe next_at_full_size();

  Random random_;
  std::optional<input::RecipeSpace> space_;
  std::vector<GeneratorCall> calls_;  ///< Those of the problem's tests.
  std::uint64_t full_ = 0;
  std::uint64_t moderate_ = 0;

  std::vector<input::NamedRecipe> starts_;
  std::size_t started_ = 0;
  std::deque<Probe> urgent_;
  std::vector<Rated> waiting_;  ///< Starts that have not had their turn at full size.
  std::vector<Rated> best_;     ///< The costliest first.
  std::size_t full_turns_ = 0;
  Duration moderate_time_{};
  Duration full_time_{};
};

}  // namespace gavel
