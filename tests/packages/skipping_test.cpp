// Scores random results on random score trees, with and without skipping. No process is started.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "judge/grading/scoring.hpp"

namespace gavel {
namespace {

/// A score tree, its tests, and what a submission would get on each of them.
class RandomGrading {
 public:
  explicit RandomGrading(std::uint64_t seed) : random_(seed) {
    if (one_in(2)) {
      make_subtasks();
    } else {
      make_nested_groups();
    }
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
      TestSpec& spec = problem.tests[index];
      spec.name = std::to_string(index);
      Test& test = tests.emplace_back(Test{.spec = &spec, .groups = spec.groups});
      std::erase_if(test.groups, [&](std::size_t node) { return node >= problem.scoring.groups.size(); });
      results.push_back(random_result(spec.name));
    }
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }

  Problem problem;
  std::vector<Test> tests;
  std::vector<TestResult> results;

 private:
  bool one_in(std::size_t count) { return below(count) == 0; }

  /// Groups that may overlap, need each other, be empty or have no points. There may be none at all.
  void make_subtasks() {
    ScoreTree& tree = problem.scoring;
    tree.has_free_groups = one_in(3);
    if (one_in(4)) tree.root.rule = Group::Rule::min;
    tree.groups.resize(below(5));
    for (std::size_t node = 0; node < tree.groups.size(); ++node) {
      Group& group = tree.groups[node];
      group.points = 10.0 * static_cast<double>(below(4));
      group.rule = static_cast<Group::Rule>(below(3));
      group.open_ended = one_in(5);
      for (std::size_t earlier = 0; earlier < node; ++earlier) {
        if (one_in(4)) group.needs.push_back(earlier);
      }
    }
    problem.tests.resize(1 + below(10));
    for (TestSpec& test : problem.tests) {
      test.sample = one_in(6);
      for (std::size_t node = 0; node < tree.groups.size(); ++node) {
        if (one_in(2)) test.groups.push_back(node);
      }
    }
  }

  /// A hidden group that holds the shown ones, which may hold hidden ones in turn.
  void make_nested_groups() {
    ScoreTree& tree = problem.scoring;
    tree.verdict_from_root = tree.has_free_groups = true;
    tree.root = random_node();
    const std::size_t shown = 1 + below(4);
    tree.hidden_groups = {random_node()};
    const std::size_t outside = below(2);
    for (std::size_t node = 0; node < shown; ++node) {
      std::vector<std::size_t> path{node};
      tree.groups.push_back(random_node());
      if (node >= outside) path.push_back(*(tree.groups.back().parent = shown));
      for (std::size_t parts = 1 + below(3); parts > 0; --parts) {
        std::vector<std::size_t> holders = path;
        if (one_in(3)) {
          holders.push_back(shown + tree.hidden_groups.size());
          tree.hidden_groups.emplace_back(random_node()).parent = node;
        }
        problem.tests.insert(problem.tests.end(), 1 + below(2), TestSpec{.groups = holders});
      }
    }
    if (one_in(4)) problem.tests.emplace_back();
  }

  Group random_node() {
    using Rule = Group::Rule;
    Group group{.rule = std::vector{Rule::min, Rule::sum, Rule::average, Rule::max}[below(4)]};
    group.test_scores = {static_cast<double>(1 + below(9)), one_in(4) ? -1.0 : 0.0};
    group.acceptance = one_in(2) ? Group::Acceptance::all_parts : static_cast<Group::Acceptance>(below(3));
    if (one_in(2)) group.precedence = {Verdict::RE, Verdict::TLE};
    group.stops_at_failure = one_in(2);
    group.last_part_only = one_in(8);
    if (one_in(8)) group.program.emplace();
    if (one_in(12)) group.highest = 10;
    return group;
  }

  TestResult random_result(const std::string& name) {
    TestResult result{name, Verdict::AC};
    if (one_in(4)) result.verdict = std::vector{Verdict::WA, Verdict::TLE, Verdict::RE}[below(3)];
    if (one_in(40)) result.verdict = Verdict::JE;
    if (result.verdict != Verdict::AC && result.verdict != Verdict::WA) return result;
    if (one_in(5)) result.fraction = static_cast<double>(below(4)) / 4;
    if (one_in(15)) result.points = static_cast<double>(below(14)) - 1;
    return result;
  }

