#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

struct GenResult {
  struct Written {
    std::string name;
    Bytes input;
    Bytes answer;
    bool input_changed = false;  ///< The folder had this file from an earlier run, with other bytes.
    bool answer_changed = false;
  };
  std::vector<Written> tests;
  std::vector<Diagnostic> faults;  ///< If there are any, nothing was written.
};

/// Writes NAME.in and NAME.ans for each test. Throws UserError, before writing anything, if that would
/// change a file that Gavel did not write.
GenResult generate_tests(const PreparedProblem& prepared, const std::filesystem::path& folder);

}  // namespace gavel
