// Reads sol/: the graders or stubs, the official solution, and the `@check` lines with which task-maker's
// users say what a solution gets in each subtask.

#include <fnmatch.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/cms/programs.hpp"
#include "judge/formats/cms/reader.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel::cms {
namespace {

using enum Verdict;

void read_graders(const PackageFolder& package, const std::string& task_name) {
  Problem& problem = package.problem;
  Additions& additions = problem.languages.additions;
  Words graders = programs_named(package, "sol", {"stub"});
  if (graders.empty() || !problem.interactor()) graders = programs_named(package, "sol", {"grader"});
  std::erase_if(graders, [](const fs::path& name) { return !name.has_extension(); });
  if (graders.empty()) return;
  additions.graders = true;
  std::vector<Additions::File>& files = additions.files[""];
  for (const fs::path name : graders) {
    files.push_back({name.filename(), package.file(name, {})});
    // CMS names a submission after the task, and task-maker calls it `solution`.
    const Blob text = read_text(files.back().path);
    if (is_one_of(name.extension().native(), {".pas", ".py", ".rs"}) &&
        matches(task_name, "^[[:alnum:]_]+$", {}) &&
        (name.extension() == ".pas" || !matches(text.view(), "^\\s*(import|from|mod) +solution\\b", {})))
      additions.solution_names[name.extension()] = task_name;
  }
  const std::vector<fs::path> shared = package.shared_files(package.path("sol"), {".h", ".hh", ".hpp"});
  for (const std::string& name : package.entries("sol")) {
    if (!is_header(name) && !name.ends_with("lib.pas")) continue;
    const fs::path file = package.path("sol") / name;
    files.push_back({name, std::ranges::count(shared, file) > 0 ? file : package.file("sol/" + name, {})});
  }
}

Words official_solutions(const PackageFolder& package) {
  Words names = programs_named(package, "sol", {"solution", "soluzione"});
  narrow(names, [](const fs::path& name) { return name.has_extension(); });
  // The fastest makes the answers.
  std::ranges::stable_sort(names, {}, [](const fs::path& name) {
    return name.extension() == ".cpp" ? 0 : name.extension() == ".c" ? 1 : 2;
  });
  return names;
}

/// task-maker also runs shell scripts, and builds a solution alone if its language has no grader.
Source task_solution(const PackageFolder& package, const std::string& name) {
  Source source = task_program(package, name);
  const Additions& additions = package.problem.languages.additions;
  const fs::path extension =
      is_one_of(source.path.extension().native(), {".cc", ".c++"}) ? ".cpp" : source.path.extension();
  const auto is_its_grader = [&](const Additions::File& file) {
    return fs::path(file.name).extension() == extension;
  };
  source.tool = extension == ".sh" ||
                (additions.graders && std::ranges::none_of(additions.files.at(""), is_its_grader));
  return source;
}

/// What each check asks of a subtask. It speaks of the worst outcome among the tests.
const std::map<std::string, std::vector<Verdict>>& verdicts_by_check() {
  static const std::map<std::string, std::vector<Verdict>> checks{{"accepted", {AC}},
                                                                  {"partial-score", {WA}},
                                                                  {"wrong-answer", {WA}},
                                                                  {"time-limit-exceeded", {TLE}},
                                                                  {"memory-limit-exceeded", {MLE}},
                                                                  {"runtime-error", {RE, MLE, OLE}},
                                                                  {"zero", {WA, TLE, MLE, OLE, RE}}};
  return checks;
}

void expect(ExpectedSolution& solution, const std::string& check, const Group& group) {
  // It is more than the slack with which scores are compared.
  constexpr double kLeastScore = 0.001;
  Expectation& wanted = solution.details.emplace_back(Expectation{group.name});
  if (check == "accepted") {
    wanted.verdicts = {AC};
    return;
  }
  wanted.required = verdicts_by_check().at(check);
  // The failure that is asked for need not be the subtask's first.
  if (check != "zero") solution.runs_until.emplace();
  if (check == "partial-score") wanted.permitted = {AC, WA};
  if (group.rule != Group::Rule::sum && group.points > 0)
    wanted.score = check == "partial-score" ? std::pair(kLeastScore, group.points) : std::pair(0.0, 0.0);
}

/// `text` follows "@check-" on a line.
void read_check(std::string_view text, const Place& place, Problem& problem, ExpectedSolution& solution) {
  const std::size_t colon = text.find(':');
  const std::string check(without_trailing_space(text.substr(0, colon)));
  if (colon == std::string_view::npos || !verdicts_by_check().contains(check)) {
    Words known;
    for (const auto& entry : verdicts_by_check()) known.push_back(entry.first);
    problem.errors.push_back(
        {place, "'@check-" + printable(check, 40) + "' is not a check",
         colon == std::string_view::npos ? "write it like @check-accepted: *" : suggestion(check, known)});
    return;
  }
  for (TokenReader words(text.substr(colon + 1)); words.skip_space();) {
    const std::string pattern(words.next());
    if (is_one_of(pattern, {"*/", "*)", "}"})) break;
    Words names;
    bool is_used = false;
    for (const Group& group : problem.scoring.groups) {
      names.push_back(group.name);
      if (group.name != pattern && ::fnmatch(pattern.c_str(), group.name.c_str(), FNM_NOESCAPE) != 0)
        continue;
      expect(solution, check, group);
      is_used = true;
    }
    if (!is_used)
      problem.errors.push_back({place, "no subtask is named '" + pattern + "'", suggestion(pattern, names)});
  }
}

void read_checks(const fs::path& file, Problem& problem, ExpectedSolution& solution) {
  constexpr std::string_view kMark = "@check-";
  if (fs::file_size(file) > kLargestSource.count) return;
  const Blob text = read_file(file);
  std::size_t number = 0;
  for (TokenReader lines(text.view()); !lines.rest().empty();) {
    const std::string_view line = lines.next_line();
    ++number;
    if (const std::size_t at = line.rfind(kMark); at != std::string_view::npos)
      read_check(line.substr(at + kMark.size()), {file, number, at + 1}, problem, solution);
  }
}

/// The files of sol/ that may be solutions other than the official ones.
Words other_solutions(const PackageFolder& package, const Words& official) {
  Words names;
  for (const fs::path name : package.programs("sol")) {
    const fs::path path = package.path("sol") / name;
    if (std::error_code broken; !fs::is_regular_file(path, broken) || !name.has_extension()) continue;
    if (is_one_of(name.stem().native(), {"grader", "stub"}) || name.native().starts_with("template") ||
        name.native().ends_with("lib.pas") ||
        is_one_of(name.extension().native(), {".o", ".pyc", ".class", ".ppu"}))
      continue;
    if (!is_one_of("sol/" + name.native(), official) &&
        is_within(fs::canonical(path), fs::canonical(package.problem.folder)))
      names.push_back("sol" / name);
  }
  return names;
}

}  // namespace

