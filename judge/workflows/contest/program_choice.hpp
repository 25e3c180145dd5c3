#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/workflows/contest/class_layout.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel {

/// What one attempt holds for one problem.
struct ProgramChoice {
  std::optional<HandIn> hand_in;  ///< There is none if several files could be the program.
  std::string file;               ///< Its name as the student knows it.
  Words notes;                    ///< They matter only if this attempt counts for the problem.
};

struct SortedAttempt {
  std::vector<std::optional<ProgramChoice>> programs;  ///< For each problem.
  Words notes;                                         ///< About the files that are for no problem.
  bool has_stray_program = false;                      ///< One of those is a source or an archive.
};

/// Whether the problem adds files to a solution, which then need not start a program by itself.
bool has_grader(const PreparedProblem& prepared);

/// Sorts a student's files by problem, and finds each problem's program with the files that it uses.
SortedAttempt sort_attempt(const StudentAttempt& attempt, const std::string& student,
                           const ProblemNames& names, const std::vector<const PreparedProblem*>& problems);

}  // namespace gavel
