#include "judge/report/progress_bar.hpp"

#include <fmt/core.h>

#include "judge/archive/zip.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/warnings.hpp"

namespace gavel::report {

using namespace std::chrono_literals;

ProgressBar::ProgressBar() : redraws_(is_colour_terminal(stderr)) {}

void ProgressBar::begin(const std::string& stage, std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  stage_ = stage;
  steps_ = steps;
  done_ = 0;
  begun_ = Clock::now();
  if (redraws_) draw();
}

void ProgressBar::advance(std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  done_ = std::min(steps_, done_ + steps);
  if (redraws_ && since(drawn_) > 50ms) draw();
  if (!redraws_ && steps_ > 0 && since(std::max(drawn_, begun_)) > 30s) {
    complain("", fmt::format("{}: {}/{}{}", stage_, done_, steps_, time_left()));
    drawn_ = Clock::now();
  }
}

void ProgressBar::warn(const Diagnostic& warning) {
  const std::scoped_lock lock(mutex_);
  show_warning(as_in_zip(warning).text());
}

void ProgressBar::clear() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
}

std::string ProgressBar::time_left() const {
  if (done_ == 0 || done_ == steps_ || since(begun_) < 2s) return "";
  const double left =
      seconds(since(begun_)) * static_cast<double>(steps_ - done_) / static_cast<double>(done_);
  return left < 120 ? fmt::format(", about {:.0f} s left", left)
                    : fmt::format(", about {:.0f} min left", left / 60);
}

void ProgressBar::draw() {
  constexpr std::size_t kWidth = 30;
  std::string line = "\r\x1b[K" + stage_;
  if (steps_ > 0) {
    const std::size_t filled = kWidth * done_ / steps_;
    line += fmt::format(" [{}{}] {}/{}", std::string(filled, '#'), std::string(kWidth - filled, '.'), done_,
                        steps_);
  }
  std::fputs((line + time_left()).c_str(), stderr);
  drawn_ = Clock::now();
  showing_ = true;
}

}  // namespace gavel::report
