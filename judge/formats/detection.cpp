#include "judge/formats/detection.hpp"

#include <unistd.h>

#include <algorithm>
#include <initializer_list>

#include "checkers/text.hpp"
#include "judge/archive/zip.hpp"
#include "judge/formats/format.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

bool holds_known_problem(const fs::path& folder) {
  return describes_problem(folder) || !unread_format_of(folder).empty();
}

}  // namespace

bool file_matches(const fs::path& file, const std::string& pattern) {
  std::error_code unreachable;
  if (!fs::is_regular_file(file, unreachable) || fs::file_size(file, unreachable) > mib(1).count ||
      ::access(file.c_str(), R_OK) != 0)
    return false;
  return matches(clean_text(read_file(file).view()), pattern, {});
}

std::string package_format_of(const fs::path& folder) {
  for (const ProblemFormat& format : all_formats()) {
    if (format.role == ProblemFormat::Role::package && format.detect(folder)) return format.name;
  }
  return "";
}

std::string unread_format_of(const fs::path& folder) {
  const auto has_any = [&](std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) { return has_entry(folder / name); });
  };
  if (has_any({"problem.json"}) &&
      (has_any({"subtasks.json", "solutions.json", "subtasks", "gen/data", "tests/mapping"}) ||
       file_matches(
           folder / "problem.json",
           R"re("(task_type|has_checker|has_grader)"|"type" *: *"(Batch|Communication|OutputOnly|TwoSteps)")re")))
    return "TPS";
  if (has_any({"subtasks.json"}) && has_any({"solutions.json", "gen/data"})) return "TPS";
  if (file_matches(folder / "config.yml", "^sinol_") ||
      (has_any({"prog"}) && has_any({"config.yml", "makefile.in", "doc"}) && has_any({"in", "config.yml"})) ||
      (has_any({"in"}) &&
       file_matches(folder / "config.yml", "^(title|scores|time_limits?|memory_limits?) *:")))
    return "sinol";
  if (file_matches(folder / "config", "^\\[(task|tests|test[0-9]+)\\]")) return "pisek";
  if (file_matches(folder / "spec.cpp", "tcframe|BaseProblemSpec") ||
      file_matches(folder / "runner.cpp", "<tcframe/"))
    return "tcframe";
  if (file_matches(folder / "problem.conf", "^(use_builtin_judger|n_tests)[[:blank:]]")) return "UOJ";
  if (file_matches(folder / "data.yml", "^(subtasks|inputFile|specialJudge|interactor) *:")) return "SYZOJ";
  if (file_matches(folder / "config.yml", "^ +(timeLimit|memoryLimit|subtaskId) *:") &&
      file_matches(folder / "config.yml", R"(^[^ ]+\.(in|out|ans)["']? *:)"))
    return "Luogu";
  if (file_matches(folder / "info", R"("spj" *: *true)")) return "QDUOJ with a special judge";
  if (has_any({"task.yaml"}) && has_any({"managers"})) return "Terry";
  if (has_any({"task.toml"}) && has_any({"gen/gen.toml"})) return "task-maker TOML";
  return has_any({"gen/GEN"}) && !has_any({"task.yaml", "task.yaml.orig"}) ? "CMS without task.yaml" : "";
}

void refuse_unread_format(const fs::path& folder, const fs::path& shown) {
  const std::string format = unread_format_of(folder);
  if (format.empty() || describes_problem(folder)) return;
  throw UserError({shown}, "this problem is in a format that Gavel does not read: " + format,
                  "state its tests, limits and checker in a gavel.yaml");
}

void note_enclosing_problem(const fs::path& folder, std::vector<Diagnostic>& caveats) {
  constexpr int kMostLevels = 3;
  fs::path above = fs::canonical(folder);
  for (int level = 0; level < kMostLevels && above.has_relative_path(); ++level) {
    above = above.parent_path();
    std::string format = package_format_of(above);
    if (format.empty()) format = unread_format_of(above);
    if (format.empty()) continue;
    caveats.push_back(
        {{folder},
         "these tests are part of a " + format + " problem, whose checker, limits and scoring are not used"});
    return;
  }
}

std::vector<fs::path> problems_below(const fs::path& folder) {
  std::vector<fs::path> found;
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
    if (std::error_code unreachable; !entry->is_directory(unreachable)) continue;
    const bool hidden = entry->path().filename().native().starts_with('.');
    if (!hidden && !holds_known_problem(*entry)) continue;
    if (!hidden) found.push_back(entry->path());
    entry.disable_recursion_pending();
  }
  std::ranges::sort(found);
  return found;
}

fs::path unpacked_problem(const fs::path& zip) {
  Cache cache = Cache::for_user();
  fs::path folder = unpack_zip(cache, zip);
  if (holds_known_problem(folder)) return folder;
  if (const std::vector<fs::path> problems = problems_below(folder); problems.size() == 1) return problems[0];
  const std::vector<fs::path> inside = glob(folder, "*");
  return inside.size() == 1 && fs::is_directory(inside[0]) ? inside[0] : folder;
}

}  // namespace gavel
