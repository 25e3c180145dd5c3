#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "generators/input/language/grammar.hpp"
#include "generators/input/validate/arcs.hpp"
#include "generators/input/validate/key_table.hpp"

namespace gavel::input {

/// Tests the edges of one graph as they come. Its memory is linear in the edges, however many vertices
/// there are. Each test returns null, or what is wrong.
class GraphCheck {
 public:
  /// Starts a new graph, which will have at most `edges` edges.
  void reset(const Graph& graph, Int vertices, std::size_t edges) {
    const GraphOptions& options = graph.options;
    graph_ = &graph;
    vertices_ = vertices;
    joins_ = 0;
    arcs_.clear();
    sets_.clear();
    has_parent_.clear();
    needs_pairs_ = !options.multi_edges && !options.forest();
    needs_sets_ = options.connected || options.bipartite || options.forest();
    renumbered_ = vertices > 4 * Int{edges} + 64;
    most_numbers_ = renumbered_ ? 2 * edges : static_cast<std::size_t>(std::max<Int>(vertices, 0));
    if (renumbered_) numbers_.reset(edges);
    if (needs_pairs_) pairs_.reset(edges, {0, Int{most_numbers_} * most_numbers_});
    if (needs_sets_) sets_.resize(most_numbers_, {0, false, true});
    edges_ = 0;
    degrees_.assign(graph.cycle ? 2 * most_numbers_ : 0, 0);
    if (graph.tree && options.rooted) has_parent_.resize(most_numbers_);
  }

  /// Writes to `out` up to three addresses that add() will read, for prefetching, and returns the end of the
  /// list. `depth` is how many steps up the disjoint-set forest to look; prefetch depth 0 before asking for
  /// 1.
  const void** addresses(Int from, Int to, int depth, const void** out) const {
    if (renumbered_) {
      if (depth == 0) *out++ = numbers_.address(from);
      if (depth == 0) *out++ = numbers_.address(to);
      return out;
    }
    const auto u = static_cast<std::uint32_t>(from - graph_->base);
    const auto v = static_cast<std::uint32_t>(to - graph_->base);
    if (needs_pairs_ && depth == 0) *out++ = pairs_.address(pair_key(u, v));
    if (needs_sets_) *out++ = &sets_[ancestor(u, depth)];
    if (needs_sets_) *out++ = &sets_[ancestor(v, depth)];
    return out;
  }

  const char* add(Int from, Int to) {
    const GraphOptions& options = graph_->options;
    if (from == to && !options.may_loop()) return "is a loop";
    if (graph_->ordered && from > to) return "has its larger end first";
    const std::uint32_t u = number_of(from);
    const std::uint32_t v = number_of(to);
    if (needs_pairs_ && !pairs_.insert(pair_key(u, v))) return "repeats an earlier edge";
    if (graph_->tree && options.rooted) {
      if (to == graph_->base) return "gives the root a parent";
      if (has_parent_[v]) return "gives a vertex a second parent";
      has_parent_[v] = true;
    }
    ++edges_;
    if (graph_->cycle && options.directed && (++degrees_[u] > 1 || ++degrees_[most_numbers_ + v] > 1))
      return "is the second to leave or to enter a vertex of the cycle";
    if (graph_->cycle && !options.directed && (++degrees_[u] > 2 || ++degrees_[v] > 2))
      return "is the third at a vertex of the cycle";
    if (options.directed && (options.acyclic || options.rooted)) arcs_.add(u, v);
    return needs_sets_ ? join(u, v) : nullptr;
  }

  const char* finish() {
    const GraphOptions& options = graph_->options;
    if (options.connected && joins_ + Int{1} < vertices_) return "is not connected";
    if (graph_->cycle && edges_ != vertices_) return "is not a cycle, which has as many edges as vertices";
    if (!options.directed || most_numbers_ == 0) return nullptr;
    if (options.acyclic && arcs_.has_cycle(most_numbers_)) return "has a cycle";
    // Vertex 0 is the first one, since a connected graph has too many edges to have been renumbered.
    if (options.rooted && !arcs_.reaches_all(most_numbers_, 0))
      return "has a vertex that cannot be reached from the first";
    if (!graph_->strong) return nullptr;
    arcs_.reverse();
    return arcs_.reaches_all(most_numbers_, 0) ? nullptr
                                               : "has a vertex from which the first cannot be reached";
  }

 private:
  /// A vertex in a forest of disjoint sets. `odd` says that it is on the other side of a bipartition than its
  /// parent.
  struct Member {
    std::uint32_t above : 30;  ///< Its parent; for a root, its rank.
    std::uint32_t odd : 1;
    std::uint32_t root : 1;
  };

  std::uint32_t number_of(Int vertex) {
    return static_cast<std::uint32_t>(renumbered_ ? numbers_.number_of(vertex) : vertex - graph_->base);
  }

  Int pair_key(std::uint32_t u, std::uint32_t v) const {
    const bool directed = graph_->options.directed;
    return (directed ? u : std::min(u, v)) * most_numbers_ + (directed ? v : std::max(u, v));
  }

  /// The vertex `steps` levels up, or the root. It avoids a branch, which the processor could not predict.
  std::uint32_t ancestor(std::uint32_t vertex, int steps) const {
    for (; steps > 0; --steps) vertex += (sets_[vertex].above - vertex) & (sets_[vertex].root - 1U);
    return vertex;
  }

  /// Replaces `vertex` by the root of its set and compresses the path. Returns whether the two are on
  /// different sides.
  bool climb(std::uint32_t& vertex) {
    Member& start = sets_[vertex];
    std::uint32_t odd = 0;
    for (; !sets_[vertex].root; vertex = sets_[vertex].above) odd ^= sets_[vertex].odd;
    if (!start.root) start = {vertex, odd, false};
    return odd != 0;
  }

  const char* join(std::uint32_t u, std::uint32_t v) {
    const bool same_side = climb(u) == climb(v);
    if (u == v) {
      if (graph_->options.forest()) return "closes a cycle";
      return graph_->options.bipartite && same_side ? "closes a cycle of odd length" : nullptr;
    }
    if (sets_[u].above > sets_[v].above) std::swap(u, v);
    sets_[v].above += sets_[u].above == sets_[v].above ? 1 : 0;
    sets_[u] = {v, same_side, false};
    ++joins_;
    return nullptr;
  }

  const Graph* graph_ = nullptr;
  Int vertices_ = 0;
  std::size_t most_numbers_ = 0;
  std::size_t joins_ = 0;
  /// Few vertices have an edge, so they get new numbers in the order in which they appear.
  bool renumbered_ = false;
  bool needs_pairs_ = false;
  bool needs_sets_ = false;
  KeyTable numbers_;
  KeyTable pairs_;
  std::vector<Member> sets_;
  std::vector<bool> has_parent_;
  Int edges_ = 0;
  std::vector<char>
      degrees_;  ///< In a directed cycle, the edges that leave each vertex and then those that enter.
  ArcList arcs_;
};

}  // namespace gavel::input
