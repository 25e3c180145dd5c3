#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/infer/infer.hpp"
#include "judge/workflows/contestant/layout_check.hpp"

/// An inferred description may allow inputs that the problem does not, and a search is drawn to just those.
/// So a finding is exchanged for one that is more like the samples, wherever such a one can be found.
namespace gavel {

struct SaferFinding {
  Finding finding;
  bool was_replaced = false;
  /// What its input obeys, and must still obey when it has been shrunk.
  input::Description description;
  std::function<bool(const Finding&)> is_plausible;
  std::vector<std::string> unlike_samples;  ///< What holds of all the samples, and of no failing input found.
};

struct SaferSearch {
  const ProgramPair& pair;
  const StressOptions& options;
  const infer::Inference& inference;
  const OverrunProbe& probe;
  std::span<const std::string> sample_answers;  ///< What the second program printed.
  Duration time_to_find{};                      ///< What the first finding took.
  bool may_search = true;                       ///< If not, the finding is only held against the precautions.
};

/// Takes the precautions one by one, the likeliest first. Where the finding breaks one, it searches briefly
/// for another that keeps it and all those that were kept before.
SaferFinding safer_finding(const StressTarget& target, Finding finding, const SaferSearch& search);

}  // namespace gavel
