#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "generators/arrays.hpp"
#include "generators/checkpoint.hpp"
#include "generators/distinct.hpp"
#include "generators/random.hpp"
#include "generators/shape_name.hpp"

namespace gavel {

/// Two vertices; in a directed graph the edge goes from `first` to `second`.
using Edge = std::pair<int, int>;

enum class TreeShape {
  random,  ///< uniform over labelled trees; about sqrt(n) deep
  path,
  star,
  caterpillar,  ///< a path of half the vertices, with the rest as its leaves
  binary,       ///< complete
  broom,        ///< a path of half the vertices, with a star at its far end
  spider,       ///< sqrt(n) paths from the root
  deep,         ///< each parent is one of the last three vertices
  shallow,      ///< each parent is any earlier vertex; about log n deep
  chain,        ///< the path 1-2, 2-3, ... in that order: the first vertex is one end, and the last the other
};

inline constexpr ShapeName<TreeShape> kTreeShapes[] = {
    {TreeShape::random, "random"},   {TreeShape::path, "path"},
    {TreeShape::star, "star"},       {TreeShape::caterpillar, "caterpillar"},
    {TreeShape::binary, "binary"},   {TreeShape::broom, "broom"},
    {TreeShape::spider, "spider"},   {TreeShape::deep, "deep"},
    {TreeShape::shallow, "shallow"}, {TreeShape::chain, "chain"},
};

namespace gen_detail {

/// The parent of `vertex` in a uniformly random tree, by Aldous's method. A random walk on the complete graph
/// reaches each new vertex from the previous new one, unless it first steps back to a visited vertex. In that
/// case every visited vertex is equally likely to be the parent.
inline int uniform_parent(Random& random, int vertex, int size) {
  return std::min(vertex - 1, static_cast<int>(random.below(size)));
}

inline int parent_in_shape(Random& random, int vertex, int size, int legs, TreeShape shape) {
  const int spine = (size + 1) / 2;
  switch (shape) {
    case TreeShape::random:
      return uniform_parent(random, vertex, size);
    case TreeShape::path:
    case TreeShape::chain:
      return vertex - 1;
    case TreeShape::star:
      break;
    case TreeShape::caterpillar:
      return vertex < spine ? vertex - 1 : vertex - spine;
    case TreeShape::binary:
      return (vertex - 1) / 2;
    case TreeShape::broom:
      return std::min(vertex, spine) - 1;
    case TreeShape::spider:
      return std::max(0, vertex - legs);
    case TreeShape::deep:
      return random.integer(std::max(0, vertex - 3), vertex - 1);
    case TreeShape::shallow:
      return random.integer(0, vertex - 1);
  }
  return 0;
}

/// Calls `link(parent, child)` for each child of 1..size-1 in turn, with parent < child.
template <class Link>
void grow_tree(Random& random, int size, TreeShape shape, Link link) {
  if (size < 0) cannot_generate("the number of vertices is negative");
  const int legs = shape == TreeShape::spider ? static_cast<int>(ceiling_root(size)) : 0;
  for (int child = 1; child < size; ++child) {
    count_work(1);
    link(parent_in_shape(random, child, size, legs, shape), child);
  }
}

/// Which vertices relabel() leaves in place: none, the first, or the first and the last.
enum class Kept { none, first, both_ends };

/// Gives the vertices 0..size-1 random names from `first_vertex` on.
inline void relabel(Random& random, std::vector<Edge>& edges, int size, int first_vertex,
                    Kept kept = Kept::none) {
  std::vector<int> names;
  fill_permutation(random, names, size, first_vertex);
  if (kept != Kept::none) std::iter_swap(names.begin(), std::min_element(names.begin(), names.end()));
  if (kept == Kept::both_ends) std::iter_swap(names.end() - 1, std::max_element(names.begin(), names.end()));
  const auto fetch_names = [&](std::size_t i) {
    prefetch(&names[edges[i].first]);
    prefetch(&names[edges[i].second]);
  };
  in_stages(0, edges.size(), fetch_names, [&](std::size_t i) {
    edges[i] = {names[edges[i].first], names[edges[i].second]};
  });
}

/// Turns each edge round with probability 1/2.
inline void flip_edges(Random& random, std::vector<Edge>& edges) {
  for (Edge& edge : edges) {
    const int ends[] = {edge.first, edge.second};
    const auto start = random.below(2);
    edge = {ends[start], ends[1 - start]};
  }
}

}  // namespace gen_detail

/// Sets `out` to the size - 1 parents of the vertices after the root, `first_vertex`. Each parent is smaller
/// than its child: out[i] is the parent of first_vertex + i + 1.
template <class T>
void fill_parents(Random& random, std::vector<T>& out, int size, TreeShape shape = TreeShape::random,
                  int first_vertex = 1) {
  out.clear();
  gen_detail::grow_tree(random, size, shape, [&](int parent, int) { out.push_back(parent + first_vertex); });
}

/// Sets `out` to the size - 1 edges of a tree, with names, order and directions shuffled unless it is a
/// chain. O(size).
inline void fill_tree(Random& random, std::vector<Edge>& out, int size, TreeShape shape = TreeShape::random,
                      int first_vertex = 1) {
  out.clear();
  out.reserve(std::max(size, 0));
  gen_detail::grow_tree(random, size, shape, [&](int parent, int child) { out.emplace_back(parent, child); });
  if (shape == TreeShape::chain) {
    for (Edge& edge : out) edge = {edge.first + first_vertex, edge.second + first_vertex};
    return;
  }
  gen_detail::relabel(random, out, size, first_vertex);
  gen_detail::flip_edges(random, out);
  random.shuffle(out);
}

}  // namespace gavel
