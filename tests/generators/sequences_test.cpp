#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "generators/gen.hpp"

namespace gavel {
namespace {

using Values = std::vector<long long>;
using testing::Each;
using testing::ElementsAre;

/// Expects `kinds` different results that are equally likely, to within five standard deviations.
template <class Draw>
void expect_uniform(int kinds, Draw draw) {
  constexpr int kEach = 900;
  std::map<decltype(draw()), int> counts;
  for (int i = 0; i < kinds * kEach; ++i) ++counts[draw()];
  EXPECT_EQ(std::ssize(counts), kinds);
  for (const auto& entry : counts) EXPECT_NEAR(entry.second, kEach, 150);
}

Values array(std::size_t size, long long low, long long high, ArrayShape shape) {
  Random random(1);
  Values out;
  fill_array(random, out, size, low, high, shape);
  return out;
}

Values permutation(std::size_t size, ArrayShape shape) {
  Random random(1);
  Values out;
  fill_permutation(random, out, size, 1, shape);
  return out;
}

/// The string, with its letters renamed a, b, c in order of appearance.
std::string pattern(std::size_t size, StringShape shape) {
  Random random(1);
  std::string text;
  fill_string(random, text, size, kLowercase, shape);
  std::map<char, char> names;
  for (char& letter : text) letter = names.emplace(letter, kLowercase[names.size() % 26]).first->second;
  return text;
}

TEST(Random, NeighbouringSeedsGiveUnrelatedFirstDraws) {
  std::uint64_t seed = 0;
  expect_uniform(16, [&] {
    ++seed;
    return std::pair(Random(seed).below(4), Random(seed + 1).below(4));
  });
}

TEST(Random, IntegersAreUnbiasedWhereARemainderWouldNotBe) {
  Random random(1);
  constexpr std::uint64_t kThird = std::uint64_t{1} << 62;
  expect_uniform(3, [&] { return random.below(3 * kThird) / kThird; });
  expect_uniform(3, [&] { return random.below(3 * kThird) % 3; });
  expect_uniform(7, [&] { return random.integer(-3, 3); });
}

TEST(Random, IntegersCoverTheWidestRanges) {
  Random random(1);
  expect_uniform(4, [&] { return random.integer(INT64_MIN, INT64_MAX) >> 62; });
  expect_uniform(4, [&] { return random.integer(0, UINT64_MAX) >> 62; });
  expect_uniform(3, [&] { return static_cast<int>(random.integer(Int128{INT64_MIN}, UINT64_MAX) >> 63); });
  EXPECT_EQ(random.integer(UINT64_MAX, UINT64_MAX), UINT64_MAX);
}

TEST(Random, RangesThatHoldNoValueAreRefused) {
  Random random(1);
  EXPECT_THROW(random.integer(2, 1), UserError);
  EXPECT_THROW(random.integer(-1, std::size_t{5}), UserError);
  EXPECT_THROW(random.real(1, 0), UserError);
  EXPECT_THROW(random.pick(Values{}), UserError);
}

TEST(Random, LogUniformGivesEachScaleAlike) {
  Random random(1);
  expect_uniform(11, [&] { return std::bit_width(random.log_uniform(5U, 1005U) - 5); });
}

TEST(Random, RealsChancesAndShufflesAreUniform) {
  Random random(1);
  expect_uniform(4, [&] { return static_cast<int>(random.real(2, 6)); });
  expect_uniform(2, [&] { return random.chance(0.5); });
  expect_uniform(6, [&] {
    std::string text = "abc";
    random.shuffle(text);
    return text;
  });
}

TEST(Distinct, EveryOrderedChoiceIsEquallyLikely) {
  Random random(1);
  Values out;
  expect_uniform(12, [&] {
    fill_distinct_array(random, out, 2, 1, 4);
    return out;
  });
}

TEST(Arrays, EveryShapeKeepsItsBoundsAndItsValuesDistinct) {
  Random random(1);
  std::vector<Int128> out;
  for (const auto& [shape, name] : kArrayShapes) {
    for (const std::size_t size : {0, 1, 2, 3, 24, 25, 300}) {
      const std::pair<Int128, Int128> ranges[] = {
          {-7, Int128{size} - 8}, {0, 2 * size}, {-1'000'000, 1'000'000}, {INT64_MIN, UINT64_MAX}};
      for (const auto& range : ranges) {
        const auto inside = [&](Int128 value) { return value >= range.first && value <= range.second; };
        fill_array(random, out, size, range.first, range.second, shape);
        EXPECT_TRUE(out.size() == size && std::ranges::all_of(out, inside)) << name << size;
        fill_distinct_array(random, out, size, range.first, range.second, shape);
        EXPECT_TRUE(out.size() == size && std::ranges::all_of(out, inside)) << name << size;
        EXPECT_EQ(std::set(out.begin(), out.end()).size(), size) << name;
        if (shape == ArrayShape::sorted) {
          EXPECT_TRUE(std::ranges::is_sorted(out)) << size;
        }
      }
    }
    EXPECT_THROW(fill_distinct_array(random, out, 4, 1, 3, shape), UserError) << name;
    EXPECT_THROW(fill_array(random, out, 4, 1, 0, shape), UserError) << name;
  }
}

TEST(Arrays, ShapesAreWhatTheyAreCalled) {
  EXPECT_THAT(permutation(4, ArrayShape::reversed), ElementsAre(4, 3, 2, 1));
  EXPECT_THAT(permutation(5, ArrayShape::organ_pipe), ElementsAre(1, 3, 5, 4, 2));
  EXPECT_THAT(permutation(5, ArrayShape::valley), ElementsAre(5, 3, 1, 2, 4));
  EXPECT_THAT(permutation(9, ArrayShape::sawtooth), ElementsAre(1, 4, 7, 2, 5, 8, 3, 6, 9));
  EXPECT_THAT(array(3, -1, 9, ArrayShape::alternating), ElementsAre(-1, 9, -1));
  EXPECT_THAT(array(4, 0, 10, ArrayShape::ramp_down), ElementsAre(10, 6, 3, 0));
  EXPECT_THAT(array(50, 1, 9, ArrayShape::extremes), Each(testing::AnyOf(1, 9)));
  EXPECT_TRUE(std::ranges::is_sorted(array(999, INT64_MIN, INT64_MAX, ArrayShape::sorted)));
  const auto kinds = [](const Values& values) { return std::set(values.begin(), values.end()).size(); };
  EXPECT_EQ(kinds(array(50, 1, 999, ArrayShape::constant)), 1);
  EXPECT_THAT(kinds(array(50, 1, 999, ArrayShape::few_values)), testing::AnyOf(2, 3, 4));
  const Values zigzag = permutation(99, ArrayShape::zigzag);
  for (int i = 1; i < 99; ++i) EXPECT_EQ(zigzag[i - 1] < zigzag[i], i % 2 == 1);
}

TEST(Partitions, EveryFeasibleSumIsMetWithinBounds) {
  Random random(1);
  Values out;
  for (const auto& [shape, name] : kPartitionShapes) {
    for (const int count : {0, 1, 2, 7, 40}) {
      for (int sum = -2 * count; sum <= 5 * count; ++sum) {
        fill_partition(random, out, sum, count, -2, 5, shape);
        ASSERT_EQ(std::ssize(out), count);
        ASSERT_EQ(std::reduce(out.begin(), out.end()), sum) << name;
        ASSERT_THAT(out, Each(testing::AllOf(testing::Ge(-2), testing::Le(5)))) << name;
      }
      EXPECT_THROW(fill_partition(random, out, 5 * count + 1, count, -2, 5, shape), UserError);
    }
  }
}

TEST(Partitions, AreUniformWhenTheUpperBoundIsLoose) {
  Random random(1);
  Values out;
  expect_uniform(10, [&] {
    fill_partition(random, out, 6, 3, 1, 100);
    return out;
  });
}

TEST(Strings, EveryShapeKeepsItsSizeAndAlphabet) {
  Random random(1);
  std::string out;
  for (const auto& [shape, name] : kStringShapes) {
    for (const std::string_view alphabet : {"x", ".#", "0123456789"}) {
      for (std::size_t size = 0; size < 40; ++size) {
        fill_string(random, out, size, alphabet, shape);
        ASSERT_EQ(out.size(), size);
        ASSERT_EQ(out.find_first_not_of(alphabet), std::string::npos) << name;
      }
    }
  }
}

TEST(Strings, ShapesAreWhatTheyAreCalled) {
  EXPECT_EQ(pattern(4, StringShape::one_letter), "aaaa");
  EXPECT_EQ(pattern(4, StringShape::last_differs), "aaab");
  EXPECT_EQ(pattern(5, StringShape::alternating), "ababa");
  EXPECT_EQ(pattern(15, StringShape::fibonacci), "abaababaabaabab");
  EXPECT_EQ(pattern(10, StringShape::thue_morse), "abbabaabba");
  EXPECT_EQ(pattern(8, StringShape::ruler), "abacabad");
  const std::string palindrome = pattern(31, StringShape::palindrome);
  EXPECT_EQ(palindrome, std::string(palindrome.rbegin(), palindrome.rend()));
  const std::string periodic = pattern(100, StringShape::periodic);
  EXPECT_NE(periodic.find(periodic.substr(0, 50), 1), std::string::npos);
}

TEST(ShapeNames, AreFoundWithHyphensOrUnderscores) {
  EXPECT_EQ(find_shape(kArrayShapes, "organ-pipe"), ArrayShape::organ_pipe);
  EXPECT_EQ(find_shape(kStringShapes, "thue_morse"), StringShape::thue_morse);
  EXPECT_EQ(find_shape(kTreeShapes, "pat"), std::nullopt);
}

}  // namespace
}  // namespace gavel
