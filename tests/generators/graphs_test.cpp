#include "generators/graphs.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>

namespace gavel {
namespace {

using Edges = std::vector<Edge>;
using testing::ElementsAre;

class Components {
 public:
  explicit Components(int size) : leader_(size), count_(size) {
    std::iota(leader_.begin(), leader_.end(), 0);
  }
  int leader(int v) {
    while (leader_[v] != v) v = leader_[v] = leader_[leader_[v]];
    return v;
  }
  void join(int u, int v) {
    u = leader(u);
    v = leader(v);
    count_ -= u == v ? 0 : 1;
    leader_[u] = v;
  }
  int count() const { return count_; }

 private:
  std::vector<int> leader_;
  int count_;
};

int count_components(int size, const Edges& edges) {
  Components components(size);
  for (const auto& [u, v] : edges) components.join(u, v);
  return components.count();
}

bool is_bipartite(int size, const Edges& edges) {
  Components colours(2 * size);
  for (const auto& [u, v] : edges) {
    colours.join(u, v + size);
    colours.join(v, u + size);
  }
  return std::ranges::none_of(edges,
                              [&](Edge e) { return colours.leader(e.first) == colours.leader(e.second); });
}

bool has_directed_cycle(int size, Edges edges) {
  while (!edges.empty()) {
    std::vector<int> entered(size);
    for (const Edge& edge : edges) entered[edge.second] = 1;
    if (std::erase_if(edges, [&](Edge edge) { return entered[edge.first] == 0; }) == 0) return true;
  }
  return false;
}

Edges canonical(Edges edges, bool directed = false) {
  for (auto& [u, v] : edges) {
    if (!directed && u > v) std::swap(u, v);
  }
  std::ranges::sort(edges);
  return edges;
}

/// The first rule that a graph on 0..size-1 breaks, or "".
std::string broken_rule(int size, const Edges& edges, const GraphOptions& options) {
  for (const auto& [u, v] : edges) {
    if (std::min(u, v) < 0 || std::max(u, v) >= size) return "range";
    if (u == v && !options.self_loops) return "loop";
  }
  const Edges sorted = canonical(edges, options.directed);
  if (!options.multi_edges && std::ranges::adjacent_find(sorted) != sorted.end()) return "repeat";
  const int components = count_components(size, edges);
  if (options.connected && components > 1) return "connected";
  if (options.bipartite && !is_bipartite(size, edges)) return "bipartite";
  if (!options.acyclic) return "";
  const bool cycle =
      options.directed ? has_directed_cycle(size, edges) : std::ssize(edges) != size - components;
  return cycle ? "cycle" : "";
}

GraphOptions options_from(int bits) {
  return {(bits & 1) != 0, (bits & 2) != 0,  (bits & 4) != 0,
          (bits & 8) != 0, (bits & 16) != 0, (bits & 32) != 0};
}

std::vector<int> sorted_degrees(int size, const Edges& edges) {
  std::vector<int> degrees(size);
  for (const auto& [u, v] : edges) {
    ++degrees[u];
    ++degrees[v];
  }
  std::ranges::sort(degrees);
  return degrees;
}

Edges graph(int size, int edges, const GraphOptions& options, GraphShape shape) {
  Random random(1);
  Edges out;
  fill_graph(random, out, size, edges, options, shape, 0);
  return out;
}

std::vector<int> parents(int size, TreeShape shape) {
  Random random(1);
  std::vector<int> out;
  fill_parents(random, out, size, shape);
  return out;
}

TEST(Trees, EveryShapeIsATreeAtEverySize) {
  Random random(1);
  Edges edges;
  for (const auto& [shape, name] : kTreeShapes) {
    for (const int size : {1, 2, 3, 4, 5, 16, 17, 1000}) {
      fill_tree(random, edges, size, shape, 0);
      EXPECT_EQ(broken_rule(size, edges, {.connected = true, .acyclic = true}), "") << name << size;
      const std::vector<int> above = parents(size, shape);
      ASSERT_EQ(std::ssize(above), size - 1);
      for (int i = 0; i < size - 1; ++i) ASSERT_TRUE(above[i] >= 1 && above[i] < i + 2) << name << size;
    }
  }
}

TEST(Trees, ShapesAreWhatTheyAreCalled) {
  EXPECT_THAT(parents(5, TreeShape::path), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(parents(5, TreeShape::star), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(parents(7, TreeShape::binary), ElementsAre(1, 1, 2, 2, 3, 3));
  EXPECT_THAT(parents(6, TreeShape::caterpillar), ElementsAre(1, 2, 1, 2, 3));
  EXPECT_THAT(parents(6, TreeShape::broom), ElementsAre(1, 2, 3, 3, 3));
  EXPECT_THAT(parents(7, TreeShape::spider), ElementsAre(1, 1, 1, 2, 3, 4));
}

TEST(Trees, RandomIsUniformOverLabelledTrees) {
  Random random(2);
  Edges edges;
  std::map<Edges, int> counts;
  constexpr int kTrees = 125;  // Cayley: 5^3
  constexpr int kEach = 200;
  for (int i = 0; i < kTrees * kEach; ++i) {
    fill_tree(random, edges, 5);
    ++counts[canonical(edges)];
  }
  ASSERT_EQ(counts.size(), kTrees);
  double chi_square = 0;
  for (const auto& [tree, count] : counts) chi_square += (count - kEach) * (count - kEach) / double{kEach};
  EXPECT_LT(chi_square, 180);
}

TEST(Graphs, EveryOptionShapeAndEdgeCountIsMet) {
  Random random(3);
  Edges edges;
  for (int bits = 0; bits < 64; ++bits) {
    const GraphOptions options = options_from(bits);
    for (const int size : {0, 1, 2, 3, 4, 5, 8, 11}) {
      const auto [least, most] = edge_bounds(size, options);
      const std::int64_t last = std::min<std::int64_t>(most, size * size + 2);
      for (std::int64_t count = least; count <= last; count += count < 12 || count + 8 > last ? 1 : 7) {
        for (const auto& [shape, name] : kGraphShapes) {
          fill_graph(random, edges, size, count, options, shape, 0);
          ASSERT_EQ(std::ssize(edges), count);
          ASSERT_EQ(broken_rule(size, edges, options), "") << bits << ' ' << size << ' ' << count << name;
        }
      }
    }
  }
}

TEST(Graphs, BoundsAndVarietyMatchAnExhaustiveSearch) {
  constexpr int kSize = 3;
  for (int bits = 0; bits < 32; ++bits) {
    const GraphOptions options = options_from(bits);
    std::map<int, std::set<Edges>> valid;
    for (int mask = 0; mask < 1 << kSize * kSize; ++mask) {
      Edges edges;
      for (int i = 0; i < kSize * kSize; ++i) {
        if ((mask >> i & 1) != 0) edges.emplace_back(i / kSize, i % kSize);
      }
      if (!broken_rule(kSize, edges, options).empty()) continue;
      valid[static_cast<int>(edges.size())].insert(canonical(edges, options.directed));
    }
    EXPECT_EQ(edge_bounds(kSize, options).least, valid.begin()->first) << bits;
    EXPECT_EQ(edge_bounds(kSize, options).most, valid.rbegin()->first) << bits;
    Random random(4);
    Edges edges;
    for (auto& [count, unseen] : valid) {
      for (int tries = 0; tries < 5000 && !unseen.empty(); ++tries) {
        fill_graph(random, edges, kSize, count, options, GraphShape::random, 0);
        unseen.erase(canonical(edges, options.directed));
      }
      EXPECT_THAT(unseen, testing::IsEmpty()) << bits;
    }
  }
}

TEST(Graphs, LargeSparseAndNearlyCompleteGraphsAreValid) {
  for (const auto& [shape, name] : kGraphShapes) {
    const GraphOptions options{.connected = true};
    EXPECT_EQ(broken_rule(150, graph(150, 150 * 149 / 2 - 1, options, shape), options), "") << name;
    EXPECT_EQ(broken_rule(5000, graph(5000, 9000, options, shape), options), "") << name;
  }
}

TEST(Graphs, ShapesAreWhatTheyAreCalled) {
  EXPECT_THAT(sorted_degrees(5, graph(5, 4, {}, GraphShape::path)), ElementsAre(1, 1, 2, 2, 2));
  EXPECT_THAT(sorted_degrees(5, graph(5, 5, {}, GraphShape::cycle)), ElementsAre(2, 2, 2, 2, 2));
  EXPECT_THAT(sorted_degrees(5, graph(5, 4, {}, GraphShape::star)), ElementsAre(1, 1, 1, 1, 4));
  EXPECT_THAT(sorted_degrees(6, graph(6, 6, {}, GraphShape::dense_core)), ElementsAre(0, 0, 3, 3, 3, 3));
  EXPECT_EQ(sorted_degrees(121, graph(121, 230, {}, GraphShape::grid)).back(), 4);
  EXPECT_TRUE(has_directed_cycle(9, graph(9, 9, {.directed = true}, GraphShape::cycle)));
}

TEST(Graphs, AnImpossibleEdgeCountIsRefused) {
  EXPECT_THROW(graph(4, 7, {}, GraphShape::random), UserError);
  EXPECT_THROW(graph(4, 2, {.connected = true}, GraphShape::path), UserError);
  EXPECT_THROW(graph(1, 1, {.multi_edges = true}, GraphShape::random), UserError);
}

}  // namespace
}  // namespace gavel
