#include "judge/workflows/new.hpp"

#include "checkers/text.hpp"
#include "judge/cli/command.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::cli {
namespace {

Status run_new(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.positional;
  const bool is_contest = arguments.has("contest");
  if (is_contest && names.size() < 2)
    wrong_usage(arguments, "name the contest's folder, and then its problems");
  if (names.empty() || names[0].empty() || (names.size() > 1 && !is_contest))
    wrong_usage(arguments, "name one folder");
  if (arguments.has("interactive") && arguments.has("scored")) {
    wrong_usage(arguments, "choose one kind; 'groups' can be added to an interactive problem afterwards");
  }
  std::vector<std::string> templates{arguments.has("interactive") ? "interactive" : "plain"};
  if (arguments.has("scored")) templates.emplace_back("scored");
  const std::string& folder = names[0];
  for (const auto& file : is_contest ? write_new_contest(folder, {names.begin() + 1, names.end()}, templates)
                                     : write_new_problem(folder, templates))
    report::print(printable(file.string()) + "\n");
  const std::string problem = is_contest ? (std::filesystem::path(folder) / names[1]).string() : folder;
  report::print("Edit these, and then: gavel verify " + report::shell_quoted(folder) +
                "\nTo have strong tests made: gavel harden " + report::shell_quoted(problem) + " --save\n");
  return Status::fine;
}

}  // namespace

Command new_command() {
  return {"new",
          "Start a problem, or a contest, from a small one that works",
          "triangles --scored",
          {"NAME [--interactive | --scored]", "NAME --contest PROBLEM..."},
          {{"interactive", "", "with an interactor"},
           {"scored", "", "with groups of tests and points"},
           {"contest", "", "a folder of problems, with a contest.yaml"}},
          run_new};
}

}  // namespace gavel::cli
