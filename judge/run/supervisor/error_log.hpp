#pragma once

#include <fcntl.h>

#include <array>
#include <string>

#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {

/// A program's standard error: a pipe of which the start and the end are kept, however much goes through.
class ErrorLog {
 public:
  ErrorLog() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
    reader_ = Descriptor(ends[0]);
    writer_ = Descriptor(ends[1]);
    checked(::fcntl(reader_.get(), F_SETFL, O_NONBLOCK), "fcntl");
  }

  int reader() const { return reader_.get(); }
  int writer() const { return writer_.get(); }

  /// Takes what the pipe holds now, and returns how much that was.
  std::size_t drain() {
    static std::array<char, 65536> buffer;
    const auto got = ::read(reader_.get(), buffer.data(), buffer.size());
    if (got <= 0) return 0;
    text_.append(buffer.data(), got);
    if (text_.size() > 2 * kKept + kGap.size()) text_.replace(kKept, text_.size() - 2 * kKept, kGap);
    return got;
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr std::size_t kKept = 8192;
  static constexpr std::string_view kGap = "\n[...]\n";

  Descriptor reader_;
  Descriptor writer_;
  std::string text_;
};

}  // namespace gavel::supervisor
