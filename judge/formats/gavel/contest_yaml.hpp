#pragma once

#include "judge/formats/contest_export.hpp"
#include "judge/problem/contest.hpp"
#include "judge/problem/problem_folder.hpp"

namespace gavel::gavel_yaml {

/// Reads Gavel's own keys of a contest.yaml, which is `root`, and refuses any other that is not
/// `read_already`. What `settings` holds is left for each problem to read.
void read_contest_keys(const yaml::Node& root, const Words& read_already, const ProblemFolder& folder,
                       Contest& contest);

Package write_contest(const Contest& contest, const std::vector<ExportedProblem>& problems);

}  // namespace gavel::gavel_yaml
