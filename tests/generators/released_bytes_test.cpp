// Problems store generator programs and seeds in place of their tests, so what the library makes of a seed
// must never change. The hashes are those of Gavel 0.1.0.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "generators/gen.hpp"

namespace gavel {
namespace {

/// The FNV-1a hash of what `make` returns for sizes on both sides of each change of method in the library.
template <class Make>
std::uint64_t hash_over_sizes(const Make& make) {
  const char* const arguments[] = {"generator", "12345"};
  Generator gen(2, arguments);
  std::string text;
  {
    Writer out(text);
    for (const int size : {7, 24, 25, 65, 3000}) out.line(make(gen, size));
  }
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

/// Covers the first `shapes` values of an enumeration, so that a new shape at its end changes nothing.
template <class Shape, class Make>
std::uint64_t hash_over_shapes(int shapes, const Make& make) {
  std::uint64_t hash = 0;
  for (int i = 0; i < shapes; ++i) {
    hash = 31 * hash +
           hash_over_sizes([&](Generator& gen, int size) { return make(gen, size, static_cast<Shape>(i)); });
  }
  return hash;
}

TEST(ReleasedLibrary, EveryShapeOfArrayKeepsItsBytes) {
  const auto array = [](Generator& gen, int n, auto shape) { return gen.array(n, -5, 1'000'000'000, shape); };
  const auto sparse = [](Generator& gen, int n, auto shape) {
    return gen.distinct_array(n, 1, 1LL << 40, shape);
  };
  const auto dense = [](Generator& gen, int n, auto shape) { return gen.distinct_array(n, -n, n, shape); };
  const auto permutation = [](Generator& gen, int n, auto shape) { return gen.permutation(n, 0, shape); };
  EXPECT_EQ(hash_over_shapes<ArrayShape>(24, array), 5507498362838805339U);
  EXPECT_EQ(hash_over_shapes<ArrayShape>(24, sparse), 9215833047866600654U);
  EXPECT_EQ(hash_over_shapes<ArrayShape>(24, dense), 5008603035401559886U);
  EXPECT_EQ(hash_over_shapes<ArrayShape>(24, permutation), 13471488041315324996U);
}

TEST(ReleasedLibrary, EveryShapeOfPartitionAndStringKeepsItsBytes) {
  const auto parts = [](Generator& gen, int n, auto shape) { return gen.partition(4 * n, n, 1, 9, shape); };
  const auto string = [](Generator& gen, int n, auto shape) { return gen.string(n, kLowercase, shape); };
  EXPECT_EQ(hash_over_shapes<PartitionShape>(3, parts), 2461461552412566647U);
  EXPECT_EQ(hash_over_shapes<StringShape>(11, string), 7647090551464094143U);
}

TEST(ReleasedLibrary, EveryShapeOfTreeAndEveryKindOfGraphKeepsItsBytes) {
  const auto parents = [](Generator& gen, int n, auto shape) { return gen.parents(n, shape); };
  const auto tree = [](Generator& gen, int n, auto shape) { return gen.tree(n, shape); };
  EXPECT_EQ(hash_over_shapes<TreeShape>(10, parents), 12352635191563719522U);
  EXPECT_EQ(hash_over_shapes<TreeShape>(10, tree), 12105942046448119556U);
  std::uint64_t hash = 0;
  for (int bits = 0; bits < 64; ++bits) {
    const auto has = [&](int bit) { return (bits >> bit & 1) != 0; };
    const GraphOptions options{has(0), has(1), has(2), has(3), has(4), has(5)};
    hash = 31 * hash + hash_over_shapes<GraphShape>(7, [&](Generator& gen, int size, auto shape) {
             const int n = std::min(size, 100);
             return gen.graph(n, std::min<std::int64_t>(2 * n, edge_bounds(n, options).most), options, shape);
           });
  }
  EXPECT_EQ(hash, 17517822285628873106U);
}

}  // namespace
}  // namespace gavel
