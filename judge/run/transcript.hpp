#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "judge/system/units.hpp"

namespace gavel {

/// The first and the last lines of a dialogue of any length.
class Transcript {
 public:
  /// `in_full` makes room for any dialogue that a statement could show.
  explicit Transcript(bool in_full = false)
      : most_lines_(in_full ? 1000 : 30), longest_line_(in_full ? 1000 : 120) {}

  /// Adds what one side wrote. Each of its lines is shown after `mark`.
  void add(char mark, std::string_view bytes) {
    for (const char byte : bytes) {
      if (!open_ || lines_.back()[0] != mark) begin_line(mark);
      open_ = byte != '\n';
      std::string& line = lines_.back();
      if (!open_ || line.size() > longest_line_) continue;
      shortened_ |= line.size() == longest_line_;
      line += line.size() < longest_line_ ? std::string(1, byte) : "...";
    }
  }

  /// Whether `text` lacks some lines, or the end of a line.
  bool cut() const { return dropped_ > 0 || shortened_; }

  std::string text() const {
    std::string text;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      if (index == kFirstLines && dropped_ > 0) text += "[" + counted(dropped_, "line") + " left out]\n";
      text += lines_[index] + '\n';
    }
    return text;
  }

 private:
  static constexpr std::size_t kFirstLines = 10;

  void begin_line(char mark) {
    if (lines_.size() == most_lines_) {
      lines_.erase(lines_.begin() + kFirstLines);
      ++dropped_;
    }
    lines_.push_back({mark, ' '});
  }

  std::size_t most_lines_;
  std::size_t longest_line_;
  std::deque<std::string> lines_;
  std::size_t dropped_ = 0;
  bool shortened_ = false;
  bool open_ = false;  ///< The last line has not ended yet.
};

}  // namespace gavel
