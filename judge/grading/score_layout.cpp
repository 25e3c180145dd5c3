#include "judge/grading/score_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gavel {
namespace {

bool are_external(const std::vector<Test>& tests) { return !tests.empty() && tests.front().spec->external; }

const ScoreTree& tree_for(const ScoreTree& tree, const std::vector<Test>& tests) {
  static const ScoreTree pass_or_fail{.root = {.points = 100, .rule = Group::Rule::all}};
  const auto is_open = [](const Group& group) { return group.can_earn() && (!group.listed || group.where); };
  const bool applies = are_external(tests) ? std::ranges::any_of(tree.groups, is_open) : !tree.groups.empty();
  return applies ? tree : pass_or_fail;
}

/// "the test a is" or "the test a and 2 others are".
std::string subject_for(const std::vector<const TestSpec*>& tests) {
  return "the test " + tests.front()->name +
         (tests.size() == 1 ? " is" : " and " + counted(tests.size() - 1, "other") + " are");
}

}  // namespace

ScoreLayout::ScoreLayout(const ScoreTree& problem_tree, const std::vector<Test>& tests)
    : tree_(tree_for(problem_tree, tests)),
      parts_(tree_.root_number() + 1),
      members_(parts_.size()),
      holders_(tests.size()),
      is_stray_(tests.size()),
      needs_strays_(tree_.root_number()) {
  for (std::size_t node = 0; node < tree_.root_number(); ++node)
    parts_[tree_.parent_of(node)].push_back({false, node});
  for (std::size_t index = 0; index < tests.size(); ++index) place(index, tests[index]);
  if (tree_.verdict_from_root) order_parts();
  if (!tree_.groups.empty()) find_strays(tests);
}

void ScoreLayout::place(std::size_t index, const Test& test) {
  std::vector<std::size_t>& holders = holders_[index];
  if (tree_.groups.empty()) {
    holders = {tree_.root_number()};
  } else {
    std::vector<std::size_t> nodes = test.groups;
    for (const std::size_t node : test.spec->groups) {
      if (node >= tree_.groups.size()) nodes.push_back(node);
    }
    holders = nodes;
    for (const std::size_t node : nodes) {
      members_[node].push_back(index);
      if (const auto parent = tree_.node(node).parent) std::erase(holders, *parent);
    }
  }
  for (const std::size_t node : holders) parts_[node].push_back({true, index});
}

/// A verdict that is passed up the tree depends on the order of the parts, which is that of their first
/// tests.
void ScoreLayout::order_parts() {
  for (std::vector<Part>& parts : parts_) {
    std::erase_if(parts, [&](const Part& part) { return !part.is_test && members_[part.index].empty(); });
    std::ranges::sort(parts, {},
                      [&](const Part& part) { return part.is_test ? part.index : members_[part.index][0]; });
  }
}

void ScoreLayout::find_strays(const std::vector<Test>& tests) {
  std::vector<bool> counts(tree_.root_number(), tree_.has_free_groups);
  for (std::size_t node = tree_.groups.size(); node-- > 0;) {
    const Group& group = tree_.groups[node];
    if (!group.can_earn() && !counts[node]) continue;
    counts[node] = true;
    for (const std::size_t need : group.needs) counts[need] = true;
    const bool is_first_found = needs_strays_ == tree_.root_number();
    if (is_first_found && group.can_earn() && !members_[node].empty() && !tree_.verdict_from_root)
      needs_strays_ = node;
  }
  for (std::size_t index = 0; index < tests.size(); ++index) {
    is_stray_[index] = !tests[index].spec->sample &&
                       std::ranges::none_of(holders_[index], [&](std::size_t node) { return counts[node]; });
  }
}

std::vector<Diagnostic> group_faults(const Problem& problem, const std::vector<Test>& tests) {
  if (are_external(tests)) return {};
  const ScoreLayout layout(problem.scoring, tests);
  std::vector<Diagnostic> faults;
  for (std::size_t node = 0; node < layout.tree().groups.size(); ++node) {
    const Group& group = layout.tree().groups[node];
    const std::vector<std::size_t>& members = layout.members(node);
    double total = 0;
    for (const std::size_t test : members)
      total += tests[test].spec->points.value_or(group.points / static_cast<double>(members.size()));
    const bool shares_points = group.rule == Group::Rule::sum && !group.test_scores;
    if (members.empty()) {
      faults.push_back({group.place, "no test is in the group " + group.name});
    } else if (shares_points && std::abs(total - group.points) > 1e-6 * group.points) {
      faults.push_back({group.place,
                        fmt::format("the group {} is worth {:g} points, but its tests add up to {:g}",
                                    group.name, group.points, total),
                        "give 'points' to all of its tests or to none"});
    }
  }
  return faults;
}

std::vector<Diagnostic> score_caveats(const Problem& problem, const std::vector<Test>& tests) {
  const ScoreLayout layout(problem.scoring, tests);
  const ScoreTree& tree = layout.tree();
  std::vector<Diagnostic> caveats;
  if (tree.groups.empty() && !problem.scoring.groups.empty()) {
    caveats.push_back({{problem.folder},
                       "the groups hold only the problem's own tests, so the score on others is 100 or 0"});
  }
  for (std::size_t node = 0; node < tree.groups.size() && are_external(tests); ++node) {
    const Group& group = tree.groups[node];
    if (group.can_earn() && layout.members(node).empty())
      caveats.push_back({group.place, "no test is in the group " + group.name + ", so it earns nothing"});
  }

  std::vector<const TestSpec*> strays;
  const auto sums = [&](std::size_t node) { return tree.node(node).rule == Group::Rule::sum; };
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const TestSpec& spec = *tests[index].spec;
    if (layout.is_stray(index)) {
      strays.push_back(&spec);
    } else if (spec.points && !spec.entry.empty() && std::ranges::none_of(layout.holders(index), sums)) {
      caveats.push_back({spec.place, "the points of the test " + spec.name + " have no effect",
                         "put it in a group with 'scoring: sum'"});
    }
  }
  if (strays.empty()) return caveats;
  const std::size_t node = layout.needs_strays();
  caveats.push_back(
      {strays.front()->place,
       subject_for(strays) + " in no group with points, so failing there costs " +
           (node == tree.root_number() ? "the whole score" : "the group " + tree.node(node).name)});
  return caveats;
}

}  // namespace gavel
