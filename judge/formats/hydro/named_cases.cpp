// Finds the cases of a problem that lists none, by Hydro's four ways to name them.

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "checkers/counting.hpp"
#include "checkers/number.hpp"
#include "judge/formats/hydro/subtasks.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel::hydro {
namespace {

std::string renamed(std::string name, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = name.find(from, at)) != std::string::npos; at += to.size())
    name.replace(at, from.size(), to);
  return name;
}

/// Each of `names`, and then the same with "output" for "input".
Words also_as_output(const Words& names) {
  Words all;
  for (const std::string& name : names)
    all.insert(all.end(), {name, renamed(renamed(name, "input", "output"), "INPUT", "OUTPUT")});
  return all;
}

Words with_endings(const std::string& stem, Words endings) {
  for (std::string& ending : endings) ending.insert(0, stem);
  return endings;
}

/// A way to name inputs. Its pattern may have the groups `id` and `subtask`.
struct CaseNaming {
  Regex pattern;
  /// The names that the answer may have, in the order in which they are tried.
  Words (*answers)(Regex::Groups& parts);
};

const std::vector<CaseNaming>& case_namings() {
  const auto out_or_ans = [](Regex::Groups& parts) {
    return with_endings(parts["stem"], {".out", ".ans", ".OUT", ".ANS"});
  };
  static const std::vector<CaseNaming> namings{
      {Regex(R"((?<stem>[\w.-]*?(?:(?<subtask>\d*)[-_])?(?<id>\d+))\.(?:(?:in\.)?txt|(?:IN\.)?TXT|in|IN)$)"),
       [](Regex::Groups& parts) {
         Words names = also_as_output(with_endings(parts["stem"], {".out", ".OUT", ".out.txt", ".OUT.TXT",
                                                                   ".ans", ".ANS", ".ans.txt", ".ANS.TXT"}));
         if (parts["stem"].find("input") != std::string::npos)
           names.push_back(renamed(parts["stem"], "input", "output") + ".txt");
         return names;
       }},
      {Regex(R"((?<stem>\D*)\.(?<in>in|IN)(?<number>\d+)$)"),
       [](Regex::Groups& parts) {
         const std::string start = parts["stem"] + (parts["in"] == "in" ? ".ou" : ".OU");
         return also_as_output(
             {start + parts["number"], start + (parts["in"] == "in" ? "t" : "T") + parts["number"]});
       }},
      {Regex(R"((?<stem>\D*(?<subtask>\d+)[-_](?<id>\d+))\.(?:in|IN)$)"), out_or_ans},
      {Regex(R"((?<stem>(?<id>\d+)[-_].*)\.(?:in|IN)$)"), out_or_ans},
  };
  return namings;
}

Words data_file_names(const DataFolder& data) {
  Words names = data.package.entries(data.name);
  for (const fs::path folder : {"input", "output"}) {
    for (const std::string& name : data.package.entries(data.name / folder)) names.push_back(folder / name);
  }
  std::ranges::sort(names, [](const std::string& a, const std::string& b) {
    return ::strverscmp(a.c_str(), b.c_str()) < 0;
  });
  return names;
}

}  // namespace

std::vector<Subtask> subtasks_by_names(std::vector<Subtask> listed, const DataFolder& data) {
  Problem& problem = data.package.problem;
  std::map<std::int64_t, Subtask> subtasks;
  for (Subtask& subtask : listed) {
    if (const std::int64_t id = subtask.id.value_or(0); id > 0) {
      subtasks[id] = std::move(subtask);
    } else {
      problem.caveats.push_back(
          {subtask.place, "this subtask has neither cases nor an id, so it is not used"});
    }
  }
  const Words names = data_file_names(data);
  const std::set<std::string> present(names.begin(), names.end());
  const auto add_case = [&](const std::string& name, const CaseNaming& naming) {
    std::optional<Regex::Groups> parts = naming.pattern.match(name);
    if (!parts) return false;
    const Words answers = naming.answers(*parts);
    const auto answer =
        std::ranges::find_if(answers, [&](const auto& one) { return one != name && present.contains(one); });
    if (answer == answers.end()) return false;
    const Place place{data.package.path(data.name / name)};
    const std::optional<std::int64_t> id = parse_integer((*parts)["subtask"]);
    const Subtask fresh{{place, id.value_or(1)}, id ? Group::Rule::min : Group::Rule::sum};
    subtasks.try_emplace(id.value_or(1), fresh)
        .first->second.cases.push_back({{place, parse_integer((*parts)["id"])}, name, *answer});
    return true;
  };
  Words unused;
  for (const std::string& name : names) {
    const bool is_case =
        std::ranges::any_of(case_namings(), [&](const CaseNaming& naming) { return add_case(name, naming); });
    if (!is_case && name.ends_with(".in")) unused.push_back(name);
  }
  if (!unused.empty()) {
    problem.caveats.push_back({{data.package.path(data.name / unused[0])},
                               "Hydro makes no case of this file" +
                                   (unused.size() > 1 ? " or of " + counted(unused.size() - 1, "other") : ""),
                               "a case needs a number in its name, and an answer"});
  }
  listed.clear();
  for (auto& entry : subtasks) listed.push_back(std::move(entry.second));
  return listed;
}

}  // namespace gavel::hydro
