#pragma once

#include <array>
#include <string>

#include "checkers/text.hpp"
#include "judge/grading/evidence.hpp"
#include "judge/report/json_values.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/warnings.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

/// What the web pages are made of. page/data.js describes the data.
namespace gavel::report::page {

/// Any bytes as lines of text in which nothing is invisible.
inline std::string visible(std::string_view bytes) {
  std::string text;
  for (std::size_t end = 0; (end = bytes.find_first_of("\n\t")) != std::string_view::npos;) {
    text += printable(bytes.substr(0, end)) + bytes[end];
    bytes.remove_prefix(end + 1);
  }
  return text + printable(bytes);
}

inline std::string message(const std::string& bytes) {
  constexpr std::size_t kLongestMessage = 4000;
  return visible(bytes.substr(0, kLongestMessage)) + (bytes.size() > kLongestMessage ? "…" : "");
}

/// A marked line break is spelt out, and still breaks the line.
inline std::string visible_mark(std::string_view bytes) {
  std::string text;
  for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1))
    text += printable(bytes.substr(0, end + 1)) + '\n';
  return text + printable(bytes);
}

inline Json of_excerpt(const Excerpt& excerpt) {
  if (excerpt.whole == 0 && !excerpt.has_mark) return nullptr;
  const std::size_t size = excerpt.before.size() + excerpt.marked.size() + excerpt.after.size();
  return {visible(excerpt.before),
          excerpt.has_mark ? Json(visible_mark(excerpt.marked)) : Json(),
          visible(excerpt.after),
          excerpt.line,
          excerpt.offset,
          size,
          excerpt.whole};
}

inline std::string_view class_of(Tone tone) {
  constexpr std::array<std::string_view, 5> kClasses{"plain", "good", "bad", "doubtful", "faint"};
  return kClasses[static_cast<std::size_t>(tone)];
}

inline Json of_sentence(const Sentence& sentence) {
  return Json::array({sentence.lead, class_of(sentence.tone), message(sentence.rest)});
}

inline Json of_cell(const Table::Cell& cell) {
  return Json::array({cell.text, class_of(cell.tone), cell.right_aligned});
}

inline Json of_table(const Table& table) {
  return list(table.rows(), [](const Table::Row& row) -> Json {
    return {{"cells", list(row.first, of_cell)}, {"note", message(row.second)}};
  });
}

class Page {
 public:
  /// Details come after the script, so that the browser shows the page while it is still reading them.
  enum class Part : bool { outline, details };

  /// Adds data that the page parses only when it asks for it, and returns its id.
  std::string attach(Part part, const Json& value) {
    std::string id = "data-" + std::to_string(attached_++);
    embed(part == Part::outline ? outline_ : details_, id, value);
    return id;
  }

  /// Each of the sections is a tab of its own if `has_tabs`, and otherwise they follow one another.
  std::string finish(const Json& sections, bool has_tabs = false) {
    embed(outline_, "report",
          {{"sections", sections}, {"hasTabs", has_tabs}, {"warnings", list(shown_warnings(), message)}});
    std::string frame(read_file(installed("share/gavel/report.html")).view());
    frame.insert(frame.find("<!--outline-->"), outline_);
    const std::size_t at = frame.rfind("<!--details-->");
    details_.insert(0, frame, 0, at).append(frame, at);
    return std::move(details_);
  }

 private:
  /// Every '<' is escaped, so that no text can end the script element early.
  static void embed(std::string& text, const std::string& id, const Json& value) {
    text += R"(<script type="application/json" id=")" + id + "\">";
    const std::string json = dump(value);
    std::string_view rest = json;
    for (std::size_t at = 0; (at = rest.find('<')) != std::string_view::npos; rest.remove_prefix(at + 1))
      text.append(rest.substr(0, at)).append("\\u003c");
    text += rest;
    text += "</script>\n";
  }

  std::string outline_;
  std::string details_;
  std::size_t attached_ = 0;
};

}  // namespace gavel::report::page
