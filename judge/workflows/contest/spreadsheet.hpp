#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

using SpreadsheetRows = std::vector<std::vector<std::string>>;

/// The cells of a CSV file in UTF-8, without the spaces around them. Empty rows are kept. Throws UserError.
SpreadsheetRows read_spreadsheet(const std::filesystem::path& file, std::vector<Diagnostic>& warnings);

}  // namespace gavel
