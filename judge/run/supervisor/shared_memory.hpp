#pragma once

#include <sys/types.h>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>

#include "judge/system/units.hpp"

namespace gavel::supervisor {

/// Accounts for memory objects that only a mapping keeps alive: shared anonymous memory, and deleted files.
/// Such an object keeps all its pages for as long as any part of it is mapped, while /proc shows only that
/// part. So its size is taken from the `mmap` call that made it.
class SharedMemory {
 public:
  struct Object {
    bool is_file = false;
    std::uint64_t inode = 0;

    friend auto operator<=>(const Object&, const Object&) = default;
  };
  /// For each object, the end of the last part of it that is mapped.
  using Extents = std::map<Object, Bytes>;

  /// Whether the program has ever asked for a shared mapping.
  bool in_use() const { return !requests_.empty() || !sizes_.empty(); }

  /// Whether `charge` must see the mappings before `expect` replaces the last request of this thread.
  bool replaces_request(pid_t thread, Bytes length) const {
    const auto last = requests_.find(thread);
    return last != requests_.end() && last->second != length;
  }

  /// Notes that a thread is about to make a shared mapping.
  void expect(pid_t thread, Bytes length) {
    if (requests_.size() == 1 && replaces_request(thread, length)) unmatched_ = 0;
    requests_[thread] = length;
    ++unmatched_;
  }

  /// The full size of the objects that are mapped now. Which request made which object cannot be seen, so a
  /// new object is charged for the largest request that could have made it.
  Bytes charge(const Extents& mapped) {
    Bytes largest_request;
    for (const auto& [thread, length] : requests_) largest_request = std::max(largest_request, length);
    Bytes total;
    for (const auto& [object, extent] : mapped) {
      const auto [known, is_new] = sizes_.try_emplace(object, largest_request);
      if (is_new && unmatched_ > 0) --unmatched_;
      known->second = std::max(known->second, extent);
      total = total + known->second;
    }
    if (unmatched_ == 0) requests_.clear();
    return total;
  }

 private:
  std::map<pid_t, Bytes> requests_;  ///< The last of each thread.
  std::size_t unmatched_ = 0;        ///< At least the number of requests whose object may yet appear.
  std::map<Object, Bytes> sizes_;
};

}  // namespace gavel::supervisor
