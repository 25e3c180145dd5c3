#include "judge/workflows/solution_search.hpp"

#include <algorithm>
#include <utility>

#include "judge/search/compare/shrinking.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Most faults show within these times, and further builds would only slow that down.
constexpr Duration kBeforeTracedBuilds = 150ms;
constexpr Duration kBeforeSanitizedBuild = 1500ms;
constexpr Duration kTimeToShrinkLateFinding = 4s;

}  // namespace

SolutionSearch::SolutionSearch(StressTarget& target, const ProgramPair& pair, const StressOptions& asked,
                               Duration cheap_time)
    : target_(target),
      pair_(pair),
      asked_(asked),
      meter_(target.prepared.progress, asked.time, asked.cases),
      undefined_(target.prepared, pair.solution, std::min(kBeforeSanitizedBuild, asked.time / 4), cheap_time),
      options_{.deadline = deadline_after(time()),
               .cases = asked.cases,
               .seed = asked.seed,
               .jobs = target.prepared.runtime.cores.size(),
               .meter = &meter_,
               .cheap_until = deadline_after(cheap_time)} {
  if (!target.description) return;
  std::vector<const Program*> programs{&pair.solution};
  if (pair.against != nullptr) programs.push_back(pair.against);
  options_.learner = &learner_.emplace(target.prepared, *target.description, programs, programs.size(),
                                       Corpus::Use::search, kBeforeTracedBuilds);
}

Duration SolutionSearch::finish(std::optional<Finding>& finding, SearchSummary& summary) {
  if (finding) return 0s;
  Progress& progress = target_.prepared.progress;
  progress.begin("running the sanitizers", 0);
  SanitizedRuns& runs = summary.sanitized = undefined_.run(target_, options_, asked_.time);
  if (runs.undefined)
    summary.sanitized_file = save_input(runs.undefined->input, pair_.solution_path(), progress);
  if (runs.finding)
    finding = shrink_finding(target_, *std::exchange(runs.finding, {}), kTimeToShrinkLateFinding);
  return runs.time;
}

}  // namespace gavel
