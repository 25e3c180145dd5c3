#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// The students of a class, as a spreadsheet or a course's site lists them.
struct ClassList {
  struct Line {
    std::size_t number = 0;          ///< The row of the spreadsheet.
    std::string name;                ///< Empty if the list has only ids.
    std::vector<std::string> ids;    ///< Numbers, user names and addresses.
    std::vector<std::string> cells;  ///< All of them.
  };

  std::filesystem::path file;
  std::vector<Line> lines;
  bool has_headings = false;  ///< If not, the first line is taken for a student too.
  std::vector<Diagnostic> warnings;
};

/// Reads CSV with commas, semicolons or tabs. Throws UserError if the file is no such thing, or lists nobody.
ClassList read_class_list(const std::filesystem::path& file);

}  // namespace gavel
