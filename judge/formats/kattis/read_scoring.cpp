// Reads how a package is scored: by a tree of graders as in the legacy version, or by plain groups.

#include <algorithm>
#include <limits>
#include <set>

#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "judge/formats/kattis/grader.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::kattis {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The folders that hold tests, each before those that it holds. The first is "", for data/ itself. A group
/// that has settings but no tests is among them, so that it is reported and not left out of the score.
std::set<fs::path> folders_of(const PackageFolder& package, const Data& data) {
  std::set<fs::path> folders{""};
  for (const TestSpec& test : package.problem.tests) {
    for (fs::path folder = fs::path(test.name).parent_path(); !folder.empty(); folder = folder.parent_path())
      folders.insert(folder);
  }
  for (const auto& [name, settings] : data.settings) {
    if (name.parent_path() == "secret" && fs::is_directory(package.path("data" / name)))
      folders.insert({name, "secret"});
  }
  return folders;
}

Group group_for(const PackageFolder& package, const fs::path& folder, double points) {
  return {.name = folder, .place = {package.path("data" / folder)}, .points = points, .listed = true};
}

/// Adds a group of the tests in `folder`.
Group& add_group(const PackageFolder& package, const fs::path& folder, double points) {
  Problem& problem = package.problem;
  for (TestSpec& test : problem.tests) {
    if (test.name.starts_with(folder.string() + "/")) test.groups.push_back(problem.scoring.groups.size());
  }
  return problem.scoring.groups.emplace_back(group_for(package, folder, points));
}

/// Makes a node of each folder. Reports show the samples and the subtasks.
void read_graded_folders(const PackageFolder& package, const Metadata& metadata, const Data& data) {
  ScoreTree& tree = package.problem.scoring;
  tree.verdict_from_root = true;
  const std::set<fs::path> folders = folders_of(package, data);
  const auto is_subtask = [](const fs::path& folder) { return folder.parent_path() == "secret"; };
  const bool has_subtasks = std::ranges::any_of(folders, is_subtask);
  const auto is_shown = [&](const fs::path& folder) {
    return folder == "sample" || (has_subtasks ? is_subtask(folder) : folder == "secret");
  };
  const std::size_t shown = std::ranges::count_if(folders, is_shown);
  std::map<fs::path, std::size_t> numbers;
  for (const fs::path& folder : folders) {
    Group group = group_for(package, folder, 0);
    read_grader(package, metadata, data, folder, group);
    if (const auto above = numbers.find(folder.parent_path()); above != numbers.end())
      group.parent = above->second;
    if (folder.empty()) {
      group.name = "data/";
      tree.root = std::move(group);
    } else if (is_shown(folder)) {
      numbers[folder] = tree.groups.size();
      tree.groups.push_back(std::move(group));
    } else {
      numbers[folder] = shown + tree.hidden_groups.size();
      tree.hidden_groups.push_back(std::move(group));
    }
  }
  for (TestSpec& test : package.problem.tests) {
    for (fs::path folder = fs::path(test.name).parent_path(); !folder.empty(); folder = folder.parent_path())
      test.groups.push_back(numbers.at(folder));
  }
}

/// A folder's own value for a key of 2025-09, or for the key under `scoring` that the drafts had for it.
const yaml::Node* own(const Data& data, const fs::path& folder, const char* key, const char* drafted) {
  const auto found = data.settings.find(folder);
  if (found == data.settings.end()) return nullptr;
  const yaml::Node* scoring = find_any(found->second, {"scoring"});
  return scoring != nullptr ? find_any(*scoring, {drafted, key}) : find_any(found->second, {key});
}

Group::Rule read_rule(const Data& data, const fs::path& folder, Group::Rule usual) {
  const yaml::Node* node = own(data, folder, "score_aggregation", "aggregation");
  return node == nullptr ? usual : yaml::choice<Group::Rule>(*node, {"min", "sum", "pass-fail"});
}

/// The most that a folder can earn; nullopt if that is unbounded.
std::optional<double> read_maximum(const Data& data, const fs::path& folder, std::optional<double> usual) {
  const yaml::Node* node = own(data, folder, "max_score", "score");
  if (node == nullptr) return usual;
  if (node->text() == "unbounded") return std::nullopt;
  if (node->number() < 0) throw UserError(node->place(), "a score cannot be negative");
  return node->number();
}

void read_needs(const Data& data, const fs::path& folder, Problem& problem) {
  const yaml::Node* node = own(data, folder, "require_pass", "require-pass");
  Words earlier;
  for (const Group& group : problem.scoring.groups) earlier.push_back(group.name);
  earlier.pop_back();
  for (const std::string& name : node == nullptr ? Words() : words_of(*node)) {
    auto found = std::ranges::find(earlier, name);
    if (found == earlier.end()) found = std::ranges::find(earlier, "secret/" + name);
    if (found != earlier.end()) {
      problem.scoring.groups.back().needs.push_back(found - earlier.begin());
      if (problem.scoring.groups[found - earlier.begin()].rule != Group::Rule::all)
        problem.errors.push_back(
            {node->place(),
             "'" + name + "' cannot be required, since its score_aggregation is not pass-fail"});
    } else if (name != "sample") {
      throw UserError(node->place(), "'" + name + "' is not an earlier group", suggestion(name, earlier));
    }
  }
}

