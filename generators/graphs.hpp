#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/arrays.hpp"
#include "generators/graph_options.hpp"
#include "generators/random.hpp"
#include "generators/random_graph.hpp"
#include "generators/shape_name.hpp"
#include "generators/trees.hpp"

namespace gavel {

enum class GraphShape {
  random,
  path,        ///< a path, then the shortest chords: a large diameter
  cycle,       ///< a path, then the longest chords; the first of them closes it
  star,        ///< a few vertices joined to all the others
  grid,        ///< a path wound into rows of about sqrt(n), then the edges between rows
  dense_core,  ///< a clique; if the graph is connected, with a path for a tail
  ladder,      ///< a long, narrow grid from the first vertex to the last; against SPFA, given random weights
};

inline constexpr ShapeName<GraphShape> kGraphShapes[] = {
    {GraphShape::random, "random"}, {GraphShape::path, "path"}, {GraphShape::cycle, "cycle"},
    {GraphShape::star, "star"},     {GraphShape::grid, "grid"}, {GraphShape::dense_core, "dense-core"},
    {GraphShape::ladder, "ladder"},
};

namespace gen_detail {

/// Offers each pair u < v once, in the order that makes `shape`, until `offer` returns false.
/// The first pairs form a spanning tree, except in a dense core that need not be connected.
template <class Offer>
void offer_pairs(int vertices, GraphShape shape, bool connected, Offer offer) {
  const auto at_distance = [&](int distance) {
    for (int u = 0; u < vertices - distance; ++u) {
      if (!offer(u, u + distance)) return false;
    }
    return true;
  };
  if (shape == GraphShape::star) {
    for (int u = 0; u < vertices; ++u) {
      for (int v = u + 1; v < vertices; ++v) {
        if (!offer(u, v)) return;
      }
    }
  } else if (shape == GraphShape::dense_core) {
    if (connected && !at_distance(1)) return;
    for (int v = 1; v < vertices; ++v) {
      for (int u = connected ? v - 2 : v - 1; u >= 0; --u) {
        if (!offer(u, v)) return;
      }
    }
  } else {
    // An odd width keeps the grid bipartite.
    const int width = shape == GraphShape::grid     ? static_cast<int>(ceiling_root(vertices)) | 1
                      : shape == GraphShape::ladder ? 5
                                                    : 1;
    if (!at_distance(1) || (width > 1 && !at_distance(width))) return;
    for (int step = 2; step < vertices; ++step) {
      const int distance = shape == GraphShape::cycle ? vertices + 1 - step : step;
      if (distance != width && !at_distance(distance)) return;
    }
  }
}

/// Fills the empty `out` with at least one edge. The sides of a bipartite graph are the odd and even
/// vertices. Opposite edges, loops and repeats come only when the pairs of vertices have run out.
inline void add_shaped_edges(Random& random, std::vector<Edge>& out, int vertices, std::size_t edges,
                             const GraphOptions& options, GraphShape shape) {
  offer_pairs(vertices, shape, options.connected, [&](int u, int v) {
    if (options.bipartite && (v - u) % 2 == 0) return true;
    // Chords may point back, so that a directed graph has cycles; the path itself runs one way.
    const bool back = options.may_go_both_ways() && v - u > 1 && shape != GraphShape::ladder &&
                      !(options.rooted && out.size() + 1 < static_cast<std::size_t>(vertices)) &&
                      (shape == GraphShape::cycle || random.chance(1, 2));
    out.push_back(back ? Edge(v, u) : Edge(u, v));
    return out.size() < edges;
  });
  const std::size_t reversible = options.may_go_both_ways() ? out.size() : 0;
  for (std::size_t i = 0; i < reversible && out.size() < edges; ++i)
    out.push_back({out[i].second, out[i].first});
  for (int v = 0; options.may_loop() && v < vertices && out.size() < edges; ++v) out.emplace_back(v, v);
  while (out.size() < edges) out.push_back(random.pick(out));
}

inline void add_random_forest(Random& random, std::vector<Edge>& out, int vertices, std::size_t edges) {
  fill_tree(random, out, vertices, TreeShape::random, 0);
  out.resize(edges);
}

}  // namespace gen_detail

/// Sets `out` to the edges of a graph, with names and order shuffled, in O(vertices + edges) however dense it
/// is. `edges` must be within edge_bounds(vertices, options).
inline void fill_graph(Random& random, std::vector<Edge>& out, int vertices, std::int64_t edges,
                       const GraphOptions& options = {}, GraphShape shape = GraphShape::random,
                       int first_vertex = 1) {
  const EdgeBounds bounds = edge_bounds(vertices, options);
  if (edges < bounds.least) cannot_generate("too few edges for such a graph with that many vertices");
  if (edges > bounds.most) cannot_generate("too many edges for such a graph with that many vertices");
  if (options.rooted && (!options.directed || !options.connected || options.bipartite))
    cannot_generate("a rooted graph must be directed and connected, and cannot be bipartite");
  out.clear();
  if (edges == 0) return;
  out.reserve(edges);
  if (shape != GraphShape::random) {
    GraphOptions needed = options;
    if (options.forest()) {
      // Any part of the spanning tree that comes first is a forest, and so bipartite too.
      needed.connected = true;
      needed.bipartite = false;
    }
    gen_detail::add_shaped_edges(random, out, vertices, edges, needed, shape);
  } else if (options.forest()) {
    gen_detail::add_random_forest(random, out, vertices, edges);
  } else {
    gen_detail::add_random_edges(random, out, vertices, edges, options);
  }
  using gen_detail::Kept;
  const Kept kept = shape == GraphShape::ladder ? Kept::both_ends : options.rooted ? Kept::first : Kept::none;
  gen_detail::relabel(random, out, vertices, first_vertex, kept);
  if (!options.directed) gen_detail::flip_edges(random, out);
  random.shuffle(out);
}

}  // namespace gavel
