#include "judge/workflows/contest/spreadsheet.hpp"

#include <csv.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "checkers/text.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestSpreadsheet = mib(16);

/// Gives nullopt if the bytes are not in that encoding.
std::optional<std::string> as_utf8_from(const char* encoding, std::string bytes) {
  const std::unique_ptr<void, int (*)(iconv_t)> converter(::iconv_open("UTF-8", encoding), ::iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (::iconv(converter.get(), &in, &unread, &out, &room) == SIZE_MAX) return std::nullopt;
  return text.substr(0, text.size() - room);
}

/// Excel saves "CSV UTF-8", "Unicode text" in UTF-16, and plain "CSV" in the system's code page.
std::string text_of_spreadsheet(const fs::path& file, std::vector<Diagnostic>& warnings) {
  const char* remedy = "save it as CSV in UTF-8";
  if (std::error_code none;
      fs::is_regular_file(file, none) && fs::file_size(file) > kLargestSpreadsheet.count)
    throw UserError({file}, "a class list may have at most " + to_text(kLargestSpreadsheet));
  const std::string bytes(read_file(file).view());
  std::optional<std::string> text = as_utf8_from(is_utf16(bytes) ? "UTF-16" : "UTF-8", bytes);
  const bool is_legacy = !text;
  if (is_legacy) text = as_utf8_from("WINDOWS-1252", bytes);
  if (!text || text->find('\0') != std::string::npos)
    throw UserError({file}, "this is not a CSV file", remedy);
  if (is_legacy)
    warnings.push_back({{file},
                        "this is not UTF-8, and was read as Western European text",
                        std::string("if names look wrong, ") + remedy});
  return clean_text(*text);
}

/// Gives nullopt if a quote is never closed.
std::optional<SpreadsheetRows> rows_split_at(char separator, std::string_view text) {
  csv_parser parser{};
  ::csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, ::csv_free);
  ::csv_set_delim(&parser, static_cast<unsigned char>(separator));
  ::csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  SpreadsheetRows rows(1);
  const auto on_cell = [](void* bytes, std::size_t size, void* all) {
    static_cast<SpreadsheetRows*>(all)->back().emplace_back(static_cast<const char*>(bytes), size);
  };
  const auto on_row = [](int /*end*/, void* all) { static_cast<SpreadsheetRows*>(all)->emplace_back(); };
  ::csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &rows);
  // The text ends in a line break, so only an open quote leaves a cell unfinished.
  const std::size_t finished = rows.size();
  ::csv_fini(&parser, on_cell, on_row, &rows);
  return rows.size() == finished ? std::optional(std::move(rows)) : std::nullopt;
}

/// The most rows that have one and the same number of cells, other than one.
std::size_t rows_of_equal_width(const SpreadsheetRows& rows) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t most = 0;
  for (const auto& row : rows) {
    if (row.size() > 1) most = std::max(most, ++counts[row.size()]);
  }
  return most;
}

/// Also takes off the ="007" and '007 by which spreadsheets keep a number as text.
std::string bare_cell(std::string cell) {
  static const Regex padded(R"re((?s)^(?:\s|\xC2\xA0)*(?:="(.*)"|'?(.*?))(?:\s|\xC2\xA0)*$)re");
  const auto parts = padded.search(cell);
  if (parts) cell = (*parts)[1] + (*parts)[2];
  std::ranges::replace(cell, '\n', ' ');
  return cell;
}

}  // namespace

SpreadsheetRows read_spreadsheet(const fs::path& file, std::vector<Diagnostic>& warnings) {
  std::string text = text_of_spreadsheet(file, warnings);
  std::string separators = "\t;,";
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    separators = text.substr(4, 1);
    text.erase(0, 5);
  }
  std::optional<SpreadsheetRows> best;
  for (const char separator : separators) {
    std::optional<SpreadsheetRows> rows = rows_split_at(separator, text);
    if (rows && (!best || rows_of_equal_width(*rows) > rows_of_equal_width(*best))) best = std::move(rows);
  }
  if (!best) throw UserError({file}, "a quote in this file is never closed", "save it again as CSV");
  for (auto& row : *best) std::ranges::transform(row, row.begin(), bare_cell);
  return *best;
}

}  // namespace gavel
