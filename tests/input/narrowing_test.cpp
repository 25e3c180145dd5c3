#include "generators/input/sample/narrowing.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/observed_ranges.hpp"
#include "generators/input/sample/recipe_space.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "tests/input/descriptions.hpp"

namespace gavel::input {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Inputs from the sampler, the enumerator, the recipes of a search and the shrinker.
std::vector<std::string> inputs_from_every_source(const Description& description) {
  std::vector<std::string> inputs;
  Sampler sampler(description);
  Enumerator enumerator(description);
  const RecipeSpace space(description);
  Random random(1);
  const auto add_sample = [&](const Recipe& recipe) {
    error_of([&] { inputs.push_back(sample(description, recipe, 1)); });
  };
  for (const NamedRecipe& start : space.starts()) {
    add_sample(start.recipe);
    add_sample(space.vary(start.recipe, random));
  }
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    if (std::string text; sampler.append(text, seed, 4 * seed + 1)) inputs.push_back(text);
    if (std::string text; enumerator.next(text) == Enumerator::Step::kInput) inputs.push_back(text);
  }
  const Oracle always_fails = [&](std::span<const std::string> candidates) {
    inputs.insert(inputs.end(), candidates.begin(), candidates.end());
    return std::optional<std::size_t>(0);
  };
  shrink(description, std::string(inputs.front()), always_fails, {});
  return inputs;
}

TEST(Narrowing, KeepsEverySourceOfInputsWithinThePins) {
  struct Example {
    const char* text;
    Recipe pins;
    const char* condition;
  };
  for (const auto& [text, pins, condition] :
       std::vector<Example>{{"int n 1..10^5; int a[n] -10^9..10^9",
                             {{{"n", "5..30"}, {"a", "3..max/10^7"}}},
                             "5 <= n <= 30 && 3 <= a <= 100"},
                            {"int n 1..99, k 1..n; perm p[n]", {{{"k", "4"}}}, "k == 4"},
                            {"int n 2..99, k 1..n; tree t[n]", {{{"k", "max"}}}, "k == n"},
                            {"int n, m 2..99; grid g[n, m] a-z",
                             {{{"m", "min..n"}, {"g", "c-e"}}},
                             "m <= n && \"c\" <= g <= \"e\""},
                            {"string s[1..10^6] a-z", {{{"s", "3..9"}}}, "3 <= len(s) <= 9"},
                            {"int q 1..9; repeat q { choice op { add; get real x 0..1 decimals 2 } }",
                             {{{"op", "get"}, {"x", "0.5..0.6"}}},
                             "op == \"get\" && 0.5 <= x <= 0.6"}}) {
    const Description whole = described(text);
    const Description narrow = narrowed(whole, pins);
    const std::vector<Condition> conditions{parse_condition(whole, condition, {})};
    const std::vector<std::string> inputs = inputs_from_every_source(narrow);
    EXPECT_GT(inputs.size(), 80U) << text;
    for (const std::string& input : inputs) {
      const Inspection found = inspect(whole, input, "in", conditions);
      ASSERT_TRUE(!found.error && found.holds[0]) << text << "\n" << input;
      ASSERT_EQ(verdict(narrow, input), "valid");
    }
    EXPECT_NE(narrow.text(), whole.text());
  }
}

TEST(Narrowing, MakesTheValidatorRefuseWhatIsOutsideThePins) {
  const Description narrow =
      narrowed(described("int n 1..99; string s[n] a-z"), {{{"n", "1..5"}, {"s", "ab"}}});
  EXPECT_THAT(verdict(narrow, "6\naaaaaa\n"), HasSubstr("n is 6, outside 1..5"));
  EXPECT_THAT(verdict(narrow, "5\nabzab\n"), HasSubstr("s[3] is 'z', but s is narrowed to ab"));
}

TEST(Narrowing, NamesAPinThatDoesNotFit) {
  const auto refusal = [](const Recipe& pins) {
    return error_of([&] { narrowed(described("int n 1..99, k 1..n; int xs[n] 1..9; tree t[n]"), pins); });
  };
  EXPECT_THAT(refusal({{{"xz", "1"}}}), HasSubstr("no variable 'xz'; did you mean 'xs'?"));
  EXPECT_THAT(refusal({{{"n", "1..100"}}}), HasSubstr("n cannot be 100; it lies in 1..99"));
  EXPECT_THAT(refusal({{{"n", "9..2"}}}), HasSubstr("is empty"));
  EXPECT_THAT(refusal({{{"n", "max+1"}}}), HasSubstr("no value of n in 1..99 (narrowed to max+1)"));
  EXPECT_THAT(refusal({{{"n", "5"}, {"k", "6"}}}), HasSubstr("no value of k in 1..n (narrowed to 6)"));
  EXPECT_THAT(refusal({{{"xs", "sorted"}}}), HasSubstr("'sorted' is a shape"));
  EXPECT_THAT(refusal({{{"t", "star"}}}), HasSubstr("'star' is a shape"));
}

TEST(ObservedRanges, HoldTheExtremesOfTheValidInputs) {
  const Description description =
      described("int n 0..99; int a[n] -9..10^9; string s[1..50] ab; if n == 7 { real x 0..1 decimals 2 }");
  ObservedRanges ranges(description);
  ObservedRanges other(description);
  EXPECT_TRUE(ranges.add("9\n100000 -3 100000 900000 100000 100000 100000 100000 5\nabababababab\n"));
  EXPECT_FALSE(ranges.add("1\n-9\nc\n"));
  EXPECT_TRUE(other.add("0\n\nab\n"));
  ranges.merge(other);
  std::vector<std::string> shown;
  for (const ObservedRange& range : ranges.variables()) {
    const auto text = [&](const Range& values) {
      return values.empty()
                 ? "none"
                 : number_text(values.low, range.decimals) + ".." + number_text(values.high, range.decimals);
    };
    shown.push_back(range.name + " " + text(range.seen) + " of " + text(range.declared) +
                    (range.is_size ? " size" : ""));
  }
  EXPECT_THAT(shown, ElementsAre("n 0..9 of 0..99 size", "a -3..900000 of -9..1000000000",
                                 "len(s) 2..12 of 1..50 size", "x none of 0.00..1.00"));
}

}  // namespace
}  // namespace gavel::input
