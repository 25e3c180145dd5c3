#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/input/validate/graph_check.hpp"
#include "generators/input/validate/key_table.hpp"

namespace gavel::input {

/// Collects checks against large hash tables and runs them in batches, so that their cache misses overlap. A
/// failure is then noticed some values after its place. To find the exact place, call rewind() and walk
/// again.
class DeferredChecks {
 public:
  /// Whether a check against a table of `size` entries should be deferred. Small tables stay in the
  /// processor's cache, and gain nothing.
  bool defers(std::size_t size) const { return size >= kLeastSize && passed_ < limit_; }
  /// Whether a deferred check has failed.
  bool has_fault() const { return fault_; }

  /// Prepares for a second walk, which defers checks only up to the batch that failed and runs the rest at
  /// once.
  void rewind() {
    limit_ = passed_;
    passed_ = 0;
    fault_ = false;
  }
  void enable() { limit_ = SIZE_MAX; }

  // These return false if a check has failed.

  bool insert(KeyTable& table, Int key) { return add(&table, nullptr, key, 0); }
  bool add_edge(GraphCheck& graph, Int from, Int to) { return add(nullptr, &graph, from, to); }
  bool flush() { return pending_.empty() || run(); }

 private:
  static constexpr std::size_t kLeastSize = 1 << 16;

  struct Pending {
    KeyTable* table;
    GraphCheck* graph;
    Int first;
    Int second;
  };

  bool add(KeyTable* table, GraphCheck* graph, Int first, Int second) {
    pending_.emplace_back() = {table, graph, first, second};
    return pending_.size() < kStageSize || run();
  }

  bool run() {
    // All addresses are computed before any is prefetched, because the processor overlaps the address
    // translations of prefetches only when they stand close together.
    for (const int depth : {0, 1, 2}) {
      const void* addresses[3 * kStageSize];
      const void** end = addresses;
      for (const Pending& check : pending_) {
        if (check.graph != nullptr) end = check.graph->addresses(check.first, check.second, depth, end);
        if (check.table != nullptr && depth == 0) *end++ = check.table->address(check.first);
      }
      std::for_each(addresses, end, prefetch);
    }
    fault_ = !std::all_of(pending_.begin(), pending_.end(), [](const Pending& check) {
      return check.graph != nullptr ? check.graph->add(check.first, check.second) == nullptr
                                    : check.table->insert(check.first);
    });
    if (!fault_) passed_ += pending_.size();
    pending_.clear();
    return !fault_;
  }

  std::vector<Pending> pending_;
  std::size_t passed_ = 0;
  std::size_t limit_ = 0;
  bool fault_ = false;
};

}  // namespace gavel::input
