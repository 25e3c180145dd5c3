#pragma once

#include <mutex>
#include <string>

#include "judge/grading/progress.hpp"
#include "judge/system/units.hpp"

namespace gavel::report {

/// Draws a bar on standard error if that is a terminal, and otherwise writes a line every half minute.
class ProgressBar : public Progress {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() override { clear(); }

  void begin(const std::string& stage, std::size_t steps) override;
  void advance(std::size_t steps) override;
  void warn(const Diagnostic& warning) override;

  /// Takes the bar off the screen, before results are printed.
  void clear();

 private:
  std::string time_left() const;
  void draw();

  const bool redraws_;
  std::mutex mutex_;
  std::string stage_;
  std::size_t steps_ = 0;
  std::size_t done_ = 0;
  Clock::time_point begun_;
  Clock::time_point drawn_;
  bool showing_ = false;
};

}  // namespace gavel::report
