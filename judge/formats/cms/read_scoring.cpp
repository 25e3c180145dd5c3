// Reads the score type of a task: Sum, GroupMin or GroupMul.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/cms/reader.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel::cms {
namespace {

using Rule = Group::Rule;

Rule rule_named(const yaml::Node& type, const Problem& problem) {
  const std::string& name = type.text();
  if (is_one_of(name, {"Sum", "sum"})) return Rule::sum;
  if (is_one_of(name, {"GroupMin", "Min", "min"})) return Rule::min;
  // Where every outcome is 0 or 1, the product is the minimum.
  const bool has_shares = problem.interactor() != nullptr || std::holds_alternative<Source>(problem.checker);
  if (name == "GroupMul") return has_shares ? Rule::product : Rule::min;
  throw UserError(type.place(), "Gavel does not have the score type '" + name + "'",
                  "it has Sum, GroupMin and GroupMul");
}

double points_in(const yaml::Node& node) {
  const double points = node.number();
  if (points < 0 || points > 1e9) throw UserError(node.place(), "this is not a number of points");
  return points;
}

void add_group(Problem& problem, const Subtask& subtask, Rule rule) {
  std::vector<Group>& groups = problem.scoring.groups;
  std::string name = subtask.name.empty() ? "subtask" + std::to_string(groups.size() + 1) : subtask.name;
  while (std::ranges::count(groups, name, &Group::name) > 0) name += "'";
  groups.push_back(
      {.name = name, .place = subtask.place, .points = subtask.points, .listed = true, .rule = rule});
}

void add_group_of_all(Problem& problem, const Place& place, double points) {
  add_group(problem, {place, points, "tests"}, Rule::sum);
  for (TestSpec& test : problem.tests) test.groups = {0};
}

/// The numbers of the subtasks whose tests are those of subtask `number`, with its own.
std::vector<std::size_t> included_in(const std::vector<Subtask>& subtasks, std::size_t number) {
  std::vector<std::size_t> found{number};
  std::vector<bool> seen(subtasks.size());
  seen[number] = true;
  for (std::size_t next = 0; next < found.size() && (next == 0 || found.size() < subtasks.size()); ++next) {
    const Subtask& subtask = subtasks[found[next]];
    for (const std::string& name : subtask.includes) {
      if (name != "*" && std::ranges::count(subtasks, name, &Subtask::name) == 0) {
        Words names;
        for (const Subtask& other : subtasks) names.push_back(other.name);
        throw UserError(subtask.place, "this depends on the unknown subtask '" + name + "'",
                        suggestion(name, names));
      }
      for (std::size_t other = 0; other < subtasks.size(); ++other) {
        if (seen[other] || (name != "*" && subtasks[other].name != name)) continue;
        seen[other] = true;
        found.push_back(other);
      }
    }
  }
  return found;
}

void add_listed_subtasks(Problem& problem, const TestList& list, Rule rule) {
  std::vector<std::vector<std::size_t>> holders(list.subtasks.size());
  for (std::size_t number = 0; number < list.subtasks.size(); ++number) {
    add_group(problem, list.subtasks[number], rule);
    for (const std::size_t included : included_in(list.subtasks, number)) holders[included].push_back(number);
  }
  for (std::size_t index = 0; index < list.tests.size(); ++index)
    problem.tests[index].groups = holders[list.tests[index].subtask];
}

/// CMS matches a pattern of Python's against the start of each test's name.
std::string posix_pattern(const yaml::Node& node) {
  std::string pattern = node.text();
  for (const auto& [python, posix] :
       {std::pair<std::string_view, std::string_view>{"\\d", "[0-9]"}, {"(?:", "("}}) {
    for (std::size_t at = 0; (at = pattern.find(python, at)) != std::string::npos;)
      pattern.replace(at, python.size(), posix);
  }
  // Counts within counts could take any amount of memory.
  if (matches(pattern, "\\\\|\\(\\?|[)}][{]|[{,][0-9]{2}|\\[[^]]*\\[", {}))
    throw UserError(node.place(), "Gavel cannot read this pattern", "list the tests, as in 000|001|002");
  return "^(" + pattern + ")";
}

/// Adds a group whose tests are given by a count, a pattern or a list of names. A count takes tests from
/// `next` on.
void add_stated_subtask(Problem& problem, const yaml::Node& entry, Subtask subtask, Rule rule,
                        std::size_t& next) {
  const bool is_map = entry.kind() == yaml::Node::Kind::map;
  if (!is_map && entry.items().size() < 2) throw UserError(entry.place(), "this must be [POINTS, TESTS]");
  subtask.place = entry.place();
  subtask.points = points_in(is_map ? entry.at("max_score") : entry.items()[0]);
  const std::size_t group = problem.scoring.groups.size();
  add_group(problem, subtask, rule);

  const yaml::Node& which = is_map ? entry.at("testcases") : entry.items()[1];
  std::vector<TestSpec>& tests = problem.tests;
  if (which.kind() == yaml::Node::Kind::list) {
    for (const yaml::Node& name : which.items()) {
      const auto test = std::ranges::find(tests, name.text(), &TestSpec::name);
      if (test == tests.end()) throw UserError(name.place(), "there is no test '" + name.text() + "'");
      if (std::ranges::count(test->groups, group) == 0) test->groups.push_back(group);
    }
  } else if (which.text_place().column == which.place().column &&
             matches(which.text(), "^(0|[1-9][0-9]*)$", {})) {
    // Only a number without quotes is a count.
    for (auto count = which.integer(0, static_cast<std::int64_t>(tests.size() - next)); count > 0; --count)
      tests[next++].groups.push_back(group);
  } else {
    const std::string pattern = posix_pattern(which);
    for (TestSpec& test : tests) {
      if (matches(test.name, pattern, which.place())) test.groups.push_back(group);
    }
  }
}

void read_stated_scoring(const yaml::Node& map, const TestList& list, Problem& problem) {
  const Rule rule = rule_named(map.at("score_type"), problem);
  const yaml::Node& parameters = map.at("score_type_parameters");
  if (rule == Rule::sum && parameters.kind() == yaml::Node::Kind::scalar)
    return add_group_of_all(problem, parameters.place(),
                            points_in(parameters) * static_cast<double>(problem.tests.size()));
  const std::vector<yaml::Node>& entries = parameters.items();
  if (entries.empty()) throw UserError(parameters.place(), "there are no subtasks in this list");
  std::size_t next = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    add_stated_subtask(problem, entries[index],
                       entries.size() == list.subtasks.size() ? list.subtasks[index] : Subtask(), rule, next);
  }
  const auto is_left_out = [](const TestSpec& test) { return test.groups.empty(); };
  const auto first = std::ranges::find_if(problem.tests, is_left_out);
  if (first == problem.tests.end()) return;
  problem.warnings.push_back(
      {parameters.place(), "the test " + first->name + " is in no subtask, so it earns nothing"});
  add_group(problem, {parameters.place(), 0, "unscored"}, Rule::min);
  for (TestSpec& test : problem.tests) {
    if (is_left_out(test)) test.groups = {problem.scoring.groups.size() - 1};
  }
}

