#include "generators/input/shrink/shrink.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <sstream>

#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampler.hpp"
#include "tests/input/descriptions.hpp"
#include "tests/input/wrong_solutions.hpp"

namespace gavel::input {
namespace {

using Fails = std::function<bool(const std::string&)>;
using wrong_solutions::Fault;

/// Also checks that the oracle sees only valid inputs, and that the result fails.
Shrunk shrunk(const Description& description, const std::string& input, const Fails& fails) {
  const Oracle oracle = [&](std::span<const std::string> candidates) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      EXPECT_EQ(verdict(description, candidates[i]), "valid") << candidates[i].substr(0, 200);
      if (fails(candidates[i])) return i;
    }
    return std::nullopt;
  };
  Shrunk result = shrink(description, input, oracle, StopCondition(), std::chrono::hours(1));
  EXPECT_TRUE(fails(result.input));
  EXPECT_TRUE(result.finished);
  return result;
}

class WrongSolution : public testing::TestWithParam<std::size_t> {};

TEST_P(WrongSolution, ShrinksToTheFewestTokens) {
  const Fault& fault = wrong_solutions::faults()[GetParam()];
  const Description description = described(fault.description);
  const Fails fails = [&](const std::string& input) {
    std::istringstream first(input), second(input);
    return fault.solve(first, true) != fault.solve(second, false);
  };
  Sampler sampler(description);
  std::string input;
  for (std::uint64_t seed = 0; input.size() < 30 || !fails(input); ++seed) {
    ASSERT_LT(seed, 5000U);
    input.clear();
    sampler.append(input, seed, 500);
  }
  const Shrunk result = shrunk(description, input, fails);
  EXPECT_EQ(result.tokens_after, fault.tokens) << result.input;
  EXPECT_TRUE(fault.characters == 0 || result.input.size() == fault.characters) << result.input;
}

INSTANTIATE_TEST_SUITE_P(Shrink, WrongSolution,
                         testing::Range<std::size_t>(0, wrong_solutions::faults().size()),
                         [](const auto& test) { return wrong_solutions::faults()[test.param].name; });

/// Whether the words stand in `input` in this order.
bool has_in_order(const std::string& input, std::initializer_list<const char*> words) {
  std::size_t at = 0;
  for (const char* word : words) at = input.find(word, at);
  return at != std::string::npos;
}

TEST(Shrink, FindsAScatteredWitnessAmongAMillionValues) {
  std::string input = "1000000\n";
  for (int i = 1; i <= 1'000'000; ++i) {
    input += std::to_string(i == 99'999    ? 7777
                            : i == 500'001 ? 8888
                            : i == 876'543 ? 9999
                                           : 1 + i % 997) +
             (i < 1'000'000 ? " " : "\n");
  }
  const Shrunk result =
      shrunk(described("int n 1..10^6; int a[n] 1..10^9"), input, [](const std::string& text) {
        return has_in_order(text, {"\n", "7777", "8888", "9999"});
      });
  EXPECT_EQ(result.input, "3\n7777 8888 9999\n");
  EXPECT_EQ(result.tokens_before, 1'000'001U);
}

TEST(Shrink, DropsThousandsOfCasesBeforeItLooksIntoEach) {
  std::string input = "5000\n";
  for (int i = 0; i < 5000; ++i)
    input += i == 700 ? "3\n5 777 5\n" : i == 4100 ? "2\n888 5\n" : "4\n1 2 3 4\n";
  int calls = 0;
  const Shrunk result = shrunk(described("int t 1..10^4; repeat t { int n 1..9; int a[n] 1..999 }"), input,
                               [&](const std::string& text) {
                                 calls += text.size() > 1000 ? 1 : 0;
                                 return has_in_order(text, {"\n", "777", "\n", "888"});
                               });
  EXPECT_EQ(result.input, "2\n1\n777\n1\n888\n");
  EXPECT_LT(calls, 200);
}

