#include "judge/formats/open.hpp"

#include "judge/problem/gavel_yaml.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"

namespace gavel {

bool names_problem(const fs::path& argument) {
  std::error_code error;
  return fs::is_directory(argument, error);
}

bool describes_problem(const fs::path& folder) { return fs::exists(folder / kProblemFile); }

Problem open_problem(const fs::path& path) {
  if (!names_problem(path)) throw UserError({path}, "there is no such problem folder");
  Problem problem = empty_problem(path);
  if (describes_problem(path)) read_gavel_yaml(problem);
  if (problem.tests.empty()) problem.tests = plain_tests(path);
  if (!describes_problem(path) && problem.tests.empty()) {
    const bool misnamed = fs::exists(path / "gavel.yml");
    throw UserError({path}, "this folder has no gavel.yaml and no NAME.in files",
                    misnamed ? "rename gavel.yml to gavel.yaml" : "name a problem's folder first");
  }
  return problem;
}

}  // namespace gavel
