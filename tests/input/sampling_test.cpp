#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "tests/input/descriptions.hpp"

namespace gavel::input {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::StartsWith;
using Pins = std::vector<std::pair<std::string, std::string>>;

Recipe recipe_of(const Pins& pins) {
  Recipe recipe;
  for (const auto& [key, value] : pins) recipe.pins.push_back({key, value, {"--set", 1, 1}});
  return recipe;
}

std::string sampled(std::string_view text, const Pins& pins = {}, std::uint64_t seed = 1) {
  const Description description = described(text);
  std::string input = sample(description, recipe_of(pins), seed);
  EXPECT_EQ(verdict(description, input), "valid") << text;
  return input;
}

std::vector<long long> numbers_in(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<long long>(in), {}};
}

TEST(Sample, FollowsPinsAndShapes) {
  const char* array = "int n 1..6; int x[n] 1..100";
  EXPECT_EQ(sampled(array, {{"n", "max/2"}, {"x", "max-1"}}), "3\n99 99 99\n");
  EXPECT_EQ(sampled(array, {{"n", "5"}, {"x", "ramp-down 1..5"}}), "5\n5 4 3 2 1\n");
  EXPECT_EQ(sampled("int n 1..3; repeat n { int x 1..9 }", {{"n", "max"}, {"x", "alternating"}}),
            "3\n1\n9\n1\n");
  EXPECT_EQ(sampled("int n 1..9, k 1..n", {{"n", "8"}, {"k", "n/2"}}), "8 4\n");
  EXPECT_EQ(sampled("parents p[5]", {{"p", "path"}}), "1 2 3 4\n");
  EXPECT_EQ(sampled("string s[1..4] a-z", {{"len(s)", "max"}, {"s", "c"}}), "cccc\n");
  EXPECT_THAT(sampled("string s[8] a-z", {{"s", "thue-morse a-b"}}),
              testing::AnyOf("abbabaab\n", "baababba\n"));
  EXPECT_EQ(sampled("real x 0..1 decimals 3", {{"x", "0.25"}}), "0.250\n");
  EXPECT_EQ(sampled("repeat 2 { choice op { add int x 1..9; pop } }", {{"op", "pop"}}), "pop\npop\n");
  EXPECT_EQ(sampled("int p 1..10^9 prime", {{"p", "max"}}), "999999937\n");
  std::map<long long, int> degrees;
  for (const long long vertex : numbers_in(sampled("tree t[50]", {{"t", "star"}}))) ++degrees[vertex];
  EXPECT_EQ(std::ranges::count(degrees, 49, &std::pair<const long long, int>::second), 1);
}

TEST(Sample, GivesTheSameBytesEverywhere) {
  EXPECT_EQ(sampled("int n 5..5; int a[n] 1..1000; perm p[n]; tree t[3]", {}, 7),
            "5\n722 650 550 605 349\n4 3 1 2 5\n3 1\n2 1\n");
}

TEST(Sample, StreamsTheSameBytes) {
  for (const char* text : {"int a[10^5] 1..10^9", "tree t[30000]", "repeat 30000 { int l 1..99, r l..99 }"}) {
    std::string streamed;
    sample_to([&](std::string_view chunk) { streamed += chunk; }, described(text), {}, 1);
    EXPECT_TRUE(streamed == sampled(text)) << text;
  }
}

