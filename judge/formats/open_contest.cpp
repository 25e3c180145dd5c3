#include "judge/formats/open_contest.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "checkers/word_list.hpp"
#include "judge/archive/zip.hpp"
#include "judge/formats/detection.hpp"
#include "judge/formats/format.hpp"
#include "judge/formats/gavel/contest_yaml.hpp"
#include "judge/formats/kattis/icpc_contest.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/problem/test_file_names.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// Whether the folder was meant for a problem, even if opening it will only say what is wrong.
bool is_meant_for_problem(const fs::path& folder) {
  const auto is_misspelt = [&](const ProblemFormat& format) {
    return std::ranges::any_of(format.misspellings,
                               [&](const std::string& name) { return has_entry(folder / name); });
  };
  return describes_problem(folder) || !unread_format_of(folder).empty() ||
         std::ranges::any_of(all_formats(), is_misspelt);
}

std::vector<fs::path> visible_subfolders(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code unreachable;
  for (const fs::path& entry : fs::directory_iterator(folder, unreachable)) {
    const fs::path name = entry.filename();
    if (fs::is_directory(entry, unreachable) && !name.native().starts_with('.') && name != kFindingsFolder)
      found.push_back(entry.lexically_normal());
  }
  std::ranges::sort(
      found, [](const fs::path& a, const fs::path& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
  return found;
}

/// Whether the folder has tests with answers, in itself or in a subfolder that is named for them. Those that
/// lie elsewhere may be a student's, in a folder of hand-ins.
bool has_own_bare_tests(const fs::path& folder) {
  std::vector<Diagnostic> unused;
  return std::ranges::any_of(plain_tests(folder, unused), [&](const TestSpec& test) {
    const fs::path below = test.answer.parent_path().lexically_relative(folder);
    return !test.answer.empty() &&
           is_one_of(below.begin()->native(),
                     {".", "tests", "test", "testcases", "cases", "data", "testdata", "sample", "samples",
                      "secret", "hidden", "out", "output", "outputs", "ans"});
  });
}

/// The file that was surely meant for the contest's, and is not; empty if there is none.
fs::path misspelt_contest_file(const fs::path& folder) {
  for (const char* name : {"contest.yml", "Contest.yaml", "contest.YAML", "contest.yaml.txt"}) {
    if (has_entry(folder / name) && !has_entry(folder / kContestFile)) return name;
  }
  return {};
}

void find_unlisted_problems(Contest& contest) {
  const bool has_list = contest.has_list = !contest.problems.empty();
  for (const fs::path& folder : visible_subfolders(contest.folder)) {
    if (std::ranges::count(contest.problems, folder.filename().native(), &ContestProblem::name) > 0) continue;
    if (!has_list && (is_meant_for_problem(folder) || has_own_bare_tests(folder))) {
      contest.problems.push_back({.name = folder.filename(), .folder = folder});
    } else if (is_meant_for_problem(folder)) {
      contest.caveats.push_back({{folder}, "this problem is not in the contest's list, and is left out"});
    } else if (!has_list && !problems_below(folder).empty()) {
      contest.caveats.push_back(
          {{folder}, "the problems in this folder are left out, since a contest's lie directly in its own"});
    }
  }
}

/// A problem without a letter gets that of its position, or else the next that is free.
void give_letters(Contest& contest, const fs::path& shown) {
  std::set<std::string> taken;
  for (const ContestProblem& problem : contest.problems) {
    if (!problem.letter.empty() && !taken.insert(problem.letter).second)
      throw UserError({shown}, "two problems have the letter " + problem.letter);
  }
  for (std::size_t index = 0; index < contest.problems.size(); ++index) {
    std::string& letter = contest.problems[index].letter;
    for (std::size_t next = index; letter.empty(); ++next) {
      if (taken.insert(letter_at(next)).second) letter = letter_at(next);
    }
  }
}

}  // namespace

bool is_contest(const fs::path& path) {
  if (!names_problem(path)) return false;
  const fs::path folder = is_zip(path) ? unpacked_problem(path) : path;
  if (is_meant_for_problem(folder)) return false;
  return has_entry(folder / kContestFile) || !misspelt_contest_file(folder).empty() ||
         std::ranges::any_of(visible_subfolders(folder), is_meant_for_problem);
}

bool may_be_contest_of_bare_tests(const fs::path& folder) {
  if (std::error_code none; !fs::is_directory(folder, none) || is_meant_for_problem(folder)) return false;
  const auto is_test_file = [](const fs::path& file) {
    return read_test_file_name(file.filename()).role == TestFileName::Role::input;
  };
  return visible_subfolders(folder).size() > 1 && std::ranges::none_of(glob(folder, "*.*"), is_test_file);
}

Contest read_contest(const fs::path& path) {
  if (!names_problem(path)) throw UserError({path}, "there is no such contest folder");
  const fs::path folder = is_zip(path) ? unpacked_problem(path) : path;
  if (const fs::path name = misspelt_contest_file(folder); !name.empty())
    throw UserError({path / name}, "this file is not read",
                    "rename " + name.string() + " to " + kContestFile);
  Contest contest{.title = fs::canonical(folder).filename(), .folder = folder};
  const ProblemFolder files(folder, is_zip(path));
  const yaml::Node root = files.yaml(kContestFile);
  const Words read_already = kattis::read_icpc_contest(root, files, contest);
  gavel_yaml::read_contest_keys(root, read_already, files, contest);
  find_unlisted_problems(contest);
  if (contest.problems.empty())
    throw UserError({path}, "this contest has no problems", "put each in a folder of its own in this one");
  give_letters(contest, path);
  return contest;
}

Problem open_contest_problem(const ContestProblem& listed, const ProblemOverrides& overrides) {
  Problem problem = open_problem(listed.folder);
  if (listed.time_limit && problem.timing && problem.timing->derived)
    state_time_limit(problem, *listed.time_limit);
  return with_overrides(std::move(problem), overrides);
}

}  // namespace gavel
