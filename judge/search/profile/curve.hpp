#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/search/profile/growth.hpp"
#include "judge/system/units.hpp"

namespace gavel {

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
  /// It fits as far as it was measured, but no valid input of the largest size could be made.
  bool cut_short = false;
};

}  // namespace gavel
