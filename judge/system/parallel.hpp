#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace gavel {

/// The cores that this process may run on.
std::size_t usable_cores();

/// Calls `task(0)` to `task(count - 1)` on up to `jobs` threads, starting them in order. After an exception
/// no more are started, and that of the lowest index is thrown, so the error does not depend on `jobs`.
void parallel_for(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& task);

/// Values that are made at most once each, by the first thread that asks; the others wait for it.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Make>
  const Value& get(const Key& key, Make make) const {
    Slot* slot = nullptr;
    {
      const std::scoped_lock lock(mutex_);
      slot = &slots_[key];
    }
    const std::scoped_lock lock(slot->mutex);
    if (!slot->value) slot->value.emplace(make());
    return *slot->value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };
  mutable std::mutex mutex_;
  mutable std::map<Key, Slot> slots_;
};

}  // namespace gavel