TEST(Sample, MeetsTightConstraintsAtFullSize) {
  EXPECT_THAT(sampled("int n 1..10^5; int a[n] 1..10^5 distinct", {{"n", "max"}}), StartsWith("100000\n"));
  EXPECT_THAT(
      sampled("int n 1..400, m 0..10^6; graph g[n, m] simple connected", {{"n", "max"}, {"m", "max"}}),
      StartsWith("400 79800\n"));
  EXPECT_THAT(sampled("int n 1..10^6; repeat n distinct { int x, y 1..300 }", {{"n", "max"}}),
              StartsWith("90000\n"));
  EXPECT_THAT(sampled("int n, m 1..10^5; require n*m <= 10^5", {{"n", "300"}, {"m", "max"}}),
              StartsWith("300 333\n"));
  EXPECT_THAT(sampled("int n 1..10^9, m 9..9; graph g[n, m] simple", {{"n", "max"}}),
              StartsWith("1000000000 9\n"));
  for (const char* shape : {"random", "path", "cycle", "star", "grid", "dense-core", "ladder"})
    sampled("graph g[50, 60] rooted simple; graph h[50, 49] rooted; graph d[50, 99] rooted dag",
            {{"g", shape}, {"h", shape}, {"d", shape}});
  sampled("var left = 10^6; repeat 2000 { int a[left] 1..10^9; left = 0 }");
  sampled("perm p[70000]; graph g[40000, 70000] rooted simple dag");
  sampled("int n 10^4..10^4; perm p[n]; repeat n { int x 1..n distinct; require x != i }");
  const char* cases = "int t 1..10^4; repeat t { int n 1..10^5; int a[n] 1..9 }; require sum(n) <= 10^5";
  EXPECT_THAT(sampled(cases, {{"n", "max"}}), StartsWith("1\n100000\n"));
  EXPECT_EQ(count_tokens(sampled(cases, {{"t", "777"}, {"n", "max"}})), 1 + 777 + 100'000U);
}

TEST(Sample, LeavesRoomForWhatComesLater) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_LE(numbers_in(sampled("int n 1..10^6; int a[n] 1..10 distinct", {}, seed))[0], 10);
    EXPECT_LE(numbers_in(sampled("int n 1..10^9, m 0..50; graph g[n, m] connected", {}, seed))[0], 51);
    EXPECT_GE(numbers_in(sampled("int n 1..10^9, k 1..n", {{"k", "999999990"}}, seed))[0], 999'999'990);
    sampled("repeat 50 { int n, m 1..10^9 }; require 2*sum(n) + sum(m) <= 999", {}, seed);
    sampled("int a, b, c 0..10^18; require a + b + c == 12345", {}, seed);
  }
}

TEST(Sample, KeepsEnoughOfABoundedSumForTheEdgesOfEachConnectedGraph) {
  const std::string cases =
      "int t 1..100; repeat t { int n 2..2000, m 1..2000; graph g[n, m] simple connected }\n"
      "require sum(n) <= 2000; require sum(m) <= 2000";
  for (std::uint64_t seed = 0; seed < 20; ++seed) EXPECT_GE(numbers_in(sampled(cases, {}, seed)).size(), 5U);
  EXPECT_EQ(numbers_in(sampled(cases, {{"t", "max"}, {"n", "max"}, {"m", "max"}}))[0], 100);
}

TEST(Sample, NamesWhatCannotBeMet) {
  const auto refusal = [](const char* text, const Pins& pins = {}) {
    return error_of([&] { sampled(text, pins); });
  };
  EXPECT_THAT(refusal("int a, b 1..9; require a + b > 18"),
              HasSubstr("--input:1:24: found no input that meets 'a + b > 18'"));
  EXPECT_THAT(refusal("int n 1..99; int a[n] 1..10 distinct", {{"n", "11"}}),
              HasSubstr("enough distinct values of a in 1..10"));
  EXPECT_THAT(refusal("int n 5..9, m 0..3; graph g[n, m] connected"),
              HasSubstr("edges that the graph 'g' can have"));
  EXPECT_THAT(refusal("int a[1000] 1..9; require sum(a*2) % 2 == 1"), HasSubstr("sum(a*2) % 2 == 1"));
  EXPECT_THAT(refusal("int a[10^5][10^5] 1..9"), HasSubstr("1 GiB"));
  for (const char* text :
       {"perm p[2e8]", "int a[2e8] 1..10^9 sorted", "tree t[2e8]", "real x[2e8] 0..1 decimals 9",
        "repeat 2e8 distinct { int x, y 1..10^9 }", "repeat 1e5 { string s[1e5] ab }"})
    EXPECT_THAT(refusal(text), HasSubstr("1 GiB")) << text;
  EXPECT_THAT(refusal("int a[10^12] 1..9"), HasSubstr("over the limit"));
  EXPECT_THAT(error_of([] { Sampler(described("int a 1..9; require a > 9")); }), HasSubstr("'a > 9'"));
}

TEST(Sample, ObeysAValidatorProgram) {
  const Description description = described("int a 1..50");
  EXPECT_EQ(sample(description, {}, 1, [](std::string_view input) { return input == "42\n"; }), "42\n");
  EXPECT_THAT(error_of([&] { sample(description, {}, 1, [](std::string_view) { return false; }); }),
              HasSubstr("rejected all"));
}

