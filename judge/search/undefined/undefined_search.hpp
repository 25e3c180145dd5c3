#pragma once

#include <optional>

#include "judge/search/compare/background_build.hpp"
#include "judge/search/loop/search_loop.hpp"

namespace gavel {

/// What running a solution under the sanitizers has shown.
struct SanitizedRuns {
  bool applies = false;  ///< The solution's language has sanitizers.

  std::uint64_t cases = 0;
  Duration time{};
  std::optional<UndefinedBehaviour> undefined;  ///< On an input that is shrunk, and that the solution passes.
  std::optional<Finding> finding;               ///< The ordinary build fails on an input that came up here.
};

/// Looks for undefined behaviour that changes no output, once a search has found no fault. It runs a build
/// with sanitizers, in which variables start with a pattern, against the solution's ordinary build.
class UndefinedBehaviourSearch {
 public:
  /// The build starts after `delay`, beside the search for faults. That favours cheap cases for `cheap_time`.
  UndefinedBehaviourSearch(const PreparedProblem& prepared, const Program& solution, Duration delay,
                           Duration cheap_time);

  /// The part of a search's time that is to be left for this one.
  Duration share_of(Duration time) const;

  /// `target` and `options` are those of the search for faults, which was given `time`.
  SanitizedRuns run(StressTarget& target, SearchOptions options, Duration time);

 private:
  const Program* sanitized_build();
  /// Nothing if the failure is one that the sanitizers cause themselves, or if it does not repeat.
  std::optional<UndefinedBehaviour> explain(StressTarget& target, Finding finding,
                                            Duration shrinking_time) const;
  UndefinedBehaviour uninitialised_read() const;

  const PreparedProblem& prepared_;
  const Program& solution_;
  Duration cheap_time_;
  std::optional<BackgroundBuild> build_;
};

}  // namespace gavel
