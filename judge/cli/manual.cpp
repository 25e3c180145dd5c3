#include "judge/cli/manual.hpp"

#include <fmt/core.h>

#include "judge/cli/command.hpp"

namespace gavel::cli {
namespace {

/// `text` with `escape` before each of `special`.
std::string escaped(std::string_view text, std::string_view special, std::string_view escape = "\\") {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += escape;
    result += c;
  }
  return result;
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, "-\\"); }

/// For a description inside single quotes.
std::string zsh_text(std::string_view text) {
  std::string result;
  for (const char c : escaped(text, "[]:")) result += c == '\'' ? "'\\''" : std::string(1, c);
  return result;
}

}  // namespace

std::string man_page() {
  std::string page = ".TH GAVEL 1 \"\" \"gavel " GAVEL_VERSION
                     "\"\n.SH NAME\ngavel \\- judge and stress-test solutions to contest problems\n"
                     ".SH SYNOPSIS\n.B gavel\n.I COMMAND\n[\\fIARGUMENT\\fR]...\n.SH COMMANDS\n";
  for (const Command& command : commands()) {
    page += fmt::format(".SS {}\n{}.\n.PP\n.nf\n", command.name, roff(command.summary));
    for (const std::string& usage : command.usage) page += roff("gavel " + command.name + " " + usage) + "\n";
    page += fmt::format(".fi\n.PP\nExample: {}\n", roff("gavel " + command.name + " " + command.example));
    for (const Option& option : command.options) {
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff("--" + option.name), roff(option.value),
                          roff(option.help));
    }
  }
  return page +
         ".SH EXIT STATUS\n0 all is well; 1 a finding; 2 wrong usage or configuration; 3 the judge itself "
         "failed.\n"
         ".SH SEE ALSO\nThe manual is in share/doc/gavel, and example problems are in "
         "share/gavel/problems.\n";
}

std::string bash_completions() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += command.name + " ";
    cases += "    " + command.name + ") words='--help";
    for (const Option& option : command.options) cases += " --" + option.name;
    cases += "' ;;\n";
  }
  return fmt::format(R"(_gavel() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $typed == -* ]]; then case ${{COMP_WORDS[1]}} in
{}  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _gavel gavel
)",
                     names, cases);
}

std::string zsh_completions() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += fmt::format("    '{}:{}'\n", command.name, zsh_text(command.summary));
    cases += "  " + command.name + ") _arguments";
    for (const Option& option : command.options) {
      cases += fmt::format(" \\\n    '{}--{}[{}]{}'", option.repeats ? "*" : "", option.name,
                           zsh_text(option.help),
                           option.value.empty() ? "" : ":" + zsh_text(option.value) + ":_files");
    }
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef gavel
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

}  // namespace gavel::cli
