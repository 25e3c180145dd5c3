#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "generators/stages.hpp"

namespace gavel::input {

/// The edges of a directed graph, for the tests that need all of them. Each test takes linear time.
class ArcList {
 public:
  void clear() { arcs_.clear(); }
  void add(std::uint32_t from, std::uint32_t to) { arcs_.push_back({from, to}); }

  /// Kahn's method: removing sources removes every vertex if and only if there is no cycle.
  bool has_cycle(std::size_t vertices) {
    waiting_.assign(vertices, 0);
    each_arc([&](Arc arc) { prefetch(&waiting_[arc.to]); }, [&](Arc arc) { ++waiting_[arc.to]; });
    return !reaches_every_vertex();
  }

  bool reaches_all(std::size_t vertices, std::uint32_t root) {
    waiting_.assign(vertices, 1);
    waiting_[root] = 0;
    return reaches_every_vertex();
  }

  void reverse() {
    for (Arc& arc : arcs_) arc = {arc.to, arc.from};
  }

 private:
  struct Arc {
    std::uint32_t from;
    std::uint32_t to;
  };

  template <class... Stages>
  void each_arc(Stages... stages) {
    in_stages(0, arcs_.size(), [&](std::size_t i) { stages(arcs_[i]); }...);
  }

  /// Lists the heads of the arcs that leave v in heads_, from starts_[v] to starts_[v + 1].
  void group_by_tail() {
    starts_.assign(waiting_.size() + 1, 0);
    const auto fetch_start = [&](Arc arc) { prefetch(&starts_[arc.from]); };
    each_arc(fetch_start, [&](Arc arc) { ++starts_[arc.from]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    heads_.resize(arcs_.size());
    each_arc(
        fetch_start, [&](Arc arc) { prefetch(&heads_[starts_[arc.from] - 1]); },
        [&](Arc arc) { heads_[--starts_[arc.from]] = arc.to; });
  }

  /// Runs a breadth-first search from the vertices whose `waiting_` count is 0. Following an arc lowers the
  /// count of its head, and the head is visited when that reaches 0. Returns whether every vertex was
  /// visited.
  bool reaches_every_vertex() {
    group_by_tail();
    free_.clear();
    for (std::uint32_t vertex = 0; vertex < waiting_.size(); ++vertex) {
      if (waiting_[vertex] == 0) free_.push_back(vertex);
    }
    const auto each_head = [&](auto visit) {
      return [this, visit](std::size_t i) {
        for (std::uint32_t arc = starts_[free_[i]]; arc < starts_[free_[i] + 1]; ++arc) visit(heads_[arc]);
      };
    };
    for (std::size_t done = 0, known = free_.size(); done < known; done = known, known = free_.size()) {
      in_stages(
          done, known, [&](std::size_t i) { prefetch(&starts_[free_[i]]); },
          [&](std::size_t i) { prefetch(heads_.data() + starts_[free_[i]]); },
          each_head([&](std::uint32_t head) { prefetch(&waiting_[head]); }),
          each_head([&](std::uint32_t head) {
            if (--waiting_[head] == 0) free_.push_back(head);
          }));
    }
    return free_.size() == waiting_.size();
  }

  std::vector<Arc> arcs_;
  std::vector<std::int32_t> waiting_;
  std::vector<std::uint32_t> starts_, heads_, free_;
};

}  // namespace gavel::input
