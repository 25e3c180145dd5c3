#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/toolchain/language.hpp"
#include "judge/workflows/contest/problem_names.hpp"
#include "judge/workflows/contest/student_files.hpp"

namespace gavel {

/// What a student handed in at one time.
struct StudentAttempt {
  std::size_t argument = 0;  ///< Which of the command's arguments it is in.
  std::optional<LocalTime> time;
  std::optional<bool> marked_late;     ///< By the course's site, if that says such things.
  std::optional<std::size_t> problem;  ///< Set if it lay among the hand-ins for one problem.
  std::vector<StudentFile> files;
};

struct Student {
  std::string name;
  std::string id;
  std::vector<StudentAttempt> attempts;  ///< The earliest first.
};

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
