#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/distinct.hpp"
#include "generators/graph_options.hpp"
#include "generators/random.hpp"
#include "generators/trees.hpp"

namespace gavel::gen_detail {

/// Numbers every edge that a graph may have, so that choosing edges is choosing distinct numbers.
/// An edge whose direction does not matter yet has its smaller end first.
class EdgeSpace {
 public:
  /// In a bipartite graph the vertices below `left` are one side.
  EdgeSpace(int vertices, int left, const GraphOptions& options)
      : vertices_(vertices),
        left_(left),
        options_(options),
        pairs_(options.bipartite ? left_ * (vertices_ - left_) : vertices_ * (vertices_ - 1) / 2),
        arcs_(options.may_go_both_ways() ? 2 * pairs_ : pairs_) {}

  std::uint64_t size() const { return arcs_ + (options_.may_loop() ? vertices_ : 0); }

  Edge operator[](std::uint64_t number) const {
    if (number >= arcs_) return {number - arcs_, number - arcs_};
    if (number < pairs_) return pair(number);
    const Edge forward = pair(number - pairs_);
    return {forward.second, forward.first};
  }

 private:
  Edge pair(std::uint64_t number) const {
    if (options_.bipartite) return {number % left_, left_ + number / left_};
    // With the vertices on a circle, the pairs that are one step apart come first, then those that are two
    // steps apart, and so on up to half the circle.
    const std::uint64_t start = number % vertices_;
    const std::uint64_t end = start + number / vertices_ + 1;
    return end < vertices_ ? Edge(start, end) : Edge(end - vertices_, start);
  }

  std::uint64_t vertices_;
  std::uint64_t left_;
  GraphOptions options_;
  std::uint64_t pairs_;
  std::uint64_t arcs_;
};

/// Picks a size for the smaller side of a bipartite graph that leaves room for `edges` edges.
inline int choose_left_side(Random& random, int vertices, std::size_t edges, const GraphOptions& options) {
  int least = 1;
  while (!options.multi_edges && EdgeSpace(vertices, least, options).size() < edges) ++least;
  return random.integer(least, vertices / 2);
}

/// A spanning tree across the two sides, with the edge to the parent of v at out[v - 1].
inline void span_two_sides(Random& random, std::vector<Edge>& out, int vertices, int left) {
  out.resize(vertices - 1);
  out[left - 1] = {0, left};
  for (int next_left = 1, next_right = left + 1; next_left < left || next_right < vertices;) {
    if (random.chance(left - next_left, left - next_left + vertices - next_right)) {
      out[next_left - 1] = {next_left, random.integer(left, next_right - 1)};
      ++next_left;
    } else {
      out[next_right - 1] = {random.integer(0, next_left - 1), next_right};
      ++next_right;
    }
  }
}

/// Adds new random edges to `out` until it has `edges`. At the start `out` is empty, or it holds a spanning
/// tree with the edge to the parent of v at out[v - 1].
inline void add_distinct_edges(Random& random, std::vector<Edge>& out, std::size_t edges,
                               const EdgeSpace& space) {
  const bool spanned = !out.empty();
  const auto leads_to_parent = [&](int vertex, Edge edge) { return vertex > 0 && out[vertex - 1] == edge; };
  // At most the tree's own edges are passed over, so `edges` candidates are always enough.
  std::vector<std::uint64_t> numbers;
  fill_distinct_array(random, numbers, edges, 0, space.size() - 1);
  const auto fetch_parents = [&](std::size_t i) {
    const Edge edge = space[numbers[i]];
    for (const int vertex : {edge.first, edge.second}) prefetch(out.data() + (spanned ? vertex : 0));
  };
  in_stages(0, edges, fetch_parents, [&](std::size_t i) {
    const Edge edge = space[numbers[i]];
    if (spanned && (leads_to_parent(edge.first, edge) || leads_to_parent(edge.second, edge))) return;
    if (out.size() < edges) out.push_back(edge);
  });
}

/// Fills the empty `out` with at least one edge of a graph that is not a forest. A DAG's edges go upwards.
inline void add_random_edges(Random& random, std::vector<Edge>& out, int vertices, std::size_t edges,
                             const GraphOptions& options) {
  const int left = options.bipartite ? choose_left_side(random, vertices, edges, options) : 0;
  if (options.connected) {
    if (options.bipartite) {
      span_two_sides(random, out, vertices, left);
    } else {
      grow_tree(random, vertices, TreeShape::random,
                [&](int parent, int child) { out.emplace_back(parent, child); });
    }
    if (options.may_go_both_ways() && !options.rooted) flip_edges(random, out);
  }
  const EdgeSpace space(vertices, left, options);
  if (options.multi_edges) {
    while (out.size() < edges) out.push_back(space[random.below(space.size())]);
  } else {
    add_distinct_edges(random, out, edges, space);
  }
  if (options.acyclic && !options.rooted) {
    // The edges are directed by a new random order, which is independent of the spanning tree and the sides.
    relabel(random, out, vertices, 0);
    for (Edge& edge : out) edge = {std::min(edge.first, edge.second), std::max(edge.first, edge.second)};
  }
}

}  // namespace gavel::gen_detail
