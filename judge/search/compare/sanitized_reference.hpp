#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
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

  /// What the sanitizers say of one input.
  struct Result {
    std::optional<UndefinedBehaviour> undefined;
    /// The same line has undefined behaviour on inputs where the two programs agree, so it seems to do no
    /// harm.
    bool seems_harmless = false;
    bool timed_out = false;
  };

  /// There is no report if the reference's language has no sanitizers. `usual` is the CPU time of an ordinary
  /// run on that input.
  Result check(std::string_view input, Duration usual) const;

  /// Notes an input on which the two programs agree. Only the first few are kept.
  void note_agreement(std::string_view input) const;

 private:
  /// One way to build the reference with sanitizers.
  struct Build {
    Language language;
    Lazy<std::optional<BuildPlan>> plan;
  };

  /// Nullopt if it cannot be built this way.
  std::optional<RunResult> run(const Build& build, std::string_view input, Duration cpu) const;

  Result run_and_read(std::string_view input, Duration cpu) const;

  const PreparedProblem& prepared_;
  const BuildPlan& original_;
  /// This build keeps the usual compiler flags, so it can use the precompiled header and is ready in a
  /// fraction of the time. Without debug information, only UBSan can name a line.
  Build quick_;
  Build full_;                  ///< The build of --sanitize, for when the quick one fails or names no line.
  Memo<Hash, Result> reports_;  ///< By the hash of the input.
  mutable std::mutex mutex_;
  mutable std::set<std::string> agreed_;
};

}  // namespace gavel
