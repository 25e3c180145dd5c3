#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "judge/grading/results.hpp"
#include "judge/grading/score_layout.hpp"

namespace gavel {

/// Which tests a submission is run on. The farm stores these as numbers, so their order must stay.
enum class TestSelection : std::uint8_t {
  decisive,  ///< Those that can still change its verdict or its score.
  all,
  until_slow,  ///< From the smallest input up, until it first runs out of time or memory.
  each_group,  ///< The decisive ones, and those that can change the verdict of a group.
};

/// Decides which tests need not run. It looks only at tests that come earlier in `order`, so the outcome is
/// the same however many run at once.
class SkipRule {
 public:
  /// Under `TestSelection::all`, the first test that gets one of `until` is the last.
  SkipRule(const Problem& problem, const std::vector<Test>& tests, TestSelection selection,
           std::vector<Verdict> until = {});

  /// The indices of the tests, in the order in which to run them. A position is a place in this list.
  const std::vector<std::size_t>& order() const { return order_; }

  /// Results may be recorded in any order.
  void record(std::size_t position, const TestResult& result);
  bool skips(std::size_t position) const;

 private:
  static constexpr std::size_t kNever = SIZE_MAX;

  /// The earliest positions at which things went wrong in one node of the score tree.
  struct Failures {
    std::size_t rejected = kNever;  ///< One of its parts is sure to be rejected.
    /// The group that is that part, or nullopt if the part is a test.
    std::optional<std::size_t> rejected_group;
    std::size_t zero = kNever;  ///< One of its tests earned nothing.
  };

  bool runs_in_full() const;
  void record_in(std::size_t node, std::size_t position, const TestResult& result);
  /// Whether `node`, or a node above it, has stopped counting before `position`.
  bool is_cut_off(std::size_t node, std::size_t position) const;
  /// Whether something that `node` needs has failed before `position`.
  bool is_barred(std::size_t node, std::size_t position) const;
  /// Whether the test at `position`, which `node` holds, has to run for that node's sake.
  bool matters_to(std::size_t node, std::size_t position) const;

  ScoreLayout layout_;
  TestSelection selection_;
  std::vector<Verdict> until_;
  std::vector<std::size_t> order_;
  std::size_t first_failure_ = kNever;
  std::size_t first_failed_stray_ = kNever;
  std::vector<Failures> failures_;
};

}  // namespace gavel
