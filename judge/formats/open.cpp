#include "judge/formats/open.hpp"

#include "judge/archive/zip.hpp"
#include "judge/formats/kattis.hpp"
#include "judge/formats/polygon.hpp"
#include "judge/problem/gavel_yaml.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// The folder of a zipped problem, which is often wrapped in one of its own name.
fs::path unpacked(const fs::path& zip) {
  Cache cache = Cache::for_user();
  fs::path folder = unpack_zip(cache, zip);
  const std::vector<fs::path> inside = glob(folder, "*");
  return inside.size() == 1 && fs::is_directory(inside[0]) && !describes_problem(folder) ? inside[0] : folder;
}

}  // namespace

bool names_problem(const fs::path& argument) {
  std::error_code error;
  return fs::is_directory(argument, error) || is_zip(argument);
}

bool describes_problem(const fs::path& folder) {
  return fs::exists(folder / kProblemFile) || kattis::is_package(folder) || polygon::is_package(folder);
}

Problem open_problem(const fs::path& path) {
  if (!names_problem(path)) throw UserError({path}, "there is no such problem folder");
  const fs::path folder = is_zip(path) ? unpacked(path) : path;
  Problem problem = empty_problem(folder);
  problem.is_package = polygon::is_package(folder) || kattis::is_package(folder);
  if (problem.is_package) (polygon::is_package(folder) ? polygon::read : kattis::read)(problem);
  if (fs::exists(folder / kProblemFile)) read_gavel_yaml(problem, problem.is_package || is_zip(path));
  if (describes_problem(folder)) return problem;
  if (fs::exists(folder / "gavel.yml"))
    throw UserError({folder / "gavel.yml"}, "this file is not read", "rename gavel.yml to gavel.yaml");
  problem.tests = plain_tests(folder);
  if (problem.tests.empty()) {
    throw UserError({path},
                    "this folder has no gavel.yaml and no NAME.in files, and is no Kattis or Polygon package",
                    "name a problem's folder first");
  }
  return problem;
}

}  // namespace gavel
