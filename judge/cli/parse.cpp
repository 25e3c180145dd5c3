// The one file that uses Boost.Program_options.

#include <boost/program_options.hpp>

#include <charconv>
#include <sstream>

#include "checkers/diagnostic.hpp"
#include "checkers/suggestion.hpp"
#include "judge/cli/command.hpp"

namespace gavel::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned kColumns = 80;

po::options_description describe(const std::vector<Option>& options) {
  po::options_description description(kColumns);
  for (const Option& option : options) {
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), option.help.c_str());
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>()->value_name(option.value),
                                option.help.c_str());
    }
  }
  return description;
}

std::vector<po::option> split(const Command& command, const std::vector<std::string>& words) {
  po::options_description description = describe(command.options);
  description.add_options()("help,h", "");
  // Guessing from a prefix would break scripts whenever an option is added.
  constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> known;
    for (const Option& option : command.options) known.push_back("--" + option.name);
    // The option's value is left out of the message, since it may hold a password.
    const std::string typed = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw UserError({}, "'gavel " + command.name + "' has no option '" + typed + "'",
                    suggestion(typed, known));
  } catch (const po::error& error) {
    throw UserError({}, error.what(), "see 'gavel " + command.name + " --help'");
  }
}

}  // namespace

Arguments parse(const Command& command, const std::vector<std::string>& words) {
  Arguments arguments{words};
  for (const po::option& given : split(command, {words.begin() + 1, words.end()})) {
    const auto known = std::ranges::find(command.options, given.string_key, &Option::name);
    if (known != command.options.end() && !known->repeats && !known->value.empty() &&
        arguments.has(known->name)) {
      throw UserError({}, "--" + known->name + " is given twice");
    }
    auto& values = given.string_key.empty() ? arguments.positional : arguments.options[given.string_key];
    values.insert(values.end(), given.value.begin(), given.value.end());
  }
  return arguments;
}

std::string help(const Command& command) {
  std::ostringstream text;
  text << "Example: gavel " << command.name << (command.example.empty() ? "" : " ") << command.example
       << "\n\n"
       << command.summary << ".\n\n";
  for (const std::string& usage : command.usage) text << "  gavel " << command.name << " " << usage << "\n";
  std::vector<Option> explained;
  std::string named;
  for (const Option& option : command.options) {
    if (!option.name_only) {
      explained.push_back(option);
      continue;
    }
    const std::string form = "  --" + option.name + (option.value.empty() ? "" : " " + option.value);
    const bool fits = named.size() - (named.rfind('\n') + 1) + form.size() < kColumns;
    named += fits ? form : "\n" + form;
  }
  text << "\n" << describe(explained) << named << (named.empty() ? "" : "\n");
  return text.str();
}

std::optional<std::string> Arguments::text(const std::string& option) const {
  const std::vector<std::string> values = all(option);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> Arguments::all(const std::string& option) const {
  return has(option) ? options.at(option) : std::vector<std::string>();
}

std::optional<std::uint64_t> Arguments::integer(const std::string& option, std::uint64_t low,
                                                std::uint64_t high) const {
  const auto typed = text(option);
  if (!typed) return std::nullopt;
  std::uint64_t value = 0;
  const char* end = typed->data() + typed->size();
  const auto [stop, error] = std::from_chars(typed->data(), end, value);
  if (error != std::errc() || stop != end || value < low || value > high) {
    throw UserError({"--" + option}, "'" + *typed + "' is not a whole number in " + std::to_string(low) +
                                         ".." + std::to_string(high));
  }
  return value;
}

}  // namespace gavel::cli
