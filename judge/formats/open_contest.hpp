#pragma once

#include <filesystem>

#include "judge/problem/contest.hpp"
#include "judge/problem/overrides.hpp"

namespace gavel {

/// Whether `path` is a folder or a zip that is no problem itself, and that has a contest's file or a problem
/// in one of its subfolders. Subfolders with bare tests do not show that, since one problem may have those
/// too.
bool is_contest(const std::filesystem::path& path);

/// Whether `folder` describes nothing and has no tests of its own, but has several subfolders.
bool may_be_contest_of_bare_tests(const std::filesystem::path& folder);

/// The contest at `path`. Its problems are only listed. Throws UserError if it has none, or a mistake.
Contest read_contest(const std::filesystem::path& path);

/// One of a contest's problems, with the command line's changes. Throws UserError.
Problem open_contest_problem(const ContestProblem& listed, const ProblemOverrides& overrides = {});

}  // namespace gavel
