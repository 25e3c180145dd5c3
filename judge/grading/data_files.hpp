#pragma once

#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// The files of its own that a solution or a validator finds in its working folder. Copying them slows each
/// run, so a program that has nothing but code gets none.
std::vector<NamedBlob> data_files_of(const Problem& problem, const BuildPlan& program);

/// The files of a submission that the checker finds in its working folder: its code, and what the problem
/// adds. The checker keeps its scores and its state there, so no other file of the submission's may come in.
std::vector<NamedBlob> files_for_checker(const Problem& problem, const BuildPlan& submission);

}  // namespace gavel
