#include "judge/statement/source/typed_facts.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gavel::statement {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TypedFacts : public testing::Test {
 protected:
  TypedFacts() { describe("int n 1..10^5, k 1..n; int a[n] 0..10^9"); }

  void describe(const std::string& description) { problem_.input = input::parse(description, {}); }

  void add_group(const std::string& where, double points) {
    problem_.scoring.groups.push_back(
        {.points = points, .where = input::parse_condition(*problem_.input, where, {}), .where_text = where});
  }

  Words warnings(const std::string& text, const std::vector<infer::NamedText>& samples = {},
                 bool is_latex = false) const {
    const std::vector<Passage> passages = passages_of(text, is_latex, "s");
    Words texts;
    for (const Diagnostic& warning : check_typed_bounds(problem_, passages, "s", samples))
      texts.push_back(warning.text());
    for (const Diagnostic& warning : check_typed_limits(problem_, passages, "s"))
      texts.push_back(warning.text());
    return texts;
  }

  Problem problem_;
};

TEST_F(TypedFacts, TheSameBoundInAnySpellingPasses) {
  for (const char* text : {"$1 \\le n \\le 10^5$", "1 ≤ N ≤ 100,000", "$0 < n < 100\\,001$",
                           "1 ≤ k ≤ n ≤ 10⁵", "$10^{5} \\ge n \\geq 1$", "$1 \\leq n, k \\leq 100000$",
                           "$0 \\le a_i \\le 10^9$", "$1 \\le i \\le n$", "$1 \\le x \\le 7$"})
    EXPECT_THAT(warnings(text), IsEmpty()) << text;
}

TEST_F(TypedFacts, ABoundThatDiffersIsNamedWithItsLine) {
  EXPECT_THAT(
      warnings("# Sum\n\n## Eingabe\n\n- $1 \\le k \\le n$\n- $1 \\le n \\le 1000$\n"),
      ElementsAre(HasSubstr("s:6: the statement says 1 <= n <= 1000, but the description has n in 1..10^5")));
  for (const char* text :
       {"$1 \\le n \\le 10^6$", "2 ≤ N ≤ 100000", "$n < 10^5$", "$1 \\le k < n$", "$1 \\le a_i \\le 10^9$",
        "$0 \\le a_i \\le n$", "$1 \\le n \\le 105$", "1 ≤ *n* ≤ 10<sup>6</sup>", "`1 <= n <= 500`"})
    EXPECT_THAT(warnings(text), ElementsAre(HasSubstr("but the description has"))) << text;
}

TEST_F(TypedFacts, ConditionsCodeAndCommentsAreNoBounds) {
  EXPECT_THAT(warnings("If $n < 3$, print 0.\n\n```\nn <= 5\n```\n<!-- n <= 7 -->\n"), IsEmpty());
}

TEST_F(TypedFacts, ACommandThatHoldsABoundIsExpanded) {
  EXPECT_THAT(warnings("\\newcommand{\\maxn}{10^4}\n\n$1 \\le n \\le \\maxn$ % n \\le 3\n", {}, true),
              ElementsAre(HasSubstr("s:3: the statement says 1 <= n <= 10^4")));
}

TEST_F(TypedFacts, ABoundInWordsIsFoundThroughTheSamples) {
  describe("int n 1..100; int colour[n] 1..10^9");
  const std::string start =
      "## Input\n\nThe first line contains an integer n (1 ≤ n ≤ 100). The second line contains n integers "
      "from 1 to ";
  const std::vector<infer::NamedText> samples{{"1", "3\n4 5 6\n"}};
  EXPECT_THAT(warnings(start + "10⁹.\n", samples), IsEmpty());
  EXPECT_THAT(warnings(start + "1000.\n", samples),
              ElementsAre(HasSubstr("says 1..1000, but the description has colour in 1..10^9")));
}

TEST_F(TypedFacts, LengthsAndSumsAreCompared) {
  describe("int t 1..9; repeat t { int n 1..1000; string s[1..50] a-z }; require sum(n) <= 2000");
  EXPECT_THAT(warnings("$1 \\le |s| \\le 50$. The sum of $n$ over all test cases does not exceed $2000$."),
              IsEmpty());
  EXPECT_THAT(warnings("$1 \\le |s| \\le 60$. The sum of $n$ over all test cases does not exceed $1000$."),
              ElementsAre(HasSubstr("len(s) in 1..50"), HasSubstr("sum(n) <= 2000")));
}

TEST_F(TypedFacts, ASubtaskIsHeldAgainstTheGroups) {
  add_group("n <= 1000", 30);
  add_group("a <= 5", 70);
  EXPECT_THAT(warnings("## Scoring\n\n- 30 points for $n \\le 1000$\n- 70 points for $a_i \\le 5$\n"),
              IsEmpty());
  EXPECT_THAT(warnings("## Scoring\n\n- 40 points for $n \\le 2000$\n"),
              ElementsAre(HasSubstr("n <= 2000, but no group has that condition"),
                          HasSubstr("40 points, but no group is worth that")));
}

TEST_F(TypedFacts, TypedLimitsAreCompared) {
  EXPECT_THAT(warnings("Time limit: 1000 ms. Memory limit: 256 MB.\n\nThe bus takes 5 seconds.\n"),
              IsEmpty());
  EXPECT_THAT(warnings("## Limits\n\n2 seconds, 1 GiB.\n"),
              ElementsAre(HasSubstr("says 2 seconds, but the time limit is 1"),
                          HasSubstr("says 1 GiB, but the memory limit is 256")));
}

}  // namespace
}  // namespace gavel::statement
