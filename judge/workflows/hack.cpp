#include "judge/workflows/hack.hpp"

#include <chrono>
#include <utility>

#include "judge/search/hack/hack_search.hpp"
#include "judge/search/hack/thresholds.hpp"
#include "judge/workflows/contestant/search_setting.hpp"
#include "judge/workflows/solution_search.hpp"

namespace gavel {
namespace {

constexpr Duration kTimeToShrinkSaferFinding = std::chrono::seconds(4);

}  // namespace

HackResult hack_solution(const PreparedProblem& prepared, const StressOptions& options) {
  const Problem& problem = prepared.problem;
  const ProgramPair pair = prepare_pair(prepared, options, std::nullopt);
  SearchSetting setting(prepared, pair, options);
  StressTarget& target = setting.target();
  SolutionSearch search(target, pair, options, Duration());
  HackSearchResult found;
  if (setting.needs_no_search()) setting.fall_back_on_samples(found.finding, found.totals);
  if (!found.finding)
    found = hack_search(target, thresholds_in(pair.solution, pair.against), search.time(), search.options());
  if (!found.finding) found.seeded.reset();
  setting.fall_back_on_samples(found.finding, found.totals);
  if (found.large.beyond_reference) {
    prepared.progress.warn(
        {{pair.against_path()},
         "runs out of time on " + entry_text(*found.large.beyond_reference, problem.folder),
         "on such inputs only the solution's limits and crashes were looked at"});
  }
  HackResult result{
      conclude_search(target, pair, options.pins, std::move(found.totals), found.finding.has_value()),
      pair.solution.plan->limits(problem.limits), found.large, found.time, std::move(found.finding)};
  result.summary.bounds_irrelevant = found.exhaustive;
  result.time += search.finish(result.finding, result.summary);
  if (result.finding) {
    if (setting.make_safer(*result.finding, result.time)) {
      result.finding = setting.shrink(std::move(*result.finding), kTimeToShrinkSaferFinding);
      found.seeded.reset();
    }
    if (found.seeded) result.recipe = entry_text(*found.seeded, problem.folder);
    result.file = pair.save_finding(*result.finding, prepared.progress);
    if (options.save) result.saved = pair.save_as_test(target, *result.finding, found.seeded);
  } else if (found.large.slowest) {
    result.recipe = entry_text(found.large.slowest->input, problem.folder);
  }
  setting.describe(result.summary);
  return result;
}

}  // namespace gavel
