// Writes a contest as the ICPC's tools keep one: contest.yaml, problems.yaml and a folder for each problem.

#include <algorithm>
#include <cctype>
#include <set>

#include "judge/archive/zip_writer.hpp"
#include "judge/formats/kattis/icpc_contest.hpp"
#include "judge/yaml/emit.hpp"

namespace gavel::kattis {
namespace {

/// Far enough ahead that importing the contest shows nobody its problems.
constexpr const char* kUnstatedStart = "2037-01-01T10:00:00+00:00";

/// The format allows only these characters in the name of a problem's folder.
std::string lower_case_letters_and_digits(const std::string& name) {
  std::string id;
  for (const unsigned char c : name) {
    if (c < 0x80 && std::isalnum(c) != 0) id += static_cast<char>(std::tolower(c));
  }
  return id;
}

std::string contest_file(const Contest& contest, Package& out) {
  using yaml::Value;
  const std::string id = lower_case_letters_and_digits(std::filesystem::canonical(contest.folder).filename());
  Value root;
  root.add("id", Value::text(id.empty() ? "contest" : id)).add("name", Value::text(contest.title));
  root.add("start_time", Value::text(contest.start_time.empty() ? kUnstatedStart : contest.start_time));
  root.add("duration", Value::text(contest.duration.empty() ? "5:00:00" : contest.duration));
  if (!contest.freeze_duration.empty())
    root.add("scoreboard_freeze_duration", Value::text(contest.freeze_duration));
  if (!contest.penalty_time.empty()) root.add("penalty_time", Value::word(contest.penalty_time));
  if (contest.start_time.empty())
    out.losses.emplace_back("a real 'start_time', since contest.yaml has none: it says the year 2037");
  if (contest.duration.empty())
    out.losses.emplace_back("a real 'duration', since contest.yaml has none: it says 5 hours");
  if (contest.deadline) out.losses.emplace_back("the deadline");
  return root.document();
}

}  // namespace

Package write_icpc_contest(const Contest& contest, const std::vector<ExportedProblem>& problems,
                           bool with_zips) {
  using yaml::Value;
  Package out;
  out.add(kContestFile, contest_file(contest, out));
  std::vector<Value> list;
  std::set<std::string> ids;
  for (const auto& [listed, problem, files] : problems) {
    std::string id = lower_case_letters_and_digits(listed.name);
    while (id.empty() || !ids.insert(id).second) id += lower_case_letters_and_digits(listed.letter);
    Value& entry = list.emplace_back();
    entry.add("id", Value::text(id))
        .add("label", Value::text(listed.letter))
        .add("name", Value::text(problem.name));
    if (!listed.color.empty()) entry.add(listed.color[0] == '#' ? "rgb" : "color", Value::text(listed.color));
    entry.add("time_limit", Value::number(seconds(problem.limits.cpu)));
    out.add_folder(id, files);
    if (with_zips) out.files[id + ".zip"] = {[inside = files] { return zip_of(inside); }};
  }
  out.add("problems.yaml", Value::list_of(std::move(list)).document());
  if (std::ranges::any_of(contest.problems,
                          [](const ContestProblem& problem) { return problem.weight != 1; }))
    out.losses.emplace_back("the weights of the problems");
  return out;
}

}  // namespace gavel::kattis
