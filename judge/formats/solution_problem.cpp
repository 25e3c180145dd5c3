#include "judge/formats/solution_problem.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <set>
#include <string>

#include "judge/formats/companion/cph.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/problem/test_file_names.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel {
namespace {

constexpr std::string_view kLabelSeparators = "-_. /";
constexpr const char* kLabelDigits = "0123456789";
constexpr char kLastUsualLetter = 'h';
constexpr const char* kUseAll = "to use every test, give --tests with the folder";

std::string folded_name(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

/// Whether a name is the label, or goes on from it as "A-1", "A/1", "A_brute" and "A1" do from "A".
bool has_label(std::string_view name, std::string_view label) {
  if (label.empty() || !name.starts_with(label)) return false;
  const std::string_view rest = name.substr(label.size());
  const bool is_number = rest.find_first_not_of(kLabelDigits) == std::string_view::npos;
  return rest.empty() || kLabelSeparators.find(rest[0]) != std::string_view::npos ||
         (is_number && std::isdigit(static_cast<unsigned char>(label.back())) == 0);
}

/// A name without what stands before the problem's letter, as in 1900A, abc300_a and problemA.
std::string without_contest(const std::string& name) {
  static const Regex kPrefix(
      R"((?<folder>(?:.*/)?)(?:[a-z]*[-_ ]?\d+[-_ ]?|(?:problem|prob|task|solution|sol|p)[-_ ]|problem|task)(?<rest>[a-z]\d?(?:[-_. ][^/]*)?)$)");
  std::optional<Regex::Groups> parts = kPrefix.match(name);
  return parts ? (*parts)["folder"] + (*parts)["rest"] : name;
}

/// Whether a label is as contests have them: a letter, and perhaps a digit for an easy and a hard version.
/// The contest may come first.
bool is_problem_letter(std::string_view name) {
  const std::string label = without_contest(std::string(name));
  return !label.empty() && label.size() <= 2 && std::isalpha(static_cast<unsigned char>(label[0])) != 0 &&
         label.find_first_not_of(kLabelDigits, 1) == std::string::npos;
}

std::string_view first_word_of(std::string_view name) {
  return name.substr(0, name.find_first_of(kLabelSeparators));
}

/// The first word of a test's name, or its first two if they are a contest and a letter, as in abc300_a-1.
std::string_view leading_label(std::string_view name) {
  const std::string_view first = first_word_of(name);
  if (first.size() == name.size() || is_problem_letter(first)) return first;
  const std::string_view two = name.substr(0, name.find_first_of(kLabelSeparators, first.size() + 1));
  return is_problem_letter(two) ? two : first;
}

/// Tells which problem each test and solution in a folder is for. The labels of problems are the names of the
/// sources, and the letters that numbered tests begin with.
class ContestLabels {
 public:
  ContestLabels(const Problem& problem, const std::vector<fs::path>& solutions)
      : folder_(fs::weakly_canonical(fs::absolute(problem.folder))) {
    std::set<fs::path> folders;
    for (const fs::path& solution : solutions) folders.insert(fs::absolute(solution).parent_path());
    for (const fs::path& folder : folders) {
      for (const fs::path& file : glob(folder, "*")) {
        // Reading the table of languages would take longer than all the rest, and a file that is no test data
        // is as good a sign of a problem.
        if (read_test_file_name(file.filename()).role == TestFileName::Role::unrelated)
          sources_.insert(name_of_source(file));
      }
    }
    labels_ = sources_;
    std::set<std::string> letters;
    for (const TestSpec& test : problem.tests) {
      const std::string name = folded_name(test.name);
      const std::string_view letter = leading_label(name);
      if (is_problem_letter(letter) && name.find_first_of(kLabelDigits, letter.size()) != std::string::npos)
        letters.emplace(letter);
    }
    // A late letter on its own, as in n_100.in or t-1.in, is no problem's.
    for (const std::string& letter : letters) {
      const auto precedes = [&](const std::string& label) {
        return is_problem_letter(label) && label[0] + 1 == letter[0];
      };
      if (letter.size() > 2 || letter[0] <= kLastUsualLetter || std::ranges::any_of(labels_, precedes))
        labels_.insert(letter);
    }
    // A source such as A_brute.cpp has no tests of its own, and so goes with those of A.
    std::set<std::string> used;
    for (const TestSpec& test : problem.tests) used.insert(of_test(test));
    labels_ = std::move(used);
  }

  /// Each of these is empty if no label fits.
  std::string of_test(const TestSpec& test) const { return longest_for(folded_name(test.name)); }
  std::string of_solution(const fs::path& file) const {
    const std::string name = name_of_source(file);
    if (std::string label = longest_for(name); !label.empty()) return label;
    // 1900A.py goes with A-1.in, and A.py with 1900A-1.in unless another contest has an A there too.
    if (name != without_contest(name)) return longest_for(without_contest(name));
    std::vector<std::string> fitting;
    std::ranges::copy_if(labels_, std::back_inserter(fitting),
                         [&](const std::string& label) { return has_label(name, without_contest(label)); });
    return fitting.size() == 1 ? fitting[0] : "";
  }

  bool has_source(const std::string& label) const {
    return std::ranges::any_of(
        sources_, [&](const std::string& name) { return name == label || without_contest(name) == label; });
  }

  std::string name_of_source(const fs::path& file) const {
    const fs::path real = fs::weakly_canonical(fs::absolute(file).parent_path()) / file.stem();
    return folded_name(real.lexically_relative(folder_));
  }

 private:
  std::string longest_for(const std::string& name) const {
    for (std::string label = name; !label.empty(); label.pop_back()) {
      if (labels_.contains(label) && has_label(name, label)) return label;
    }
    return {};
  }

  fs::path folder_;
  std::set<std::string> sources_;
  std::set<std::string> labels_;
};

/// The labels of the tests, each with its spelling in the first test that has it.
std::map<std::string, std::string> spellings_of(const ContestLabels& labels, const Problem& problem) {
  std::map<std::string, std::string> spellings;
  for (const TestSpec& test : problem.tests) {
    const std::string label = labels.of_test(test);
    spellings.emplace(label, test.name.substr(0, label.size()));
  }
  return spellings;
}

std::string list_of_labels(const std::map<std::string, std::string>& spellings) {
  std::string list;
  for (const auto& [label, spelling] : spellings) list += (list.empty() ? "" : ", ") + spelling;
  return list;
}

/// Adds the test files that lie beside CPH's folder. A bare input.txt there is a scratch file that all the
/// solutions share.
void add_tests_beside(const fs::path& solution, Problem& problem) {
  Problem beside = empty_problem(problem.folder);
  std::vector<Diagnostic> elsewhere;
  beside.tests = plain_tests(problem.folder, elsewhere);
  std::erase_if(beside.tests, [](const TestSpec& test) {
    return test.name.find('/') != std::string::npos || fs::path(test.place.file).filename() == "input.txt";
  });
  const ContestLabels labels(beside, {solution});
  for (TestSpec& test : beside.tests) {
    const std::string label = labels.of_test(test);
    if (label.empty() || label == labels.of_solution(solution)) problem.tests.push_back(std::move(test));
  }
}

}  // namespace

std::optional<Problem> stated_problem_of(const fs::path& solution, bool wants_tests) {
  for (const fs::path& folder : {fs::path("."), solution.parent_path()}) {
    if (!folder.empty() && describes_problem(folder)) return open_problem(folder);
  }
  std::optional<Problem> problem = companion::read_cph_problem(solution);
  if (problem && wants_tests) add_tests_beside(solution, *problem);
  return problem;
}

void keep_tests_of(const std::vector<fs::path>& solutions, Problem& problem) {
  const auto is_file = [](const fs::path& path) { return !names_problem(path) && fs::exists(path); };
  if (solutions.empty() || !std::ranges::all_of(solutions, is_file) || describes_problem(problem.folder))
    return;
  const ContestLabels labels(problem, solutions);
  std::set<std::string> own;
  for (const fs::path& solution : solutions) own.insert(labels.of_solution(solution));
  std::map<std::string, std::string> labelled = spellings_of(labels, problem);
  if (own.size() > 1) {
    if (std::ranges::all_of(own, is_problem_letter))
      throw UserError({problem.folder}, "these solutions are for different problems",
                      "judge one at a time or, " + std::string(kUseAll));
    return;
  }
  const std::string& label = *own.begin();
  const std::string name = labels.name_of_source(solutions[0]);
  const bool is_lettered = is_problem_letter(label.empty() ? leading_label(name) : std::string_view(label));
  // Beside sol.cpp and sol_1.in, a test such as a_1.in is more likely a subtask's than another problem's.
  std::erase_if(labelled, [&](const auto& one) {
    if (one.first.empty() || one.first == label) return true;
    if (label.empty()) return !is_lettered || !is_problem_letter(one.first);
    return !is_lettered && !labels.has_source(one.first);
  });
  if (labelled.empty()) return;
  const std::string others =
      (labelled.size() == 1 ? "another problem: " : "other problems: ") + list_of_labels(labelled);
  const auto has_source = [&](const auto& one) { return labels.has_source(one.first); };
  // b.cpp may be a second solution to the problem of a.cpp, and a_1.in and b_1.in may be subtasks.
  if (label.empty() && (labelled.size() == 1 || std::ranges::none_of(labelled, has_source))) {
    problem.caveats.push_back(
        {{solutions[0]}, "no test is named for it, so it gets those that may be for " + others});
    return;
  }
  const std::size_t left_out = std::erase_if(
      problem.tests, [&](const TestSpec& test) { return labelled.contains(labels.of_test(test)); });
  if (problem.tests.empty()) {
    throw UserError({solutions[0]}, "the tests here are all for other problems",
                    "add " + fs::path(solutions[0]).replace_extension().string() + "-1.in or, " + kUseAll);
  }
  problem.caveats.push_back(
      {{solutions[0]}, "left out " + counted(left_out, "test") + " named for " + others, kUseAll});
}

bool holds_other_problems(const fs::path& solution, const Problem& problem) {
  if (glob(problem.folder / ".cph", ".*.prob").size() > 1) return true;
  Problem whole = empty_problem(problem.folder);
  std::vector<Diagnostic> unused;
  whole.tests = plain_tests(problem.folder, unused);
  const ContestLabels labels(whole, {solution});
  const std::string own = labels.of_solution(solution);
  return std::ranges::any_of(spellings_of(labels, whole), [&](const auto& one) {
    return one.first != own && (is_problem_letter(one.first) || labels.has_source(one.first));
  });
}

void require_one_problem(const Problem& problem) {
  if (!fs::is_directory(problem.folder) || problem.imported || describes_problem(problem.folder)) return;
  // The sources beside any file of the folder count.
  const ContestLabels labels(problem, {problem.folder / kProblemFile});
  std::map<std::string, std::string> labelled = spellings_of(labels, problem);
  std::erase_if(labelled, [](const auto& one) { return !is_problem_letter(one.first); });
  if (labelled.size() < 2) return;
  throw UserError({problem.folder}, "the tests here are for several problems: " + list_of_labels(labelled),
                  "name a solution, as in 'gavel infer " + labelled.begin()->second + ".cpp'");
}

}  // namespace gavel
