#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "checkers/eight_bytes.hpp"

namespace gavel {

namespace detail {

inline constexpr auto space_table = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\n\v\f\r")) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

}  // namespace detail

/// Space, tab, LF, vertical tab, form feed and CR. Every other byte, NUL included, is part of a token.
inline bool is_space(char c) { return detail::space_table[static_cast<unsigned char>(c)]; }

/// Whether a token ends where `rest` starts.
inline bool at_token_end(std::string_view rest) { return rest.empty() || is_space(rest[0]); }

/// Splits text at white space and counts its lines. The text must outlive the reader and its results.
class TokenReader {
 public:
  TokenReader() = default;
  explicit TokenReader(std::string_view text, std::size_t first_line = 1)
      : at_(text.data()), end_(text.data() + text.size()), line_(first_line) {}

  /// The line of the next unread byte, and so of the token just read.
  std::size_t line() const { return line_; }

  /// All that has not been read.
  std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }

  /// Moves to the start of the next token; false if there is none.
  bool skip_space() {
    const char* at = at_;
    std::size_t line = line_;
    for (; at != end_ && is_space(*at); ++at) line += *at == '\n';
    at_ = at;
    line_ = line;
    return at != end_;
  }

  /// The next token; empty at the end of the text.
  std::string_view next() {
    skip_space();
    const char* start = at_;
    at_ = token_end(start);
    return {start, static_cast<std::size_t>(at_ - start)};
  }

  /// Skips a token that the caller has parsed from `rest()`; `after` is the text that follows it.
  void pass_token(std::string_view after) { at_ = after.data(); }

  /// The next byte, whatever it is; empty at the end of the text.
  std::string_view next_byte() { return take(1); }

  /// The rest of the current line, with its LF if it has one; empty at the end of the text.
  std::string_view next_line() {
    const std::size_t end = rest().find('\n');
    return take(end == std::string_view::npos ? end : end + 1);
  }

 private:
  /// The next `size` bytes, of which only the last may be a line break.
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest().substr(0, size);
    at_ += taken.size();
    line_ += !taken.empty() && taken.back() == '\n';
    return taken;
  }

  const char* token_end(const char* at) const {
    for (; end_ - at >= 8; at += 8) {
      const std::uint64_t blanks = eight_bytes::blanks(eight_bytes::load(at));
      if (blanks == 0) continue;
      at += eight_bytes::first_set(blanks);
      break;
    }
    while (at != end_ && !is_space(*at)) ++at;
    return at;
  }

  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::size_t line_ = 1;
};

/// `text` without the white space at its end.
inline std::string_view without_trailing_space(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace gavel
