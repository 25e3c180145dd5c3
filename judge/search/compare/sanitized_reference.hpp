#pragma once

#include <optional>
#include <string_view>

#include "judge/grading/prepared_problem.hpp"
#include "judge/search/compare/finding.hpp"

namespace gavel {

/// The reference built with sanitizers, which tells whether its answer to an input can be trusted. A brute
/// force is often written for small inputs only, and overflows on others. Nothing is compiled before the
/// first question. Safe for many threads.
class SanitizedReference {
 public:
  SanitizedReference(const PreparedProblem& prepared, const Program& reference);

  /// What the sanitizers report on `input`. There is nothing if the reference's language has none, or if
  /// the run takes far longer than `usual`, the CPU time of an ordinary run on that input.
  std::optional<UndefinedBehaviour> check(std::string_view input, Duration usual) const;

 private:
  /// One way to build the reference with sanitizers.
  struct Build {
    Language language;
    Lazy<std::optional<BuildPlan>> plan;
  };

  /// Nullopt if it cannot be built this way.
  std::optional<RunResult> run(const Build& build, std::string_view input, Duration cpu) const;

  std::optional<UndefinedBehaviour> run_and_read(std::string_view input, Duration cpu) const;

  const PreparedProblem& prepared_;
  const BuildPlan& original_;
  /// This build keeps the usual compiler flags, so it can use the precompiled header and is ready in a
  /// fraction of the time. Without debug information, only UBSan can name a line.
  Build quick_;
  Build full_;  ///< The build of --sanitize, for when the quick one fails or names no line.
  Memo<Hash, std::optional<UndefinedBehaviour>> reports_;  ///< By the hash of the input.
};

}  // namespace gavel
