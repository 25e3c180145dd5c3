#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/search/loop/search_loop.hpp"
#include "judge/workflows/contestant/layout_check.hpp"
#include "judge/workflows/contestant/sample_check.hpp"
#include "judge/workflows/search_summary.hpp"

namespace gavel {

/// Runs one input in fresh processes, as `judge` would run it.
SearchResult try_input(StressTarget& target, std::string_view input);

/// What `stress` and `hack` both do with the samples and with an inferred description, before and after their
/// search.
class SearchSetting {
 public:
  /// Checks an inferred layout, makes the target, and runs the samples.
  SearchSetting(const PreparedProblem& prepared, const ProgramPair& pair, const StressOptions& options);

  StressTarget& target() { return *target_; }

  /// Whether a sample shows a fault, and is a better finding than a search could give: it is surely valid,
  /// and the description is in doubt.
  bool needs_no_search() const;

  /// If there is no finding, takes that of a sample. Throws UserError if there is none still, although the
  /// solution fails a sample.
  void fall_back_on_samples(std::optional<Finding>& finding, SearchTotals& totals);

  /// If the description was inferred, looks for a finding that is likelier to be valid. `took` is the time of
  /// the search. Returns whether it found one.
  bool make_safer(Finding& finding, Duration took);

  /// Shrinks a finding within all that it is known to obey. A sample of an inferred description stays as it
  /// is.
  Finding shrink(Finding finding, Duration time);

  /// Adds all that has been learnt here to the summary.
  void describe(SearchSummary& summary) const;

 private:
  const ProgramPair& pair_;
  const StressOptions& options_;
  std::optional<OverrunProbe> probe_;
  std::optional<CheckedLayout> layout_;  ///< There is one if the description was inferred.
  std::optional<StressTarget> target_;
  std::optional<StressTarget> stricter_;  ///< For shrinking.
  SampleCheck samples_;
  std::string failed_sample_;  ///< The name of the sample that is the finding, if one is.
  std::vector<std::string> unlike_samples_;
};

}  // namespace gavel
