#include "judge/report/progress_bar.hpp"

#include <fmt/core.h>

#include "judge/report/terminal.hpp"

namespace gavel::report {

using namespace std::chrono_literals;

ProgressBar::ProgressBar() : lively_(is_lively(stderr)) {}

void ProgressBar::begin(const std::string& stage, std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  stage_ = stage;
  steps_ = steps;
  done_ = 0;
  begun_ = Clock::now();
  if (lively_) draw();
}

void ProgressBar::advance(std::size_t steps) {
  if (!lively_) return;
  const std::scoped_lock lock(mutex_);
  done_ = std::min(steps_, done_ + steps);
  if (since(drawn_) > 50ms) draw();
}

void ProgressBar::warn(const Diagnostic& warning) {
  const std::scoped_lock lock(mutex_);
  complain("warning: ", warning.text());
}

void ProgressBar::clear() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::draw() {
  constexpr std::size_t kWidth = 30;
  std::string line = "\r\x1b[K" + stage_;
  if (steps_ > 0) {
    const std::size_t filled = kWidth * done_ / steps_;
    line += fmt::format(" [{}{}] {}/{}", std::string(filled, '#'), std::string(kWidth - filled, '.'), done_,
                        steps_);
  }
  if (done_ > 0 && since(begun_) > 2s) {
    const double left =
        seconds(since(begun_)) * static_cast<double>(steps_ - done_) / static_cast<double>(done_);
    line += fmt::format(", about {:.0f} s left", left);
  }
  std::fputs(line.c_str(), stderr);
  drawn_ = Clock::now();
  showing_ = true;
}

}  // namespace gavel::report