TEST(Recipe, RefusesMistakesWithAHint) {
  const Description description = described("int n 1..100; int xs[n] 1..9; string s[n] a-z; tree t[n]");
  const auto refusal = [&](const Pins& pins) {
    return error_of([&] { check_recipe(description, recipe_of(pins)); });
  };
  EXPECT_THAT(refusal({{"xz", "1"}}), HasSubstr("no variable 'xz'; did you mean 'xs'?"));
  EXPECT_THAT(refusal({{"n", "101"}}), HasSubstr("n cannot be 101; it lies in 1..100"));
  EXPECT_THAT(refusal({{"n", "9..3"}}), HasSubstr("is empty"));
  EXPECT_THAT(refusal({{"n", "1"}, {"n", "2"}}), HasSubstr("pinned twice"));
  EXPECT_THAT(refusal({{"n", "sorted"}}), HasSubstr("nor a shape of 'n'"));
  EXPECT_THAT(refusal({{"xs", "sortd"}}), HasSubstr("did you mean 'sorted'?"));
  EXPECT_THAT(refusal({{"s", "fibonaci"}}), HasSubstr("did you mean 'fibonacci'?"));
  EXPECT_THAT(refusal({{"t", "stra"}}), HasSubstr("did you mean 'star'?"));
  EXPECT_EQ(recipe_of({{"n", "min(max, 5)"}, {"xs", "sorted 1..5"}}).text(),
            "{n: 'min(max, 5)', xs: sorted 1..5}");
}

TEST(Cases, ReachEveryBoundAndTreatARepeatedValueAsAnArray) {
  for (const char* text : {"int n 1..500; int x[n] 1..999", "int n 1..500; repeat n { int x 1..999 }"}) {
    const Description description = described(text);
    std::set<std::string> reached;
    for (const NamedRecipe& edge : edge_cases(description)) {
      for (const BoundsReached& bounds :
           inspect(description, sample(description, edge.recipe, 1), "in").bounds) {
        if (bounds.lower_reached) reached.insert(bounds.variable + bounds.lower);
        if (bounds.upper_reached) reached.insert(bounds.variable + bounds.upper);
      }
    }
    EXPECT_EQ(reached, (std::set<std::string>{"n1", "n500", "x1", "x999"}));
    std::vector<std::string> worst;
    for (const NamedRecipe& named : worst_cases(description)) worst.push_back(named.recipe.text());
    EXPECT_THAT(worst,
                IsSupersetOf({"{n: max, x: sorted}", "{n: max, x: organ-pipe}", "{n: max, x: few-values}"}));
  }
}

TEST(Sampler, MixesTiesBoundsAndSizesWithinItsSize) {
  Sampler sampler(described("int n 1..10^5; int a[n] -10^9..10^9"));
  EXPECT_EQ(sampler.smallest_size(), 2U);
  EXPECT_EQ(sampler.largest_size(), 100'001U);
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    std::string input;
    ASSERT_TRUE(sampler.append(input, seed, 8));
    const std::vector<long long> all = numbers_in(input);
    ASSERT_LE(all.size(), 8U);
    const std::set<long long> values(all.begin() + 1, all.end());
    ++seen["n=" + std::to_string(all[0])];
    seen["ties"] += values.size() + 1 < all.size() ? 1 : 0;
    seen["top"] += values.contains(1'000'000'000) ? 1 : 0;
    seen["bottom"] += values.contains(-1'000'000'000) ? 1 : 0;
    seen["middling"] += values.lower_bound(1000) != values.lower_bound(1'000'000) ? 1 : 0;
  }
  for (const char* kind : {"n=1", "n=7", "ties", "top", "bottom", "middling"})
    EXPECT_GT(seen[kind], 30) << kind;
}

TEST(Sampler, DependsOnlyOnSeedAndSize) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Description description = described(RandomDescription(seed, false).make());
    Sampler used(description);
    std::string other, again, fresh;
    for (std::uint64_t i = 0; i < 9; ++i) used.append(other, i, 1 + i * i * i);
    used.append(again, 77, 40);
    Sampler(description).append(fresh, 77, 40);
    EXPECT_EQ(again, fresh) << description.text();
  }
}

TEST(Property, EverySampleValidates) {
  std::size_t tried = 0;
  std::size_t missed = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Description description = described(RandomDescription(seed, false).make());
    SCOPED_TRACE(description.text());
    ASSERT_EQ(verdict(description, sample(description, {}, seed)), "valid");
    Sampler sampler(description);
    for (std::uint64_t size = 1; size < 400; size += 1 + size / 4, ++tried) {
      std::string input;
      if (sampler.append(input, seed + size, size)) {
        ASSERT_EQ(verdict(description, input), "valid") << input;
      }
      missed += input.empty() ? 1 : 0;
    }
  }
  EXPECT_LT(missed * 100, tried);
}

