#include <benchmark/benchmark.h>

#include <string>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/shrink.hpp"

namespace {

using namespace gavel::input;

struct Structure {
  const char* name;
  const char* text;  ///< in terms of n
};

constexpr Structure kStructures[] = {
    {"array", "int a[n] 1..10^9"},
    {"repeat", "repeat n { int p 1..10^9 }"},
    {"sorted", "int a[n] 1..10^9 sorted"},
    {"distinct", "int a[n] 1..10^18 distinct"},
    {"permutation", "perm p[n]"},
    {"reals", "real x[n] 0..1000 decimals 6"},
    {"string", "string s[n] a-z"},
    {"brackets", "string s[2*((n+1)/2)] \"()\" balanced"},
    {"grid", "grid g[sqrt(n), sqrt(n)] \".#\""},
    {"points", "repeat n distinct { int x, y 0..10^6 }"},
    {"tree", "tree t[n]"},
    {"parents", "parents p[n]"},
    {"graph", "graph g[n/2+1, n] connected, int w 1..10^9"},
    {"simple", "graph g[n/2+3, n] simple connected"},
    {"dense", "graph g[sqrt(2*n)+2, n] simple"},
    {"dag", "graph g[n/2+3, n] dag simple"},
    {"queries", "repeat n { choice { 1 int p 1..n, x 1..10^9; 2 int l 1..n, r l..n } }"},
    {"sum", "int a[n] 0..10^9; require sum(a) == 1000*n"},
    {"cases", "repeat n/10+1 { int k 1..n; int a[k] 1..10^9 }; require sum(k) <= n"},
};

Description described(const Structure& structure) {
  return parse(std::string("int n 1..10^7\n") + structure.text, {});
}
Recipe of_size(std::int64_t n) { return {{{"n", std::to_string(n), {}}}}; }

void sample_large(benchmark::State& state, const Structure& structure) {
  const Description description = described(structure);
  const Sink discard = [](std::string_view chunk) { benchmark::DoNotOptimize(chunk.data()); };
  while (state.KeepRunning()) sample_to(discard, description, of_size(state.range(0)), 1);
}

void validate_large(benchmark::State& state, const Structure& structure) {
  const Description description = described(structure);
  const std::string input = sample(description, of_size(state.range(0)), 1);
  while (state.KeepRunning()) {
    if (validate(description, input, "sample")) state.SkipWithError("the sample is not valid");
  }
}

void sample_tiny(benchmark::State& state, const Structure& structure) {
  Sampler sampler(described(structure));
  std::string input;
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    input.clear();
    sampler.append(input, seed, 12);
  }
}

void enumerate(benchmark::State& state) {
  Enumerator enumerator(described(kStructures[0]));
  std::string input;
  while (state.KeepRunning()) {
    input.clear();
    enumerator.next(input);
  }
}

/// The failure needs the two values that stand a third and two thirds of the way through.
void shrink_large(benchmark::State& state) {
  const Description description = described(kStructures[0]);
  const std::string input = sample(description, of_size(1'000'000), 1);
  const auto word_at = [&](std::size_t offset) { return input.substr(input.find(' ', offset) + 1, 8); };
  const std::string first = word_at(input.size() / 3);
  const std::string second = word_at(2 * input.size() / 3);
  const Oracle oracle = [&](std::span<const std::string> candidates) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (candidates[i].find(second, candidates[i].find(first)) != std::string::npos) return i;
    }
    return std::nullopt;
  };
  while (state.KeepRunning()) {
    state.counters["tokens"] = static_cast<double>(
        shrink(description, input, oracle, std::chrono::steady_clock::time_point::max()).tokens_after);
  }
}

bool register_all() {
  for (const Structure& structure : kStructures) {
    const std::string name = structure.name;
    for (const auto& [job, run] :
         {std::pair{"sample/", &sample_large}, std::pair{"validate/", &validate_large}}) {
      benchmark::RegisterBenchmark((job + name).c_str(), run, structure)
          ->Arg(1'000'000)
          ->Arg(10'000'000)
          ->Unit(benchmark::kMillisecond);
    }
    benchmark::RegisterBenchmark(("tiny/" + name).c_str(), sample_tiny, structure);
  }
  benchmark::RegisterBenchmark("enumerate", enumerate);
  benchmark::RegisterBenchmark("shrink", shrink_large)->Unit(benchmark::kMillisecond);
  return true;
}

[[maybe_unused]] const bool kRegistered = register_all();

}  // namespace
