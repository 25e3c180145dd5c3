#include "judge/workflows/contest/verify_contest.hpp"

#include <algorithm>

#include "judge/formats/open_contest.hpp"

namespace gavel {

ContestVerification verify_contest(Runtime& runtime, Progress& progress, Contest contest,
                                   const ProblemOverrides& overrides, bool wants_context) {
  const std::vector<ContestProblem>& listed = contest.problems;
  Words uuids(listed.size());
  VerifyOptions options{.open =
                            [&](const std::filesystem::path& folder) {
                              const auto found = std::ranges::find(listed, folder, &ContestProblem::folder);
                              Problem problem = open_contest_problem(*found, overrides);
                              uuids[found - listed.begin()] = problem.credits.uuid;
                              return problem;
                            },
                        .wants_context = wants_context,
                        .on_result = [](const VerifyResult&) {}};
  for (const ContestProblem& problem : listed) options.problems.push_back(problem.folder);
  std::vector<VerifyResult> results = verify_problems(runtime, progress, options);
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const auto first = static_cast<std::size_t>(std::ranges::find(uuids, uuids[index]) - uuids.begin());
    if (uuids[index].empty() || first == index) continue;
    results[index].errors.push_back({{results[index].folder},
                                     "this problem has the same uuid as " + listed[first].name,
                                     "if it began as a copy, give it a new one, as 'uuidgen' prints"});
  }
  return {std::move(contest), std::move(results)};
}

}  // namespace gavel
