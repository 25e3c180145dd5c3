#include "judge/system/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "judge/system/descriptor.hpp"

namespace gavel {

std::size_t usable_cores() {
  cpu_set_t cores;
  checked(::sched_getaffinity(0, sizeof cores, &cores), "sched_getaffinity");
  return CPU_COUNT(&cores);
}

bool CorePool::take_core(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!freed_.wait(lock, stop, [&] { return idle_ > 0; }) || stop.stop_requested()) return false;
  --idle_;
  return true;
}

void CorePool::add_idle(std::ptrdiff_t cores) {
  const std::scoped_lock lock(mutex_);
  idle_ += cores;
  freed_.notify_all();
}

void CorePool::lend_while(const std::function<void()>& wait) {
  // The core is taken back without waiting, since this thread may hold a lock that the borrower needs.
  add_idle(1);
  try {
    wait();
  } catch (...) {
    add_idle(-1);
    throw;
  }
  add_idle(-1);
}

void CorePool::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t failed = count;
  std::exception_ptr failure;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (index < failed) {
          failed = index;
          failure = std::current_exception();
        }
      }
    }
  };
  std::vector<std::jthread> threads;
  try {
    while (threads.size() + 1 < std::min(size_, count)) {
      threads.emplace_back([&](const std::stop_token& all_started) {
        if (!take_core(all_started)) return;
        work();
        add_idle(1);
      });
    }
  } catch (const std::system_error&) {
    // The machine allows no more threads, so those that have started do all the work.
  }
  work();
  for (std::jthread& thread : threads) thread.request_stop();
  if (!threads.empty()) lend_while([&] { threads.clear(); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gavel
