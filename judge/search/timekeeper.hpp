#pragma once

#include <condition_variable>
#include <functional>
#include <thread>
#include <utility>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Begins the stage "searching" on `progress`, if there is one, and calls `look` many times a second until
/// the result is dropped. `look` ends the search when that is due, and returns the share of it that is done.
[[nodiscard]] inline std::jthread keep_time(Progress* progress, std::function<double()> look) {
  if (progress != nullptr) progress->begin("searching", 100);
  return std::jthread([progress, look = std::move(look)](const std::stop_token& done) {
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any never;
    for (std::size_t shown = 0; !done.stop_requested();) {
      never.wait_for(lock, done, std::chrono::milliseconds(10), [] { return false; });
      const auto percent = std::clamp<std::size_t>(static_cast<std::size_t>(100 * look()), shown, 100);
      if (progress != nullptr) progress->advance(percent - std::exchange(shown, percent));
    }
  });
}

}  // namespace gavel
