#pragma once

#include "judge/formats/contest_export.hpp"
#include "judge/problem/contest.hpp"
#include "judge/problem/problem_folder.hpp"

namespace gavel::kattis {

/// Reads what the ICPC's tools, such as DOMjudge and BAPCtools, keep in a contest's folder: their keys of
/// contest.yaml, which is `root`, and problems.yaml or problemset.yaml. Returns the keys of `root` that are
/// theirs.
Words read_icpc_contest(const yaml::Node& root, const ProblemFolder& folder, Contest& contest);

/// Writes those files, with the `problems` beside them: as folders and, `with_zips`, as zips too.
Package write_icpc_contest(const Contest& contest, const std::vector<ExportedProblem>& problems,
                           bool with_zips);

}  // namespace gavel::kattis
