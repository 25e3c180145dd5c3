#include <algorithm>

#include "tests/input/constructs.hpp"

namespace gavel::input::construct {
namespace {

TEST(IndexRule, HoldsAtEveryIndexWhoseElementsExist) {
  const char* neighbours = "int a[3] 1..9; require a[i] != a[i+1]";
  const char* ends = "int a[3] 0..9; require i == 3 ? a[i] == 0 : a[i] > a[i+1]";
  const char* cases = "repeat 2 { perm p[2]; require p[i] != i for all i }";
  expect_verdicts({
      {neighbours, "1 2 1\n", "valid"},
      {neighbours, "1 2 2\n", "in:1:5: 'a[i] != a[i+1]' does not hold (i is 2)"},
      {ends, "5 2 0\n", "valid"},
      {ends, "5 2 1\n", "(i is 3)"},
      {"perm p[3]; require p != i", "3 2 1\n", "in:1:3:"},
      {"perm p[3]; require p[p[i]] == i", "2 3 1\n", "does not hold"},
      {"int a[2] 1..3, b[2] 1..9; require b[a[i]] > 0", "1 3 1 1\n", "an index is out of range"},
      {"int a[2] 1..9; int k 1..9; require a[i] <= k", "3 5\n4\n", "(i is 2)"},
      {"int a[4] 1..9; require a[i] == 1 for i in 2..3", "9 1 1 9\n", "valid"},
      {"int a[4] 1..9; require a[i] == 1 for i in 2..5", "9 1 1 1\n", "an index is out of range"},
      {"int a[3] 1..9; require a[i] + a[j] != 9 for i in 1..3, j in i+1..3", "4 1 5\n", "(i is 1, j is 3)"},
      {"int d[2, 2] 0..9; require d[i][j] + d[j][i] == 4", "2 1\n2 2\n", "in:2:1:"},
      {"int a[2] 1..9, b[2] 1..9; require sum(a[i]*b[i]) == 11", "1 2 3 4\n", "valid"},
      {"perm p[3]; require count(p[i] == i) == 1", "1 2 3\n", "does not hold"},
      {cases, "2 1\n2 1\n", "valid"},
      {cases, "2 1\n1 2\n", "in:2:1:"},
      {"repeat 2 { int a[2] 1..9 }; require a[i] < a[i+1]", "1 2\n2 2\n", "in:2:3:"},
      {"repeat 2 { int d[2, 2] 0..9; require d[i][j] == d[j][i] }", "",
       "this 'i' is the index of 'repeat 2'"},
      {"int n 1..9; require i < n", "", "give its range"},
  });
}

TEST(IndexRule, ListsWhatCombinatoricsCounts) {
  EXPECT_EQ(count_of("perm p[5]; require p[i] != i"), 44U);
  EXPECT_EQ(count_of("perm p[5]; require p[p[i]] == i"), 26U);
  EXPECT_EQ(count_of("int a[4] 1..3; require a[i] != a[i-1]"), 3U * 2 * 2 * 2);
  EXPECT_EQ(count_of("perm q[6]; require i == j || abs(q[i] - q[j]) != abs(i - j)"), 4U);
  EXPECT_EQ(count_of("grid g[3, 3] 01 diagonal 0; require i == j || g[i][j] != g[j][i]"), 8U);
}

TEST(IndexRule, IsMetByConstructionOnLargeArrays) {
  const std::vector<long long> walk =
      integers_of(drawn("int a[20000] 1..10^9; require abs(a[i] - a[i+1]) <= 1 && a[i] != a[i+1]"));
  EXPECT_EQ(std::ranges::adjacent_find(walk, [](auto a, auto b) { return std::abs(a - b) != 1; }),
            walk.end());
  drawn("perm p[20000]; require p[i] != i");
  drawn("string s[20000] ab; require s[i] != s[20001-i]");
  drawn("grid g[100, 100] \".#\"; require g[i][j] == \".\" || g[i+1][j] == \".\"");
  drawn(
      "grid g[60, 60] \"WLD-\"; require (g[i][j] == \"-\") == (i == j); require (g[i][j] == \"W\") == "
      "(g[j][i] == \"L\")");
  expect_valid_samples("int n 2..60; int a[n] 1..9; int b[n] 1..9; require a[i] != b[i] && b[i] != b[i+1]");
}

TEST(IndexRule, SaysWhichGroupsAnInputIsIn) {
  const Description description = described("int a[3] 1..9");
  const std::vector<Condition> rising = {parse_condition(description, "a[i] <= a[i+1]", {})};
  EXPECT_TRUE(inspect(description, "1 2 2\n", "in", rising).holds[0]);
  EXPECT_FALSE(inspect(description, "1 3 2\n", "in", rising).holds[0]);
}

TEST(Symmetric, MirrorsTheMatrixAndSetsItsDiagonal) {
  const char* text = "int n 1..12; int d[n, n] 1..99 symmetric diagonal 0";
  expect_verdicts({
      {text, "2\n0 5\n5 0\n", "valid"},
      {text, "2\n0 5\n4 0\n", "in:3:1: d[2][1] is 4, but d[1][2] is 5"},
      {text, "2\n1 5\n5 0\n", "d[1][1] is 1, but the diagonal is 0"},
      {text, "2\n0 0\n0 0\n", "d[1][2] is 0, outside 1..99"},
      {"grid g[2, 2] NY symmetric diagonal N", "NY\nYN\n", "valid"},
      {"int n, m 1..2; int d[n, m] 0..1 symmetric", "1 2\n0 0\n", "'d is square' does not hold"},
      {"int d[2, 2] 1..9 symmetric distinct", "", "takes no order"},
  });
  EXPECT_EQ(count_of("int d[3, 3] 1..3 symmetric diagonal -1"), 27U);
  expect_valid_samples(text);
  EXPECT_EQ(drawn(text, {{"n", "2"}, {"d", "7"}}), "2\n0 7\n7 0\n");
  const auto large = [](const std::string& input) { return std::ranges::max(integers_of(input)) > 50; };
  EXPECT_EQ(shrunk_while(text, drawn(text, {{"n", "max"}}), large), "2\n0 51\n51 0\n");
}

TEST(Computed, PrintsAnExpressionOfEarlierValues) {
  const char* text = "int n 1..3; int a[n] 1..9; int s = sum(a)";
  expect_verdicts({{text, "2\n4 5\n9\n", "valid"}, {text, "2\n4 5\n8\n", "s is 8, but sum(a) is 9"}});
  EXPECT_EQ(count_of(text), 9U + 81 + 729);
  expect_valid_samples(text);
}

}  // namespace
}  // namespace gavel::input::construct
