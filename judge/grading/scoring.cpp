#include "judge/grading/scoring.hpp"

#include <algorithm>
#include <numeric>

namespace gavel {

SkipRule::SkipRule(const Problem& problem, const std::vector<Test>& tests, Coverage coverage)
    : problem_(problem),
      tests_(tests),
      coverage_(coverage),
      order_(tests.size()),
      first_failure_(tests.size()),
      first_failure_in_group_(problem.groups.size(), tests.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  if (coverage == Coverage::until_slow) {
    std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return tests[index].input.size; });
  }
}

void SkipRule::record(std::size_t position, Verdict verdict) {
  const bool slow = verdict == Verdict::TLE || verdict == Verdict::MLE;
  if (!(coverage_ == Coverage::until_slow ? slow : is_rejection(verdict))) return;
  first_failure_ = std::min(first_failure_, position);
  for (const std::size_t group : tests_[order_[position]].groups) {
    first_failure_in_group_[group] = std::min(first_failure_in_group_[group], position);
  }
}

bool SkipRule::skips(std::size_t position) const {
  if (coverage_ == Coverage::all || position <= first_failure_) return false;
  return coverage_ == Coverage::until_slow ||
         std::ranges::all_of(tests_[order_[position]].groups, [&](std::size_t group) {
           return problem_.groups[group].points == 0 || first_failure_in_group_[group] < position;
         });
}

void conclude(const Problem& problem, const std::vector<Test>& tests, SubmissionResult& result) {
  if (const TestResult* failure = result.first_failure()) {
    result.verdict = failure->verdict;
    result.message = "test " + failure->name + (failure->message.empty() ? "" : ": ") + failure->message;
  }
  const bool accepted = result.verdict == Verdict::AC;
  std::vector<std::size_t> members(problem.groups.size());
  std::vector<std::size_t> passed(problem.groups.size());
  for (std::size_t index = 0; index < tests.size(); ++index) {
    for (const std::size_t group : tests[index].groups) {
      ++members[group];
      if (result.tests[index].verdict == Verdict::AC) ++passed[group];
    }
  }
  result.score = problem.groups.empty() && accepted ? 100 : 0;
  for (std::size_t group = 0; group < problem.groups.size(); ++group) {
    // A group that no test is in shows nothing, so only a flawless submission gets it.
    const bool earned = members[group] == 0 ? accepted : passed[group] == members[group];
    const double points = problem.groups[group].points;
    result.score +=
        result.groups.emplace_back(GroupResult{problem.groups[group].name, points, earned ? points : 0})
            .earned;
  }
}

}  // namespace gavel
