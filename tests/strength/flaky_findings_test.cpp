// Failures that show only in some runs, or only in fresh ones.

#include "tests/strength/search_workspace.hpp"

namespace gavel::test {
namespace {

using Flaky = SearchWorkspace;

const Words kAgainstEcho{"--against", "echo.c", "--input", "int x 1..10^9", "--time=5min", "--json"};

TEST_F(Flaky, ARandomFailureIsAFindingWithItsCounts) {
  for (const auto& [statement, verdict] :
       {std::pair{"x += one_in(50);", "WA"}, {"if (one_in(50)) abort();", "RE"}}) {
    const Outcome outcome = search("stress", statement, kAgainstEcho);
    ASSERT_EQ(outcome.status, 1) << outcome.all();
    const Value finding = outcome.json()["finding"];
    EXPECT_EQ(finding["verdict"].text(), verdict);
    EXPECT_TRUE(finding["flaky"].is_true());
    EXPECT_GE(finding["failed_runs"].number(), 1);
    EXPECT_LT(finding["failed_runs"].number(), finding["fresh_runs"].number());
  }
}

TEST_F(Flaky, ASteadyFailureIsNotFlaky) {
  const Value finding = search("stress", "x += x > 3;", kAgainstEcho).json()["finding"];
  EXPECT_EQ(finding["flaky"].dump(), "false");
  EXPECT_EQ(finding["failed_runs"].number(), finding["fresh_runs"].number());
}

TEST_F(Flaky, ARareFailureOfAFreshRunIsNotLostToARerunThatPasses) {
  // Making a file keeps a program out of the warm engine.
  const Outcome outcome =
      search("stress", R"(fclose(fopen("scratch", "w")); x += one_in(300);)", kAgainstEcho);
  EXPECT_EQ(outcome.status, 1) << outcome.all();
  EXPECT_TRUE(outcome.json()["finding"]["flaky"].is_true());
}

TEST_F(Flaky, ARandomSecondProgramGetsTheBlame) {
  write("other.c", echo("x += one_in(50);"));
  const Outcome outcome =
      search("stress", "", {"--against", "other.c", "--input", "int x 1..10^9", kAmpleTime, "--json"});
  EXPECT_EQ(outcome.status, 2) << outcome.all();
  EXPECT_EQ(outcome.json()["finding"]["side"].text(), "reference");
}

TEST_F(Flaky, AWarmFailureThatNeverRepeatsIsStillMentioned) {
  const Outcome outcome = search("stress", R"(x += getenv("GAVEL_WARM") != NULL && x == 2;)",
                                 {"--against", "echo.c", "--input", "int x 1..9", kAmpleTime});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("did not repeat"), Not(HasSubstr("No difference"))));
}

using Exhaustive = SearchWorkspace;

TEST_F(Exhaustive, EveryInputIsRunFreshBeforeAllAreSaidToAgree) {
  const Words all{"--against", "echo.c", "--input", "int x 1..50", kAmpleTime};
  EXPECT_THAT(search("stress", R"(if (x == 37 && !getenv("GAVEL_WARM")) abort();)", all).out,
              AllOf(HasSubstr("RE after"), HasSubstr("input      37\n")));
  EXPECT_THAT(search("stress", "y = 1;", all).out,
              HasSubstr("all 50 possible inputs agree, and there are no others"));
}

TEST_F(Exhaustive, WarmRunsAloneAreNotSaidToAgree) {
  const Words some{"--against", "echo.c", "--input", "int x 1..500", "--jobs", "1", "--cases", "900"};
  const Outcome outcome = search("stress", "y = 1;", some);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("covered all 500 possible inputs."), Not(HasSubstr("no others"))));
  Words json = some;
  json.emplace_back("--json");
  const Value enumerated = search("stress", "y = 1;", json).json()["enumerated"];
  EXPECT_EQ(enumerated["exhaustive"].dump(), "false");
  EXPECT_LT(enumerated["fresh_inputs"].number(), 500);
}

}  // namespace
}  // namespace gavel::test
