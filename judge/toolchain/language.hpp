#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/system/units.hpp"

namespace gavel {

using Words = std::vector<std::string>;

/// How a source names the other files that it needs.
enum class Imports : std::uint8_t { none, c, python, java };

/// How comments and strings are written. With `other`, every widespread kind of comment counts as one.
enum class Syntax : std::uint8_t { c, python, java, kotlin, rust, go, javascript, pascal, shell, other };

/// How a program gets the warm runtime.
enum class WarmLoading : std::uint8_t { none, linked, python, java, node };

/// What running a language adds to a program: its environment, and more time and memory than the problem
/// states.
struct RunSettings {
  Words environment;
  double time_multiplier = 1;
  double memory_multiplier = 1;
  Bytes memory_allowance;
  Bytes address_space;  ///< What its tools reserve, however little of it they use.
};

/// A change to how a program is built and run.
struct ProgramPatch {
  std::map<std::string, std::string> files;  ///< Texts by name, which are put beside the sources.
  std::string append;                        ///< Added to the end of the main file.
  std::map<std::string, Words> replace;      ///< Words of `compile` and `run`, and what takes their place.
  Words environment;  ///< For runs. A variable that is set already grows by a colon and this value.

  /// `command` with the replacements made.
  Words applied_to(const Words& command) const;
};

/// What a debug build changes about a language, beside turning on its sanitizers.
struct DebugSettings {
  Words flags;
  Words gdb_flags;                       ///< Added for a program that is to be opened in gdb.
  std::map<std::string, Words> replace;  ///< Words of the language's commands, and what takes their place.
};

/// A patch for the programs that were written for another judge's runtime, which their text shows.
struct Adaptation {
  std::string when;    ///< An extended regular expression that the main file must match.
  std::string unless;  ///< One that it must not match, or empty.
  ProgramPatch patch;
};

/// What the user's `add` puts on top of a language's own settings.
struct AddedSettings {
  Words include;  ///< Folders of libraries, by their real paths.
  /// More such folders, which hold a problem or the home folder too, and so are never shown in the sandbox.
  Words unshown;
  Words flags;  ///< The defines are among them.
  Words link_flags;
  Place place;
};

/// How to find out whether a program that does not compile would under another standard.
struct StandardSearch {
  Words standards;
  Words flags;        ///< They make the compiler stop early.
  std::string after;  ///< An extended regular expression for the messages that are worth it; empty for all.
};

/// One entry of languages.yaml. docs/languages.md explains each member.
struct Language {
  std::string id;
  std::string name;
  Place place;
  Words extensions;
  std::string shebang;
  Words compiler;
  Words runtime;
  Words locate;
  std::string standard;
  Words standards;
  Words flags;
  Words link_flags;
  std::map<std::string, Words> link_flags_with;
  Words compile;
  Words dependency_flags;
  Words libraries;
  Words precompile;
  Words precompiled;
  Words run;
  bool keep_sources = false;
  bool many_processes = false;
  std::string main_name;
  Words readable;
  Imports imports = Imports::none;
  std::optional<Syntax> syntax;
  std::string entry;
  Words out_of_memory;
  WarmLoading warm = WarmLoading::none;
  std::string example;
  RunSettings usual;
  Words sanitize_flags;  ///< Empty if the language has no sanitizers.
  RunSettings sanitized;
  DebugSettings debug;
  /// For a problem's own programs, so that an uncaught error never ends one with an exit status that a
  /// checker protocol gives a meaning to.
  ProgramPatch guard;
  std::vector<Adaptation> adaptations;
  AddedSettings added;
  std::string add_from;
  Words include_flags;
  Words include_variables;
  Words define_flags;
  std::map<std::string, std::string> standard_for;
  StandardSearch other_standards;
  std::map<std::string, Words> link_flags_for;
  Words support;
  Words prepare;
  Words needs;
  std::vector<std::pair<std::string, std::string>> leaner;
  std::vector<std::pair<std::string, std::string>> hints;
  bool fork_server = false;
  Words preloadable;
};

/// Gavel's own languages, changed and added to by the user's files.
std::vector<Language> load_languages();

/// The values of `{name}` in a command. A word that holds a list's name is repeated for each of its items.
using Placeholders = std::map<std::string, Words, std::less<>>;

/// Throws UserError at `place` for a name that `values` lacks.
Words expand(const Words& command, const Placeholders& values, const Place& place);

}  // namespace gavel
