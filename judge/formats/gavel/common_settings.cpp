#include "judge/formats/gavel/common_settings.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "judge/formats/detection.hpp"
#include "judge/formats/package_folder.hpp"
#include "judge/problem/contest.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel::gavel_yaml {
namespace {

constexpr std::array kCreditTexts{
    std::pair{"source", &Credits::source}, std::pair{"source_url", &Credits::source_url},
    std::pair{"license", &Credits::license}, std::pair{"rights_owner", &Credits::rights_owner}};

void read_credit_keys(const yaml::Node& map, Credits& credits) {
  if (const auto* authors = find_any(map, {"author"})) {
    credits.authors.clear();
    for (const yaml::Node& node : authors->one_or_many()) credits.authors.push_back(node.text());
  }
  for (const auto& [key, member] : kCreditTexts) {
    if (const auto* node = find_any(map, {key})) credits.*member = node->text();
  }
}

std::string read_uuid(const yaml::Node& node) {
  static const Regex pattern(R"((?i)\A[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\z)");
  if (!pattern.search(node.text()))
    throw UserError(node.place(), "'" + node.text() + "' is not a UUID", "'uuidgen' prints a new one");
  std::string uuid = node.text();
  std::ranges::transform(uuid, uuid.begin(), [](unsigned char c) { return std::tolower(c); });
  return uuid;
}

void read_language_choices(const yaml::Node& root, Problem& problem) {
  LanguageChoices& choices = problem.languages;
  if (const auto* standards = root.find("standard")) {
    for (const yaml::Node& node : standards->one_or_many())
      choices.standards.push_back({node.text(), node.place()});
  }
  if (const auto* ids = root.find("prefer")) {
    if (!problem.imported) choices.for_solutions.clear();
    for (const yaml::Node& node : ids->one_or_many()) choices.for_solutions.push_back(node.text());
  }
  if (const auto* multipliers = root.find("time_multipliers")) {
    for (const yaml::Entry& entry : multipliers->entries()) {
      choices.time_multipliers.push_back({entry.key, read_multiplier(entry.value), entry.place});
    }
  }
}

}  // namespace

void read_common_settings(const yaml::Node& map, Problem& problem) {
  problem.limits = read_limits(map, problem.limits);
  if (map.find("time_limit") != nullptr) state_time_limit(problem, problem.limits.cpu);
  if (map.find("memory_limit") != nullptr) state_memory_limit(problem, problem.limits.memory);
  read_language_choices(map, problem);
  read_credit_keys(map, problem.credits);
  if (const auto* node = map.find("uuid")) problem.credits.uuid = read_uuid(*node);
}

void check_shared_keys(const yaml::Node& settings) {
  settings.allow_only({"time_limit", "memory_limit", "output_limit", "standard", "prefer", "time_multipliers",
                       "checker", "author", "source", "source_url", "license", "rights_owner"});
}

void read_shared_settings(Problem& problem) {
  const fs::path above = (fs::absolute(problem.folder) / "..").lexically_normal();
  const fs::path file = above / kContestFile;
  if (!has_entry(file)) return;
  const bool is_package = !package_format_of(problem.folder).empty();
  // A file of other tools that says nothing to Gavel must not keep a problem from being opened.
  if (!file_matches(
          file, is_package ? "settings[\"']? *:" : "(settings|author|source|license|rights_owner)[\"']? *:"))
    return;
  const ProblemFolder folder(problem.folder.is_absolute() ? above
                                                          : above.lexically_proximate(fs::current_path()));
  const yaml::Node root = folder.yaml(kContestFile);
  const yaml::Node* settings = find_any(root, {"settings"});
  if (is_package) {
    if (settings != nullptr)
      problem.caveats.push_back(
          {settings->place(), "these do not apply to " + problem.name + ", which is another system's package",
           "write them in a gavel.yaml beside the package's own files"});
    return;
  }
  problem.shared_settings = file;
  read_credit_keys(root, problem.credits);
  if (settings == nullptr) return;
  check_shared_keys(*settings);
  read_common_settings(*settings, problem);
  if (const auto* node = settings->find("checker")) {
    set_checker(problem, folder.checker(node->text(), node->place()));
    if (std::holds_alternative<Source>(problem.checker))
      throw UserError(node->place(), "only a built-in checker can be shared",
                      "name a program in each problem's gavel.yaml");
  }
}

void write_credit_keys(const Credits& credits, yaml::Value& root) {
  if (!credits.authors.empty()) root.add("author", yaml::Value::texts(credits.authors));
  for (const auto& [key, member] : kCreditTexts) {
    if (!(credits.*member).empty()) root.add(key, yaml::Value::text(credits.*member));
  }
  if (!credits.uuid.empty()) root.add("uuid", yaml::Value::text(credits.uuid));
}

}  // namespace gavel::gavel_yaml
