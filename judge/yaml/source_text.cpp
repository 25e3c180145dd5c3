#include "judge/yaml/source_text.hpp"

#include <algorithm>
#include <utility>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/yaml/node_data.hpp"

namespace gavel::yaml {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_quote(char c) { return c == '"' || c == '\''; }

/// The number of spaces that start the first line of `text` that is not blank.
std::size_t first_indentation(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \n");
  return first == npos ? 0 : first - (text.rfind('\n', first) + 1);
}

}  // namespace

SourceText::SourceText(std::string_view text, std::string file_name)
    : text_(clean_text(text)), file_name_(std::move(file_name)) {
  if (is_utf16(text)) refuse(0, "the file is in UTF-16", "save it as UTF-8");
  // yaml-cpp would skip this one without counting it, and every position would be off.
  if (without_bom(text_).size() != text_.size()) refuse(0, "a second byte order mark", "remove it");
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\n') {
      line_starts_.push_back(i + 1);
    } else if (static_cast<unsigned char>(text_[i]) < ' ' && text_[i] != '\t') {
      refuse(i, "the control character " + shown(text_.substr(i, 1)) + " cannot stand in YAML",
             "save the file as UTF-8 text, with LF or CRLF line ends");
    }
  }
}

std::size_t SourceText::line_index(std::size_t position) const {
  return std::ranges::upper_bound(line_starts_, position) - line_starts_.begin() - 1;
}

std::size_t SourceText::line_end(std::size_t position) const {
  return std::min(text_.find('\n', position), text_.size());
}

std::size_t SourceText::skip(std::size_t position, std::string_view bytes) const {
  return std::min(text_.find_first_not_of(bytes, position), text_.size());
}

std::size_t SourceText::after_lines(std::size_t position, std::size_t count) const {
  return line_starts_[std::min(line_index(position) + count + 1, line_starts_.size() - 1)];
}

Place SourceText::place(std::size_t position) const {
  if (position >= text_.size()) position = text_.empty() ? 0 : text_.size() - 1;
  const std::size_t line = line_index(position);
  return {file_name_, line + 1, position - line_starts_[line] + 1};
}

void SourceText::refuse(std::size_t position, std::string message, std::string hint) const {
  throw UserError(place(position), std::move(message), std::move(hint));
}

std::size_t SourceText::after_properties(std::size_t position) const {
  while (at(position) == '&' || at(position) == '!' || at(position) == '#') {
    position = skip(text_.find_first_of(at(position) == '#' ? "\n" : " \t\n", position), " \t\n");
  }
  return position;
}

std::size_t SourceText::previous_mark(std::size_t position) const {
  const std::size_t previous = std::string_view(text_).substr(0, position).find_last_not_of(" \t\n");
  return previous == npos ? 0 : previous;
}

Place SourceText::text_place(std::size_t start, std::string_view value) const {
  if (is_quote(at(start))) return place(start + 1);
  if (value.empty() || (at(start) != '|' && at(start) != '>')) return place(start);
  const std::size_t written = first_indentation(std::string_view(text_).substr(line_end(start)));
  // A header such as `|2` leaves some of the spaces in the value.
  return {file_name_, line_index(start) + 2, written - std::min(written, first_indentation(value)) + 1};
}

void SourceText::refuse_tab_before(std::size_t position) const {
  const std::size_t start = line_start(position);
  const std::size_t first_other = skip(start, " ");
  if (at(first_other) == '\t' && position <= skip(start, " \t-")) refuse_tab(first_other);
}

void SourceText::refuse_tab(std::size_t tab) const {
  refuse(tab, "a tab cannot indent YAML", "indent with spaces");
}

void SourceText::refuse_bare_line_before(std::size_t position) const {
  const std::size_t start = line_start(position);
  const std::size_t above = line_start(previous_mark(start));
  const std::size_t first = skip(above, " ");
  if (first - above != skip(start, " ") - start || at(first) == '#' || at(first) == '-') return;
  if (text_.find(':', first) < line_end(first)) return;
  refuse(first, "this line has no key", "write 'key: value', or indent it if it belongs to a '|' above");
}

std::size_t SourceText::closing_quote(std::size_t start) const {
  const char quote = at(start);
  for (std::size_t i = start + 1; i < text_.size(); ++i) {
    const bool escape = quote == '"' ? at(i) == '\\' : at(i) == quote && at(i + 1) == quote;
    if (escape) {
      ++i;
    } else if (at(i) == quote) {
      return i;
    }
  }
  return npos;
}

void SourceText::refuse_unclosed_quote(std::size_t start, std::size_t indentation) const {
  if (!is_quote(at(start))) return;
  const std::size_t close = closing_quote(start);
  bool closed = close != npos;
  for (std::size_t line = line_index(start) + 1; closed && line_starts_[line] <= close; ++line) {
    const std::size_t first = skip(line_starts_[line], " ");
    closed = at(first) == '\n' || first == close || first - line_starts_[line] >= indentation;
  }
  if (!closed) refuse(start, "this quote is not closed", std::string("end the value with ") + at(start));
}

void SourceText::refuse_missing_space(std::size_t colon) const {
  if (text_.compare(colon + 1, 2, "\u00a0") == 0)
    refuse(colon + 1, "a no-break space follows the ':'", "type an ordinary one");
  refuse(colon, "a space must follow this ':'", "write 'key: value'");
}

void SourceText::refuse_stray_comma(std::size_t comma) const {
  refuse(comma, "a ',' with no value before it", "remove it, or quote the value that it belongs to");
}

void SourceText::refuse_slips_in_line(std::size_t start) const {
  const std::size_t first = skip(start, " \t-");
  if (at(first) == '#' || at(first) == '\n') return;
  refuse_tab_before(first);
  if (text_.compare(first, 3, "```") == 0) refuse(first, "a Markdown fence is not YAML", "remove the line");
  const std::string_view line = std::string_view(text_).substr(first, line_end(first) - first);
  const std::size_t colon = line.find_first_of(" :\"'[{");
  if (colon != npos && line[colon] == ':' && !is_space(at(first + colon + 1)) && line.find(": ") == npos) {
    refuse_missing_space(first + colon);
  }
  for (std::size_t i = first; i < first + line.size() && at(i) != '#'; ++i) {
    if (!is_quote(at(i))) continue;
    if (i > first && std::string_view(":,[{").find(at(previous_mark(i))) == npos) continue;
    refuse_unclosed_quote(i, first - start + 1);
    i = closing_quote(i);
  }
}

void SourceText::refuse_usual_slips(std::size_t from, std::size_t error) const {
  for (std::size_t line = line_index(from); line <= line_index(error); ++line) {
    refuse_slips_in_line(line_starts_[line]);
  }
  if (at(error) == ',') refuse_stray_comma(error);
}

}  // namespace gavel::yaml
