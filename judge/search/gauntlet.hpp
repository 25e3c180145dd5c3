#pragma once

#include <mutex>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/run/warm/engine.hpp"

namespace gavel {

/// The problem's tests, for programs that are near copies of the reference and mostly fail: the quick tests
/// first, warm, and then the others, those that have stopped a program before in front. Safe for many
/// threads.
class Gauntlet {
 public:
  /// Throws UserError if the tests cannot be made, or the reference fails one.
  explicit Gauntlet(const PreparedProblem& prepared);

  std::size_t size() const { return tests_.size(); }

  /// Whether it passes them all. A run that takes many times as long as the reference's, on a test that is
  /// quick, is taken to hang.
  bool passes(const Program& program);

 private:
  bool passes_quick(Engine& engine) const;
  bool passes_fresh(const Engine& engine, const Trial& trial) const;

  const PreparedProblem& prepared_;
  const Checker& checker_;
  const std::vector<Test>& tests_;
  std::vector<Trial> quick_;
  std::vector<Trial> slow_;
  Duration patience_{};  ///< On a quick test.
  std::mutex mutex_;
  std::vector<std::size_t> slow_order_;
};

}  // namespace gavel
