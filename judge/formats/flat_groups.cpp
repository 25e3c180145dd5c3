#include "judge/formats/flat_groups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace gavel {
namespace {

/// Gives a group that has a fixed score for each test the rule and the points that come nearest.
void give_points(ExportSource& source, std::size_t number, ExportedFiles& out) {
  ScoreTree& tree = source.problem.scoring;
  Group& group = tree.groups[number];
  std::vector<const TestSpec*> tests;
  for (const ExportSource::Test& test : source.tests) {
    if (std::ranges::count(test.groups, number) > 0) tests.push_back(test.spec);
  }
  const bool checker_scores = tests.at(0)->options.needs_points;
  const bool only_samples = std::ranges::all_of(tests, &TestSpec::sample);
  const bool simple = !group.program && !(checker_scores && group.open_ended) &&
                      group.test_scores->rejected == 0 &&
                      std::ranges::count(tree.hidden_groups, std::optional(number), &Group::parent) == 0;
  const double accepted = group.test_scores->accepted;
  group.open_ended = false;
  if (only_samples && tree.root.last_part_only) {
    group.rule = Group::Rule::all;
    group.points = 0;
  } else if (simple && group.rule == Group::Rule::min) {
    if (!checker_scores) group.points = accepted;
  } else if (simple && group.rule == Group::Rule::sum && !group.stops_at_failure) {
    if (!checker_scores) group.points = accepted * static_cast<double>(tests.size());
  } else {
    group.rule = Group::Rule::all;
    if (group.points != 0 || !only_samples)
      out.note_loss(fmt::format("the grader of {}: the group now earns {:g} points if all its tests pass",
                                group.name, group.points));
  }
}

void note_lost_levels(const ScoreTree& tree, ExportedFiles& out) {
  std::set<std::size_t> above_groups{tree.root_number()};
  for (const Group& group : tree.groups) {
    for (auto node = group.parent; node; node = tree.node(*node).parent) above_groups.insert(*node);
  }
  for (const std::size_t number : above_groups) {
    const Group& node = tree.node(number);
    if (node.program || node.rule != Group::Rule::sum) {
      out.note_loss(tree.verdict_from_root
                        ? "how the groups' scores are put together: they are now added up"
                        : "that the worst group gives the score: the groups are now added up");
    }
    if (number != tree.root_number() &&
        (node.stops_at_failure || node.acceptance == Group::Acceptance::all_parts))
      out.note_loss("that a failed group costs the points of the others");
  }
}

}  // namespace

void flatten_groups(ExportSource& source, ExportedFiles& out) {
  const ScoreTree& tree = source.problem.scoring;
  note_lost_levels(tree, out);
  for (std::size_t number = 0; number < tree.groups.size(); ++number) {
    if (tree.groups[number].test_scores) give_points(source, number, out);
    if (Group& group = source.problem.scoring.groups[number]; group.rule == Group::Rule::product) {
      group.rule = Group::Rule::min;
      out.note_loss("that the shares of a group's tests are multiplied: the least of them now counts");
    }
    if (Group& group = source.problem.scoring.groups[number]; group.rule == Group::Rule::max) {
      group.rule = Group::Rule::min;
      out.note_loss("that the best test of " + group.name + " counts: it is now the worst");
    }
  }
  if (tree.less_is_better) out.note_loss("that a lower score is better");
}

}  // namespace gavel