  std::mt19937_64 random_;
};

/// A score program whose grade depends on every part that it is shown, and on their order.
Grade weigh_by_position(const ScoreProgram& /*program*/, std::span<const Grade> parts) {
  Grade grade{parts.size() % 3 == 0 ? Verdict::WA : Verdict::AC};
  for (const Grade& part : parts)
    grade.score = grade.score / 2 + part.score + static_cast<double>(part.verdict);
  return grade;
}

SubmissionResult concluded(const RandomGrading& grading, std::vector<TestResult> results) {
  SubmissionResult result{.tests = std::move(results)};
  conclude(grading.problem, grading.tests, weigh_by_position, result);
  return result;
}

/// Runs up to `jobs` tests at a time, which finish in any order, and then hides those that one job would
/// skip.
std::vector<TestResult> run_with_skipping(RandomGrading& grading, TestSelection selection, std::size_t jobs) {
  SkipRule rule(grading.problem, grading.tests, selection);
  std::vector<TestResult> results(grading.tests.size());
  std::vector<std::size_t> running;
  for (std::size_t next = 0; next < results.size() || !running.empty();) {
    if (next < results.size() && running.size() < jobs) {
      if (!rule.skips(next)) running.push_back(next);
      ++next;
      continue;
    }
    const std::size_t done = running[grading.below(running.size())];
    std::erase(running, done);
    rule.record(done, results[done] = grading.results[done]);
  }
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (rule.skips(index)) results[index] = {};
  }
  return results;
}

std::vector<Verdict> verdicts_in(const std::vector<TestResult>& results) {
  std::vector<Verdict> verdicts(results.size());
  std::ranges::transform(results, verdicts.begin(), &TestResult::verdict);
  return verdicts;
}

constexpr std::uint64_t kGradings = 10'000;

TEST(Skipping, NeverChangesAVerdictOrAScore) {
  std::size_t with_skips = 0;
  for (std::uint64_t seed = 0; seed < kGradings; ++seed) {
    RandomGrading grading(seed);
    const SubmissionResult full = concluded(grading, grading.results);
    for (const TestSelection selection : {TestSelection::decisive, TestSelection::each_group}) {
      const std::vector<TestResult> alone = run_with_skipping(grading, selection, 1);
      ASSERT_EQ(verdicts_in(run_with_skipping(grading, selection, 2 + grading.below(8))), verdicts_in(alone))
          << "seed " << seed;
      const SubmissionResult quick = concluded(grading, alone);
      with_skips += std::ranges::count(alone, Verdict::SKIP, &TestResult::verdict) > 0 ? 1 : 0;
      ASSERT_EQ(quick.verdict, full.verdict) << "seed " << seed;
      ASSERT_EQ(quick.message, full.message) << "seed " << seed;
      ASSERT_EQ(quick.score, full.score) << "seed " << seed;
      ASSERT_EQ(quick.root_verdict, full.root_verdict) << "seed " << seed;
      for (std::size_t node = 0; node < full.groups.size(); ++node) {
        ASSERT_EQ(quick.groups[node].earned, full.groups[node].earned) << "seed " << seed;
        if (selection == TestSelection::each_group && !grading.problem.scoring.verdict_from_root) {
          ASSERT_EQ(quick.groups[node].verdict, full.groups[node].verdict) << "seed " << seed;
        }
      }
    }
  }
  EXPECT_GT(with_skips, kGradings / 2);
}

TEST(Scoring, AJudgeErrorScoresNothing) {
  std::size_t errors = 0;
  for (std::uint64_t seed = 0; seed < kGradings; ++seed) {
    RandomGrading grading(seed);
    const SubmissionResult result =
        concluded(grading, run_with_skipping(grading, TestSelection::decisive, 1));
    if (std::ranges::count(result.tests, Verdict::JE, &TestResult::verdict) == 0) continue;
    ++errors;
    ASSERT_EQ(result.verdict, Verdict::JE) << "seed " << seed;
    ASSERT_EQ(result.score, 0) << "seed " << seed;
    for (const GroupResult& group : result.groups) ASSERT_EQ(group.earned, 0) << "seed " << seed;
  }
  EXPECT_GT(errors, kGradings / 50);
}

}  // namespace
}  // namespace gavel
