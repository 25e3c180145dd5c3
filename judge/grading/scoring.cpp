#include "judge/grading/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"

namespace gavel {
namespace {

std::string failure_message(const TestResult& test) {
  return "test " + test.name + (test.message.empty() ? "" : ": ") + test.message;
}

/// The verdict of two things in a row: the first failure, or else SKIP if either was not run.
Verdict followed_by(Verdict first, Verdict second) {
  return first == Verdict::AC || (first == Verdict::SKIP && second != Verdict::AC) ? second : first;
}

Verdict combined_verdict(const Group& group, std::span<const Grade> parts) {
  const auto has = [&](Verdict verdict) { return std::ranges::count(parts, verdict, &Grade::verdict) > 0; };
  if (group.acceptance == Group::Acceptance::always) return Verdict::AC;
  if (group.acceptance == Group::Acceptance::any_part && has(Verdict::AC)) return Verdict::AC;
  if (const auto found = std::ranges::find_if(group.precedence, has); found != group.precedence.end())
    return *found;
  Verdict verdict = Verdict::AC;
  for (const Grade& part : parts) verdict = followed_by(verdict, part.verdict);
  return verdict;
}

double combined_score(const Group& group, std::span<const Grade> parts, Verdict verdict) {
  if (group.rule == Group::Rule::all) return verdict == Verdict::AC ? group.points : 0;
  if (group.rule == Group::Rule::max) return std::ranges::max(parts, {}, &Grade::score).score;
  if (group.rule == Group::Rule::min) {
    // Tests after one that earns nothing are skipped, so they must not count when they were run.
    const auto zero = group.test_scores ? parts.end() : std::ranges::find(parts, 0.0, &Grade::score);
    return std::ranges::min_element(parts.begin(), zero == parts.end() ? zero : zero + 1, {}, &Grade::score)
        ->score;
  }
  if (group.rule == Group::Rule::product) {
    double score = group.points;
    for (const Grade& part : parts) score *= group.points > 0 ? part.score / group.points : 0;
    return score;
  }
  double sum = 0;
  for (const Grade& part : parts) sum += part.score;
  return group.rule == Group::Rule::sum ? sum : sum / static_cast<double>(parts.size());
}

void check_range(const Group& group, const Grade& grade) {
  constexpr double kSlack = 1e-6;
  if (group.test_scores) {
    if (grade.verdict != Verdict::AC ||
        (grade.score >= group.lowest - kSlack && grade.score <= group.highest + kSlack))
      return;
    throw ScoringFault(fmt::format("the score {} of {} is outside its range {}..{}", grade.score, group.name,
                                   group.lowest, group.highest));
  }
  if (grade.score < 0 || (!group.open_ended && grade.score > group.points * (1 + 1e-9))) {
    throw ScoringFault(fmt::format("the checker gave {} points in the group {}, which is worth {}",
                                   grade.score, group.name, group.points));
  }
}

/// Grades the nodes of a score tree from the leaves up, and notes the grades of the groups that are shown.
class TreeScorer {
 public:
  TreeScorer(const ScoreLayout& layout, const std::vector<Test>& tests, const ScoreProgramRunner& run_program,
             SubmissionResult& result)
      : layout_(layout), tree_(layout.tree()), tests_(tests), run_program_(run_program), result_(result) {
    for (std::size_t node = 0; node < tree_.groups.size(); ++node) {
      const Group& group = tree_.groups[node];
      Verdict verdict = Verdict::AC;
      for (const std::size_t test : layout.members(node))
        verdict = followed_by(verdict, result.tests[test].verdict);
      passed_.push_back(verdict == Verdict::AC && has_its_needs(group));
      result.groups.push_back(
          {group.name, group.points, 0, layout.members(node).empty() ? Verdict::SKIP : verdict});
    }
    for (std::size_t test = 0; test < tests.size(); ++test)
      strays_pass_ &= !layout.is_stray(test) || result.tests[test].verdict == Verdict::AC;
  }

  Grade grade_of_node(std::size_t node) {
    const Group& group = tree_.node(node);
    std::vector<Grade> parts = grades_of_parts(node);
    const auto skipped = [](const Grade& part) { return part.verdict == Verdict::SKIP; };
    if (std::ranges::all_of(parts, skipped) && (parts.empty() || group.test_scores)) return {Verdict::SKIP};
    const bool is_complete = std::ranges::none_of(parts, skipped);
    if (group.program) std::erase_if(parts, skipped);
    if (group.last_part_only) parts = {parts.back()};

    Grade grade = group.program ? run_program_(*group.program, parts) : Grade{combined_verdict(group, parts)};
    // Shares of the points need not add up to exactly the points.
    if (!group.program)
      grade.score = is_flawless(node) ? group.points : combined_score(group, parts, grade.verdict);
    const bool is_barred = !has_its_needs(group) || (node == layout_.needs_strays() && !strays_pass_);
    if (is_barred || !group.can_earn()) {
      grade.score = 0;
    } else if (is_complete || !group.test_scores) {
      check_range(group, grade);
    }
    if (node < result_.groups.size()) {
      result_.groups[node].verdict = grade.verdict;
      result_.groups[node].earned = grade.score;
    }
    return grade;
  }

 private:
  bool has_its_needs(const Group& group) const {
    return std::ranges::all_of(group.needs, [&](std::size_t need) { return passed_[need]; });
  }