void read_official_solution(const PackageFolder& package, const std::string& task_name) {
  read_graders(package, task_name);
  if (const Words official = official_solutions(package); !official.empty())
    package.problem.reference = task_solution(package, official[0]);
}

void read_expected_results(const PackageFolder& package) {
  Problem& problem = package.problem;
  const Words official = official_solutions(package);
  Words names = official;
  std::ranges::move(other_solutions(package, official), std::back_inserter(names));
  std::set<fs::path> seen;
  Words silent;
  for (const std::string& name : names) {
    // The official solution is often a link to one of the others.
    const fs::path file = package.file(name, {});
    if (!seen.insert(fs::canonical(file).replace_extension(file.extension())).second) continue;
    ExpectedSolution solution;
    if (is_one_of(name, official)) solution.verdicts = {AC};
    read_checks(file, problem, solution);
    if (solution.verdicts.empty() && solution.details.empty()) {
      silent.push_back(name);
      continue;
    }
    solution.source = task_solution(package, name);
    problem.solutions.push_back(std::move(solution));
  }
  if (silent.empty()) return;
  problem.unchecked.push_back(
      {{problem.folder / "sol"},
       counted(silent.size(), "solution") + " with no @check line, such as " + silent[0],
       "'gavel judge' gives their scores"});
}

}  // namespace gavel::cms
