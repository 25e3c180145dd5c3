#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "generators/input/format.hpp"
#include "generators/input/key_table.hpp"

namespace gavel::input {

/// Tests the edges of one graph as they come. Its memory is linear in the edges, however many vertices
/// there are. Each test returns null, or what is wrong.
class GraphCheck {
 public:
  void reset(const Graph& graph, Int vertices, std::size_t edges) {
    graph_ = &graph;
    vertices_ = vertices;
    joins_ = 0;
    arcs_.clear();
    sets_.clear();
    has_parent_.clear();
    const GraphOptions& options = graph.options;
    renumbered_ = vertices > 4 * Int{edges} + 64 || vertices > 1 << 24;
    if (renumbered_) numbers_.reset(edges);
    if (!options.multi_edges && !options.forest()) pairs_.reset(edges);
    if (!renumbered_ && vertices > 0 && needs_vertices()) add_vertices(static_cast<std::size_t>(vertices));
  }

  const char* add(Int from, Int to) {
    const GraphOptions& options = graph_->options;
    if (from == to && !options.may_loop()) return "is a loop";
    if (graph_->ordered && from > to) return "has its larger end first";
    const std::uint32_t u = number_of(from);
    const std::uint32_t v = number_of(to);
    if (!options.multi_edges && !options.forest()) {
      const bool turn = !options.directed && u > v;
      if (!pairs_.insert(Int{turn ? v : u} << 32 | (turn ? u : v))) return "repeats an earlier edge";
    }
    if (graph_->rooted) {
      if (to == graph_->base) return "gives the root a parent";
      if (has_parent_[v]) return "gives a vertex a second parent";
      has_parent_[v] = true;
    }
    if (options.directed && options.acyclic) arcs_.emplace_back(u, v);
    return options.connected || options.bipartite || options.forest() ? join(u, v) : nullptr;
  }

  const char* finish() {
    if (graph_->options.connected && joins_ + Int{1} < vertices_) return "is not connected";
    return has_directed_cycle() ? "has a cycle" : nullptr;
  }

 private:
  /// A vertex in a forest of disjoint sets. `odd` says that its side is not that of the vertex above it.
  struct Member {
    std::uint32_t above;
    std::uint8_t rank;
    bool odd;
  };

  bool needs_vertices() const {
    return graph_->options.connected || graph_->options.bipartite || graph_->options.acyclic;
  }

  void add_vertices(std::size_t count) {
    while (sets_.size() < count) sets_.push_back({static_cast<std::uint32_t>(sets_.size()), 0, false});
    if (graph_->rooted) has_parent_.resize(count);
  }

  std::uint32_t number_of(Int vertex) {
    if (!renumbered_) return static_cast<std::uint32_t>(vertex - graph_->base);
    const std::size_t number = numbers_.number_of(vertex);
    if (needs_vertices()) add_vertices(numbers_.size());
    return static_cast<std::uint32_t>(number);
  }

  /// Moves `vertex` to the root of its set, halving the path, and says whether the side changed.
  bool climb(std::uint32_t& vertex) {
    bool odd = false;
    while (sets_[vertex].above != vertex) {
      Member& member = sets_[vertex];
      member.odd ^= sets_[member.above].odd;
      member.above = sets_[member.above].above;
      odd ^= member.odd;
      vertex = member.above;
    }
    return odd;
  }

  const char* join(std::uint32_t u, std::uint32_t v) {
    const bool same_side = climb(u) == climb(v);
    if (u == v) {
      if (graph_->options.forest()) return "closes a cycle";
      return graph_->options.bipartite && same_side ? "closes a cycle of odd length" : nullptr;
    }
    if (sets_[u].rank > sets_[v].rank) std::swap(u, v);
    if (sets_[u].rank == sets_[v].rank) ++sets_[v].rank;
    sets_[u].above = v;
    sets_[u].odd = same_side;
    ++joins_;
    return nullptr;
  }

  /// Kahn's method: every arc goes away by removing sources if and only if there is no cycle.
  bool has_directed_cycle() {
    if (arcs_.empty()) return false;
    waiting_.assign(sets_.size(), 0);
    ends_.assign(sets_.size() + 1, 0);
    for (const auto& [u, v] : arcs_) ++ends_[u], ++waiting_[v];
    for (std::size_t u = 1; u < ends_.size(); ++u) ends_[u] += ends_[u - 1];
    heads_.resize(arcs_.size());
    for (const auto& [u, v] : arcs_) heads_[--ends_[u]] = v;
    sources_.clear();
    for (std::uint32_t u = 0; u < waiting_.size(); ++u) {
      if (waiting_[u] == 0) sources_.push_back(u);
    }
    for (std::size_t done = 0; done < sources_.size(); ++done) {
      for (std::uint32_t arc = ends_[sources_[done]]; arc < ends_[sources_[done] + 1]; ++arc) {
        if (--waiting_[heads_[arc]] == 0) sources_.push_back(heads_[arc]);
      }
    }
    return sources_.size() < waiting_.size();
  }

  const Graph* graph_ = nullptr;
  Int vertices_ = 0;
  std::size_t joins_ = 0;
  bool renumbered_ = false;
  KeyTable numbers_;
  KeyTable pairs_;
  std::vector<Member> sets_;
  std::vector<bool> has_parent_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs_;
  std::vector<std::uint32_t> waiting_, ends_, heads_, sources_;
};

}  // namespace gavel::input
