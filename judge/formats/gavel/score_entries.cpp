#include "judge/formats/gavel/score_entries.hpp"

#include <algorithm>

#include "checkers/number.hpp"
#include "judge/problem/pattern.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::gavel_yaml {
namespace {

std::size_t group_named(const std::string& name, const Place& place, const std::vector<Group>& groups,
                        const char* what) {
  Words names;
  for (const Group& group : groups) names.push_back(group.name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw UserError(place, "'" + name + "' is not " + what, suggestion(name, names));
  return found - names.begin();
}

/// Finds the tests that a group lists. A plain name needs no search, since there may be one for each test.
class TestFinder {
 public:
  explicit TestFinder(const std::vector<TestSpec>& tests) : tests_(tests) {
    for (std::size_t index = 0; index < tests.size(); ++index) {
      if (!tests[index].entry.empty()) by_name_[tests[index].entry].push_back(index);
      for (std::filesystem::path name = tests[index].name; !name.empty(); name = name.parent_path())
        by_name_[name].push_back(index);
    }
  }

  /// `pattern` names tests, a folder of them, or the entry under `tests` that they come from.
  std::vector<std::size_t> find(const yaml::Node& pattern) const {
    const std::string& text = pattern.text();
    if (const auto named = by_name_.find(text); named != by_name_.end()) return named->second;
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < tests_.size() && !text.empty(); ++index) {
      if (covers(text, tests_[index].name)) found.push_back(index);
    }
    if (!found.empty()) return found;
    Words names;
    for (const TestSpec& test : tests_) names.push_back(test.entry.empty() ? test.name : test.entry);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    throw UserError(pattern.place(), "no test is named '" + text + "'", suggestion(text, names));
  }

 private:
  const std::vector<TestSpec>& tests_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
};

/// Lists the tests that `patterns` name in the group that is about to be added.
void list_tests(const yaml::Node& patterns, const TestFinder& finder, Problem& problem) {
  const std::size_t group = problem.scoring.groups.size();
  for (const yaml::Node& pattern : patterns.one_or_many()) {
    for (const std::size_t index : finder.find(pattern)) {
      std::vector<std::size_t>& groups = problem.tests[index].groups;
      if (groups.empty() || groups.back() != group) groups.push_back(group);
    }
  }
}

Group read_group(const yaml::Entry& entry, const TestFinder& finder, Problem& problem) {
  const yaml::Node& map = entry.value;
  map.allow_only({"points", "where", "tests", "needs", "scoring"});
  Group group{entry.key, entry.place, map.at("points").number()};
  if (group.points < 0) throw UserError(map.at("points").place(), "points cannot be negative");
  if (const auto* where = map.find("where")) {
    if (!problem.input)
      throw UserError(where->place(), "'where' needs a description of the input", "add the key 'input'");
    group.where = input::parse_condition(*problem.input, where->text(), where->text_place());
    group.where_text = where->text();
  }
  if (const auto* patterns = map.find("tests")) {
    group.listed = true;
    list_tests(*patterns, finder, problem);
  }
  if (const auto* needs = map.find("needs")) {
    for (const yaml::Node& need : needs->one_or_many())
      group.needs.push_back(
          group_named(need.text(), need.place(), problem.scoring.groups, "a group above this one"));
  }
  if (const auto* rule = map.find("scoring"))
    group.rule = yaml::choice<Group::Rule>(*rule, {"min", "sum", "all"});
  group.open_ended = group.points > 0 && problem.points_scale == PointsScale::absolute;
  return group;
}

std::vector<Verdict> read_verdicts(const yaml::Node& node) {
  const Words names(kVerdictNames.begin(), kVerdictNames.begin() + static_cast<std::size_t>(Verdict::JE));
  std::vector<Verdict> verdicts;
  for (const yaml::Node& item : node.one_or_many()) verdicts.push_back(yaml::choice<Verdict>(item, names));
  if (verdicts.empty()) throw UserError(node.place(), "the list of verdicts is empty");
  return verdicts;
}

/// The range that "40" or "30..50" stands for; nullopt for anything else.
std::optional<std::pair<double, double>> as_score(const yaml::Node& node) {
  if (node.kind() != yaml::Node::Kind::scalar) return std::nullopt;
  const std::string& text = node.text();
  const std::size_t dots = text.find("..");
  const auto least = parse_real(text.substr(0, dots));
  const auto most = dots == std::string::npos ? least : parse_real(text.substr(dots + 2));
  return least && most ? std::optional(std::pair(*least, *most)) : std::nullopt;
}

void read_details(const yaml::Node& map, const Problem& problem, ExpectedSolution& solution) {
  map.allow_only({"verdict", "score", "groups"});
  if (const auto* node = map.find("verdict")) solution.verdicts = read_verdicts(*node);
  if (const auto* node = map.find("score")) {
    if (!as_score(*node)) throw UserError(node->place(), "this is not a score", "write it like 40 or 30..50");
    solution.details.push_back({.score = as_score(*node)});
  }
  if (const auto* groups = map.find("groups")) {
    for (const yaml::Entry& entry : groups->entries()) {
      group_named(entry.key, entry.place, problem.scoring.groups, "a group");
      Expectation& detail =
          solution.details.emplace_back(Expectation{.tests = entry.key, .score = as_score(entry.value)});
      if (!detail.score) detail.verdicts = read_verdicts(entry.value);
    }
  }
  if (solution.verdicts.empty() && solution.details.empty())
    throw UserError(map.place(), "this does not say what the solution should get",
                    "give a verdict, a score or groups");
}

}  // namespace

void read_groups(const yaml::Node& map, Problem& problem) {
  problem.scoring = {};
  for (TestSpec& test : problem.tests) test.groups.clear();
  const TestFinder finder(problem.tests);
  for (const yaml::Entry& entry : map.entries())
    problem.scoring.groups.push_back(read_group(entry, finder, problem));
}

std::vector<ExpectedSolution> read_solutions(const yaml::Node& map, const Problem& problem,
                                             const ProblemFolder& folder) {
  std::vector<ExpectedSolution> solutions;
  for (const yaml::Entry& entry : map.entries()) {
    ExpectedSolution& solution =
        solutions.emplace_back(ExpectedSolution{folder.program(entry.key, entry.place)});
    if (entry.value.kind() == yaml::Node::Kind::map) {
      read_details(entry.value, problem, solution);
    } else {
      solution.verdicts = read_verdicts(entry.value);
    }
  }
  return solutions;
}

}  // namespace gavel::gavel_yaml
