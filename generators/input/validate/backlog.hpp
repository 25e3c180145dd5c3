#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/input/validate/graph_check.hpp"
#include "generators/input/validate/key_table.hpp"

namespace gavel::input {

/// Tests against large tables, put off until there are enough for their waits on memory to overlap. A fault
/// is then found too late to say where it is, so the walk must be repeated after rewind().
class Backlog {
 public:
  /// Whether a test against a table of `size` entries is to be put off. Small tables stay in the cache.
  bool takes(std::size_t size) const { return size >= kLeastSize && passed_ < limit_; }
  /// Whether a test that was put off has failed.
  bool has_fault() const { return fault_; }

  /// Lets the tests of the next walk wait until it comes near the fault.
  void rewind() {
    limit_ = passed_;
    passed_ = 0;
    fault_ = false;
  }
  void enable() { limit_ = SIZE_MAX; }

  // These return false if a test has failed.

  bool insert(KeyTable& table, Int key) { return add(&table, nullptr, key, 0); }
  bool add_edge(GraphCheck& graph, Int from, Int to) { return add(nullptr, &graph, from, to); }
  bool catch_up() { return tests_.empty() || run(); }

 private:
  static constexpr std::size_t kLeastSize = 1 << 16;

  struct Test {
    KeyTable* table;
    GraphCheck* graph;
    Int first;
    Int second;
  };

  bool add(KeyTable* table, GraphCheck* graph, Int first, Int second) {
    tests_.emplace_back() = {table, graph, first, second};
    return tests_.size() < kStageSize || run();
  }

  bool run() {
    // A prefetch waits for its address to be translated, and only those that stand close together overlap.
    for (const int depth : {0, 1, 2}) {
      const void* addresses[3 * kStageSize];
      const void** end = addresses;
      for (const Test& test : tests_) {
        if (test.graph != nullptr) end = test.graph->addresses(test.first, test.second, depth, end);
        if (test.table != nullptr && depth == 0) *end++ = test.table->address(test.first);
      }
      std::for_each(addresses, end, prefetch);
    }
    fault_ = !std::all_of(tests_.begin(), tests_.end(), [](const Test& test) {
      return test.graph != nullptr ? test.graph->add(test.first, test.second) == nullptr
                                   : test.table->insert(test.first);
    });
    if (!fault_) passed_ += tests_.size();
    tests_.clear();
    return !fault_;
  }

  std::vector<Test> tests_;
  std::size_t passed_ = 0;
  std::size_t limit_ = 0;
  bool fault_ = false;
};

}  // namespace gavel::input
