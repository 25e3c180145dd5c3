#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/search/compare/finding.hpp"
#include "judge/search/hack/seeded_input.hpp"

namespace gavel {

struct SavedTest {
  std::string name;
  std::filesystem::path file;  ///< What was written; empty if this test was there and shows the same fault.
};

/// An input that is to become a test.
struct NewTest {
  std::string name;
  std::string input;
  std::string answer;
  std::optional<SeededInput> seeded;  ///< What makes the input, if gavel.yaml can say that.
  std::string comment;                ///< For the line of its entry.
};

/// Names that no test and no file of the problem has, such as STEM-01 and STEM-02.
Words numbered_test_names(const Problem& problem, const std::string& stem, std::size_t count);

/// Adds inputs to the tests of a problem in a folder: as entries of its gavel.yaml, or as files beside the
/// others if that lists none.
class NewTests {
 public:
  /// Throws UserError if any new test would upset the points of a group.
  explicit NewTests(const PreparedProblem& prepared);

  /// Nothing is added if `shows_same` is true of a test that was saved under `name` before.
  /// Throws UserError, and leaves the problem as it was, if the problem would not take the test.
  SavedTest add(const std::string& name, const Finding& finding, const std::optional<SeededInput>& seeded,
                const std::function<bool(std::string_view input)>& shows_same);

  /// Adds all the tests, or throws UserError and adds none. Returns the file or the folder that has them.
  std::filesystem::path write(const std::vector<NewTest>& tests);

 private:
  std::string free_name(const std::string& stem) const;

  const PreparedProblem& prepared_;
  Problem own_;  ///< As it is on disk now, without the command line's changes.
  bool lists_tests_ = false;
  std::vector<Test> tests_;
};

}  // namespace gavel
