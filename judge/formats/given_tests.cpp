#include "judge/formats/given_tests.hpp"

#include <algorithm>
#include <set>

#include "judge/archive/zip.hpp"
#include "judge/formats/detection.hpp"
#include "judge/formats/unused_files.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/problem/test_file_names.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// With the folder that it is in, since that may be `in` or `out`.
TestFileName name_with_folder(const fs::path& file) {
  return read_test_file_name(fs::absolute(file).lexically_normal().parent_path().filename() /
                             file.filename());
}

std::vector<TestSpec> tests_in_folder(const fs::path& path, bool described, Problem& problem) {
  const fs::path folder = is_zip(path) ? unpacked_problem(path) : path;
  std::vector<fs::path> problems = problems_below(folder);
  problems.insert(problems.begin(), folder);
  for (const fs::path& one : problems) {
    refuse_unread_format(one, one == folder ? path : one);
    const std::string format = package_format_of(one);
    if (format.empty()) continue;
    if (!described) {
      throw UserError({one == folder ? path : one},
                      "this is a " + format + " package, and not a plain folder of tests",
                      "name it as the problem, without --tests");
    }
    problem.caveats.push_back({{one}, "only the plain tests of this " + format + " package are used"});
  }
  if (!described) {
    note_enclosing_problem(folder, problem.caveats);
    note_unused_judging_files(folder, problem);
  }
  std::vector<TestSpec> tests = plain_tests(folder, problem.caveats);
  if (tests.empty()) throw UserError({path}, "this folder has no NAME.in files");
  return tests;
}

/// The answer is beside the input or, where the input's folder is such as `in`, in a folder beside that.
TestSpec test_of_file(const fs::path& file) {
  fs::path answer = answer_beside(file);
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  if (answer.empty() && read_test_file_name(folder.filename() / "1").role == TestFileName::Role::input) {
    std::vector<Diagnostic> about_others;
    for (const TestSpec& test : plain_tests(folder.parent_path(), about_others)) {
      if (std::get<FileInput>(test.input).file == folder / file.filename()) answer = test.answer;
    }
  }
  const std::string name = read_test_file_name(file.filename()).name;
  return {name.empty() ? file.filename().string() : name, {file}, FileInput{file}, answer};
}

}  // namespace

bool names_test_file(const fs::path& argument, const Problem& problem) {
  using enum TestFileName::Role;
  if (std::error_code unreachable; !fs::is_regular_file(argument, unreachable)) return false;
  const TestFileName::Role role = name_with_folder(argument).role;
  return role == input || (role == answer && !problem.output_only() && argument.filename() != "a.out") ||
         (role == unmarked && !answer_beside(argument).empty());
}

void use_given_tests(const std::vector<fs::path>& paths, bool described, Problem& problem) {
  std::vector<TestSpec> tests;
  std::vector<fs::path> answers;
  std::set<fs::path> inputs;
  std::set<std::string> names;
  const auto add = [&](TestSpec test, const fs::path& path) {
    const fs::path& input = std::get<FileInput>(test.input).file;
    if (!inputs.insert(fs::absolute(input).lexically_normal()).second) return;
    if (names.contains(test.name))
      test.name = fs::absolute(fs::is_directory(path) ? path / "" : path)
                      .lexically_normal()
                      .parent_path()
                      .filename() /
                  test.name;
    while (!names.insert(test.name).second) test.name += "'";
    test.external = true;
    test.options = problem.usual;
    tests.push_back(std::move(test));
  };
  for (const fs::path& path : paths) {
    ProblemFolder({}).existing(path, {"--tests"});
    if (fs::is_directory(path) || is_zip(path)) {
      for (TestSpec& test : tests_in_folder(path, described, problem)) add(std::move(test), path);
    } else if (name_with_folder(path).role == TestFileName::Role::answer) {
      answers.push_back(path);
    } else {
      add(test_of_file(path), path);
    }
  }
  for (const fs::path& answer : answers) {
    const auto has_it = [&](const TestSpec& test) {
      return fs::exists(test.answer) && fs::equivalent(test.answer, answer);
    };
    if (tests.empty()) throw UserError({answer}, "this looks like an answer", "name the test's input");
    if (std::ranges::none_of(tests, has_it))
      problem.caveats.push_back(
          {{answer}, "this file was not used: it is not the answer of a test that is named"});
  }
  check_test_count(tests.size(), {"--tests"});
  problem.tests = std::move(tests);
}

}  // namespace gavel
