#include "judge/formats/open.hpp"

#include <algorithm>

#include "judge/archive/zip.hpp"
#include "judge/formats/kattis.hpp"
#include "judge/formats/polygon.hpp"
#include "judge/problem/gavel_yaml.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// The folders below `folder` that describe a problem. Those within such a one are parts of it.
std::vector<fs::path> problems_below(const fs::path& folder) {
  std::vector<fs::path> found;
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
    if (std::error_code unreachable; !entry->is_directory(unreachable)) continue;
    const bool hidden = entry->path().filename().native().starts_with('.');
    if (!hidden && !describes_problem(*entry)) continue;
    if (!hidden) found.push_back(entry->path());
    entry.disable_recursion_pending();
  }
  std::ranges::sort(found);
  return found;
}

/// The folder of a zipped problem, which is often wrapped in others.
fs::path unpacked(const fs::path& zip) {
  Cache cache = Cache::for_user();
  fs::path folder = unpack_zip(cache, zip);
  if (describes_problem(folder)) return folder;
  if (const std::vector<fs::path> problems = problems_below(folder); problems.size() == 1) return problems[0];
  const std::vector<fs::path> inside = glob(folder, "*");
  return inside.size() == 1 && fs::is_directory(inside[0]) ? inside[0] : folder;
}

/// Read as plain tests, a problem that says more would be judged with the wrong limits and checker.
void check_is_plain(const fs::path& folder, const fs::path& shown) {
  for (const char* name : {"gavel.yml", "Gavel.yaml", "gavel.YAML", "gavel.yaml.txt"}) {
    if (fs::exists(folder / name))
      throw UserError({shown / name}, "this file is not read",
                      std::string("rename ") + name + " to gavel.yaml");
  }
  const std::vector<fs::path> problems = problems_below(folder);
  if (problems.empty()) return;
  const std::string first = problems[0].lexically_relative(folder);
  throw UserError({shown}, "this is no problem itself, but holds " + counted(problems.size(), "problem"),
                  is_zip(shown) ? "unpack it and name one, such as " + first
                                : "name one, such as " + (shown / first).lexically_normal().string());
}

}  // namespace

bool names_problem(const fs::path& argument) {
  std::error_code error;
  return fs::is_directory(argument, error) || is_zip(argument);
}

bool describes_problem(const fs::path& folder) {
  std::error_code unreachable;
  return fs::exists(folder / kProblemFile, unreachable) || kattis::is_package(folder) ||
         polygon::is_package(folder);
}

Problem open_problem(const fs::path& path) {
  if (!names_problem(path)) throw UserError({path}, "there is no such problem folder");
  const fs::path folder = is_zip(path) ? unpacked(path) : path;
  Problem problem = empty_problem(folder);
  problem.is_package = polygon::is_package(folder) || kattis::is_package(folder);
  if (problem.is_package) (polygon::is_package(folder) ? polygon::read : kattis::read)(problem);
  if (fs::exists(folder / kProblemFile)) read_gavel_yaml(problem, problem.is_package || is_zip(path));
  if (describes_problem(folder)) return problem;
  check_is_plain(folder, path);
  problem.tests = plain_tests(folder);
  if (problem.tests.empty()) {
    throw UserError({path},
                    "this folder has no gavel.yaml and no NAME.in files, and is no Kattis or Polygon package",
                    "name a problem's folder first");
  }
  return problem;
}

}  // namespace gavel
