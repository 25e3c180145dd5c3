#include <algorithm>

#include "generators/input/validate/geometry_check.hpp"
#include "tests/input/constructs.hpp"

namespace gavel::input::construct {
namespace {

TEST(Geometry, NamesWhatIsWrong) {
  const char* convex = "int n 3..9; polygon p[n] -9..9 convex";
  const char* simple = "int n 3..9; polygon p[n] -9..9 collinear either";
  expect_verdicts({
      {convex, "4\n0 0\n4 0\n4 3\n0 3\n", "valid"},
      {convex, "3\n0 0\n0 3\n4 0\n", "in p, its corners run clockwise"},
      {convex, "4\n0 0\n2 0\n4 0\n0 3\n", "goes straight on at corner 2"},
      {convex, "4\n0 0\n4 0\n1 1\n0 4\n", "not convex at corner 3"},
      {convex, "5\n0 5\n-3 -4\n5 2\n-5 2\n3 -4\n", "winds round 2 times"},
      {simple, "4\n0 0\n2 2\n2 0\n0 2\n", "the edges from its corners 1 and 3 meet"},
      {simple, "5\n0 0\n4 0\n4 4\n2 0\n0 4\n", "meet"},
      {simple, "3\n0 0\n1 1\n2 2\n", "doubles back"},
      {"points p[4] 0..9 general", "0 0\n5 1\n2 2\n7 7\n", "points 1, 3 and 4 lie on one line"},
      {"points p[2] 0..9 by 0..1 distinct, int w 1..9", "3 1 1\n3 1 2\n", "points 1 and 2 are the same"},
      {"line polygon p[3] 0..1 decimals 1", "0.0 0.0 0.5 0.0 0.0 0.1\n", "valid"},
      {"intervals s[2] 1..9 disjoint", "5 6\n1 5\n", "intervals 1 and 2 overlap"},
      {"intervals s[2] 1..9 touching", "5 6\n1 5\n", "valid"},
      {"intervals s[2] 1..9 touching sorted", "5 6\n1 5\n", "out of order"},
      {"intervals s[2] 1..9 proper", "1 6\n5 5\n", "s.r[2] is 5, outside 6..9"},
      {"repeat 3 convex { int x, y 1..9 }", "", "polygon p[n] 0..99 convex"},
  });
}

TEST(Geometry, TheSweepAgreesWithTestingEveryPairOfEdges) {
  Random random(1);
  Geometry rules{.kind = Geometry::Kind::kPolygon, .collinear = true, .direction = 0};
  int simple = 0;
  for (int round = 0; round < 20'000; ++round) {
    Points c(random.integer(4, 7));
    for (Point& corner : c) corner = {random.integer(0, 3), random.integer(0, 3)};
    bool meets = false;
    for (std::size_t i = 0, n = c.size(); i < n; ++i) {
      for (std::size_t j = i + 2; j < n - (i == 0 ? 1 : 0); ++j)
        meets |= segments_meet(c[i], c[i + 1], c[j], c[(j + 1) % n]);
    }
    ASSERT_EQ(geometry_fault(rules, c).empty(), !meets) << round;
    simple += meets ? 0 : 1;
  }
  EXPECT_GT(simple, 1000);
}

TEST(Geometry, ListsWhatCombinatoricsCounts) {
  EXPECT_EQ(count_of("polygon p[3] 0..2 convex"), 76U * 3);  // A 3 by 3 grid has 76 triangles.
  EXPECT_EQ(count_of("points p[3] 0..2 general"), 76U * 6);
  EXPECT_EQ(count_of("intervals s[2] 1..4 disjoint sorted"), 15U);
}

TEST(Geometry, EveryShapeIsValidInRoomyAndInCrowdedBounds) {
  for (const char* bounds : {"0..3", "-20..20", "0..5 by 0..1000", "-10^18..10^18"}) {
    for (const char* rows :
         {"polygon p[n] convex ", "polygon p[n] convex collinear clockwise ", "polygon p[n] ",
          "polygon p[n] collinear ", "points p[n] general ", "points p[n] distinct "})
      expect_valid_samples("int n 3..50; " + std::string(rows) + bounds);
  }
  expect_valid_samples("int n 1..50, m 1..200; intervals s[n] 1..m disjoint");
  expect_valid_samples("int n 0..50; intervals s[n] 0..10^18 touching sorted");
}

TEST(Geometry, TheLargestSizeIsWhatTheBoundsHaveRoomFor) {
  const auto most = [](const char* text) { return integers_of(drawn(text, {{"n", "max"}}))[0]; };
  EXPECT_EQ(most("int n 3..20000; polygon p[n] -10^9..10^9 convex"), 20'000);
  EXPECT_GT(most("int n 3..20000; polygon p[n] -10^4..10^4 convex"), 2500);
  EXPECT_EQ(most("int n 1..1000; intervals s[n] 1..100 disjoint proper"), 50);
  EXPECT_THAT(error_of([] { drawn("polygon p[1000] 0..99 convex"); }),
              testing::HasSubstr("no room for 1000 rows"));
}

TEST(Geometry, APolygonShrinksToATriangle) {
  const char* text = "int n 3..200; polygon p[n] -10^9..10^9 convex";
  const std::vector<long long> left =
      integers_of(shrunk_while(text, drawn(text, {{"n", "max"}}), [](auto&) { return true; }));
  EXPECT_EQ(left[0], 3);
  EXPECT_LE(std::ranges::max(left) - std::ranges::min(left), 5);
}

}  // namespace
}  // namespace gavel::input::construct
