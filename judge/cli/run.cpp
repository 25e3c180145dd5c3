// Picks the command, and turns whatever goes wrong into a message and an exit status.

#include <fmt/core.h>

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/archive/zip.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/manual.hpp"
#include "judge/formats/open.hpp"
#include "judge/report/json.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/warnings.hpp"
#include "judge/system/file_watch.hpp"

namespace gavel::cli {
namespace {

const Command& find_command(const std::string& name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found != commands().end()) return *found;
  Words names;
  for (const Command& command : commands()) names.push_back(command.name);
  throw UserError({}, "there is no command '" + name + "'", suggestion(name, names));
}

std::string help_on(const std::string& topic) {
  if (topic == "--man") return man_page();
  if (topic == "--bash") return bash_completions();
  if (topic == "--zsh") return zsh_completions();
  return help(find_command(topic));
}

Status fail(const Words& words, const char* label, const std::string& message, Status status) {
  report::complain(label, message);
  if (std::ranges::find(words, "--json") != words.end())
    std::fputs(report::json("error", message).c_str(), stdout);
  return status;
}

template <typename Work>
Status reporting_errors(const Words& words, Work work) {
  try {
    return work();
  } catch (const UserError& error) {
    const Diagnostic cause = as_in_zip(error.diagnostic());
    return fail(words, cause.place.file.empty() ? "gavel: " : "", cause.text(), Status::usage);
  } catch (const std::bad_alloc&) {
    return fail(words, "gavel: ", "out of memory", Status::failure);
  } catch (const std::exception& error) {
    return fail(words, "gavel: ", error.what(), Status::failure);
  }
}

/// Runs the command again whenever one of its files is saved, until it is interrupted.
[[noreturn]] void watch(const Command& command, const Arguments& arguments) {
  std::vector<std::filesystem::path> inputs(arguments.positional.begin(), arguments.positional.end());
  if (inputs.empty() || !names_problem(inputs.front())) inputs.emplace_back(".");
  for (const std::string& tests : arguments.all("tests")) inputs.emplace_back(tests);
  std::vector<std::filesystem::path> outputs{kFindingsFolder, Cache::for_user().root()};
  for (const char* option : {"report", "csv", "junit", "feedback"}) {
    if (const auto file = arguments.text(option)) outputs.emplace_back(*file);
  }
  while (true) {
    FileWatch files(inputs, outputs);
    report::forget_warnings();
    reporting_errors(arguments.words, [&] { return command.run(arguments); });
    std::fflush(stdout);
    report::complain("", "Waiting for a file to be saved; Ctrl-C ends.");
    files.wait();
  }
}

Status dispatch(const Words& words) {
  if (words.empty()) {
    report::complain("", overview());
    return Status::usage;
  }
  if (words[0] == "--version") {
    report::print("gavel " GAVEL_VERSION "\n");
  } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    report::print(words.size() > 1 ? help_on(words[1]) : overview());
  } else {
    const Command& command = find_command(words[0]);
    const Arguments arguments = parse(command, words);
    if (arguments.has("help")) {
      report::print(help(command));
    } else if (arguments.has("watch")) {
      watch(command, arguments);
    } else {
      return command.run(arguments);
    }
  }
  return Status::fine;
}

}  // namespace

std::string overview() {
  std::string text = "Gavel judges solutions to contest problems, and finds inputs that break them.\n\n";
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
  return reporting_errors(words, [&] { return dispatch(words); });
}

}  // namespace gavel::cli
