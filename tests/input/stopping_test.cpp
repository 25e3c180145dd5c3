// No test here depends on the machine's speed. The stop is requested before the work begins, and the work
// must notice it at its first checkpoint.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stop_token>
#include <string>
#include <vector>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/recipe_space.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "tests/input/descriptions.hpp"

namespace gavel::input {
namespace {

using testing::HasSubstr;

StopCondition already_stopped() {
  const std::stop_source source;
  source.request_stop();
  return source.get_token();
}

TEST(Stopping, EndsEveryKindOfLongSampling) {
  for (const char* text :
       {"int n 78498..78498; int a[n] 1..10^6 prime distinct", "int a[10^7] 1..9", "perm p[10^7]",
        "tree t[10^7]", "int a[10^7] 1..10^9 sorted", "graph g[10^6, 10^7] simple",
        "string s[10^7] \"()\" balanced", "repeat 10^8 { require i > 0 }; int x 1..9",
        "int a 1..10^18; require a % 10^15 == 10^14"}) {
    EXPECT_THROW(sample(described(text), {}, 1, {}, already_stopped()), Stopped) << text;
    EXPECT_THROW(Sampler(described(text), StopCondition::Deadline()), Stopped) << text;
  }
}

TEST(Stopping, LeavesASamplerAsItWas) {
  Sampler sampler(
      described("int n 1..10^5; perm p[n]; repeat n { int l 1..n, r l..n }; require sum(l) >= n"));
  std::size_t stopped = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    std::string before;
    std::string after;
    std::string partial;
    ASSERT_TRUE(sampler.append(before, seed, 500));
    if (!sampler.append(partial, seed, 300'000, already_stopped()) && partial.empty()) ++stopped;
    ASSERT_TRUE(sampler.append(after, seed, 500));
    EXPECT_EQ(after, before);
  }
  EXPECT_GE(stopped, 6U);
}

TEST(Stopping, MakesTheEnumeratorSkipNothing) {
  const Description description = described("int a[4] 1..12 distinct; require sum(a) % 23 == 0");
  const auto all = [&](bool interrupted) {
    Enumerator enumerator(description);
    std::string text;
    for (int call = 0; true; ++call) {
      const StopCondition stop = interrupted && call % 2 == 0 ? already_stopped() : StopCondition();
      if (enumerator.next(text, stop) == Enumerator::Step::kDone) return text;
    }
  };
  EXPECT_EQ(all(true), all(false));
}

TEST(Stopping, EndsTheListingOfRecipes) {
  std::string text;
  for (int i = 0; i < 300; ++i)
    text +=
        "int n" + std::to_string(i) + " 1..9, a" + std::to_string(i) + "[n" + std::to_string(i) + "] 1..9\n";
  const Description description = described(text);
  const StopCondition stop = already_stopped();
  const StopScope scope(stop);
  EXPECT_THROW(edge_cases(description), Stopped);
  EXPECT_THROW(RecipeSpace(description).starts(), Stopped);
}

TEST(Stopping, KeepsTheBestInputOfAShrinkAndSparesTheOracle) {
  const Description description = described("int n 1..10^5; int a[n] 1..10^9");
  const std::string input = sample(description, {{{"n", "max"}}}, 1);
  const std::stop_source source;
  std::string accepted;
  const Oracle oracle = [&](std::span<const std::string> candidates) {
    source.request_stop();
    EXPECT_EQ(sample(description, {{{"n", "max"}}}, 1), input);
    accepted = candidates[0];
    return std::optional<std::size_t>(0);
  };
  const Shrunk result = shrink(description, input, oracle, source.get_token());
  EXPECT_FALSE(result.finished);
  EXPECT_EQ(result.input, accepted);
  EXPECT_EQ(result.tokens_after, count_tokens(accepted));
}

/// The refusal must come before the first look at the stop condition, and so without a walk.
TEST(SizeLimit, RefusesAtOnceWhatIsAlwaysTooLarge) {
  for (const char* text :
       {"repeat 10^8 { repeat 10^8 { int x 0..0 } }", "int n 10^5..10^6; repeat n { repeat n { \"x\" } }",
        "repeat 10^5 { repeat 10^5 { line } }", "repeat 10^5 { repeat i { require i > 0 } }",
        "int a[10^8] 10^17..10^18", "repeat 10^3 { grid g[10^4, 10^4] ab }",
        "int n 10^3..10^4; repeat n { repeat n { repeat n { repeat n { require n > 0 } } } }"}) {
    EXPECT_THAT(error_of([&] { Sampler(described(text), already_stopped()); }), HasSubstr("over the limit"))
        << text;
  }
  const Description square = described("int n 1..10^6; int a[n, n] 1..9");
  EXPECT_THAT(error_of([&] {
                sample(square, {{{"n", "10^5"}}}, 1, {}, already_stopped());
              }),
              HasSubstr("1 GiB"));
}

TEST(SizeLimit, LeavesAloneWhatCanBeSmall) {
  for (const char* text : {"int n 1..10^8; int a[n, n] 1..9",
                           "int k 0..1; require k == 0; if k == 1 { int a[10^5, 10^5] 1..9 }"})
    EXPECT_EQ(error_of([&] { Sampler(described(text)); }), "no error") << text;
}

TEST(SizeLimit, EndsTheEnumerationOfRowsWithoutValues) {
  Enumerator enumerator(described("repeat 999 { repeat 999 { repeat 999 { \"x\" } } }"));
  std::string text;
  EXPECT_EQ(enumerator.next(text), Enumerator::Step::kDone);
  EXPECT_EQ(enumerator.finished().inputs, 0U);
}

TEST(SizeLimit, AnalysesDeeplyNestedSumsAndIndicesInLinearTime) {
  std::string sums = "let s0 = 1\n";
  std::string loops = "int n 1..2; repeat k0 in 1..n {";
  for (int i = 1; i < 45; ++i) {
    const std::string now = std::to_string(i);
    const std::string last = std::to_string(i - 1);
    sums +=
        "int a" + now + "[1] 0..1; let s" + now + " = sum(a" + now + " + s" + last + " + s" + last + ") \n";
    loops += "repeat k" + now + " in 1..min(k" + last + ", k" + last + ") {";
  }
  for (const std::string& text :
       {sums + "require s44 >= 0; int b[s44 % 2] 1..9", loops + "int x 1..k44" + std::string(45, '}')}) {
    const Description description = described(text);
    EXPECT_EQ(verdict(description, sample(description, full_size(description), 1)), "valid");
  }
}

}  // namespace
}  // namespace gavel::input
