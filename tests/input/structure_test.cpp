#include <algorithm>
#include <map>

#include "tests/input/constructs.hpp"

namespace gavel::input::construct {
namespace {

constexpr const char* kLockers = R"(int q 1..400
set S
repeat q { choice op {
  take int x 1..10^9 not in S, S.insert(x)
  free int x in S, S.erase(x)
  ask  int x 1..10^9
} })";
constexpr const char* kLinks = R"(int n 2..30, q 1..200
set E
repeat q { choice op {
  link int u 1..n-1, v u+1..n, require (u, v) not in E, E.insert(u, v)
  cut  int u 1..n-1, v u+1..n, require (u, v) in E, E.erase(u, v)
} })";

/// Follows the queries of kLockers, and counts each kind and the questions about a taken locker.
std::map<std::string, int> follow_lockers(const std::string& input) {
  std::istringstream in(input.substr(input.find('\n')));
  std::map<std::string, int> counts;
  std::set<long long> taken;
  std::string op;
  for (long long x = 0; in >> op >> x; ++counts[op]) {
    EXPECT_TRUE(op == "ask" || (op == "take" ? taken.insert(x).second : taken.erase(x) == 1))
        << op << " " << x;
    counts["hits"] += op == "ask" && taken.contains(x) ? 1 : 0;
  }
  return counts;
}

TEST(Set, HoldsWhatTheQueriesPutIntoIt) {
  const char* bag = "multiset B; repeat 4 { choice { + int x 1..9, B += x; - int x in B, B -= x } }";
  expect_verdicts({
      {kLockers, "3\ntake 5\nfree 5\ntake 5\n", "valid"},
      {kLockers, "2\ntake 5\ntake 5\n", "in:3:6: 'x not in S' does not hold"},
      {kLockers, "2\ntake 5\nfree 6\n", "x[2] is 6, but it is not in S"},
      {kLockers, "3\ntake 5\ntake 7\nfree 6\n", "'x in S' does not hold"},
      {kLockers, "1\nfree 6\n", "the set is empty"},
      {kLinks, "3 2\nlink 1 2\ncut 1 3\n", "'(u, v) in E' does not hold"},
      {bag, "+ 1\n+ 1\n- 1\n- 1\n", "valid"},
      {"int a[2] 1..9; int x in a", "4 8\n8\n", "valid"},
      {"int a[2] 1..9; int b[2] 1..9; require b not in a", "4 8\n1 8\n", "in:2:3:"},
      {"int a[2] 1..9; set S = a; S.erase(min(S)); int x in S", "4 8\n4\n", "not in S"},
      {"set S = 1..3; int x in S, S -= x, k 1..len(S)", "2 3\n", "k is 3, outside 1..2"},
      {"repeat 2 { set S; int x 1..9 not in S, S += x }", "1\n1\n", "valid"},
      {"int a 1..9, set 1..9, points 1..9; var multiset = 0; multiset += set", "1 2 3\n", "valid"},
      {"int a 1..9; int x in a..9", "3\n4\n", "valid"},
      {"int x 1..9 not in S", "", "'S' is not a set or an array"},
  });
  EXPECT_EQ(count_of("set S; repeat 3 { choice { + int x 1..2 not in S, S += x; - int x in S, S -= x } }"),
            8U);
}

TEST(Set, GivesValidQueriesOfEveryKind) {
  each_sample(kLockers, follow_lockers);
  expect_valid_samples(kLinks);
  std::map<std::string, int> counts = follow_lockers(drawn(kLockers, {{"q", "max"}}));
  EXPECT_GT(counts["free"], 80);
  EXPECT_GT(counts["hits"], 10);
  EXPECT_EQ(drawn(kLockers, {{"q", "4"}, {"op", "take then free"}, {"x", "min"}}),
            "4\ntake 1\ntake 2\nfree 1\nfree 2\n");
  // A row that is drawn again must not leave its insertion behind.
  expect_valid_samples(
      "set S; repeat 30 { int x 1..40 not in S, S += x, y 1..2, require len(S) % 2 == y % 2 }");
}

