#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generators/input/sample/sampler.hpp"
#include "judge/infer/infer.hpp"

namespace gavel::infer {
namespace {

using testing::HasSubstr;
using Texts = std::vector<std::string>;

Inference infer_from(const Texts& samples, const std::string& statement = "") {
  std::vector<NamedText> named;
  for (const std::string& sample : samples) named.push_back({"sample", sample});
  return infer_description(
      named, statement.empty() ? std::nullopt : std::optional<NamedText>({"statement", statement}), {"here"});
}

std::string from_prose(const Texts& samples, const std::string& prose) {
  return infer_from(samples, "Input\n" + prose).description;
}

std::string from_format(const Texts& samples, const std::string& constraints, const std::string& format) {
  return infer_from(samples, "Constraints\n" + constraints + "\nInput\n" + format + "\nOutput\nPrint it.\n")
      .description;
}

/// From samples alone, without the comments.
std::string bare(const Texts& samples) {
  std::string text = infer_from(samples).description;
  for (std::size_t at = 0; (at = text.find("  # guess")) != std::string::npos;)
    text.erase(at, text.find('\n', at) - at);
  return text;
}

TEST(InferFromSamples, FindsCountsAndStaysCloseToTheValues) {
  EXPECT_EQ(bare({"3\n20 7 31\n", "2\n45 45\n"}), "int n 1..10\nint a[n] 1..100\n");
  EXPECT_EQ(bare({"2 3\n.#.\n##.\n", "1 2\n..\n"}), "int n, m 1..10\ngrid g[n, m] \"#.\"\n");
  EXPECT_EQ(bare({"5\n10110\n", "3\n111\n"}), "int n 1..10\nstring s[n] 01\n");
  EXPECT_EQ(bare({"2\n3\n-5 50 0\n1\n40\n"}),
            "int t 1..10\nrepeat t {\n  int n 1..10\n  int a[n] -100..100\n}\n");
  EXPECT_EQ(bare({"2\n3 70 80 90\n1 60\n"}), "int n 1..10\nrepeat n { int m 1..10, a[m] 1..100 }\n");
}

TEST(InferFromSamples, RecognisesPermutationsTreesAndQueries) {
  EXPECT_THAT(bare({"4\n2 4 1 3\n", "3\n3 1 2\n"}), HasSubstr("perm a[n]\n"));
  EXPECT_THAT(bare({"4\n1 2\n3 2\n2 4\n", "2\n2 1\n"}), HasSubstr("tree t[n]\n"));
  EXPECT_THAT(bare({"4\nadd 50\ntop\nadd 70\ntop\n"}), HasSubstr("    add int x 1..100\n    top\n"));
}

TEST(InferFromSamples, FindsCasesWhoseFirstFitsManyLayouts) {
  EXPECT_THAT(bare({"3\n30 17 1\n2\n16\n10 99 3\n10 20 30\n70 50 30\n40 40 2\n20 30\n60 80\n"}),
              testing::ContainsRegex("repeat t \\{\n.*\n  int a\\[n\\] .*\n  int b\\[n\\] .*\n\\}"));
}

TEST(InferFromSamples, FindsCasesOfAFixedNumberOfLines) {
  EXPECT_THAT(
      bare({"3\n71 92\n13 14\n15 16\n17 18\n21 20\n23 24\n25 26\n27 28\n31 32\n33 34\n35 36\n37 38\n"}),
      HasSubstr("repeat t {\n  repeat 4 {"));
}

TEST(InferFromSamples, RecognisesTimesRowsUpToTheEndAndSignsThatStandOnce) {
  EXPECT_EQ(bare({"07:05\n", "21:40\n"}), "joined \":\" { int s_h 0..23 digits 2, s_m 0..59 digits 2 }\n");
  EXPECT_EQ(bare({"70 20\n15 90\n", "40 11\n", "30 80\n80 30\n50 20\n"}),
            "repeat 1..10 until eof { int x, y 1..100 }\n");
  EXPECT_THAT(bare({"ab=c\n", "c=cab\n", "bb=a\n"}),
              HasSubstr("require count(s == \"=\") == 1\nrequire s[1] != \"=\"\n"));
}

TEST(InferFromSamples, MarksEveryLineThatIsGuessed) {
  EXPECT_EQ(infer_from({"7\nabcabba\n", "2\nca\n"}).description,
            "int n 1..10  # guess: the bounds of n\nstring s[n] abc  # guess: the length of s; the alphabet "
            "of s\n");
}

TEST(InferFromSamples, RefusesWhatItCannotTell) {
  EXPECT_THROW(infer_from({"7 7\n", "9 9 9 9 9\n", "8\n8\n8 8\n"}), UserError);
  EXPECT_THROW(infer_from({"1\n", "\n"}), UserError);
  EXPECT_THROW(infer_from({"caf\xC3\xA9\n"}), UserError);
}

TEST(InferFromProse, TurnsChainsIntoBoundsOnEarlierValues) {
  EXPECT_EQ(
      from_prose({"9 2\n3 5\n1 9\n"},
                 "The first line has integers n and q (2 <= n <= 10^9, 1 <= q <= 1000). Each of the next q "
                 "lines contains integers l_i and r_i (1 <= l_i < r_i <= n)."),
      "int n 2..10^9, q 1..1000\nrepeat q { int l 1..n-1, r l+1..n }\n");
  EXPECT_EQ(from_prose({"3 4 -2 7\n"},
                       "The line has integers n, m, x and k (1 <= n, m <= 500; |x| < 100; 1 <= k <= nm)."),
            "int n, m 1..500, x -99..99, k 1..n*m\n");
}

TEST(InferFromProse, ReadsBoundsAndGuaranteesInWords) {
  EXPECT_EQ(
      from_prose({"4\n8 3 9 1\n"},
                 "The first line contains an even integer n (2 <= n <= 100). The second line contains n "
                 "distinct positive integers, none of which exceeds 10^6."),
      "int n 2..100\nrequire n%2 == 0\nint a[n] 1..10^6 distinct\n");
  EXPECT_EQ(
      from_prose({"cab\n"},
                 "The only line contains a word s of lowercase Latin letters. It has at most 50 letters."),
      "string s[1..50] a-z\n");
  EXPECT_EQ(
      from_prose({"3\n0 5 5\n"},
                 "The first line has n (1 <= n <= 9). Then follow n integers a_i (a_i = 0 or a_i = 5)."),
      "int n 1..9\nword a[n] 0|5\n");
}

TEST(InferFromProse, TheStatementSettlesWhatTheSamplesLeaveOpen) {
  EXPECT_EQ(from_prose({"2\n5 6\n"},
                       "The first line has an integer k (1 <= k <= 9). The second line has two integers x "
                       "and y (0 <= x, y <= 7)."),
            "int k 1..9\nint x, y 0..7\n");
  EXPECT_EQ(from_prose({"12\n"}, "The only line contains an integer n (1 <= n <= 10^{100})."),
            "bigint n[1..100]\nrequire n[1] != 0\n");
}

TEST(InferFromProse, ReadsWhatKindOfGraphItIs) {
  const std::string graph =
      "The first line has integers n and m (2 <= n <= 90, 1 <= m <= 300). Each of the next m lines has an "
      "edge: "
      "integers u, v and w (1 <= u, v <= n, 1 <= w <= 50). ";
  const Texts samples{"3 2\n1 2 9\n3 2 4\n", "3 3\n1 2 9\n3 2 4\n1 3 1\n"};
  EXPECT_THAT(
      from_prose(samples, graph + "The graph is connected. There are no loops and no multiple edges."),
      HasSubstr("graph g[n, m] simple connected, int w 1..50\n"));
  EXPECT_THAT(
      from_prose(samples,
                 graph + "The graph may have loops and multiple edges, and is not necessarily connected."),
      HasSubstr("graph g[n, m], int w 1..50\n"));
}

TEST(InferFromProse, QuotesWhatItCannotExpressAndWhatTheSamplesBreak) {
  const Inference inference =
      infer_from({"2\n30 4\n"},
                 "Input\nThe first line has n (1 <= n <= 9). The second has n integers a_i "
                 "(1 <= a_i <= 20). It is guaranteed that the robot gets home.");
  EXPECT_THAT(inference.unexpressed,
              testing::ElementsAre(HasSubstr("a_i <= 20"), "It is guaranteed that the robot gets home."));
  EXPECT_THAT(inference.description, HasSubstr("int a[n] 1..100  # guess: the bounds of a\n"));
  EXPECT_THAT(inference.description,
              HasSubstr("# not expressed: It is guaranteed that the robot gets home.\n"));
}

TEST(InferFromProse, QuotedTextStaysInItsComment) {
  const std::string description = from_prose(
      {"5\n"}, "The line has n (1 <= n <= 9). It is guaranteed \x1b[2J \xC2\x85 \xFF that all is well.");
  EXPECT_THAT(description, testing::MatchesRegex("int n 1\\.\\.9\n# not expressed: [ -~]*\n"));
}

TEST(InferFromFormat, ReadsNamesOrdersAndSums) {
  EXPECT_EQ(from_format({"3 20\n2 5 9\n4 10\n1 3\n2 7\n"},
                        "1 <= N <= 10^5\n1 <= K <= 10^9\n0 <= X_1 < X_2 < ... < X_N <= K\n1 <= A_i, B_i <= "
                        "99\nB_1 + ... + B_N = K",
                        "N K\nX_1 X_2 ... X_N\nA_1 B_1\n:\nA_N B_N"),
            "int N 1..10^5, K 1..10^9\nint X[N] 0..K increasing\nrepeat N { int A, B 1..99 }\nrequire sum(B) "
            "== K\n");
  EXPECT_EQ(from_format({"4\n1 1 3\n"}, "2 <= N <= 50\n1 <= P_i < i", "N\nP_2 ... P_N"),
            "int N 2..50\nparents P[N]\n");
}

TEST(InferFromFormat, ReadsRulesOnSingleElementsAndOnMatrices) {
  EXPECT_EQ(from_format({"2\n0 4 9\n"}, "1 <= N <= 9\n0 <= A_i <= 50\nA_N >= 1", "N\nA_0 A_1 ... A_N"),
            "int N 1..9\nint A[N+1] 0..50\nrequire 1 <= A[N+1]\n");
  EXPECT_EQ(from_format({"2\n0 7\n7 0\n", "1\n0\n"},
                        "1 <= N <= 9\n1 <= D_{i,j} <= 50\nD_{i,j} = D_{j,i}\nD_{i,i} = 0",
                        "N\nD_{1,1} ... D_{1,N}\n:\nD_{N,1} ... D_{N,N}"),
            "int N 1..9\nint D[N, N] 1..50 diagonal 0 symmetric\n");
}

TEST(InferFromFormat, ReadsGridsAndWords) {
  EXPECT_EQ(from_format({"2 3\nS..\n.#.\n"},
                        "1 <= H, W <= 40\nc_{i,j} is `.`, `#` or `S`.\nThere is exactly one `S`.",
                        "H W\nc_{1,1}...c_{1,W}\n:\nc_{H,1}...c_{H,W}"),
            "int H, W 1..40\ngrid c[H, W] S \"#.\"\nrequire count(c == \"S\") == 1\n");
  EXPECT_EQ(from_format({"up\n"}, "S is `up`, `down` or `still`.", "S"), "word S up|down|still\n");
}

TEST(InferFromFormat, RejoinsTheLinesOfFormulasThatABrowserCopied) {
  const std::string below = "\n\xE2\x80\x8B\n ";
  EXPECT_EQ(from_format({"2\n8 9\n"}, "1≤N≤2×10 \n5\n \n0≤A \ni" + below + "≤10 \n9\n ",
                        "N\nA \n1" + below + " … A \nN" + below),
            "int N 1..2*10^5\nint A[N] 0..10^9\n");
}

TEST(InferFromSamples, WhatIsInferredTakesTheSamplesThatItCameFrom) {
  const Texts descriptions{"int n 1..9, k -5..5; int a[n] 0..99; repeat n { char c a-c, int x 1..n }",
                           "int t 1..4; repeat t { int n 2..6; tree g[n], int w 1..9; string s[1..5] 01 }",
                           "int n, m 1..4; int a[n, m] -3..3; real x 0..9 decimals 0..2",
                           "int q 1..9; repeat q { choice { 1 int x 1..9; 2 int l 1..9, r l..9; 3 } }",
                           "int n 0..4; int a[n] 1..9; bigint b[1..30] signed"};
  for (const std::string& text : descriptions) {
    input::Sampler sampler(input::parse(text, {}));
    for (std::uint64_t seed = 0; seed < 18; seed += 3) {
      Texts samples(3);
      for (std::size_t at = 0; at < samples.size(); ++at)
        ASSERT_TRUE(sampler.append(samples[at], seed + at, 40));
      const input::Description inferred = input::parse(infer_from(samples).description, {});
      for (const std::string& sample : samples)
        EXPECT_FALSE(input::validate(inferred, sample, "")) << inferred.text() << sample;
    }
  }
}

}  // namespace
}  // namespace gavel::infer
