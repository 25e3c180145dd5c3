#pragma once

#include <deque>
#include <future>
#include <mutex>

namespace gavel {

/// Runs tasks that mostly wait, each on its own thread, while the caller goes on. Any thread may call it, and
/// each method may throw what an earlier task threw.
class BackgroundTasks {
 public:
  explicit BackgroundTasks(std::size_t most_at_once) : most_(most_at_once) {}

  template <typename Task>
  void add(Task task) {
    const std::scoped_lock lock(mutex_);
    wait_until_left(most_ - 1);
    running_.push_back(std::async(std::launch::async, std::move(task)));
  }

  void finish() {
    const std::scoped_lock lock(mutex_);
    wait_until_left(0);
  }

 private:
  void wait_until_left(std::size_t count) {
    while (running_.size() > count) {
      std::future<void> oldest = std::move(running_.front());
      running_.pop_front();
      oldest.get();
    }
  }

  std::size_t most_;
  std::mutex mutex_;
  std::deque<std::future<void>> running_;
};

}  // namespace gavel
