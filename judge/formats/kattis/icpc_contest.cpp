#include "judge/formats/kattis/icpc_contest.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/formats/contest_list.hpp"
#include "judge/formats/package_folder.hpp"

namespace gavel::kattis {
namespace {

/// The keys of the Contest API's contest object, of DOMjudge's import and of BAPCtools. Older files write '-'
/// for '_'.
bool is_icpc_contest_key(std::string key) {
  std::ranges::replace(key, '-', '_');
  return key.starts_with("scoreboard_") || is_one_of(key, {"id",
                                                           "name",
                                                           "formal_name",
                                                           "short_name",
                                                           "shortname",
                                                           "start_time",
                                                           "end_time",
                                                           "duration",
                                                           "freeze",
                                                           "countdown_pause_time",
                                                           "penalty_time",
                                                           "penalty",
                                                           "activate_time",
                                                           "activation_time",
                                                           "deactivate_time",
                                                           "deactivation_time",
                                                           "banner",
                                                           "logo",
                                                           "location",
                                                           "problemset",
                                                           "public",
                                                           "medals",
                                                           "shadow",
                                                           "warning_message",
                                                           "process_balloons",
                                                           "default_clars",
                                                           "clar_categories",
                                                           "languages",
                                                           "subtitle",
                                                           "year",
                                                           "author",
                                                           "testsession",
                                                           "test_session",
                                                           "blank_page_text",
                                                           "print_timelimit",
                                                           "print_time_limit",
                                                           "source",
                                                           "source_url",
                                                           "license",
                                                           "rights_owner",
                                                           "api",
                                                           "contest_id",
                                                           "order",
                                                           "order_from_ccs",
                                                           "uuid",
                                                           "external_id",
                                                           "allow_submit",
                                                           "runtime_as_score_tiebreaker"});
}

bool is_icpc_problem_list(const yaml::Node& node) {
  const auto has_id = [](const yaml::Node& item) {
    return item.kind() == yaml::Node::Kind::map && find_any(item, {"id", "short-name"}) != nullptr;
  };
  return node.kind() == yaml::Node::Kind::list && std::ranges::any_of(node.items(), has_id);
}

void read_icpc_problems(const yaml::Node& list, const ProblemFolder& folder, Contest& contest) {
  std::vector<yaml::Node> items = list.items();
  if (std::ranges::all_of(items, [](const yaml::Node& item) { return item.find("ordinal") != nullptr; }))
    std::stable_sort(items.begin(), items.end(), [](const yaml::Node& a, const yaml::Node& b) {
      return a.at("ordinal").number() < b.at("ordinal").number();
    });
  for (const yaml::Node& item : items) {
    const yaml::Node& id = item.at(item.find("short-name") != nullptr ? "short-name" : "id");
    ContestProblem& problem = list_problem(contest, folder, id.text(), id.place());
    if (const auto* node = find_any(item, {"label", "letter"})) problem.letter = read_letter(*node);
    if (const auto* node = find_any(item, {"rgb", "color"})) problem.color = node->text();
    if (const auto* node = find_any(item, {"time_limit", "timelimit"}))
      problem.time_limit = parse_duration(node->text() + "s", node->place());
    if (const auto* node = find_any(item, {"weight", "points"}))
      contest.caveats.push_back({node->place(), "this has no effect in such a list",
                                 std::string("give 'weight' in a map under 'problems' in ") + kContestFile});
  }
}

}  // namespace

Words read_icpc_contest(const yaml::Node& root, const ProblemFolder& folder, Contest& contest) {
  Words keys;
  for (const yaml::Entry& entry : root.entries()) {
    if (is_icpc_contest_key(entry.key)) keys.push_back(entry.key);
  }
  const auto read = [&](std::string& value, const Words& names) {
    if (const auto* node = find_any(root, names)) value = node->text();
  };
  read(contest.title, {"formal_name", "name"});
  read(contest.start_time, {"start_time", "start-time"});
  read(contest.duration, {"duration"});
  read(contest.freeze_duration,
       {"scoreboard_freeze_duration", "scoreboard-freeze-duration", "scoreboard-freeze-length"});
  read(contest.penalty_time, {"penalty_time", "penalty-time", "penalty"});
  if (const auto* node = find_any(root, {"languages"}))
    contest.caveats.push_back({node->place(), "this is not enforced: any language may be used"});

  if (const auto* list = find_any(root, {"problems", "problemset"})) {
    if (is_icpc_problem_list(*list)) {
      keys.emplace_back("problems");
      read_icpc_problems(*list, folder, contest);
    }
    if (!contest.problems.empty() || find_any(root, {"problems"}) != nullptr) return keys;
  }
  for (const char* name : {"problems.yaml", "problems.json", "problemset.yaml"}) {
    const yaml::Node file = folder.yaml(name);
    if (file.kind() == yaml::Node::Kind::null) continue;
    read_icpc_problems(file.kind() == yaml::Node::Kind::map ? file.at("problems") : file, folder, contest);
    break;
  }
  return keys;
}

}  // namespace gavel::kattis
