#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

namespace gavel {

/// The cores that this process may run on.
std::size_t usable_cores();

/// A number of cores that all the loops of a process share. A loop may run inside another's task, and takes
/// up each core as soon as it falls idle.
class CorePool {
 public:
  /// One of the cores is the calling thread's own.
  explicit CorePool(std::size_t cores) : size_(cores), idle_(static_cast<std::ptrdiff_t>(cores) - 1) {}

  std::size_t size() const { return size_; }

  /// Calls `task(0)` to `task(count - 1)`, starting them in order, on this thread and on any idle cores.
  /// After an exception no more are started, and that of the lowest index is thrown, so the error does not
  /// depend on the number of cores.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

  /// Lets other loops have the calling thread's core for as long as `wait` takes.
  void lend_while(const std::function<void()>& wait);

 private:
  /// Waits for an idle core, and returns false if `stop` comes first.
  bool take_core(const std::stop_token& stop);
  void add_idle(std::ptrdiff_t cores);

  std::size_t size_;
  std::mutex mutex_;
  std::condition_variable_any freed_;
  std::ptrdiff_t idle_;
};

/// `CorePool::for_each`, on `jobs` threads that nothing else shares.
inline void parallel_for(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& task) {
  CorePool(jobs).for_each(count, task);
}

/// A value that is made at most once, by the first thread that asks; the others wait for it. If making it
/// throws, the next thread tries again.
template <typename Value>
class Lazy {
 public:
  template <typename Make>
  const Value& get(Make make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Value> value_;
};

/// A lazy value for each key.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Make>
  const Value& get(const Key& key, Make make) const {
    std::unique_lock lock(mutex_);
    const Lazy<Value>& value = values_[key];
    lock.unlock();
    return value.get(make);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<Key, Lazy<Value>> values_;
};

}  // namespace gavel