/// Notes what CMS would not take from gen/GEN as task-maker does.
void note_differences(const Settings& settings, const TestList& list, Problem& problem) {
  double total = 0;
  for (const Subtask& subtask : list.subtasks) total += subtask.points;
  if (!list.subtasks.empty() && std::abs(total - 100) > 1e-6)
    problem.warnings.push_back({{list.subtasks[0].place.file},
                                fmt::format("the subtasks add up to {:g} points, and not 100", total)});
  const auto dependent =
      std::ranges::find_if(list.subtasks, [](const Subtask& one) { return !one.includes.empty(); });
  if (dependent != list.subtasks.end() && !settings.is_original) {
    problem.caveats.push_back({dependent->place,
                               "this subtask includes others here, which CMS would not know",
                               "rename task.yaml to task.yaml.orig, and task-maker will tell it"});
  }
}

}  // namespace

void read_scoring(const PackageFolder& package, const Settings& settings, const TestList& list) {
  Problem& problem = package.problem;
  problem.scoring.has_free_groups = true;
  if (settings.states_scoring()) return read_stated_scoring(settings.map, list, problem);

  note_differences(settings, list, problem);
  Rule rule = list.subtasks.size() > (settings.is_original ? 1U : 0U) ? Rule::min : Rule::sum;
  const yaml::Node* type = find_any(settings.map, {"score_type"});
  if (type != nullptr && settings.is_original) {
    rule = rule_named(*type, problem);
  } else if (const yaml::Node* key = find_any(settings.map, {"score_type_parameters", "score_type"});
             key != nullptr && (key != type || rule_named(*type, problem) != rule)) {
    problem.caveats.push_back({key->place(), "this has no effect, as in CMS",
                               "give all of score_type, score_type_parameters and n_input"});
  }
  if (!list.subtasks.empty()) return add_listed_subtasks(problem, list, rule);
  const yaml::Node* total = find_any(settings.map, {"total_value"});
  add_group_of_all(problem, {settings.map.place().file}, total != nullptr ? points_in(*total) : 100);
  problem.scoring.groups[0].rule = rule;
}

}  // namespace gavel::cms