  /// Whether the node holds only tests, which share its points and have all earned their whole worth.
  bool is_flawless(std::size_t node) const {
    return !tree_.node(node).test_scores &&
           std::ranges::all_of(layout_.parts(node), [&](const ScoreLayout::Part& part) {
             if (!part.is_test) return false;
             const TestResult& test = result_.tests[part.index];
             return test.verdict == Verdict::AC && !test.points && test.fraction.value_or(1) >= 1;
           });
  }

  std::vector<Grade> grades_of_parts(std::size_t node) {
    std::vector<Grade> grades;
    for (const auto& [is_test, index] : layout_.parts(node)) {
      const Grade grade = is_test ? grade_of_test(index, node) : grade_of_node(index);
      if (is_test || tree_.node(index).can_earn() || tree_.node(index).counts_without_points)
        grades.push_back(grade);
      if (tree_.node(node).stops_at_failure && is_rejection(grade.verdict)) break;
    }
    return grades;
  }

  Grade grade_of_test(std::size_t index, std::size_t node) const {
    const Group& group = tree_.node(node);
    const TestResult& test = result_.tests[index];
    if (test.verdict == Verdict::SKIP || test.verdict == Verdict::JE) return {test.verdict};
    if (const auto& scores = group.test_scores)
      return {test.verdict, test.verdict == Verdict::AC ? test.earned(scores->accepted) : scores->rejected};
    if (group.rule != Group::Rule::sum) return {test.verdict, test.earned(group.points)};
    const double share = group.points / static_cast<double>(layout_.parts(node).size());
    return {test.verdict, test.earned(tests_[index].spec->points.value_or(share))};
  }

  const ScoreLayout& layout_;
  const ScoreTree& tree_;
  const std::vector<Test>& tests_;
  const ScoreProgramRunner& run_program_;
  SubmissionResult& result_;
  std::vector<bool>
      passed_;  ///< For each group that is shown: its tests pass, and so do the groups it needs.
  bool strays_pass_ = true;
};

/// A JE on a test that could have been skipped is let be, since the score does not depend on that test.
void refuse_decisive_judge_error(const Problem& problem, const std::vector<Test>& tests,
                                 const std::vector<TestResult>& results) {
  if (std::ranges::count(results, Verdict::JE, &TestResult::verdict) == 0) return;
  SkipRule rule(problem, tests, TestSelection::decisive);
  for (std::size_t index = 0; index < tests.size(); ++index) {
    if (rule.skips(index)) continue;
    if (results[index].verdict == Verdict::JE) throw ScoringFault(failure_message(results[index]));
    rule.record(index, results[index]);
  }
}

Grade run_score_program(const PreparedProblem& prepared, const ScoreProgram& program,
                        std::span<const Grade> parts) {
  const std::string input = program.write_input(parts);
  const Hash key =
      Key("grade").add(prepared.builder.plan(program.source).key).add(program.arguments).add(input).hash();
  if (const auto known = prepared.runtime.cache.recall(key)) {
    if (const auto grade = program.read_output(known->at(0))) return *grade;
  }
  Job job = prepared.tool_job(program.source);
  job.add_arguments(program.arguments);
  const RunResult run = prepared.runtime.runner.run_fairly(job.request(Blob(input)));
  if (run.machine_fault()) throw std::runtime_error("the grader " + describe(run, job.limits));
  if (!run.succeeded()) throw ScoringFault("the grader failed: " + describe_with_errors(run, job.limits));
  const std::optional<Grade> grade = program.read_output(run.output.view());
  if (!grade)
    throw ScoringFault("the grader wrote '" + printable(run.output.view(), 100) +
                       "', not a verdict and a score");
  prepared.runtime.cache.remember(key, {std::string(run.output.view())});
  return *grade;
}

}  // namespace

void conclude(const Problem& problem, const std::vector<Test>& tests, const ScoreProgramRunner& run_program,
              SubmissionResult& result) {
  if (const TestResult* failure = result.first_failure()) {
    result.verdict = failure->verdict;
    result.message = failure_message(*failure);
  }
  const auto forget_scores = [&] {
    result.score = 0;
    for (GroupResult& group : result.groups) group.earned = 0;
  };
  const ScoreLayout layout(problem.scoring, tests);
  const ScoreTree& tree = layout.tree();
  TreeScorer scorer(layout, tests, run_program, result);
  try {
    refuse_decisive_judge_error(problem, tests, result.tests);
    const Grade grade = scorer.grade_of_node(tree.root_number());
    if (tree.verdict_from_root && grade.verdict != Verdict::SKIP) result.root_verdict = grade.verdict;
    result.score = tree.verdict_from_root && grade.verdict != Verdict::AC ? 0 : grade.score;
  } catch (const ScoringFault& fault) {
    forget_scores();
    result.verdict = Verdict::JE;
    result.message = fault.what();
  } catch (const std::exception&) {
    forget_scores();
    throw;
  }
}

void conclude(const PreparedProblem& prepared, const std::vector<Test>& tests, SubmissionResult& result) {
  const auto run_program = [&](const ScoreProgram& program, std::span<const Grade> parts) {
    return run_score_program(prepared, program, parts);
  };
  conclude(prepared.problem, tests, run_program, result);
}

}  // namespace gavel
