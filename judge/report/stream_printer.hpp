#pragma once

#include <future>
#include <string>
#include <string_view>

#include "judge/report/terminal.hpp"

namespace gavel::report {

/// Prints a long text on another core while the rest of it is being made.
class StreamPrinter {
 public:
  void add(std::string_view part) {
    constexpr std::size_t kWorthAThread = 1U << 18;
    filling_ += part;
    if (filling_.size() < kWorthAThread) return;
    wait();
    printing_.swap(filling_);
    filling_.clear();
    printed_ = std::async(std::launch::async, [this] { print(printing_); });
  }

  /// Prints what is left. Throws if any of the text could not be written.
  void finish() {
    wait();
    print(filling_);
  }

 private:
  void wait() {
    if (printed_.valid()) printed_.get();
  }

  std::string filling_;
  std::string printing_;
  std::future<void> printed_;
};

}  // namespace gavel::report
