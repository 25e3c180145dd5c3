#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/progress.hpp"
#include "judge/grading/runtime.hpp"
#include "judge/problem/problem.hpp"

namespace gavel {

struct StatementOptions {
  struct Entry {
    Problem problem;
    std::string letter;
  };

  std::vector<Entry> problems;
  std::string contest;  ///< The title of a booklet; empty for a single problem.
  std::string date;
  std::filesystem::path out;  ///< Its extension says what is made.
  std::optional<std::string> language;
  std::string paper = "a4";
};

struct StatementResult {
  struct File {
    std::filesystem::path path;
    std::string language;
  };

  std::vector<File> files;
  std::filesystem::path pictures;  ///< The folder that a LaTeX file's pictures went to, if it has any.
  std::size_t problems = 0;
};

/// What `write_statements` writes.
struct TypesetStatements {
  StatementResult result;
  std::map<std::filesystem::path, Blob> files;
  std::vector<std::filesystem::path> pictures_used;  ///< The problems' own files.
};

TypesetStatements typeset_statements(Runtime& runtime, Progress& progress, const StatementOptions& options);

/// Typesets the statements in `language`. If none is given, the main language goes to `out`, and each other
/// one that all the problems have goes beside it, as NAME.de.pdf does. Nothing is written if any of them
/// fails.
StatementResult write_statements(Runtime& runtime, Progress& progress, const StatementOptions& options);

}  // namespace gavel
