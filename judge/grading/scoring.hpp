#pragma once

#include <cstddef>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

/// Which tests a submission is run on.
enum class Coverage : std::uint8_t {
  decisive,  ///< Those that can still change its verdict or its score.
  all,
  until_slow,  ///< From the smallest input up, until it first runs out of time or memory.
  each_group,  ///< The decisive ones, and those that can change the verdict of a group.
};

/// Decides which tests need not run. It looks only at tests that come earlier in `order`, so the outcome is
/// the same however many run at once.
class SkipRule {
 public:
  /// Under `Coverage::all`, the first test that gets one of `until` is the last.
  SkipRule(const Problem& problem, const std::vector<Test>& tests, Coverage coverage,
           std::vector<Verdict> until = {});

  /// The indices of the tests, in the order in which to run them.
  const std::vector<std::size_t>& order() const { return order_; }

  void record(std::size_t position, const TestResult& result);
  bool skips(std::size_t position) const;

 private:
  /// After `position`, nothing counts in `folder` that is not in `except`.
  struct Halt {
    std::size_t position = 0;
    std::string folder;
    std::optional<std::string> except;
  };

  void record_halts(std::size_t position);
  bool is_halted(std::size_t position) const;
  bool matters(std::size_t group, std::size_t position) const;

  const Problem& problem_;
  const std::vector<Test>& tests_;
  Coverage coverage_;
  std::vector<Verdict> until_;
  std::vector<std::size_t> order_;
  std::size_t first_failure_;
  std::vector<std::size_t> first_failure_in_group_;
  std::vector<std::size_t> first_zero_in_group_;
  std::vector<Halt> halts_;
};

/// The groups that have no test, or whose tests' own points cannot make up the group's.
std::vector<Diagnostic> group_faults(const Problem& problem, const std::vector<Test>& tests);

/// Fills in the verdict, the score, the groups and the message from the results of the tests.
void conclude(const PreparedProblem& prepared, const std::vector<Test>& tests, SubmissionResult& result);

}  // namespace gavel
