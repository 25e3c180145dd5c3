#include <algorithm>

#include "generators/input/shrink/input_table.hpp"
#include "generators/input/validate/undecided.hpp"
#include "tests/input/constructs.hpp"

namespace gavel::input::construct {
namespace {

constexpr const char* kDistances = R"(int n 2..40, m 1..80
hidden int x[n] 0..10^9
repeat m { int l, r 1..n, d = x[r] - x[l] })";
constexpr const char* kSides = R"(int n 2..40, m 1..80
hidden int side[n] 0..1
repeat m { int u, v 1..n, word w same|other, require (w == "same") == (side[u] == side[v]) })";
constexpr const char* kPair = R"(int n 2..40
int a[n] 1..10^9
hidden int p 1..n-1, q p+1..n
int k = a[p] + a[q])";
constexpr const char* kSubset = "int a[5] 1..99; hidden int take[5] 0..1; int s = sum(a[i]*take[i])";
constexpr const char* kShuffle = "int n 1..20; int a[n] 1..9; hidden perm p[n]; int b[n] = a[p[i]]";

TEST(Hidden, AFileIsValidIfSomeHiddenValuesGiveIt) {
  expect_verdicts({
      {kDistances, "3 3\n1 2 5\n2 3 -7\n1 3 -2\n", "valid"},
      {kDistances, "3 3\n1 2 5\n2 3 -7\n1 3 -1\n", "in:4:5: no hidden values of x fit 'd'"},
      {kDistances, "3 2\n1 2 999999999\n2 3 2\n", "no hidden values"},
      {kSides, "3 3\n1 2 other\n2 3 other\n1 3 same\n", "valid"},
      {kSides, "40 3\n38 39 other\n39 40 other\n38 40 other\n", "no hidden values of side fit this input"},
      {kPair, "3\n1 10 100\n101\n", "valid"},
      {kPair, "3\n1 10 100\n20\n", "no hidden values of p, q"},
      {kSubset, "2 4 8 16 32\n42\n", "valid"},
      {kSubset, "2 4 8 16 32\n41\n", "no hidden values"},
      {kShuffle, "3\n1 1 2\n2 1 1\n", "valid"},
      {kShuffle, "3\n1 1 2\n2 1 2\n", "no hidden values"},
      {"hidden int a[2] 0..7; int b[2, 2] = bitand(a[i], a[j])", "5 4\n4 6\n", "valid"},
      {"hidden int a[2] 0..7; int b[2, 2] = bitand(a[i], a[j])", "5 2\n2 6\n", "no hidden values"},
      {"hidden int n 1..9; int a[n] 1..9", "", "layout of the input cannot depend"},
      {"hidden tree t[3]", "", "can be hidden"},
      {"int a 1..9, hidden 1..9", "1 2\n", "valid"},
      {"int a[2] 1..2; repeat v in 1..2 { require count(a == v) <= 1 }", "", "use 'each'"},
  });
}

TEST(Hidden, ASearchThatGivesUpSaysSo) {
  const char* text = "int a[60] 1..10^15; hidden int take[60] 0..1; int s = sum(a[i]*take[i])";
  EXPECT_TRUE(is_undecided(described(text), sample(described(text), {}, 1)));
  EXPECT_FALSE(is_undecided(described(kSubset), "2 4 8 16 32\n42\n"));
}

TEST(Hidden, TheSearchAgreesWithListingAllHiddenValues) {
  for (const char* hidden :
       {"hidden int h[3] 0..2; int a = h[1]*h[2], b = max(h) - h[3], c = xor(h[1], h[3])",
        "hidden perm h[3]; int a = h[h[1]], b h[2]..3, c = h[1] < h[2] || h[3] == 1 ? h[3] : 0",
        "hidden int h[3] 0..3 increasing; var s = h[1]; s += h[2]; int a = s, b = h[3] / 2, c = abs(h[1] - "
        "2)",
        "hidden string h[3] 024; int a = h[1], b = count(h == 2), c = (h[2] + h[3]) % 3"}) {
    const Description description = described(hidden);
    std::size_t valid = 0;
    for (int all = 0; all < 6 * 6 * 6; ++all) {
      const std::string input =
          std::to_string(all / 36) + " " + std::to_string(all / 6 % 6) + " " + std::to_string(all % 6) + "\n";
      valid += verdict(description, input) == "valid" ? 1 : 0;
    }
    EXPECT_EQ(valid, count_of(hidden)) << hidden;
  }
}

TEST(Hidden, ATableHoldsValuesThatReplayIntoTheSameInput) {
  for (const char* text : {kDistances, kSides, kPair, kSubset, kShuffle}) {
    const Description description = described(text);
    Replayer replayer(description.grammar());
    each_sample(text, [&](const std::string& input) {
      const InputTable table = InputTable::read(description.grammar(), input);
      TableEdits unchanged;
      unchanged.reset(table);
      ASSERT_TRUE(replayer.replay(table, unchanged));
      EXPECT_EQ(replayer.text(), input);
    });
  }
}

TEST(Hidden, ShrinkingKeepsTheFactsConsistent) {
  const auto far = [](const std::string& input) { return std::ranges::max(integers_of(input)) > 1000; };
  const std::vector<long long> left =
      integers_of(shrunk_while(kDistances, drawn(kDistances, {{"n", "max"}, {"m", "max"}}), far));
  EXPECT_EQ(left.size(), 5U);
  EXPECT_EQ(left.back(), 1001);
}

}  // namespace
}  // namespace gavel::input::construct
