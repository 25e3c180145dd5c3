#include "judge/formats/gavel/contest_yaml.hpp"

#include "checkers/word_list.hpp"
#include "judge/formats/contest_list.hpp"
#include "judge/formats/gavel/common_settings.hpp"
#include "judge/formats/package_folder.hpp"
#include "judge/yaml/emit.hpp"

namespace gavel::gavel_yaml {
namespace {

void read_listed_problem(const yaml::Entry& entry, const ProblemFolder& folder, Contest& contest) {
  ContestProblem& problem = list_problem(contest, folder, entry.key, entry.place);
  const yaml::Node& map = entry.value;
  if (map.kind() == yaml::Node::Kind::scalar)
    throw UserError(map.place(), "expected a problem's settings", "write it like {weight: 2}");
  map.allow_only({"letter", "weight", "aliases", "color"});
  if (const auto* node = map.find("letter")) problem.letter = read_letter(*node);
  if (const auto* node = map.find("color")) problem.color = node->text();
  if (const auto* node = map.find("aliases")) {
    for (const yaml::Node& alias : node->one_or_many()) problem.aliases.push_back(alias.text());
  }
  if (const auto* node = map.find("weight")) {
    problem.weight = node->number();
    if (problem.weight < 0 || problem.weight > 1e6)
      throw UserError(node->place(), "a weight must lie in 0..10^6");
  }
}

/// `list` is a map from folders to their settings, or a list of folders and of such maps.
void read_problem_list(const yaml::Node& list, const ProblemFolder& folder, Contest& contest) {
  for (const yaml::Node& item : list.kind() == yaml::Node::Kind::list ? list.items() : std::vector{list}) {
    if (item.kind() == yaml::Node::Kind::scalar) {
      list_problem(contest, folder, item.text(), item.place());
      continue;
    }
    for (const yaml::Entry& entry : item.entries()) read_listed_problem(entry, folder, contest);
  }
}

}  // namespace

void read_contest_keys(const yaml::Node& root, const Words& read_already, const ProblemFolder& folder,
                       Contest& contest) {
  Words known{"title", "problems", "settings", "deadline", "late_credit"};
  known.insert(known.end(), read_already.begin(), read_already.end());
  for (const char* key : {"time_limit", "memory_limit", "output_limit", "checker", "standard"}) {
    if (const auto* node = root.find(key))
      throw UserError(node->place(), std::string("'") + key + "' is not a key of the contest itself",
                      "put it under 'settings'");
  }
  root.allow_only(known);
  if (const auto* node = root.find("settings")) check_shared_keys(*node);
  if (const auto* node = find_any(root, {"title"})) contest.title = node->text();
  if (const auto* node = root.find("problems"); node != nullptr && !is_one_of("problems", read_already))
    read_problem_list(*node, folder, contest);
  if (const auto* node = root.find("deadline")) {
    contest.deadline = parse_local_time(node->text());
    if (!contest.deadline)
      throw UserError(node->place(), "'" + node->text() + "' is not a date and time",
                      "write it like 2026-10-01 23:59, as the course's site shows times, with no time zone");
    contest.late_credit = 0;
  }
  if (const auto* node = root.find("late_credit")) {
    const char* hint = "write 0.5 for half of the score";
    if (node->text().ends_with('%')) throw UserError(node->place(), "this must be a number", hint);
    contest.late_credit = node->number();
    if (contest.late_credit < 0 || contest.late_credit > 1)
      throw UserError(node->place(), "this must lie in 0..1", hint);
  }
}

Package write_contest(const Contest& contest, const std::vector<ExportedProblem>& problems) {
  using yaml::Value;
  Package out;
  Value root;
  root.add("title", Value::text(contest.title));
  for (const auto& [key, text] : {std::pair{"start_time", &contest.start_time},
                                  {"duration", &contest.duration},
                                  {"scoreboard_freeze_duration", &contest.freeze_duration},
                                  {"penalty_time", &contest.penalty_time}}) {
    if (!text->empty()) root.add(key, Value::text(*text));
  }
  if (contest.deadline) root.add("deadline", Value::text(to_text(*contest.deadline)));
  if (contest.deadline || contest.late_credit != 1)
    root.add("late_credit", Value::number(contest.late_credit));
  Value list;
  for (const auto& [listed, problem, files] : problems) {
    Value entry = Value::one_line_map();
    entry.add("letter", Value::text(listed.letter));
    if (listed.weight != 1) entry.add("weight", Value::number(listed.weight));
    if (!listed.aliases.empty()) entry.add("aliases", Value::texts(listed.aliases));
    if (!listed.color.empty()) entry.add("color", Value::text(listed.color));
    list.add(listed.name, std::move(entry));
    out.add_folder(listed.name, files);
  }
  if (contest.has_list) root.add("problems", std::move(list));
  out.add(kContestFile, root.document());
  return out;
}

}  // namespace gavel::gavel_yaml
