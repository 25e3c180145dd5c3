#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "generators/input/sample/observed_ranges.hpp"
#include "judge/grading/prepared_problem.hpp"
#include "judge/search/profile/curve.hpp"

namespace gavel {

struct ProfileOptions {
  Source solution;
  std::string variable;  ///< The one that grows. By default all the sizes grow together.
  Duration time{};
  std::uint64_t seed = 0;
  input::Recipe pins;  ///< They narrow the bounds of the description.
};

struct ProfileResult {
  std::filesystem::path solution;
  std::string variable;            ///< What N is.
  std::uint64_t largest = 0;       ///< Its upper bound.
  Limits limits;                   ///< For the solution's language.
  std::vector<Curve> curves;       ///< At least one; the slowest at the largest N comes first.
  input::ObservedRange reach;      ///< How far N got in the inputs that ran.
  std::uint64_t refused = 0;       ///< Inputs that a validator refused.
  std::size_t untried_shapes = 0;  ///< Shapes that there was no time for.
  bool printed_nothing = false;
  std::string pins;  ///< What narrowed the bounds, or nothing.

  /// The curve that fits up to the least N. One that was cut short counts only if all were.
  const Curve& tightest() const;
  /// Whether the solution keeps to the limits up to the largest N. That is unknown if no input of that size
  /// ran.
  std::optional<bool> fits() const;
};

/// Measures time and memory over growing N, on random inputs and on the shapes that cost the most.
ProfileResult profile_solution(const PreparedProblem& prepared, const ProfileOptions& options);

}  // namespace gavel
