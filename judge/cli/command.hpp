#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gavel::cli {

enum class Status : std::uint8_t {
  fine = 0,
  finding = 1,  ///< A rejected submission, a counterexample, an invalid input, a failed verification.
  usage = 2,    ///< Wrong usage or configuration.
  failure = 3,  ///< The judge itself failed.
};

struct Option {
  std::string name;
  std::string value;  ///< What its value is called; empty for a switch.
  std::string help;
  bool repeats = false;
  bool name_only = false;  ///< `--help` only names it, so as to fit a screen.
};

/// A command with this option is run again whenever one of its files is saved.
inline Option watch_option() { return {"watch", "", "run again whenever a file is saved"}; }

/// A command line, parsed.
class Arguments {
 public:
  std::vector<std::string> words;  ///< As typed, from the command's name on.
  std::vector<std::string> positional;
  std::map<std::string, std::vector<std::string>> options;

  bool has(const std::string& option) const { return options.contains(option); }
  std::optional<std::string> text(const std::string& option) const;
  std::vector<std::string> all(const std::string& option) const;
  /// Throws UserError unless the value is a decimal integer in low..high.
  std::optional<std::uint64_t> integer(const std::string& option, std::uint64_t low,
                                       std::uint64_t high) const;
};

/// The one definition of a command, from which it is parsed and explained.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<std::string> usage;
  std::vector<Option> options;
  Status (*run)(const Arguments&);
};

/// Every command, by name. The build makes this list: commands/NAME.cpp defines `Command NAME_command()`.
const std::vector<Command>& commands();

/// Parses what follows the command's name. Throws UserError.
Arguments parse(const Command& command, const std::vector<std::string>& words);

std::string help(const Command& command);
std::string overview();

/// Throws the UserError for positional arguments that do not fit.
[[noreturn]] void wrong_usage(const Arguments& arguments, const std::string& what);

/// All of the `gavel` program.
Status run(const std::vector<std::string>& words);

}  // namespace gavel::cli
