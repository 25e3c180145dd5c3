// Reads the points of a testset's tests, and its groups with their policies and dependencies.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checkers/word_list.hpp"
#include "judge/formats/detection.hpp"
#include "judge/formats/polygon/tests.hpp"

namespace gavel::polygon {
namespace {

/// The group's index. It is added, after those that it depends on, if it is new.
std::size_t group_named(const ProblemXml& xml, const Node& testset, const std::string& name, int depth) {
  std::vector<Group>& groups = xml.problem.scoring.groups;
  const std::string shown = name.empty() ? "tests" : name;
  if (const auto known = std::ranges::find(groups, shown, &Group::name); known != groups.end())
    return known - groups.begin();
  const Node node = testset.child("groups").find_child_by_attribute("group", "name", name.c_str());
  Group group{.name = shown, .place = xml.place(node ? node : testset), .listed = true};
  if (depth > 100) throw UserError(group.place, "the group " + name + " depends on itself");
  group.rule = attribute(node, "points-policy") == "complete-group" ? Group::Rule::min : Group::Rule::sum;
  for (const Node need : node.child("dependencies").children("dependency"))
    group.needs.push_back(group_named(xml, testset, attribute(need, "group"), depth + 1));
  groups.push_back(std::move(group));
  return groups.size() - 1;
}

/// Whether the checker or the interactor gives points of its own, going by its text.
bool gives_points(const Problem& problem) {
  const auto does = [](const Source* program) {
    return program != nullptr &&
           file_matches(program->path, R"(^[^/]*(\b[Qq]uitpi? *\(|\b_points\b|["']points[ "']))");
  };
  return problem.points_scale == PointsScale::absolute &&
         (does(std::get_if<Source>(&problem.checker)) || does(problem.interactor()));
}

/// Points belong to tests, so what a <group> says of its own can only confirm their sum.
void check_declared_groups(const ProblemXml& xml, const Node& testset) {
  const std::vector<Group>& groups = xml.problem.scoring.groups;
  for (const Node node : testset.child("groups").children("group")) {
    const std::string name = attribute(node, "name");
    const double stated = xml.points(node);
    const auto found = std::ranges::find(groups, name, &Group::name);
    const double sum = found == groups.end() ? 0 : found->points;
    if (stated > 0 && found == groups.end() && !groups.empty()) {
      // It is added so that it is reported as a group without tests.
      group_named(xml, testset, name, 0);
    } else if (stated > 0 && std::abs(stated - sum) > 1e-6 * stated) {
      xml.note_caveat(node, fmt::format("the group {} is worth the {:g} points of its tests, and not {:g}",
                                        name, sum, stated));
    }
    if (const std::string policy = attribute(node, "points-policy");
        !is_one_of(policy, {"", "complete-group", "each-test"}))
      xml.note_caveat(node, "the points policy '" + policy + "' is unknown, and is taken for each-test");
  }
}

}  // namespace

void read_groups(const ProblemXml& xml, const Node& testset, const std::vector<Node>& nodes) {
  Problem& problem = xml.problem;
  const bool tests_have_points =
      std::ranges::any_of(problem.tests, [](const TestSpec& test) { return test.points > 0.0; });
  const bool checker_has_points = gives_points(problem);
  for (std::size_t index = 0; index < nodes.size() && (tests_have_points || checker_has_points); ++index) {
    problem.scoring.has_free_groups = true;
    TestSpec& test = problem.tests[index];
    test.groups = {group_named(xml, testset, attribute(nodes[index], "group"), 0)};
    Group& group = problem.scoring.groups[test.groups[0]];
    group.points += test.points.value_or(0);
    // The checker's points take the place of a test's, even where those are 0.
    group.open_ended = (group.points > 0 && problem.points_scale == PointsScale::absolute) ||
                       (checker_has_points && (!tests_have_points || group.rule == Group::Rule::sum));
  }
  check_declared_groups(xml, testset);
}

}  // namespace gavel::polygon
