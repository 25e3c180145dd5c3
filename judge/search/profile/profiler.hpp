#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "generators/input/sample/observed_ranges.hpp"
#include "generators/input/sample/recipe_space.hpp"
#include "judge/grading/prepared_problem.hpp"
#include "judge/search/profile/curve.hpp"
#include "judge/search/profile/input_family.hpp"

namespace gavel {

/// Measures one program on inputs of growing size.
class Profiler {
 public:
  /// `time` is what one curve may take, about. `space` must be of `description`, and have a variable.
  Profiler(const PreparedProblem& prepared, const std::optional<input::Description>& description,
           const input::RecipeSpace& space, const Program& program, Duration time, std::uint64_t seed);

  /// The costs of one shape, fitted. It has no points if no valid input of that shape could be made.
  Curve trace(const InputFamily& shape);

  /// Runs each shape but the first once, at the largest size at which there is time for them all. Returns the
  /// `count` costliest, with any on which the program fails in front.
  std::vector<const InputFamily*> costliest(const std::vector<InputFamily>& shapes, const Curve& random,
                                            std::size_t count);

  /// How far N got in the inputs of the curves.
  const input::ObservedRange& reach() const;
  /// The inputs that a validator refused.
  std::uint64_t refused() const { return refused_; }
  /// The shapes that `costliest` had no time for.
  std::size_t untried_shapes() const { return untried_shapes_; }
  bool printed_anything() const { return printed_; }

 private:
  /// The points of a curve, with their inputs for further runs.
  struct Series {
    Curve curve;
    std::vector<std::string> inputs;
    std::optional<std::uint64_t> unfinished;  ///< The size at which a run took too long to wait for.
  };

  std::optional<std::string> input_at(const InputFamily& shape, std::uint64_t size,
                                      Clock::time_point deadline);
  /// Runs the program within `cpu`, in place of the problem's time limit. The output is not checked.
  Attempt measure(const std::string& input, Duration cpu) const;
  void add_point(Series& series, std::uint64_t size, std::string input, const RunResult& run);
  void note_failure(Curve& curve, std::uint64_t size, const Judgement& judgement) const;
  /// Goes up the sizes until a run is long or fails.
  Series measure_sizes(const InputFamily& shape);
  /// Runs all sizes again, and keeps the least times, since what disturbs a run only ever adds to it.
  void repeat(Series& series, Clock::time_point deadline) const;
  /// If the curve is predicted to fit at a size beyond its points, this tries that size under the real
  /// limits.
  void try_size(Series& series, const InputFamily& shape, std::uint64_t size);
  void fit(Curve& curve) const;

  const PreparedProblem& prepared_;
  const std::optional<input::Description>& description_;
  const input::RecipeSpace& space_;
  Job job_;
  Duration time_;
  std::uint64_t seed_;
  input::ObservedRanges ranges_;
  std::atomic<std::uint64_t> refused_ = 0;
  std::atomic<std::size_t> untried_shapes_ = 0;
  bool printed_ = false;
};

}  // namespace gavel