TEST(Set, HoldsStringsOrUndirectedEdges) {
  const char* names = R"(int q 1..60; set S
repeat q { choice op { add string s[1..9] a-z not in S, S.insert(s); del string s[1..9] a-z in S, S.erase(s) } })";
  const char* edges =
      "set E undirected; tree t[9], E.insert(t.u, t.v); repeat 8 { int u, v 1..9, require (u, v) in E, "
      "E.erase(u, v) }";
  expect_verdicts({
      {names, "3\nadd ab\nadd ba\ndel ab\n", "valid"},
      {names, "2\nadd ab\nadd ab\n", "'s not in S' does not hold"},
      {names, "2\nadd ab\ndel a\n", "'s in S' does not hold"},
      {"string s[1..3] a-z, t[1..3] a-z; require s != t", "ab ab\n", "does not hold"},
      {"set E undirected; E.insert(1, 2); int u, v 1..2, require (u, v) in E && len(E) == 1", "2 1\n",
       "valid"},
  });
  EXPECT_EQ(count_of("string s[1..2] ab, t[1..2] ba; require s != t"), 6U * 5);
  for (const char* text : {names, edges}) expect_valid_samples(text);
  EXPECT_THAT(drawn(names, {{"q", "max"}, {"len(s)", "max"}}), testing::HasSubstr("del "));
}

TEST(Set, ShrinksToTheQueriesThatMatter) {
  const auto frees = [](const std::string& input) { return follow_lockers(input)["free"] > 0; };
  EXPECT_EQ(shrunk_while(kLockers, drawn(kLockers, {{"q", "60"}}), frees), "2\ntake 1\nfree 1\n");
}

TEST(Each, BoundsHowOftenEveryValueOccurs) {
  const char* twice = "int n 1..60; int a[2*n] 1..n each 2 times";
  const char* all = "int n 1..60, k 1..60; int a[n] 1..k each 1.. times";
  expect_verdicts({
      {twice, "2\n1 2 2 1\n", "valid"},
      {twice, "2\n1 1 1 2\n", "in:2:5: a[3] is 1 again, but each value must occur 2 times"},
      {all, "3 2\n1 1 1\n", "a[3] is 1, which leaves no room for 2"},
      {all, "1 2\n1\n", "cannot hold each of the 2 possible ones at least once"},
      {"int n 0..1; int a[n] 1..1 each 1", "0\n\n", "cannot hold"},
      {"string s[3] ab each 0..2 times", "aaa\n", "s[3] is 'a' again"},
  });
  EXPECT_EQ(count_of("int a[6] 1..3 each 2 times"), 90U);
  EXPECT_EQ(count_of("int a[5] 1..3 each 1.. times"), 150U);
  for (const char* text : {twice, all, "int n 1..60; int a[n] 1..10^9 each 0..2 times sorted"})
    expect_valid_samples(text);
  const auto split = [](const std::string& input) { return integers_of(input)[1] != integers_of(input)[2]; };
  EXPECT_EQ(integers_of(shrunk_while(twice, drawn(twice, {{"n", "max"}}), split))[0], 2);
}

TEST(Cycle, PassesThroughEverything) {
  expect_verdicts({
      {"perm p[3] cycle", "2 3 1\n", "valid"},
      {"perm p[3] cycle", "2 1 3\n", "1 lies on a cycle of length 2"},
      {"graph g[4, 4] cycle", "1 2\n2 3\n3 1\n1 4\n", "is the third at a vertex"},
      {"graph g[4, 4] cycle", "1 2\n2 1\n3 4\n4 3\n", "is not connected"},
      {"graph g[3, 2] cycle", "1 2\n2 3\n", "is not a cycle"},
      {"graph g[3, 3] strongly connected", "1 2\n2 3\n1 3\n", "from which the first cannot be reached"},
  });
  EXPECT_EQ(count_of("perm p[5] from 0 cycle"), 24U);
  EXPECT_EQ(count_of("graph g[4, 4] cycle ordered"), 3U * 24);
  EXPECT_EQ(count_of("graph g[3, 4] simple strongly connected"), 9U * 24);
  for (const char* text : {"int n 1..50; perm p[n] cycle", "int n 1..50; graph g[n, n] cycle directed",
                           "int n 1..30, m 0..90; graph g[n, m] simple strongly connected"})
    expect_valid_samples(text);
}

TEST(Sample, GivesUpSoonIfAValidatorProgramRefusesLargeAndSmallInputsAlike) {
  const Description description = described("int n 1..50000; int a[n] 1..10^9");
  const Recipe largest{{{"n", "max", {}}}};
  int large = 0;
  const auto never = [&](std::string_view input) { return (large += input.size() > 100'000 ? 1 : 0) < 0; };
  EXPECT_THAT(error_of([&] { sample(description, largest, 1, never); }), testing::HasSubstr("rejected all"));
  EXPECT_LE(large, 20);
  large = 0;
  const auto late = [&](std::string_view input) { return input.size() < 100'000 || ++large == 40; };
  EXPECT_GT(sample(description, largest, 1, late).size(), 100'000U);
}

}  // namespace
}  // namespace gavel::input::construct
