#include <benchmark/benchmark.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "checkers/builtin.hpp"
#include "checkers/check.hpp"

namespace {

using Tokens = std::vector<std::string>;

constexpr std::size_t many = 1'000'000;

/// Integers in lo..hi, each divided by a random power of two below 2^`spread`.
Tokens integers(std::int64_t lo, std::int64_t hi, unsigned spread = 1) {
  std::mt19937_64 random(1);
  Tokens tokens(many);
  for (std::string& token : tokens) {
    const std::int64_t value = std::uniform_int_distribution(lo, hi)(random);
    token = std::to_string(value >> random() % spread);
  }
  return tokens;
}

/// The same reals on every call, but for an error of up to `noise`.
Tokens reals(int decimals, double noise) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> unit(-1, 1);
  Tokens tokens(many);
  for (std::string& token : tokens) {
    const double exact = 1000 * unit(random);
    const double value = exact + noise * unit(random);
    char text[64];
    token.assign(text,
                 std::to_chars(text, text + sizeof text, value, std::chars_format::fixed, decimals).ptr);
  }
  return tokens;
}

std::string joined(const Tokens& tokens, const char* separator) {
  std::string text;
  for (const std::string& token : tokens) text += token + separator;
  return text;
}

void time_comparison(benchmark::State& state, const char* checker, const std::string& output,
                     const std::string& answer) {
  const gavel::Comparison rules = gavel::parse_comparison(checker).value();
  while (state.KeepRunning()) {
    if (!gavel::compare(rules, output, answer).accepted) state.SkipWithError("a right output was rejected");
  }
}

void tiny(benchmark::State& state, const char* checker, const char* output, const char* answer) {
  time_comparison(state, checker, output, answer);
}
BENCHMARK_CAPTURE(tiny, identical, "tokens", "3\n1 2 3\n", "3\n1 2 3\n");
BENCHMARK_CAPTURE(tiny, spaced, "tokens", "3\n1 2 3 \n", "3\n1\n2\n3\n");
BENCHMARK_CAPTURE(tiny, real, "float:1e-6", "3.1415927\n", "3.141592654\n");

void spaced_integers(benchmark::State& state, const char* checker, const char* separator, std::int64_t lo,
                     std::int64_t hi, unsigned spread) {
  const Tokens tokens = integers(lo, hi, spread);
  time_comparison(state, checker, joined(tokens, separator), joined(tokens, "\n"));
}
constexpr std::int64_t billion = 1'000'000'000;
BENCHMARK_CAPTURE(spaced_integers, identical, "tokens", "\n", 1, billion, 1);
BENCHMARK_CAPTURE(spaced_integers, spaces, "tokens", " ", 1, billion, 1);
BENCHMARK_CAPTURE(spaced_integers, crlf, "tokens", "\r\n", -billion, billion, 1);
BENCHMARK_CAPTURE(spaced_integers, small, "tokens", " ", 1, 1000, 1);
BENCHMARK_CAPTURE(spaced_integers, wide, "tokens", " ", INT64_MIN, INT64_MAX, 1);
BENCHMARK_CAPTURE(spaced_integers, any_length, "tokens", " \n", INT64_MIN, INT64_MAX, 64);
BENCHMARK_CAPTURE(spaced_integers, lines, "lines", " \n", 1, billion, 1);

void close_reals(benchmark::State& state, int output_decimals, int answer_decimals) {
  time_comparison(state, "float:1e-6", joined(reals(output_decimals, 1e-7), "\n"),
                  joined(reals(answer_decimals, 0), "\n"));
}
BENCHMARK_CAPTURE(close_reals, nine_decimals, 9, 9);
BENCHMARK_CAPTURE(close_reals, seven_and_twelve, 7, 12);
BENCHMARK_CAPTURE(close_reals, twenty_decimals, 20, 20);

void reversed_integers(benchmark::State& state) {
  Tokens tokens = integers(1, billion);
  const std::string answer = joined(tokens, "\n");
  std::ranges::reverse(tokens);
  time_comparison(state, "tokens-unordered", joined(tokens, "\n"), answer);
}
BENCHMARK(reversed_integers);

/// A custom checker that reads `count` integers from the output and from the answer, files included.
void custom_checker(benchmark::State& state, std::size_t count) {
  const std::string path =
      std::filesystem::temp_directory_path() / ("gavel-bench-" + std::to_string(std::random_device()()));
  Tokens tokens = integers(-billion, billion);
  tokens.resize(count);
  std::ofstream(path) << joined(tokens, " ");
  const char* arguments[] = {"checker", path.c_str(), path.c_str(), path.c_str()};
  while (state.KeepRunning()) {
    gavel::run_checker(4, arguments, [&](gavel::Reader&, gavel::Reader& output, gavel::Reader& answer) {
      for (std::size_t i = 0; i < count; ++i) {
        if (output.integer(-billion, billion, "x") != answer.integer()) gavel::wrong("the numbers differ");
      }
    });
  }
  std::filesystem::remove(path);
}
BENCHMARK_CAPTURE(custom_checker, tiny, 3);
BENCHMARK_CAPTURE(custom_checker, integers, many);

}  // namespace
