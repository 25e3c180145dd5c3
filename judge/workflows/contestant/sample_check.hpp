#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/workflows/program_pair.hpp"

namespace gavel {

/// A test whose input is written out.
struct KnownCase {
  std::string name;  ///< Such as "the test 2".
  Blob input;
  std::optional<Blob> answer;
};

/// The first few of `options.samples`.
std::vector<KnownCase> known_cases(const Problem& problem, const StressOptions& options);

/// What the samples show of the two programs of a search. Unlike the inputs of an inferred description, they
/// are known to be valid, and most have an answer.
struct SampleCheck {
  std::optional<KnownCase> differing;  ///< The shortest on which comparing the two shows a fault.
  /// The solution fails a sample on which the second program gives no answer.
  std::optional<Diagnostic> uncompared_failure;
  std::vector<std::string> caveats;
  std::vector<std::string> answers;  ///< What the second program printed.
};

/// Runs both programs on the cases that lie within the bounds, and the solution alone on the others. Throws
/// UserError if the second program is wrong on one where the solution is right, unless it is trusted.
SampleCheck check_samples(const StressTarget& target, const ProgramPair& pair,
                          const std::vector<KnownCase>& cases, bool trusts_other);

}  // namespace gavel