TEST(Shrink, SettlesQuicklyOnAFaultThatNeedsOnlySize) {
  const Description description = described("int n 1..20000; int a[n] 0..10^9");
  int calls = 0;
  const Shrunk result =
      shrunk(description, sample(description, {{{"n", "max"}}}, 1), [&](const std::string& text) {
        ++calls;
        return std::stoi(text) > 18'000;
      });
  EXPECT_EQ(result.input.size(), 6 + 2 * 18'001U);
  EXPECT_LT(calls, 120);
}

TEST(Shrink, CutsTwoPlacesAtOnce) {
  // It fails while there are as many 555 before the middle part as 777 after it.
  const Fails fails = [](const std::string& text) {
    return text.ends_with("\n555 123 456 789 987 654 777\n") ||
           text.ends_with("555 555 123 456 789 987 654 777 777\n");
  };
  EXPECT_EQ(
      shrunk(described("int n 1..9; int a[n] 1..999"), "9\n555 555 123 456 789 987 654 777 777\n", fails)
          .input,
      "7\n555 123 456 789 987 654 777\n");
}

TEST(Shrink, NumbersAndSortsAGraphWithWhatBelongsToItsVertices) {
  // It fails if the query names a vertex of value 7 that is three steps from the first.
  const Fails fails = [](const std::string& text) {
    std::istringstream in(text);
    const wrong_solutions::Longs values = wrong_solutions::counted(in);
    const wrong_solutions::Longs ends = wrong_solutions::several(in, 2 * std::ssize(values) - 2);
    std::vector<int> depth(values.size() + 1, 99);
    depth[1] = 0;
    for (std::size_t i = 0; i < ends.size() * values.size(); ++i) {
      const std::size_t end = i % ends.size();
      depth[ends[end]] = std::min(depth[ends[end]], depth[ends[end ^ 1]] + 1);
    }
    const auto asked = wrong_solutions::next(in);
    return depth[asked] == 3 && values[asked - 1] == 7;
  };
  EXPECT_EQ(shrunk(described("int n 1..9; int a[n] 1..9; tree t[n]; int q 1..n"),
                   "5\n3 7 2 8 4\n2 3\n5 1\n4 5\n3 5\n2\n", fails)
                .input,
            "4\n1 1 1 7\n1 2\n2 3\n3 4\n4\n");
}

TEST(Shrink, LowersValuesToTheirThresholds) {
  const Fails fails = [](const std::string& text) {
    long long a = 0, b = 0, c = 0;
    std::istringstream(text) >> a >> b >> c;
    return a >= 123'456'789 && b - a == 5 && c < 0;
  };
  EXPECT_EQ(shrunk(described("int a, b, c -10^18..10^18"), "900000000000 900000000005 -4242\n", fails).input,
            "123456789 123456794 -1\n");
}

TEST(Shrink, KeepsTheInputWhenTimeIsUpAndRefusesAnInvalidOne) {
  const Description description = described("int n 1..9; int a[n] 1..9");
  const Oracle always = [](std::span<const std::string>) { return std::optional<std::size_t>(0); };
  const Shrunk result = shrink(description, "2\n3 4\n", always, StopCondition::Deadline());
  EXPECT_EQ(result.input, "2\n3 4\n");
  EXPECT_FALSE(result.finished);
  EXPECT_THAT(error_of([&] { shrink(description, "2\n3\n", always, {}); }),
              testing::HasSubstr("expected a[2]"));
}

TEST(Property, EveryShrunkInputValidatesAndStillFails) {
  std::size_t before = 0;
  std::size_t after = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    const Description description = described(RandomDescription(seed, false).make());
    SCOPED_TRACE(description.text());
    std::string input;
    Sampler sampler(description);
    for (std::uint64_t i = 0; input.empty(); ++i) sampler.append(input, i, 150);
    // A third of all inputs fail, with no pattern, so that every pass both succeeds and is refused.
    const auto kind = [](const std::string& text) { return std::hash<std::string>()(text) % 3; };
    const Shrunk result =
        shrunk(description, input, [&](const std::string& text) { return kind(text) == kind(input); });
    ASSERT_EQ(verdict(description, result.input), "valid");
    ASSERT_EQ(result.tokens_after, count_tokens(result.input));
    ASSERT_LE(result.tokens_after, result.tokens_before);
    before += result.tokens_before;
    after += result.tokens_after;
  }
  EXPECT_LT(after * 3, before);
}

}  // namespace
}  // namespace gavel::input
