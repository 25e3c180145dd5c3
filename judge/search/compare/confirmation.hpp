#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "judge/search/compare/stress_target.hpp"

/// Warm runs are only a filter. This turns what they suspect into a finding, or finds out why it is none.
namespace gavel {

/// One program's run on an input that failed.
struct SeenRun {
  Usage usage;
  std::string output;
  bool fresh = false;                ///< The engine ran it in a fresh process.
  EngineSession* session = nullptr;  ///< The one that ran it.
  warm::RunMode mode = warm::RunMode::fresh;
};

/// All that is known of an input that failed in a batch.
struct Suspicion {
  std::string_view input;
  bool use_reference = true;
  std::optional<Finding> finding;  ///< If it was `StressTarget::compare` that saw the failure.
  std::optional<SeenRun> solution;
  std::optional<SeenRun> reference;
  std::optional<warm::RunMode> checker_mode;  ///< If a checker program rejected the output.
};

/// What became of a suspicion. With no finding and none of the other reasons, the input has passed.
struct Confirmation {
  std::optional<Finding> finding;
  std::optional<UndefinedBehaviour>
      undefined;               ///< The outputs differ, but the reference is not to be trusted.
  bool refused = false;        ///< An ordinary run of a validator refuses the input.
  bool too_slow = false;       ///< The reference runs out of time.
  unsigned clean_retries = 0;  ///< If the failure never repeated: the fresh runs that all passed.
  FreshRuns runs;              ///< The first fresh runs, unless the suspicion came with a finding.
};

/// A failure in a fresh process is a finding, even if it does not repeat. A warm failure that does not repeat
/// is retried for up to `retry_time`, to tell a random program from an artefact of the warm engine. If it
/// still does not, the program that ran differently moves to a slower run mode.
Confirmation confirm_suspicion(StressTarget& target, Suspicion suspicion, Duration retry_time,
                               const std::stop_token& stop);

}  // namespace gavel
