#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "generators/input/sample/sampler.hpp"
#include "generators/input/vary/boundary_sweep.hpp"
#include "generators/input/vary/case_packing.hpp"
#include "generators/input/vary/growth.hpp"
#include "generators/input/vary/hash_collision.hpp"
#include "tests/input/descriptions.hpp"

namespace gavel::input {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

/// The different inputs that many variations of one input give.
std::set<std::string> variations_of(const std::string& spec, const std::string& input,
                                    const Dictionary& dictionary = {},
                                    const std::vector<Operands>& compared = {}) {
  Editor editor(described(spec));
  Random random(1);
  Variator variator(editor, dictionary, random);
  const InputTable table = editor.read(input);
  std::set<std::string> all;
  for (int round = 0; round < 6000; ++round) {
    editor.table = table;
    if (std::string text; variator.vary({40}, compared) && editor.write(text)) all.insert(text);
  }
  return all;
}

std::string with_repetition(const std::string& spec, const std::string& input, Repetition repetition,
                            Int steps) {
  Editor editor(described(spec));
  editor.table = editor.read(input);
  repetition.size = {editor.sizes[0], 0};
  grow(editor, {repetition}, steps);
  std::string text;
  return editor.write(text) ? text : "refused";
}

std::uint64_t polynomial_hash(const std::string& text, const PolynomialHash& hash) {
  UInt value = 0;
  for (const char letter : text)
    value = (value * hash.base + letter) % (hash.modulus == 0 ? UInt{1} << 64 : hash.modulus);
  return static_cast<std::uint64_t>(value);
}

TEST(Variation, EveryChangedOrGrownInputIsValid) {
  std::size_t written = 0;
  const Dictionary dictionary{{7, 1000}, {"ab", "0"}};
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Description description = described(RandomDescription(seed, false).make());
    Editor editor(description);
    Random random(seed);
    Variator variator(editor, dictionary, random);
    std::string input;
    if (!Sampler(description).append(input, seed, 30)) continue;
    const BoundarySweep sweep(editor, input, dictionary);
    for (std::size_t round = 0; round < 60; ++round) {
      editor.table = editor.read(input);
      std::string text;
      if (round % 3 == 0 && round < sweep.size()) {
        if (!sweep.append(editor, round, text)) continue;
      } else if (round % 3 == 1) {
        const Growth growth = any_growth(editor, random);
        grow(editor, growth, most_steps(editor, growth, 300));
        if (!editor.write(text)) continue;
      } else if (variator.vary({200}, std::vector<Operands>{{3, 98}}) && editor.write(text)) {
        input = text;
      } else {
        continue;
      }
      ++written;
      ASSERT_EQ(verdict(description, text), "valid") << description.text() << text;
    }
  }
  EXPECT_GT(written, 4000U);
}

TEST(Variation, ValuesBecomeEqualAdjacentMultiplesAndHalves) {
  EXPECT_THAT(variations_of("int a, b 1..10^18", "123456 987654321\n"),
              IsSupersetOf({"123456 123456\n", "123456 123457\n", "123456 246912\n", "123456 61728\n"}));
}

TEST(Variation, ComparedOperandsAndWordsOfTheSourceGetIntoTheInput) {
  EXPECT_THAT(variations_of("int a 1..10^18", "5\n", {}, {{5, 31415926535}}), Contains("31415926535\n"));
  EXPECT_THAT(variations_of("int a, b 1..10^18", "5 7\n", {}, {{12, 2718281828}}),
              Contains("5 2718281823\n"));
  EXPECT_THAT(variations_of("string s[1..20] a-z", "xy\n", {{}, {"hello"}}), Contains("xyhello\n"));
}

TEST(Variation, ThePowersOfSmallBasesAndTheirNeighboursAreSwept) {
  Editor editor(described("int n 1..10^6, k 0..2"));
  const BoundarySweep sweep(editor, "5 1\n", {});
  std::vector<std::string> inputs(sweep.size());
  for (std::size_t index = 0; index < sweep.size(); ++index)
    ASSERT_TRUE(sweep.append(editor, index, inputs[index]));
  EXPECT_EQ(inputs[0], "1000000 2\n");
  EXPECT_THAT(inputs, IsSupersetOf({"59049 0\n", "244 0\n", "242 2\n", "78125 0\n", "7 2\n"}));
}

TEST(Variation, GrowthRepeatsRowsInEveryArrayOfASize) {
  EXPECT_EQ(
      with_repetition("int n 1..99; string c[n] MF; int d[n] 1..n", "4\nMFMF\n1 2 2 1\n", {{}, 1, 2}, 2),
      "8\nMFMFMFMF\n1 2 2 2 2 2 2 1\n");
  EXPECT_EQ(with_repetition("int n 1..99; perm p[n]", "3\n2 1 3\n", {{}, 0, 1}, 2), "5\n2 4 5 1 3\n");
  EXPECT_EQ(with_repetition("int n 1..99; tree t[n]", "2\n1 2\n", {{}, 0, 1, true}, 2), "4\n1 2\n2 3\n3 4\n");
  EXPECT_EQ(with_repetition("int n 1..99; tree t[n]", "2\n1 2\n", {{}, 0, 1, false}, 2),
            "4\n1 2\n1 3\n1 4\n");
}

TEST(Variation, CollidingStringsHaveEqualHashesFromBothEnds) {
  const std::vector<std::vector<PolynomialHash>> all{{{31, 1'000'000'007}},
                                                     {{131, 0}},
                                                     {{911'382'323, (1ULL << 61) - 1}},
                                                     {{131, 1'000'000'007}, {137, 998'244'353}}};
  for (const std::vector<PolynomialHash>& hashes : all) {
    Random random(1);
    std::optional<Collision> found = find_collision(hashes, 50'000, random);
    ASSERT_TRUE(found) << hashes[0].modulus;
    EXPECT_NE(found->first, found->second);
    for (int direction = 0; direction < 2; ++direction) {
      for (const PolynomialHash& hash : hashes)
        EXPECT_EQ(polynomial_hash(found->first, hash), polynomial_hash(found->second, hash));
      std::ranges::reverse(found->first);
      std::ranges::reverse(found->second);
    }
  }
}

TEST(Variation, OnlyAFileOfNothingButCasesCanBePacked) {
  const Description cases =
      described("int t 1..9; repeat t { int n 1..9; int a[n] 1..9 }; require sum(n) <= 20");
  EXPECT_NE(case_count(cases.grammar()), nullptr);
  EXPECT_EQ(packed(std::vector<std::string_view>{"1\n1\n5\n", "2\n1\n6\n1\n7\n"}), "3\n1\n5\n1\n6\n1\n7\n");
  EXPECT_EQ(case_count(described("int t 1..9, k 1..9; repeat t { int n 1..9 }").grammar()), nullptr);
  EXPECT_EQ(case_count(described("int t 1..9; repeat t { int n 1..9 }; int z 1..9").grammar()), nullptr);
}

}  // namespace
}  // namespace gavel::input
