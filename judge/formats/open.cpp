#include "judge/formats/open.hpp"

#include <algorithm>

#include "judge/archive/zip.hpp"
#include "judge/formats/detection.hpp"
#include "judge/formats/format.hpp"
#include "judge/formats/gavel/common_settings.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

using Role = ProblemFormat::Role;

bool is_in_zip(const fs::path& folder) { return as_in_zip(folder) != folder; }

/// Without its settings, a problem would be judged with the wrong limits and checker.
void refuse_misspelling(const ProblemFormat& format, const fs::path& folder, const fs::path& shown) {
  for (const std::string& name : format.misspellings) {
    if (fs::exists(folder / name))
      throw UserError({shown / name}, "this file is not read", "rename " + name + " to " + format.name);
  }
}

/// The tests of several problems must not be taken for those of one.
void refuse_collection(const fs::path& folder, const fs::path& shown) {
  const std::vector<fs::path> problems = problems_below(folder);
  if (problems.empty()) return;
  if (problems.size() == 1) refuse_unread_format(problems[0], problems[0]);
  const std::string first = problems[0].lexically_relative(folder);
  throw UserError({shown}, "this is no problem itself, but holds " + counted(problems.size(), "problem"),
                  is_zip(shown) ? "unpack it and name one, such as " + first
                                : "name one, such as " + (shown / first).lexically_normal().string());
}

std::string why_no_problem() {
  std::string files;
  Words systems;
  for (const ProblemFormat& format : all_formats()) {
    if (format.role == Role::package) {
      systems.push_back(format.name);
    } else {
      files += (files.empty() ? "no " : " and no ") + format.name;
    }
  }
  std::ranges::sort(systems);
  return "this folder has " + files + ", and is no " + one_of_text(systems) + " package";
}

/// Reads the package and the settings that the folder has, and returns whether it has either.
bool read_description_of(Problem& problem, const fs::path& shown) {
  const ProblemFormat* first = nullptr;
  for (const ProblemFormat& format : all_formats()) {
    if (format.role == Role::bare_tests || (first != nullptr && first->resembles == format.name)) continue;
    if (!format.detect(problem.folder)) {
      refuse_misspelling(format, problem.folder, shown);
    } else if (format.role == Role::package && first != nullptr) {
      problem.caveats.push_back({{shown},
                                 "this is read as a " + first->name + " package, and what it says as a " +
                                     format.name + " package is not used"});
    } else {
      problem.imported |= format.role == Role::package;
      format.read(problem, problem.imported || is_in_zip(problem.folder));
      if (first == nullptr) first = &format;
    }
  }
  return first != nullptr;
}

}  // namespace

bool names_problem(const fs::path& argument) {
  std::error_code error;
  return fs::is_directory(argument, error) || is_zip(argument);
}

bool describes_problem(const fs::path& folder) {
  return std::ranges::any_of(all_formats(), [&](const ProblemFormat& format) {
    return format.role != Role::bare_tests && format.detect(folder);
  });
}

Problem open_problem(const fs::path& path) {
  if (!names_problem(path)) throw UserError({path}, "there is no such problem folder");
  const fs::path folder = is_zip(path) ? unpacked_problem(path) : path;
  Problem problem = empty_problem(folder);
  gavel_yaml::read_shared_settings(problem);
  if (read_description_of(problem, path)) return problem;
  refuse_unread_format(folder, path);
  refuse_collection(folder, path);
  note_enclosing_problem(folder, problem.caveats);
  for (const ProblemFormat& format : all_formats()) {
    if (format.role != Role::bare_tests || !format.detect(folder)) continue;
    format.read(problem, is_in_zip(folder));
    if (!problem.tests.empty()) return problem;
  }
  throw UserError({path}, why_no_problem(), "name a problem's folder first");
}

}  // namespace gavel
