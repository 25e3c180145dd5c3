#pragma once

#include <cstdint>
#include <optional>

#include "judge/search/loop/input_source.hpp"
#include "judge/search/loop/search_meter.hpp"
#include "judge/search/loop/search_totals.hpp"

namespace gavel {

/// The moment when `time` from now is over. The longest duration stands for never.
Clock::time_point deadline_after(Duration time);

class Learner;

/// The failures that a search only observes, and does not take for findings.
enum class Overlooks : std::uint8_t { nothing, limits, everything };

struct SearchOptions {
  Clock::time_point deadline = Clock::time_point::max();
  std::uint64_t cases = UINT64_MAX;
  std::uint64_t seed = 0;
  std::size_t jobs = 1;
  /// After the first finding, go on for a moment and keep the shortest, since none can be shrunk.
  bool seeks_shorter = false;
  /// Probe the checker once the search has gone on for a while, so that a useless one is not waited for.
  bool probes_checker = true;
  SearchMeter* meter = nullptr;
  Learner* learner = nullptr;   ///< If there is none, the search does not learn from its runs.
  bool replays_corpus = false;  ///< Start with the inputs that the learner has from other searches.
  bool may_run_alone = false;   ///< Run the solution alone on inputs that are too large for the reference.
  bool grows_inputs = true;     ///< Grow what has been learnt to full size.
  /// Until then cheap cases get most of the time, and large inputs and learning share the rest.
  Clock::time_point cheap_until = Clock::time_point::min();
  Overlooks overlooks = Overlooks::nothing;
  Duration cpu_cap = Duration::max();  ///< For every run. It is of use only if limits are overlooked.
};

struct SearchResult {
  SearchTotals totals;
  std::optional<Finding> finding;  ///< Confirmed, but not yet shrunk.
  std::uint64_t found_in = 0;      ///< The number of its batch.
  /// The search ended early with no finding, because a program proved to run differently warm. The cases that
  /// passed prove nothing, and the caller searches again.
  bool invalidated = false;
};

/// Runs the source's batches on `options.jobs` threads until there is a finding, or until the time, the cases
/// or the source's inputs are used up. Of several findings it keeps that of the earliest batch, so that the
/// result does not depend on timing.
SearchResult run_search(StressTarget& target, InputSource& source, const SearchOptions& options);

}  // namespace gavel
