#include "judge/grading/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/grading/tally.hpp"

namespace gavel {
namespace {

bool is_tallied(const Problem& problem, const std::vector<Test>& tests) {
  return !problem.tallies.empty() && !tests.front().spec->foreign;
}

/// The result of one group, as if it needed no other.
GroupResult score_group(const Problem& problem, std::size_t index, const std::vector<Test>& tests,
                        const SubmissionResult& result) {
  const Group& group = problem.groups[index];
  std::vector<std::size_t> members;
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (std::ranges::count(tests[test].groups, index) > 0) members.push_back(test);
  }
  // A group that no test is in shows nothing, so only a flawless submission gets it.
  GroupResult scored{group.name, group.points, 0, members.empty() ? result.verdict : Verdict::AC};
  std::vector<double> earnings;
  for (const std::size_t member : members) {
    const TestResult& test = result.tests[member];
    if (scored.verdict == Verdict::AC || (scored.verdict == Verdict::SKIP && test.verdict != Verdict::AC))
      scored.verdict = test.verdict;
    const double share = group.points / static_cast<double>(members.size());
    earnings.push_back(test.earned(group.rule == Group::Rule::sum ? tests[member].spec->points.value_or(share)
                                                                  : group.points));
  }
  const bool flawless =
      scored.verdict == Verdict::AC && std::ranges::none_of(members, [&](std::size_t member) {
        return result.tests[member].points || result.tests[member].fraction.value_or(1) < 1;
      });
  if (flawless || group.rule == Group::Rule::all || members.empty()) {
    scored.earned = scored.verdict == Verdict::AC ? group.points : 0;
  } else {
    scored.earned = group.rule == Group::Rule::sum ? std::accumulate(earnings.begin(), earnings.end(), 0.0)
                                                   : std::ranges::min(earnings);
  }
  return scored;
}

void score_by_groups(const Problem& problem, SubmissionResult& result) {
  std::vector<bool> passed;
  std::vector<double> scores;
  for (const Group& group : problem.groups) {
    GroupResult& scored = result.groups[passed.size()];
    const bool open = std::ranges::all_of(group.needs, [&](std::size_t need) { return passed[need]; });
    passed.push_back(open && scored.verdict == Verdict::AC);
    if (!open || (group.points == 0 && !group.open_ended)) scored.earned = 0;
    if (scored.earned < 0 || (!group.open_ended && scored.earned > group.points * (1 + 1e-9))) {
      result.verdict = Verdict::JE;
      result.message = fmt::format("the checker gave {} points in the group {}, which is worth {}",
                                   scored.earned, group.name, group.points);
      scored.earned = 0;
    }
    if (group.points > 0 || group.open_ended) scores.push_back(scored.earned);
  }
  result.score = problem.lowest_group_counts && !scores.empty()
                     ? std::ranges::min(scores)
                     : std::accumulate(scores.begin(), scores.end(), 0.0);
}

}  // namespace

SkipRule::SkipRule(const Problem& problem, const std::vector<Test>& tests, Coverage coverage,
                   std::vector<Verdict> until)
    : problem_(problem),
      tests_(tests),
      coverage_(coverage),
      until_(std::move(until)),
      order_(tests.size()),
      first_failure_(tests.size()),
      first_failure_in_group_(problem.groups.size(), tests.size()),
      first_zero_in_group_(first_failure_in_group_) {
  std::iota(order_.begin(), order_.end(), 0);
  if (coverage == Coverage::until_slow) {
    until_ = {Verdict::TLE, Verdict::MLE};
    std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return tests[index].input.size; });
  }
}

void SkipRule::record(std::size_t position, const TestResult& result) {
  const bool goes_on = coverage_ == Coverage::all || coverage_ == Coverage::until_slow;
  if (goes_on ? std::ranges::count(until_, result.verdict) == 0 : !is_rejection(result.verdict)) return;
  first_failure_ = std::min(first_failure_, position);
  for (const std::size_t group : tests_[order_[position]].groups) {
    first_failure_in_group_[group] = std::min(first_failure_in_group_[group], position);
    if (result.earned(1) == 0 || problem_.groups[group].rule == Group::Rule::all)
      first_zero_in_group_[group] = std::min(first_zero_in_group_[group], position);
  }
  record_halts(position);
}

