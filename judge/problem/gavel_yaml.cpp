#include "judge/problem/gavel_yaml.hpp"

#include <algorithm>

#include "judge/problem/test_entries.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel {
namespace {

std::string read_file_name(const yaml::Node* node) {
  if (node == nullptr) return {};
  const std::string& name = node->text();
  if (name.empty() || name.size() > 200 || name[0] == '.' || name.find('/') != std::string::npos) {
    throw UserError(node->place(), "'" + name + "' is not a plain file name", "write it like task.in");
  }
  return name;
}

void read_files(const yaml::Node& map, Problem& problem) {
  map.allow_only({"input", "output"});
  problem.input_file = read_file_name(map.find("input"));
  problem.output_file = read_file_name(map.find("output"));
  if (!problem.input_file.empty() && problem.input_file == problem.output_file) {
    throw UserError(map.at("output").place(), "the input and the output file have the same name");
  }
}

void read_language_choices(const yaml::Node& root, LanguageChoices& choices) {
  if (const auto* standards = root.find("standard")) {
    for (const yaml::Node& node : standards->one_or_many())
      choices.standards.push_back({node.text(), node.place()});
  }
  if (const auto* multipliers = root.find("time_multipliers")) {
    for (const yaml::Entry& entry : multipliers->entries()) {
      choices.time_multipliers.push_back({entry.key, read_multiplier(entry.value), entry.place});
    }
  }
}

Verdict read_verdict(const yaml::Node& node) {
  const Words names(kVerdictNames.begin(), kVerdictNames.begin() + static_cast<std::size_t>(Verdict::JE));
  return yaml::choice<Verdict>(node, names);
}

std::vector<ExpectedSolution> read_solutions(const yaml::Node& map, const ProblemFolder& folder) {
  std::vector<ExpectedSolution> solutions;
  for (const yaml::Entry& entry : map.entries()) {
    ExpectedSolution& solution =
        solutions.emplace_back(ExpectedSolution{folder.program(entry.key, entry.place)});
    std::ranges::transform(entry.value.one_or_many(), std::back_inserter(solution.verdicts), read_verdict);
    if (solution.verdicts.empty()) throw UserError(entry.value.place(), "the list of verdicts is empty");
  }
  return solutions;
}

std::vector<Group> read_groups(const yaml::Node& map, const Problem& problem) {
  std::vector<Group> groups;
  for (const yaml::Entry& entry : map.entries()) {
    entry.value.allow_only({"points", "where"});
    const yaml::Node& points = entry.value.at("points");
    Group& group = groups.emplace_back(Group{entry.key, entry.place, points.number()});
    if (group.points < 0) throw UserError(points.place(), "points cannot be negative");
    if (const auto* where = entry.value.find("where")) {
      if (!problem.input)
        throw UserError(where->place(), "'where' needs a description of the input", "add the key 'input'");
      group.where = input::parse_condition(*problem.input, where->text(), where->text_place());
      group.where_text = where->text();
    }
  }
  return groups;
}

}  // namespace

Problem empty_problem(const fs::path& folder) {
  Problem problem;
  problem.folder = folder;
  problem.name = fs::weakly_canonical(fs::absolute(folder)).filename();
  problem.limits = defaults().solutions;
  return problem;
}

void read_gavel_yaml(Problem& problem) {
  const ProblemFolder folder(problem.folder);
  const yaml::Node root = read_yaml((problem.folder / kProblemFile).lexically_normal());
  root.allow_only({"name", "time_limit", "memory_limit", "output_limit", "standard", "time_multipliers",
                   "files", "input", "validator", "checker", "reference", "naive", "solutions", "tests",
                   "stress", "groups"});
  const auto program = [&](const yaml::Node& node) { return folder.program(node.text(), node.place()); };

  if (const auto* node = root.find("name")) problem.name = node->text();
  problem.limits = read_limits(root, problem.limits);
  read_language_choices(root, problem.languages);
  if (const auto* node = root.find("files")) read_files(*node, problem);
  if (const auto* node = root.find("input")) problem.input = input::parse(node->text(), node->text_place());
  if (const auto* node = root.find("validator")) {
    std::ranges::transform(node->one_or_many(), std::back_inserter(problem.validators), program);
  }
  if (const auto* node = root.find("checker")) problem.checker = folder.checker(node->text(), node->place());
  if (const auto* node = root.find("reference")) problem.reference = program(*node);
  if (const auto* node = root.find("naive")) problem.naive = program(*node);
  if (const auto* node = root.find("solutions")) problem.solutions = read_solutions(*node, folder);
  if (const auto* node = root.find("tests")) problem.tests = read_test_entries(*node, problem, folder);
  if (const auto* node = root.find("stress")) {
    for (const yaml::Node& call : node->items()) problem.stress.push_back(read_generator_call(call, folder));
  }
  if (const auto* node = root.find("groups")) problem.groups = read_groups(*node, problem);
}

}  // namespace gavel
