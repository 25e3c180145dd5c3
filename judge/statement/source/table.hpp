#pragma once

#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel::statement {

/// A table in LaTeX. Each cell is LaTeX already, and the first row is the header. `alignments` has an 'l', a
/// 'c' or an 'r' for each column. Long cells are wrapped, so that the table fits the page.
std::string latex_table(const std::vector<Words>& rows, const std::string& alignments);

/// The problem's groups with their points and their conditions; empty if no group has points.
std::string table_of_groups(const Problem& problem, const std::string& language);

}  // namespace gavel::statement
