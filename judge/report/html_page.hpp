#pragma once

#include <string>

#include "checkers/text.hpp"
#include "judge/grading/evidence.hpp"
#include "judge/report/json_values.hpp"
#include "judge/run/limits.hpp"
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

inline Json of_excerpt(const Excerpt& excerpt) {
  if (excerpt.whole == 0 && !excerpt.has_mark) return nullptr;
  const std::size_t size = excerpt.before.size() + excerpt.marked.size() + excerpt.after.size();
  return {visible(excerpt.before),
          excerpt.has_mark ? Json(printable(excerpt.marked)) : Json(),
          visible(excerpt.after),
          excerpt.line,
          excerpt.offset,
          size,
          excerpt.whole};
}

inline Json of_limits(const Limits& limits) {
  return {{"time", milliseconds(limits.cpu)}, {"memory", limits.memory.count / 1024}};
}

class Page {
 public:
  /// Adds data that the page reads only when it is asked for, and returns its id.
  std::string attach(const Json& value) {
    std::string id = "data-" + std::to_string(attached_++);
    embed(id, value);
    return id;
  }

  std::string finish(const std::string& title, const Json& sections) {
    embed("report", {{"title", title}, {"sections", sections}});
    const Blob frame = read_file(installed("share/gavel/report.html"));
    const std::size_t body = frame.view().find(kDataMark);
    text_.insert(0, frame.view().substr(0, body));
    text_ += frame.view().substr(body + kDataMark.size());
    return std::move(text_);
  }

 private:
  static constexpr std::string_view kDataMark = "<!--data-->";

  /// With no '<' in it, nothing can end the element early.
  void embed(const std::string& id, const Json& value) {
    text_ += R"(<script type="application/json" id=")" + id + "\">";
    for (const char c : dump(value)) c == '<' ? text_ += "\\u003c" : text_ += c;
    text_ += "</script>\n";
  }

  std::string text_;
  std::size_t attached_ = 0;
};

}  // namespace gavel::report::page
