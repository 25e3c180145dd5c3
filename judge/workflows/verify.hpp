#pragma once

#include <string>
#include <vector>

#include "judge/grading/results.hpp"
#include "judge/grading/workbench.hpp"

namespace gavel {

struct SolutionCheck {
  enum class Role : std::uint8_t { reference, naive, listed };
  Role role = Role::listed;
  std::vector<Verdict> expected;
  SubmissionResult result;
  bool as_expected = false;
};

struct VerifyResult {
  std::string name;
  std::filesystem::path folder;
  std::size_t tests = 0;
  std::vector<SolutionCheck> solutions;
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;

  bool ok() const { return errors.empty(); }
};

/// Checks that the tests are valid and reproducible, that the samples match, and that every solution gets
/// what the problem says it should. Results of earlier runs are reused.
VerifyResult verify_problem(Workbench& bench);

}  // namespace gavel
