// Picks the command, and turns whatever goes wrong into a message and an exit status.

#include <fmt/core.h>

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/cli/command.hpp"
#include "judge/report/json.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::cli {
namespace {

const Command& find_command(const std::string& name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found != commands().end()) return *found;
  Words names;
  for (const Command& command : commands()) names.push_back(command.name);
  throw UserError({}, "there is no command '" + name + "'", suggestion(name, names));
}

Status dispatch(const Words& words) {
  if (words.empty()) {
    report::complain("", overview());
    return Status::usage;
  }
  if (words[0] == "--version") {
    report::print("gavel " GAVEL_VERSION "\n");
  } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    report::print(words.size() > 1 ? help(find_command(words[1])) : overview());
  } else {
    const Command& command = find_command(words[0]);
    const Arguments arguments = parse(command, words);
    if (!arguments.has("help")) return command.run(arguments);
    report::print(help(command));
  }
  return Status::fine;
}

Status fail(const Words& words, const char* label, const std::exception& error, Status status) {
  report::complain(label, error.what());
  if (std::ranges::find(words, "--json") != words.end())
    std::fputs(report::json("error", error.what()).c_str(), stdout);
  return status;
}

}  // namespace

std::string overview() {
  std::string text =
      "Gavel judges programs against contest problems and hunts for the inputs that break them.\n\n";
  for (const Command& command : commands())
    text += fmt::format("  gavel {:<10}{}\n", command.name, command.summary);
  return text + "\n'gavel COMMAND --help' gives an example and the options.\n";
}

void wrong_usage(const Arguments& arguments, const std::string& what) {
  const Command& command = find_command(arguments.words.at(0));
  std::string usage;
  for (const std::string& form : command.usage) usage += "\n  gavel " + command.name + " " + form;
  throw UserError({}, what, "usage:" + usage);
}

Status run(const Words& words) {
  try {
    return dispatch(words);
  } catch (const UserError& error) {
    return fail(words, error.diagnostic().place.file.empty() ? "gavel: " : "", error, Status::usage);
  } catch (const std::exception& error) {
    return fail(words, "gavel: ", error, Status::failure);
  }
}

}  // namespace gavel::cli
