#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "judge/grading/progress.hpp"
#include "judge/system/units.hpp"

namespace gavel {

/// Shows how much of its time or of its cases a command's search has used, over all its stages and restarts.
class SearchMeter {
 public:
  SearchMeter(Progress& progress, Duration time, std::uint64_t cases)
      : progress_(progress), time_(time), cases_(cases) {
    progress.begin("searching", 100);
  }

  void show(std::uint64_t cases) {
    const double share = std::max(seconds(since(start_)) / seconds(time_),
                                  static_cast<double>(cases) / static_cast<double>(cases_));
    const auto percent = std::clamp<std::size_t>(static_cast<std::size_t>(100 * share), shown_, 100);
    progress_.advance(percent - std::exchange(shown_, percent));
  }

 private:
  Progress& progress_;
  Duration time_;
  std::uint64_t cases_;
  Clock::time_point start_ = Clock::now();
  std::size_t shown_ = 0;
};

}  // namespace gavel