void SkipRule::record_halts(std::size_t position) {
  std::optional<std::string> inner;
  for (auto tally = problem_.tallies.rbegin(); tally != problem_.tallies.rend(); ++tally) {
    if (!tests_[order_[position]].name().starts_with(tally->folder)) continue;
    if (tally->stops) halts_.push_back({position, tally->folder, inner});
    if (!passes_rejection_on(*tally)) return;
    inner = tally->folder;
  }
}

bool SkipRule::is_halted(std::size_t position) const {
  const std::string& name = tests_[order_[position]].name();
  return std::ranges::any_of(halts_, [&](const Halt& halt) {
    return halt.position < position && name.starts_with(halt.folder) &&
           !(halt.except && name.starts_with(*halt.except));
  });
}

bool SkipRule::matters(std::size_t group, std::size_t position) const {
  const std::vector<Group>& groups = problem_.groups;
  const bool whole = first_failure_in_group_[group] >= position;
  if (whole && coverage_ == Coverage::each_group) return true;
  std::vector<bool> barred(group + 1);
  for (std::size_t index = 0; index <= group; ++index) {
    barred[index] = std::ranges::any_of(groups[index].needs, [&](std::size_t need) {
      return barred[need] || first_failure_in_group_[need] < position;
    });
  }
  if (barred[group]) return false;
  const auto needs_it = [&](const Group& other) { return std::ranges::count(other.needs, group) > 0; };
  if (whole && std::ranges::any_of(groups, needs_it)) return true;
  return (groups[group].points > 0 || groups[group].open_ended) &&
         (groups[group].rule == Group::Rule::sum || first_zero_in_group_[group] >= position);
}

bool SkipRule::skips(std::size_t position) const {
  if (position <= first_failure_) return false;
  if (coverage_ == Coverage::all || coverage_ == Coverage::until_slow) return true;
  if (is_tallied(problem_, tests_)) return is_halted(position);
  return std::ranges::none_of(tests_[order_[position]].groups,
                              [&](std::size_t group) { return matters(group, position); });
}

std::vector<Diagnostic> group_faults(const Problem& problem, const std::vector<Test>& tests) {
  std::vector<std::vector<const TestSpec*>> members(problem.groups.size());
  for (const Test& test : tests) {
    for (const std::size_t group : test.groups) members[group].push_back(test.spec);
  }
  std::vector<Diagnostic> faults;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const Group& group = problem.groups[index];
    double total = 0;
    for (const TestSpec* test : members[index])
      total += test->points.value_or(group.points / static_cast<double>(members[index].size()));
    if (members[index].empty()) {
      faults.push_back({group.place, "no test is in the group " + group.name});
    } else if (group.rule == Group::Rule::sum && std::abs(total - group.points) > 1e-6 * group.points) {
      faults.push_back({group.place,
                        fmt::format("the group {} is worth {:g} points, but its tests add up to {:g}",
                                    group.name, group.points, total),
                        "give 'points' to all of its tests or to none"});
    }
  }
  return faults;
}

void conclude(const PreparedProblem& prepared, const std::vector<Test>& tests, SubmissionResult& result) {
  const Problem& problem = prepared.problem;
  if (const TestResult* failure = result.first_failure()) {
    result.verdict = failure->verdict;
    result.message = "test " + failure->name + (failure->message.empty() ? "" : ": ") + failure->message;
  }
  for (std::size_t group = 0; group < problem.groups.size(); ++group)
    result.groups.push_back(score_group(problem, group, tests, result));
  if (is_tallied(problem, tests)) return score_by_tallies(prepared, tests, result);
  if (!problem.groups.empty()) return score_by_groups(problem, result);
  result.score = result.verdict == Verdict::AC ? 100 : 0;
}

}  // namespace gavel
