#pragma once

// The library for generator programs. It needs C++17 and nothing but the standard library.
//
//   #include <gavel/gen.hpp>
//
//   int main(int argc, char** argv) {
//     return gavel::run_generator(argc, argv, [](gavel::Generator& gen) {
//       const int n = gen.args.integer("n");
//       gen.out.line(n);
//       gen.out.line(gen.array(n, 1, 1000));
//     });
//   }

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "generators/arrays.hpp"
#include "generators/generator_arguments.hpp"
#include "generators/graphs.hpp"
#include "generators/partition.hpp"
#include "generators/random.hpp"
#include "generators/strings.hpp"
#include "generators/trees.hpp"
#include "generators/writer.hpp"

namespace gavel {

/// What a generator program works with. Each method returns what the fill_ function of that name makes.
class Generator {
 public:
  Generator(int argc, const char* const* argv) : args(argc, argv), random(args.seed()) {}

  /// `shape` is one ArrayShape or nothing, here and in the next two.
  template <class T = long long, class... Shape>
  std::vector<T> array(std::size_t size, Int128 low, Int128 high, Shape... shape) {
    std::vector<T> values = array_for<T>(low, high);
    fill_array(random, values, size, low, high, shape...);
    return values;
  }

  template <class T = long long, class... Shape>
  std::vector<T> distinct_array(std::size_t size, Int128 low, Int128 high, Shape... shape) {
    std::vector<T> values = array_for<T>(low, high);
    fill_distinct_array(random, values, size, low, high, shape...);
    return values;
  }

  template <class T = int, class... Shape>
  std::vector<T> permutation(std::size_t size, int first = 1, Shape... shape) {
    std::vector<T> values;
    fill_permutation(random, values, size, first, shape...);
    return values;
  }

  template <class T = long long>
  std::vector<T> partition(Int128 sum, std::size_t count, Int128 low, Int128 high,
                           PartitionShape shape = PartitionShape::random) {
    return filled<std::vector<T>>(fill_partition<T>, sum, count, low, high, shape);
  }

  std::string string(std::size_t size, std::string_view alphabet = kLowercase,
                     StringShape shape = StringShape::random) {
    return filled<std::string>(fill_string, size, alphabet, shape);
  }

  template <class T = int>
  std::vector<T> parents(int size, TreeShape shape = TreeShape::random, int first_vertex = 1) {
    return filled<std::vector<T>>(fill_parents<T>, size, shape, first_vertex);
  }

  std::vector<Edge> tree(int size, TreeShape shape = TreeShape::random, int first_vertex = 1) {
    return filled<std::vector<Edge>>(fill_tree, size, shape, first_vertex);
  }

  std::vector<Edge> graph(int vertices, std::int64_t edges, const GraphOptions& options = {},
                          GraphShape shape = GraphShape::random, int first_vertex = 1) {
    return filled<std::vector<Edge>>(fill_graph, vertices, edges, options, shape, first_vertex);
  }

  GeneratorArguments args;
  Random random;
  Writer out;

 private:
  template <class T>
  static std::vector<T> array_for(Int128 low, Int128 high) {
    if (static_cast<Int128>(static_cast<T>(low)) != low || static_cast<Int128>(static_cast<T>(high)) != high)
      cannot_generate("the bounds of an array do not fit in the type of its elements");
    return {};
  }

  template <class Result, class Fill, class... Parameters>
  Result filled(Fill fill, Parameters... parameters) {
    Result result;
    fill(random, result, parameters...);
    return result;
  }
};

/// Calls `body(generator)` and returns the exit status: 2, with a message on standard error, for a wrong
/// argument or a request that cannot be met; 3 if the output could not be written.
template <class Body>
int run_generator(int argc, const char* const* argv, Body body) {
  const char* program = argc > 0 ? argv[0] : "generator";
  try {
    Generator generator(argc, argv);
    body(generator);
    generator.args.require_all_used();
  } catch (const UserError& error) {
    std::fprintf(stderr, "%s: %s\n", program, error.what());
    return 2;
  }
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
  std::perror(program);
  return 3;
}

}  // namespace gavel
