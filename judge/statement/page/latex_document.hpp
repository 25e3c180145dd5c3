#pragma once

#include <string>
#include <vector>

#include "judge/run/runner.hpp"
#include "judge/statement/page/document.hpp"

namespace gavel::statement {

/// A whole document for XeLaTeX.
struct LatexDocument {
  std::string text;
  std::vector<NamedBlob> pictures;  ///< Each is named by its path from the document.
};

/// The document looks for its pictures in `picture_folder`. `runner` turns SVG into PDF. Throws UserError for
/// what XeLaTeX cannot show.
LatexDocument latex_document(const Document& document, const std::string& picture_folder, Runner& runner);

/// The lines that the log has where a sheet starts, before its index, and after the last one.
constexpr const char* kSheetInLog = "gavel-sheet-";
constexpr const char* kEndInLog = "gavel-end";

}  // namespace gavel::statement
