#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/workflows/program_pair.hpp"

namespace gavel {

/// What the samples show of the two programs of a stress test. Unlike the inputs of an inferred description,
/// they are known to be valid, and most have an answer.
struct SampleCheck {
  std::optional<std::string> differing;  ///< An input on which comparing the two shows a fault.
  /// The solution fails a sample on which the second program gives no answer.
  std::optional<Diagnostic> uncompared_failure;
  std::vector<std::string> caveats;
};

/// Runs both programs on the first few of `options.samples` that lie within the bounds. Throws UserError if
/// the second program is wrong on one where the solution is right, unless it is trusted.
SampleCheck check_samples(const StressTarget& target, const ProgramPair& pair, const StressOptions& options);

}  // namespace gavel