/// Says what the output validator may give on each test of the group.
void bound_points(const Group& group, Problem& problem) {
  const auto is_member = [&](const TestSpec& test) { return test.name.starts_with(group.name + "/"); };
  PointsBounds bounds{.checked = true};
  if (group.rule != Group::Rule::all) {
    const auto sharers = group.rule == Group::Rule::sum ? std::ranges::count_if(problem.tests, is_member) : 1;
    bounds.most = group.open_ended ? kUnbounded
                                   : group.points / static_cast<double>(std::max<std::ptrdiff_t>(1, sharers));
  }
  for (TestSpec& test : problem.tests) {
    if (is_member(test)) test.options.points_bounds = bounds;
  }
}

void read_group(const PackageFolder& package, const Data& data, const fs::path& folder) {
  Problem& problem = package.problem;
  const bool is_secret = folder == "secret";
  const std::optional<double> maximum =
      read_maximum(data, folder, is_secret ? std::optional(100.0) : std::nullopt);
  Group& group = add_group(package, folder, maximum.value_or(0));
  group.rule = read_rule(data, folder, is_secret ? Group::Rule::sum : Group::Rule::all);
  group.open_ended = !maximum;
  group.counts_without_points = true;
  bound_points(group, problem);
  read_needs(data, folder, problem);
  if (!is_secret) read_needs(data, "secret", problem);
  if (maximum) return;
  if (group.rule == Group::Rule::all || read_maximum(data, "secret", 100))
    throw UserError(group.place, "the group " + group.name + " needs a 'max_score'");
  for (TestSpec& test : problem.tests) test.options.needs_points |= test.name.starts_with(group.name + "/");
}

void read_groups(const PackageFolder& package, const Data& data) {
  Problem& problem = package.problem;
  const std::set<fs::path> folders = folders_of(package, data);
  if (folders.contains("sample")) add_group(package, "sample", 0).rule = Group::Rule::all;
  const Group::Rule rule = read_rule(data, "secret", Group::Rule::sum);
  const std::size_t before = problem.scoring.groups.size();
  for (const fs::path& folder : folders) {
    if (folder.parent_path() == "secret" && data.settings.contains(folder) && rule != Group::Rule::all)
      read_group(package, data, folder);
  }
  if (problem.scoring.groups.size() == before) return read_group(package, data, "secret");
  problem.scoring.root.rule = rule;
  double total = 0;
  for (const Group& group : problem.scoring.groups) total += group.points;
  const std::optional<double> most = read_maximum(data, "secret", 100);
  if (most && *most > 0) {
    problem.scoring.root.name = "secret";
    problem.scoring.root.points = *most;
    problem.scoring.root.open_ended = false;
  }
  if (rule == Group::Rule::sum && most && total > *most * (1 + 1e-9))
    problem.errors.push_back(
        {{package.path("data/secret")},
         "its groups are worth " + real_text(total) + ", which is more than its max_score"});
  for (const TestSpec& test : problem.tests) {
    if (test.groups.empty())
      problem.errors.push_back({test.place, "this test is in no group, though others are"});
  }
}

/// Settings that belong to another way of scoring than the package's would be passed over in silence.
void note_unused_settings(const PackageFolder& package, const Metadata& metadata, const Data& data) {
  const Words for_graders{"grading", "grader_flags", "accept_score", "reject_score", "range"};
  const Words for_groups{"max_score", "score_aggregation", "require_pass", "scoring"};
  const ScoreTree& tree = package.problem.scoring;
  if (metadata.grading && !tree.verdict_from_root)
    package.note_unused_keys(*metadata.grading, {"accept_score", "reject_score", "range", "on_reject"},
                             "the package is not scored by graders");
  for (const auto& [name, map] : data.settings) {
    package.note_unused_keys(map, {"static_validation_score"}, "Gavel runs no static validator");
    if (!metadata.scoring) {
      for (const Words& keys : {for_graders, for_groups})
        package.note_unused_keys(map, keys, "problem.yaml does not say 'type: scoring'");
    } else if (tree.verdict_from_root) {
      package.note_unused_keys(map, for_groups, "the package is scored by graders");
    } else {
      package.note_unused_keys(map, {"on_reject", "reject_score"}, "the package is not scored by graders");
      if (name != "secret" && name != "sample" &&
          std::ranges::count(tree.groups, name.native(), &Group::name) == 0)
        package.note_unused_keys(map, for_groups,
                                 "only data/secret and the groups directly in it are scored");
    }
  }
}

}  // namespace

void read_scoring(const PackageFolder& package, const Metadata& metadata, const Data& data) {
  const bool has_graders = std::ranges::any_of(data.settings, [](const auto& entry) {
    return find_any(entry.second, {"grading", "grader_flags", "accept_score", "range"}) != nullptr;
  });
  package.problem.scoring.has_free_groups = true;
  const bool is_legacy = metadata.version == Version::legacy;
  if (is_legacy || (metadata.scoring && has_graders)) {
    const bool may_score = !is_legacy || metadata.checker_scores;
    for (TestSpec& test : package.problem.tests)
      test.options.points_bounds = {true, may_score ? std::optional(kUnbounded) : std::nullopt, true};
    if (metadata.scoring) read_graded_folders(package, metadata, data);
  } else if (metadata.scoring) {
    read_groups(package, data);
  }
  note_unused_settings(package, metadata, data);
}

}  // namespace gavel::kattis
