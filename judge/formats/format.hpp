#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "judge/formats/contest_export.hpp"
#include "judge/formats/export.hpp"
#include "judge/problem/problem.hpp"

namespace gavel {

/// One way in which `convert` can write a problem.
struct FormatWriter {
  std::string name;     ///< The value of `--to`.
  std::string version;  ///< For the help text, if the name does not say it.
  ExportedFiles (*write)(ExportSource& source) = nullptr;
  /// Changes how programs are built and timed to how the format's own systems do it. Null if that is the
  /// same.
  void (*build_as_there)(LanguageChoices& languages) = nullptr;
  /// Puts the problems that `write` has made together, as a contest.
  Package (*write_contest)(const Contest& contest, const std::vector<ExportedProblem>& problems) = nullptr;
  /// If the format's system shows a typeset statement: the names that it takes, the best first.
  Words typeset_statement;
};

/// A way to keep a problem in a folder. Each format has a folder of its own below this one, and a row in the
/// table of format.cpp.
struct ProblemFormat {
  enum class Role : std::uint8_t {
    package,     ///< It is another system's. Only the first one detected is read, and no path may leave it.
    settings,    ///< Gavel's own. It is read after the package, if there is one, and changes what that says.
    bare_tests,  ///< It is tried only if nothing else describes the problem.
  };

  /// What messages call it: the system's name for a package, and otherwise the files that the folder needs.
  std::string name;
  Role role = Role::package;
  /// Whether the folder is in this format. It must be quick, since whole trees of folders are searched.
  bool (*detect)(const std::filesystem::path& folder) = nullptr;
  /// Fills in `problem` from its folder. If `closed`, no name or link may lead out of the folder.
  void (*read)(Problem& problem, bool closed) = nullptr;
  std::vector<FormatWriter> writers;
  /// Names of files that were surely meant to be `name`. A folder with one of them in its place is refused.
  Words misspellings;
  /// The name of a later package format that such a folder only seems to be in too.
  std::string resembles;
};

/// Every format, in the order in which they are tried.
const std::vector<ProblemFormat>& all_formats();

/// The writers of all the formats, in order of name.
std::vector<FormatWriter> all_writers();

/// Names of formats for a message: "a, b or c".
std::string one_of_text(const Words& names);

}  // namespace gavel
