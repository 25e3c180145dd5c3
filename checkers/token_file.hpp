#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "checkers/number.hpp"
#include "checkers/outcome.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"

namespace gavel::detail {

/// A token reader over a file, which it sees through a small window that never ends inside a token.
/// The file is opened on first use, so a checker does not pay for one that it never reads.
class TokenFile {
 public:
  /// `if_utf16` is the verdict for a file in that encoding. With a null `path` it reads the other side of an
  /// interaction from standard input. It then flushes standard output before it waits, and never reads ahead.
  TokenFile(const char* path, CheckerExit if_utf16) : path_(path), if_utf16_(if_utf16) {}
  TokenFile(const TokenFile&) = delete;
  TokenFile& operator=(const TokenFile&) = delete;
  ~TokenFile() {
    if (file_ != nullptr) std::fclose(file_);
    std::free(buffer_);
  }

  std::size_t line() const { return window_.line(); }

  /// Whether any token is left. It consumes nothing.
  bool has_token() {
    while (!TokenReader(window_).skip_space()) {
      if (!extend()) return false;
    }
    return true;
  }

  /// The next token, valid until the next call; empty at the end of the file.
  std::string_view next() {
    while (!window_.skip_space() && extend()) continue;
    return window_.next();
  }

  /// Passes white space, but not beyond the start of the next line.
  void skip_to_token_or_next_line() {
    while ((!window_.rest().empty() || extend()) && !window_.rest().empty() && is_space(window_.rest()[0])) {
      if (window_.next_byte() == "\n") return;
    }
  }

  /// A shortcut for the usual token: a short integer in lo..hi, away from the window's edge. For any other
  /// it gives false and reads nothing.
  template <class Integer>
  [[gnu::always_inline]] bool next_short_integer(Integer lo, Integer hi, Integer& value) {
    window_.skip_space();
    std::string_view rest = window_.rest();
    std::int64_t wide = 0;
    if (!take_short_integer(rest, wide) || !is_space(rest[0])) return false;
    value = static_cast<Integer>(wide);
    const bool fits = static_cast<std::int64_t>(value) == wide && (std::is_signed_v<Integer> || wide >= 0);
    if (!fits || value < lo || value > hi) return false;
    window_.pass_token(rest);
    return true;
  }

  /// The rest of the current line, with its LF if it has one; empty at the end of the file.
  std::string next_line() {
    std::string line(window_.next_line());
    while ((line.empty() || line.back() != '\n') && extend()) line += window_.next_line();
    return line;
  }

 private:
  static constexpr std::size_t first_capacity = 4096;
  static constexpr std::size_t usual_capacity = 65536;

  /// Adds to the window, and drops from it what has been read; false at the end of the file.
  [[gnu::noinline]] bool extend() {
    if (ended_) return false;
    const bool first = buffer_ == nullptr;
    if (first && path_ != nullptr) open();
    const std::size_t unread = window_.rest().size();
    size_ -= shown_ - unread;
    if (!first) std::memmove(buffer_, window_.rest().data(), size_);
    do {
      fill();
      shown_ = size_;
      while (!ended_ && shown_ > unread && !is_space(buffer_[shown_ - 1])) --shown_;
    } while (shown_ == unread && !ended_);
    const std::string_view text(buffer_, shown_);
    if (first && path_ != nullptr && is_utf16(text))
      finish(if_utf16_, message_of(path_, " is in UTF-16; save it as UTF-8"));
    window_ = TokenReader(first ? without_bom(text) : text, window_.line());
    return true;
  }

  void open() {
    file_ = std::fopen(path_, "rb");
    if (file_ == nullptr) fail_to_read();
    std::setvbuf(file_, nullptr, _IONBF, 0);
  }

  /// Reads more. The buffer starts small, for tiny runs, and grows past its usual size only for a long token.
  void fill() {
    if (capacity_ < usual_capacity || size_ == capacity_) {
      capacity_ = capacity_ == 0 ? first_capacity : 2 * capacity_;
      void* larger = std::realloc(buffer_, capacity_);
      if (larger == nullptr) fail_to_read();
      buffer_ = static_cast<char*>(larger);
    }
    if (path_ == nullptr) return listen();
    size_ += std::fread(buffer_ + size_, 1, capacity_ - size_, file_);
    if (std::ferror(file_) != 0) fail_to_read();
    ended_ = size_ < capacity_;
  }

  void listen() {
    std::fflush(stdout);
    for (int byte = 0; size_ < capacity_ && byte != '\n' && byte != ' ';
         buffer_[size_++] = static_cast<char>(byte)) {
      byte = std::getchar();
      ended_ = byte == EOF;
      if (ended_) return;
    }
  }

  [[noreturn]] void fail_to_read() const {
    jury_failure("cannot read ", path_ != nullptr ? path_ : "the output", ": ", std::strerror(errno));
  }

  TokenReader window_;
  const char* path_;
  CheckerExit if_utf16_;
  std::FILE* file_ = nullptr;
  char* buffer_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;   ///< bytes in the buffer
  std::size_t shown_ = 0;  ///< those of them that the window covers
  bool ended_ = false;
};

}  // namespace gavel::detail
