#include "judge/workflows/hack.hpp"

namespace gavel {

HackResult hack_solution(const PreparedProblem& prepared, const StressOptions& options) {
  const Problem& problem = prepared.problem;
  const Rivals rivals = prepare_rivals(prepared, options, std::nullopt);
  HackResult result{rivals.solution_path(), rivals.against_path(),
                    rivals.solution.plan->limits(problem.limits),
                    hunt(prepared, rivals.solution, rivals.against, options.search)};
  HuntResult& found = result.hunt;
  if (found.beyond_reference) {
    prepared.progress.warn({{result.against},
                            "runs out of time on " + entry_text(*found.beyond_reference, problem.folder),
                            "on such inputs only the solution's limits and crashes were looked at"});
  }
  if (found.finding) {
    if (found.origin) result.recipe = entry_text(*found.origin, problem.folder);
    result.file = rivals.save_finding(*found.finding, prepared.progress);
    if (options.save) result.saved = rivals.save_as_test(prepared, *found.finding, found.origin);
  } else if (found.cases == 0) {
    refuse_barren_search(problem);
  } else if (found.slowest) {
    result.recipe = entry_text(found.slowest->origin, problem.folder);
  }
  return result;
}

}  // namespace gavel
