#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"
#include "judge/grading/skip_rule.hpp"

namespace gavel {

/// The problem's own rules give no score for these results, as when its score program fails.
struct ScoringFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Gives the grade that a score program makes of its group's parts, or throws ScoringFault.
using ScoreProgramRunner = std::function<Grade(const ScoreProgram&, std::span<const Grade> parts)>;

/// Fills in the verdict, the score, the groups and the message from the results of the tests. A JE on a test
/// that could not have been skipped, or a ScoringFault, makes the verdict JE and every score 0.
void conclude(const Problem& problem, const std::vector<Test>& tests, const ScoreProgramRunner& run_program,
              SubmissionResult& result);

/// The same, with the score programs run in the sandbox. A failure of the machine there is an exception.
void conclude(const PreparedProblem& prepared, const std::vector<Test>& tests, SubmissionResult& result);

}  // namespace gavel
