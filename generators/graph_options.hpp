#pragma once

#include <cstdint>

namespace gavel {

/// What a graph must be. With nothing set it is undirected and simple.
struct GraphOptions {
  bool directed = false;     ///< "u v" and "v u" are then different edges, and a simple graph may have both
  bool connected = false;    ///< when directions are ignored
  bool acyclic = false;      ///< a DAG if directed, else a forest
  bool bipartite = false;    ///< the two sides are not told apart by their numbers
  bool self_loops = false;   ///< allowed, unless the graph is acyclic or bipartite
  bool multi_edges = false;  ///< allowed, unless the graph is a forest
  /// Every vertex can be reached from the first. It needs `directed` and `connected`, and not `bipartite`.
  bool rooted = false;

  bool forest() const { return acyclic && !directed; }
  bool may_loop() const { return self_loops && !acyclic && !bipartite; }
  bool may_go_both_ways() const { return directed && !acyclic; }
};

/// Every number of edges from `least` to `most` can be met. `most` is INT64_MAX if edges may repeat.
struct EdgeBounds {
  std::int64_t least;
  std::int64_t most;
};

/// The numbers of edges that a graph of `vertices` vertices, below 2^31, can have.
inline EdgeBounds edge_bounds(std::int64_t vertices, const GraphOptions& options) {
  if (vertices <= 0) return {0, 0};
  const std::int64_t least = options.connected ? vertices - 1 : 0;
  if (options.forest()) return {least, vertices - 1};
  const std::int64_t pairs = options.bipartite ? vertices * vertices / 4 : vertices * (vertices - 1) / 2;
  const std::int64_t most =
      pairs * (options.may_go_both_ways() ? 2 : 1) + (options.may_loop() ? vertices : 0);
  return {least, options.multi_edges && most > 0 ? INT64_MAX : most};
}

}  // namespace gavel
