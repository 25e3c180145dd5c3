#include "judge/workflows/new.hpp"

#include "checkers/text.hpp"
#include "judge/cli/command.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::cli {
namespace {

Status run_new(const Arguments& arguments) {
  if (arguments.positional.size() != 1 || arguments.positional[0].empty())
    wrong_usage(arguments, "name one folder");
  if (arguments.has("interactive") && arguments.has("scored")) {
    wrong_usage(arguments, "choose one kind; 'groups' can be added to an interactive problem afterwards");
  }
  std::vector<std::string> templates{arguments.has("interactive") ? "interactive" : "plain"};
  if (arguments.has("scored")) templates.emplace_back("scored");
  const std::string& folder = arguments.positional[0];
  for (const auto& file : write_new_problem(folder, templates))
    report::print(printable(file.string()) + "\n");
  report::print("Edit these, and then: gavel verify " + report::shell_quoted(folder) +
                "\nTo have strong tests made: gavel harden " + report::shell_quoted(folder) + " --save\n");
  return Status::fine;
}

}  // namespace

Command new_command() {
  return {"new",
          "Start a problem from a small one that works",
          "triangles --scored",
          {"NAME [--interactive | --scored]"},
          {{"interactive", "", "with an interactor"}, {"scored", "", "with groups of tests and points"}},
          run_new};
}

}  // namespace gavel::cli
