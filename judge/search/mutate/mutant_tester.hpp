#pragma once

#include <mutex>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/run/warm/engine.hpp"

namespace gavel {

/// Runs mutants on the problem's tests. Most mutants fail, so the order is chosen to show that early: first
/// the quick tests, warm, and then the others, beginning with the one that last killed a mutant. Safe for
/// many threads.
class MutantTester {
 public:
  /// Throws UserError if the tests cannot be made, or the reference fails one.
  explicit MutantTester(const PreparedProblem& prepared);

  std::size_t size() const { return tests_.size(); }

  /// The first rejection, if a test kills the mutant. Otherwise it is JE if the checker failed on any test,
  /// and AC if not. A run that takes many times as long as the reference's, on a test that is quick, is taken
  /// to hang. Throws if the machine is at fault.
  Judgement judge(const Program& mutant);

 private:
  const PreparedProblem& prepared_;
  const Checker& checker_;
  const std::vector<Test>& tests_;
  std::vector<Trial> quick_;
  std::vector<Trial> slow_;
  Duration quick_cap_{};  ///< The CPU time after which a mutant hangs on a quick test.
  std::mutex mutex_;
  std::vector<std::size_t> slow_order_;
};

}  // namespace gavel
