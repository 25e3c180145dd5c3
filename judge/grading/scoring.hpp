#pragma once

#include <cstddef>
#include <vector>

#include "judge/grading/results.hpp"
#include "judge/grading/test_set.hpp"

namespace gavel {

/// Which tests a submission is run on.
enum class Coverage : std::uint8_t {
  decisive,  ///< Those that can still change its verdict or its score.
  all,
  until_slow,  ///< From the smallest input up, until it first runs out of time or memory.
};

/// Decides which tests need not run. It looks only at tests that come earlier in `order`, so the outcome is
/// the same however many run at once.
class SkipRule {
 public:
  SkipRule(const Problem& problem, const std::vector<Test>& tests, Coverage coverage);

  /// The indices of the tests, in the order in which to run them.
  const std::vector<std::size_t>& order() const { return order_; }

  void record(std::size_t position, Verdict verdict);
  bool skips(std::size_t position) const;

 private:
  const Problem& problem_;
  const std::vector<Test>& tests_;
  Coverage coverage_;
  std::vector<std::size_t> order_;
  std::size_t first_failure_;
  std::vector<std::size_t> first_failure_in_group_;
};

/// Fills in the verdict, the score, the groups and the message from the results of the tests.
void conclude(const Problem& problem, const std::vector<Test>& tests, SubmissionResult& result);

}  // namespace gavel
