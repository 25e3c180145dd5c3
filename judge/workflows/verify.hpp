#pragma once

#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

struct SolutionCheck {
  enum class Role : std::uint8_t { reference, naive, listed };
  Role role = Role::listed;
  std::vector<Verdict> expected;
  SubmissionResult result;
  bool as_expected = false;
  bool must_pass = false;  ///< It should pass every test.
};

/// How the time limit stands between the solutions. Times are divided by their language's multiplier.
struct TimeMargin {
  Duration limit{};
  Duration slowest_accepted{};
  std::optional<Duration> fastest_too_slow;
  bool cut_short = false;             ///< That one was stopped, and would take longer still.
  std::optional<Duration> suggested;  ///< None if no limit parts the two safely.
};

struct VerifyResult {
  std::string name;
  std::filesystem::path folder;
  std::size_t tests = 0;
  std::vector<SolutionCheck> solutions;
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> unchecked;  ///< What could not be run here, and so has neither passed nor failed.
  std::optional<TimeMargin> margin;
  Duration time_limit{};
  bool limit_derived = false;
  std::size_t self_tests = 0;

  bool ok() const { return errors.empty(); }
};

/// Checks that the tests are valid and reproducible, that the samples match, and that every solution gets
/// what the problem says it should. Results of earlier runs are reused.
VerifyResult verify_problem(const PreparedProblem& prepared);

}  // namespace gavel
