#include "judge/statement/source/constraints.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/infer/text/matching.hpp"

namespace gavel::statement {
namespace {

using testing::ElementsAre;

std::vector<std::string> listed_constraints(const std::string& description) {
  std::vector<std::string> items;
  const std::string list = constraints_of(input::parse(description, {}), "en").list();
  for (const RegexMatch& item : infer::search_all(list, R"(\\item \$(.*)\$)")) items.push_back(item[1]);
  return items;
}

std::vector<std::string> left_out_of(const std::string& description) {
  return constraints_of(input::parse(description, {}), "en").left_out;
}

TEST(Constraints, BoundsAreShownAsTheyAreWritten) {
  EXPECT_THAT(listed_constraints("let M = 10^9+7; int n, m 1..2e5, k 0..n*(n-1)/2; int cost[n] -100000..M-1"),
              ElementsAre(R"(1 \le n, m \le 2 \cdot 10^{5})", R"(0 \le k \le n \cdot (n - 1) / 2)",
                          R"(-100\,000 \le \mathit{cost}_{i} \le 10^{9} + 7 - 1)"));
}

TEST(Constraints, BracketsAndRoundingKeepTheirMeaning) {
  EXPECT_THAT(listed_constraints("let D = 2+3; int n 9..99, k n/2..n-D; real x (-2)^3..0.5/2 decimals 2"),
              ElementsAre(R"(9 \le n \le 99)", R"(\lfloor n / 2 \rfloor \le k \le n - (2 + 3))",
                          R"((-2)^{3} \le x \le 0.5 / 2)"));
}

TEST(Constraints, ASumSaysWhetherItRunsOverAllTheCases) {
  EXPECT_THAT(listed_constraints("int t 1..9; repeat t { int n 1..99; int a[n] 1..9; require sum(a) <= 200 "
                                 "}; require sum(n) <= 500"),
              ElementsAre(R"(1 \le t \le 9)", R"(1 \le n \le 99)", R"(1 \le a_{i} \le 9)",
                          R"(\sum a_{i} \le 200)", R"(\sum n \le 500\text{ over all test cases})"));
}

TEST(Constraints, StringsPermutationsAndOrdersBecomeFormulas) {
  EXPECT_THAT(
      listed_constraints(
          "int n 1..9; string s[n] a-z; string t[1..5] \"#.\"; perm p[n] from 0; int a[n] 1..99 increasing"),
      ElementsAre(R"(1 \le n \le 9)", R"(\lvert s \rvert = n)",
                  R"(s_{i} \in \{\texttt{a}, \dots, \texttt{z}\})", R"(1 \le \lvert t \rvert \le 5)",
                  R"(t_{i} \in \{\texttt{\#}, \texttt{.}\})", R"(0 \le p_{i} \le n - 1)",
                  R"(p_{i} \ne p_{j} \quad (i \ne j))", R"(1 \le a_{i} \le 99)", R"(a_{i} < a_{i+1})"));
}

TEST(Constraints, WholeStringsAreComparedWithoutAnIndex) {
  EXPECT_EQ(listed_constraints("string s[3] a-z; string t[3] a-z; require s != t").back(), R"(s \ne t)");
}

TEST(Constraints, ARuleInABranchHasItsCondition) {
  EXPECT_THAT(listed_constraints("int t 1..2, if t == 1 { int x 1..9 } else { int x 5..99 }"),
              ElementsAre(R"(1 \le t \le 2)", R"(1 \le x \le 9\text{, if }t = 1)",
                          R"(5 \le x \le 99\text{, if }\lnot(t = 1))"));
  EXPECT_EQ(listed_constraints("choice op { add int x 1..9; pop }").back(),
            R"(1 \le x \le 9\text{, if }\mathit{op} = \texttt{add})");
}

TEST(Constraints, ARuleOnAnIndexKeepsItsRange) {
  EXPECT_EQ(listed_constraints("int n 2..9; int a[n] 1..99; require a[v] > a[v/2] for v in 2..n").back(),
            R"(a_{v} > a_{\lfloor v / 2 \rfloor} \quad (2 \le v \le n))");
}

TEST(Constraints, TheBoundsOfAMatrixLeaveOutItsDiagonal) {
  EXPECT_THAT(listed_constraints("int d[3, 3] 1..9 diagonal 0"),
              ElementsAre(R"(1 \le d_{i,j} \le 9 \quad (i \ne j))"));
}

TEST(Constraints, HiddenValuesAndCountersAreNeverShown) {
  const std::string description =
      "int n 2..9; hidden int secret 1..n; var size = 3; int k = secret + 1, j 1..size";
  EXPECT_THAT(listed_constraints(description), ElementsAre(R"(2 \le n \le 9)"));
  EXPECT_THAT(left_out_of(description), ElementsAre("the bounds of k", "the bounds of j"));
}

TEST(Constraints, WhatNoFormulaSaysIsNamed) {
  const std::string description = "int n 2..9, m 1..9; graph g[n, m] simple connected; int p 2..99 prime";
  EXPECT_THAT(
      listed_constraints(description),
      testing::IsSupersetOf({R"(1 \le u_{i}, v_{i} \le n)", R"(u_{i} \ne v_{i})", R"(2 \le p \le 99)"}));
  EXPECT_THAT(left_out_of(description),
              ElementsAre("g is connected", "g has no repeated edges", "'prime(p)'"));
}

}  // namespace
}  // namespace gavel::statement
