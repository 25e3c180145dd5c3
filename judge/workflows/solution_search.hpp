#pragma once

#include <optional>

#include "judge/search/learn/learner.hpp"
#include "judge/workflows/search_summary.hpp"

namespace gavel {

/// What `stress` and `hack` both do around their search for a fault: they learn from both programs, and
/// afterwards look for undefined behaviour in the solution.
class SolutionSearch {
 public:
  /// For the first `cheap_time` of the search, cheap cases get most of the time.
  SolutionSearch(StressTarget& target, const ProgramPair& pair, const StressOptions& asked,
                 Duration cheap_time);

  /// For the search for a fault. Its time starts when this is made.
  Duration time() const { return asked_.time - undefined_.share_of(asked_.time); }
  const SearchOptions& options() const { return options_; }

  /// Unless there is a finding, runs the solution under the sanitizers and notes that in the summary. This
  /// can give a finding after all. Returns how long it searched.
  Duration finish(std::optional<Finding>& finding, SearchSummary& summary);

 private:
  StressTarget& target_;
  const ProgramPair& pair_;
  const StressOptions& asked_;
  SearchMeter meter_;
  std::optional<Learner> learner_;
  UndefinedBehaviourSearch undefined_;
  SearchOptions options_;
};

}  // namespace gavel
