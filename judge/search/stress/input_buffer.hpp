#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/system/units.hpp"

namespace gavel {

/// Inputs, one after another in one piece of memory.
class InputBuffer {
 public:
  void clear() {
    text_.clear();
    ends_.clear();
  }
  /// Append an input to this, then call `close`.
  std::string& text() { return text_; }
  void close() { ends_.push_back(text_.size()); }

  std::size_t size() const { return ends_.size(); }
  /// Whether it holds as much as should be in memory at one time.
  bool full() const { return text_.size() > kib(512).count; }

  /// Valid until the buffer next changes.
  std::span<const std::string_view> inputs() {
    views_.clear();
    std::size_t start = 0;
    for (const std::size_t end : ends_) {
      views_.emplace_back(text_.data() + start, end - start);
      start = end;
    }
    return views_;
  }

 private:
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> views_;
};

}  // namespace gavel