TEST(Property, EdgeAndWorstCasesValidate) {
  std::size_t tried = 0;
  std::size_t ruled_out = 0;
  for (std::uint64_t seed = 1000; seed < 1060; ++seed) {
    const Description description = described(RandomDescription(seed, false).make());
    for (const auto& list : {edge_cases(description), worst_cases(description)}) {
      for (const NamedRecipe& named : list) {
        std::string input;
        ++tried;
        ruled_out += error_of([&] { input = sample(description, named.recipe, seed); }) == "no error" ? 0 : 1;
        ASSERT_TRUE(input.empty() || verdict(description, input) == "valid")
            << description.text() << named.name;
      }
    }
  }
  EXPECT_LT(ruled_out * 20, tried);
}

std::vector<std::string> listed(Enumerator& enumerator, std::size_t most) {
  std::vector<std::string> inputs;
  for (auto step = Enumerator::Step::kBusy; step != Enumerator::Step::kDone && inputs.size() < most;) {
    std::string input;
    step = enumerator.next(input);
    if (step == Enumerator::Step::kInput) inputs.push_back(input);
  }
  return inputs;
}

TEST(Enumerator, SaysHowFarItGot) {
  Enumerator enumerator(described("int n 1..10^6; int x[n] 1..1000"));
  EXPECT_EQ(listed(enumerator, 60'000)[0], "1\n1\n");
  EXPECT_EQ(enumerator.finished().sentence, "all 55,986 inputs with n ≤ 6 and values in 1..6");
  EXPECT_EQ(enumerator.finished(100).sentence, "all 39 inputs with n ≤ 3 and values in 1..3");
  EXPECT_FALSE(enumerator.finished().exhaustive);
}

TEST(Enumerator, CountsWhatCombinatoricsCounts) {
  const std::vector<std::pair<const char*, std::size_t>> counts = {
      {"int n 1..6; perm p[n]", 1 + 2 + 6 + 24 + 120 + 720},
      {"tree t[4]", 16 * 6 * 8},  // Cayley's trees, the orders of their edges and the ways to write each
      {"tree t[4] rooted", 16 * 6},
      {"graph g[4, 4] simple connected ordered", 15 * 24},
      {"graph g[3, 3] simple dag", 6 * 6},
      {"graph g[4, 3] rooted", 16 * 6},
      {"string s[2..12] \"()\" balanced", 1 + 2 + 5 + 14 + 42 + 132},
      {"int n 0..10; int a[n] 1..10 increasing", 1024},
      {"int a[4] 0..9; require sum(a) == 9", 220},
      {"bigint a[1..3] signed", 1000 + 99},
      {"int p 1..1000 prime", 168},
      {"int a -100..100", 201},
  };
  for (const auto& [text, count] : counts) {
    Enumerator enumerator(described(text));
    EXPECT_EQ(listed(enumerator, 100'000).size(), count) << text;
    EXPECT_TRUE(enumerator.finished().exhaustive) << text;
  }
}

TEST(Enumerator, StopsWhenInputsAreLargeOrOutOfReach) {
  for (const char* text : {"int n 10^5..10^6; int a[n] 1..9", "int a 1..10^18; require a == 10^17"}) {
    Enumerator enumerator(described(text));
    EXPECT_TRUE(listed(enumerator, 1).empty());
    EXPECT_EQ(enumerator.finished().inputs, 0U);
  }
}

/// Valid inputs that are made without the enumerator: samples, and valid samples with one byte changed.
std::vector<std::string> other_inputs(const Description& description, Random& random) {
  std::vector<std::string> inputs;
  Sampler sampler(description);
  for (int i = 0; i < 100; ++i) {
    std::string input;
    if (!sampler.append(input, random.bits(), 30)) continue;
    inputs.push_back(input);
    input[random.below(input.size())] = random.pick(std::string_view("01234ab()"));
    if (verdict(description, input) == "valid") inputs.push_back(input);
  }
  return inputs;
}

TEST(Property, TheEnumerationHasNoRepeatsOrOmissions) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Description description = described(RandomDescription(seed, true).make());
    SCOPED_TRACE(description.text());
    Enumerator enumerator(description);
    std::set<std::string> all;
    for (const std::string& input : listed(enumerator, 100'000)) {
      ASSERT_TRUE(all.insert(input).second) << input;
      ASSERT_EQ(verdict(description, input), "valid") << input;
    }
    ASSERT_TRUE(enumerator.finished().exhaustive);
    ASSERT_EQ(enumerator.finished().inputs, all.size());
    Random random(seed);
    for (const std::string& input : other_inputs(description, random))
      ASSERT_TRUE(all.contains(input)) << input;
  }
}

}  // namespace
}  // namespace gavel::input
