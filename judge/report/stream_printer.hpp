#pragma once

#include <string>
#include <string_view>

#include "judge/report/terminal.hpp"
#include "judge/system/background_tasks.hpp"

namespace gavel::report {

/// Prints a long text on another core while the rest of it is being made.
class StreamPrinter {
 public:
  void add(std::string_view part) {
    constexpr std::size_t kWorthAThread = 1U << 18;
    filling_ += part;
    if (filling_.size() < kWorthAThread) return;
    printer_.finish();
    printing_.swap(filling_);
    filling_.clear();
    printer_.add([this] { print(printing_); });
  }

  /// Prints what is left. Throws if any of the text could not be written.
  void finish() {
    printer_.finish();
    print(filling_);
  }

 private:
  std::string filling_;
  std::string printing_;
  BackgroundTasks printer_{1};
};

}  // namespace gavel::report
