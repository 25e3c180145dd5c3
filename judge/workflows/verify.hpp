#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"
#include "judge/workflows/report_context.hpp"

namespace gavel {

struct SolutionCheck {
  enum class Role : std::uint8_t { reference, naive, listed };
  Role role = Role::listed;
  std::vector<Verdict> expected;
  SubmissionResult result;
  bool as_expected = false;
  bool must_pass = false;   ///< It should pass every test.
  std::string expectation;  ///< All that it should get, in words.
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
  /// What kept the checks from being finished. Its text is among the errors.
  enum class Obstacle : std::uint8_t { none, configuration, machine };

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
  Obstacle obstacle = Obstacle::none;
  ReportContext context;  ///< For a web page. It has only the name, unless it was asked for.

  bool ok() const { return errors.empty(); }
};

struct VerifyOptions {
  std::vector<std::filesystem::path> problems;
  /// Reads a problem, with the command line's changes. Throws UserError.
  std::function<Problem(const std::filesystem::path&)> open;
  bool wants_context = false;
  /// Is given each result in order, as soon as it and those before it are ready.
  std::function<void(const VerifyResult&)> on_result;
};

/// Checks that each problem's tests are valid and reproducible, that its samples match, and that every
/// solution gets what the problem says it should. Results of earlier runs are reused.
///
/// The problems are worked on at once. Among several, one that cannot be read or built gets a result that
/// says why, and the others go on; for a single problem that is thrown.
std::vector<VerifyResult> verify_problems(Runtime& runtime, Progress& progress, const VerifyOptions& options);

}  // namespace gavel
