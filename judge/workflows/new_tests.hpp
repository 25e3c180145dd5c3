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

/// Adds findings to the tests of a problem in a folder: as entries of its gavel.yaml, or as files beside the
/// others if that lists none.
class NewTests {
 public:
  explicit NewTests(const PreparedProblem& prepared);

  /// Nothing is added if `shows_same` is true of a test that was saved under `name` before.
  /// Throws UserError, and leaves the problem as it was, if the problem would not take the test.
  SavedTest add(const std::string& name, const Finding& finding, const std::optional<SeededInput>& seeded,
                const std::function<bool(std::string_view input)>& shows_same);

 private:
  std::filesystem::path folder_for_files() const;
  std::string free_name(const std::string& stem) const;
  SavedTest write(const std::string& name, const Finding& finding, const std::optional<SeededInput>& seeded);

  const PreparedProblem& prepared_;
  Problem own_;  ///< As it is on disk now, without the command line's changes.
  bool lists_tests_ = false;
  std::vector<Test> tests_;
};

}  // namespace gavel
