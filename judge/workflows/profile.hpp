#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/search/growth.hpp"

namespace gavel {

struct ProfileOptions {
  Source solution;
  std::string variable;  ///< The one that grows. By default all the sizes grow together.
  Duration time{};
  std::uint64_t seed = 0;
};

struct Measurement {
  std::uint64_t size = 0;
  Duration cpu{};  ///< The least of several runs.
  Bytes memory;
};

/// How a solution's costs grow on inputs of one shape.
struct Curve {
  std::string name;                 ///< "random", or a shape such as "sorted".
  std::string recipe;               ///< Its pins at full size.
  std::vector<Measurement> points;  ///< By size.
  Growth time;                      ///< In seconds.
  Growth memory;                    ///< In bytes.
  double predicted_seconds = 0;     ///< At the largest N.
  double predicted_bytes = 0;
  std::uint64_t largest_fitting = 0;  ///< The largest N within both limits, up to the description's bound.
  std::string failure;                ///< How a run failed, if that is what ended the curve.
  bool fails_at_once = false;         ///< Its only point is that run.
};

struct ProfileResult {
  std::filesystem::path solution;
  std::string variable;       ///< What N is.
  std::uint64_t largest = 0;  ///< Its upper bound.
  Limits limits;              ///< For the solution's language.
  std::vector<Curve> curves;  ///< At least one; the slowest at the largest N comes first.

  const Curve& tightest() const { return *std::ranges::min_element(curves, {}, &Curve::largest_fitting); }
};

/// Measures time and memory over growing N, on random inputs and on the shapes that cost the most.
ProfileResult profile_solution(const PreparedProblem& prepared, const ProfileOptions& options);

}  // namespace gavel
