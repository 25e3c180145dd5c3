#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel::yaml {

/// The text of a YAML file, for what yaml-cpp's events do not tell: exact places, and the slips that it lets
/// pass or reports far from their cause. Positions are byte offsets into `text()`.
class SourceText {
 public:
  /// Cleans `text`, and refuses UTF-16 and control characters.
  SourceText(std::string_view text, std::string file_name);

  const std::string& text() const { return text_; }
  /// The byte at `position`, or NUL past the end.
  char at(std::size_t position) const { return position < text_.size() ? text_[position] : '\0'; }
  Place place(std::size_t position) const;
  [[noreturn]] void refuse(std::size_t position, std::string message, std::string hint) const;

  /// The first position from `position` on that holds none of `bytes`.
  std::size_t skip(std::size_t position, std::string_view bytes) const;
  /// The start of the line that follows the line of `position` and `count` more.
  std::size_t after_lines(std::size_t position, std::size_t count) const;
  /// Where the node at `position` starts once its anchor and its tag are passed.
  std::size_t after_properties(std::size_t position) const;
  /// The last byte before `position` that is not white space.
  std::size_t previous_mark(std::size_t position) const;
  /// Where the text of the scalar `value`, written at `start`, begins.
  Place text_place(std::size_t start, std::string_view value) const;

  /// Refuses a tab in the indentation of the line, if only that and dashes precede `position`.
  void refuse_tab_before(std::size_t position) const;
  /// Refuses a quote at `start` that never closes, or only after a line indented by less than `indentation`.
  void refuse_unclosed_quote(std::size_t start, std::size_t indentation) const;
  /// Refuses the line above the key at `position` if it stands level with it and has no key of its own.
  void refuse_bare_line_before(std::size_t position) const;
  [[noreturn]] void refuse_tab(std::size_t tab) const;
  [[noreturn]] void refuse_missing_space(std::size_t colon) const;
  [[noreturn]] void refuse_stray_comma(std::size_t comma) const;
  /// Refuses the first of the usual slips that may explain a syntax error at `error`, looking from `from`.
  void refuse_usual_slips(std::size_t from, std::size_t error) const;

 private:
  std::size_t line_index(std::size_t position) const;
  std::size_t line_start(std::size_t position) const { return line_starts_[line_index(position)]; }
  std::size_t line_end(std::size_t position) const;
  std::size_t closing_quote(std::size_t start) const;
  void refuse_slips_in_line(std::size_t start) const;

  std::string text_;
  std::string file_name_;
  std::vector<std::size_t> line_starts_{0};
};

}  // namespace gavel::yaml
