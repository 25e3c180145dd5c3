#include "judge/formats/contest_list.hpp"

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {

ContestProblem& list_problem(Contest& contest, const ProblemFolder& folder, std::string name,
                             const Place& place) {
  if (name.ends_with('/')) name.pop_back();
  if (name.find('/') != std::string::npos || name.starts_with('.'))
    throw UserError(place, "'" + name + "' is not the name of a folder in the contest's own",
                    "move the problem there, or link to it");
  const fs::path path = folder.existing(name, place);
  if (!fs::is_directory(path)) throw UserError(place, "'" + name + "' is not a folder");
  if (std::ranges::count(contest.problems, name, &ContestProblem::name) > 0)
    throw UserError(place, "'" + name + "' is listed twice");
  return contest.problems.emplace_back(ContestProblem{.name = name, .folder = path});
}

std::string read_letter(const yaml::Node& node) {
  if (node.text().find('\n') != std::string::npos ||
      !matches(node.text(), "^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$", {}))
    throw UserError(node.place(), "'" + node.text() + "' cannot be a problem's letter",
                    "write it like A or B2");
  return node.text();
}

}  // namespace gavel
