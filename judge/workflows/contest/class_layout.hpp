#pragma once

#include <filesystem>
#include <vector>

#include "judge/toolchain/language.hpp"
#include "judge/workflows/contest/problem_names.hpp"
#include "judge/workflows/contest/students.hpp"

namespace gavel {

struct GatheredClass {
  std::vector<Student> students;  ///< In order of name.
  std::vector<Diagnostic> warnings;
};

/// Finds the students in folders, zips and files, as docs/assignments.md describes. Sources have one of
/// `extensions`. Throws UserError for an argument that is not there or holds nothing.
GatheredClass gather_class(Cache& cache, const ProblemNames& names, const Words& extensions,
                           const std::vector<std::filesystem::path>& arguments);

/// The problems whose names occur in the paths of the sources among `files`. If it `takes_letters`, a
/// letter that stands alone counts too.
std::vector<std::size_t> problems_named_in(const std::vector<StudentFile>& files, const ProblemNames& names,
                                           const Words& extensions, bool takes_letters = true);

}  // namespace gavel
