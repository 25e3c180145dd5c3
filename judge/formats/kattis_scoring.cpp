// Reads how a package is scored: by a tree of graders as in the legacy version, or by plain groups.

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "judge/formats/kattis.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::kattis {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The folders that hold tests, each before those that it holds. The first is "", for data/ itself.
std::set<fs::path> folders_of(const Problem& problem) {
  std::set<fs::path> folders{""};
  for (const TestSpec& test : problem.tests) {
    for (fs::path folder = fs::path(test.name).parent_path(); !folder.empty(); folder = folder.parent_path())
      folders.insert(folder);
  }
  return folders;
}

/// Adds a group of the tests in `folder`.
Group& add_group(const Package& package, const fs::path& folder, double points) {
  Problem& problem = package.problem;
  for (TestSpec& test : problem.tests) {
    if (test.name.starts_with(folder.string() + "/")) test.groups.push_back(problem.groups.size());
  }
  return problem.groups.emplace_back(
      Group{.name = folder, .place = {package.path("data" / folder)}, .points = points, .listed = true});
}

void read_range(const yaml::Node& node, Tally& tally) {
  std::vector<double> ends;
  for (const std::string& word : words_of(node)) {
    const auto end = word == "-inf"                    ? -kInfinity
                     : word == "inf" || word == "+inf" ? kInfinity
                                                       : parse_real(word);
    if (end) ends.push_back(*end);
  }
  if (ends.size() != 2 || ends[0] > ends[1])
    throw UserError(node.place(), "this is not a range", "write it like '0 100'");
  tally.lowest = ends[0];
  tally.highest = ends[1];
}

void read_default_grader(const Package& package, const yaml::Node& flags, Tally& tally) {
  const Words known{"worst_error", "first_error", "always_accept",          "sum",           "avg",
                    "min",         "max",         "accept_if_any_accepted", "ignore_sample", "no_errors"};
  for (const std::string& flag : words_of(flags)) {
    const std::size_t index = std::ranges::find(known, flag) - known.begin();
    if (index < 3) tally.ruling = static_cast<Tally::Ruling>(index);
    if (index >= 3 && index < 7) tally.total = static_cast<Tally::Total>(index - 3);
    tally.any_accepts |= flag == "accept_if_any_accepted";
    tally.last_only |= flag == "ignore_sample" && tally.folder.empty();
    if (index == known.size())
      package.problem.errors.push_back(
          {flags.place(), "unknown grader flag '" + flag + "'", suggestion(flag, known)});
  }
}

Tally read_tally(const Package& package, const Data& data, const fs::path& folder) {
  Tally tally{
      .folder = folder.empty() ? "" : folder.string() + "/", .lowest = -kInfinity, .highest = kInfinity};
  const auto find = [&](const char* key) { return setting(data, folder, {key}); };
  if (const auto* node = find("on_reject")) tally.stops = yaml::choice<bool>(*node, {"continue", "break"});
  if (const auto* node = find("accept_score")) tally.accepted_score = node->number();
  if (const auto* node = find("reject_score")) tally.rejected_score = node->number();
  if (const auto* node = find("range")) read_range(*node, tally);
  const yaml::Node* flags = find("grader_flags");
  if (const auto* node = find("grading");
      node != nullptr && yaml::choice<bool>(*node, {"default", "custom"})) {
    const Words graders = package.programs("graders");
    if (graders.size() != 1) throw UserError(node->place(), "custom grading needs one program in graders/");
    tally.program = {package.program("graders/" + graders[0]), flags != nullptr ? words_of(*flags) : Words()};
  } else if (flags != nullptr) {
    read_default_grader(package, *flags, tally);
  }
  return tally;
}

void read_tallies(const Package& package, const Data& data) {
  Problem& problem = package.problem;
  const std::set<fs::path> folders = folders_of(problem);
  const auto is_subtask = [](const fs::path& folder) { return folder.parent_path() == "secret"; };
  const bool has_subtasks = std::ranges::any_of(folders, is_subtask);
  for (const fs::path& folder : folders) {
    Tally& tally = problem.tallies.emplace_back(read_tally(package, data, folder));
    if (folder != "sample" && (has_subtasks ? !is_subtask(folder) : folder != "secret")) continue;
    tally.group = problem.groups.size();
    const bool bounded = std::isfinite(tally.highest);
    add_group(package, folder, bounded ? tally.highest : 0).open_ended = !bounded;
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

/// None if it is unbounded.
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
  for (const Group& group : problem.groups) earlier.push_back(group.name);
  earlier.pop_back();
  for (const std::string& name : node == nullptr ? Words() : words_of(*node)) {
    auto found = std::ranges::find(earlier, name);
    if (found == earlier.end()) found = std::ranges::find(earlier, "secret/" + name);
    if (found != earlier.end()) {
      problem.groups.back().needs.push_back(found - earlier.begin());
    } else if (name != "sample") {
      throw UserError(node->place(), "'" + name + "' is not an earlier group", suggestion(name, earlier));
    }
  }
}

void read_group(const Package& package, const Data& data, const fs::path& folder) {
  Problem& problem = package.problem;
  const bool is_secret = folder == "secret";
  const std::optional<double> maximum =
      read_maximum(data, folder, is_secret ? std::optional(100.0) : std::nullopt);
  Group& group = add_group(package, folder, maximum.value_or(0));
  group.rule = read_rule(data, folder, is_secret ? Group::Rule::sum : Group::Rule::all);
  group.open_ended = !maximum;
  read_needs(data, folder, problem);
  if (!is_secret) read_needs(data, "secret", problem);
  if (maximum) return;
  if (group.rule == Group::Rule::all || read_maximum(data, "secret", 100))
    throw UserError(group.place, "the group " + group.name + " needs a 'max_score'");
  for (TestSpec& test : problem.tests) test.options.needs_points |= test.name.starts_with(group.name + "/");
}

void read_groups(const Package& package, const Data& data) {
  Problem& problem = package.problem;
  const std::set<fs::path> folders = folders_of(problem);
  if (folders.contains("sample")) add_group(package, "sample", 0).rule = Group::Rule::all;
  const Group::Rule rule = read_rule(data, "secret", Group::Rule::sum);
  const std::size_t before = problem.groups.size();
  for (const fs::path& folder : folders) {
    if (folder.parent_path() == "secret" && data.settings.contains(folder) && rule != Group::Rule::all)
      read_group(package, data, folder);
  }
  if (problem.groups.size() == before) return read_group(package, data, "secret");
  problem.lowest_group_counts = rule == Group::Rule::min;
  double total = 0;
  for (const Group& group : problem.groups) total += group.points;
  if (const auto most = read_maximum(data, "secret", 100); rule == Group::Rule::sum && most && total > *most)
    problem.errors.push_back(
        {{package.path("data/secret")},
         "its groups are worth " + real_text(total) + ", which is more than its max_score"});
  for (const TestSpec& test : problem.tests) {
    if (test.groups.empty())
      problem.errors.push_back({test.place, "this test is in no group, though others are"});
  }
}

}  // namespace

void read_scoring(const Package& package, const Metadata& metadata, const Data& data) {
  const bool has_graders = std::ranges::any_of(data.settings, [](const auto& entry) {
    return find_any(entry.second, {"grading", "grader_flags", "accept_score", "range"}) != nullptr;
  });
  (metadata.version == Version::legacy || has_graders ? read_tallies : read_groups)(package, data);
}

}  // namespace gavel::kattis
