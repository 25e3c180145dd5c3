// Guarantees that take more than a bound, and the precautions for those that cannot be read.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "generators/input/language/description.hpp"
#include "judge/infer/infer.hpp"

namespace gavel::infer {
namespace {

struct StatedProblem {
  std::vector<std::string> samples;
  std::string prose;
  std::string allowed;
  std::string forbidden;

  Inference inference() const {
    std::vector<NamedText> named;
    for (const std::string& sample : samples) named.push_back({"sample", sample});
    return infer_description(named, NamedText{"statement", "Input\n" + prose}, {"here"});
  }
};

bool description_takes(const std::string& description, const std::string& text) {
  return !input::validate(input::parse(description, {}), text, "");
}

constexpr const char* kList =
    "The first line has an integer n (1 <= n <= 9). The second line has n integers a_i (0 <= a_i <= 99). ";
constexpr const char* kRanges =
    "The first line has an integer n (1 <= n <= 9). Each of the next n lines has integers l_i and r_i (1 <= "
    "l_i <= "
    "r_i <= 99). ";
constexpr const char* kPoints =
    "The first line has an integer n (3 <= n <= 9). Each of the next n lines has integers x_i and y_i (0 <= "
    "x_i, y_i <= 9). ";
constexpr const char* kMaze =
    "The first line has integers n and m (3 <= n, m <= 9). Then come n lines of m characters, each `.` or "
    "`#`. ";

TEST(InferGuarantees, EachKindForbidsWhatItShouldAndNoMore) {
  const std::vector<StatedProblem> problems{
      {{"2\n1 2 7\n2 1 7\n"},
       "The first line has an integer n (1 <= n <= 9). Each of the next n lines has integers x_i, y_i and "
       "h_i (1 <= "
       "x_i, y_i, h_i <= 9). No two towers stand at the same point.",
       "2\n1 1 3\n1 2 3\n",
       "2\n1 1 3\n1 1 4\n"},
      {{"2\n7 9\n1 3\n"},
       std::string(kRanges) + "It is guaranteed that the shifts do not overlap.",
       "2\n1 1\n2 5\n",
       "2\n1 4\n2 5\n"},
      {{"3\n1 3\n5 6\n8 8\n"},
       std::string(kRanges) + "It is guaranteed that r_i < l_{i+1}.",
       "2\n1 1\n2 5\n",
       "2\n1 4\n2 5\n"},
      {{"2\n4 6\n5 6\n"},
       std::string(kRanges) + "No two shifts start together, that is, l_i != l_j.",
       "2\n1 3\n2 3\n",
       "2\n1 3\n1 4\n"},
      {{"3 4\n"},
       "The line has integers p and q (1 <= p, q <= 99). It is guaranteed that p/q is irreducible.",
       "9 2\n",
       "2 4\n"},
      {{"cat\ndog\n"},
       "The first line has a word s, and the second line has a word t. Each has at most 9 lowercase letters. "
       "The "
       "words are different.",
       "a\naa\n",
       "ab\nab\n"},
      {{"3\n4 4 7\n"},
       std::string(kList) + "It is guaranteed that not all of them are equal.",
       "2\n0 1\n",
       "2\n5 5\n"},
      {{"3 4\n####\n#..#\n####\n"},
       std::string(kMaze) + "It is guaranteed that the border is all walls.",
       "3 3\n###\n###\n###\n",
       "3 3\n###\n#..\n###\n"},
      {{"3 4\n#...\n...#\n#...\n"},
       std::string(kMaze) +
           "It is guaranteed that there are exactly three `#`, and we can always walk round them.",
       "3 3\n###\n...\n...\n",
       "3 3\n##.\n...\n...\n"},
      {{"4\n0 0\n0 2\n3 3\n2 0\n"},
       std::string(kPoints) + "They are the corners of a convex polygon, in clockwise order.",
       "3\n0 0\n0 1\n1 0\n",
       "3\n0 0\n1 0\n0 1\n"},
      {{"3\n0 0\n0 2\n3 3\n"},
       std::string(kPoints) + "No three of them lie on one line.",
       "3\n0 0\n0 1\n1 0\n",
       "3\n0 0\n1 1\n2 2\n"},
      {{"2 2\n7\n8\n"},
       "The first line has integers n and m (1 <= n, m <= 9). Next m lines have an integer x_i (1 <= x_i <= "
       "9).",
       "2 1\n5\n",
       "1 2\n5\n"},
      {{"1234567\n"}, "The line has an odd integer n (1 <= n <= 10^{100}).", "21\n", "12\n"}};
  for (const StatedProblem& problem : problems) {
    const std::string description = problem.inference().description;
    EXPECT_TRUE(description_takes(description, problem.allowed)) << description;
    EXPECT_FALSE(description_takes(description, problem.forbidden)) << description;
  }
}

TEST(InferGuarantees, RestrictionsAreQuotedFromEverySection) {
  const StatedProblem problem{
      {"2\n30 4\n"},
      std::string(kList) +
          "There are no traps. It is guaranteed that there are no extra spaces.\nOutput\nPrint the "
          "route. It is guaranteed that one exists."};
  EXPECT_THAT(problem.inference().unexpressed,
              testing::ElementsAre("There are no traps.", "It is guaranteed that one exists."));
}

TEST(InferGuarantees, PrecautionsTakeTheSamplesAndAreFewerWhereNothingIsInDoubt) {
  const std::vector<std::string> samples{"4\n3 8 20 41\n", "3\n1 2 50\n"};
  const Precautions doubting =
      StatedProblem{samples, std::string(kList) + "It is guaranteed that the frog gets across."}
          .inference()
          .precautions();
  std::vector<std::size_t> all(doubting.all.size());
  std::iota(all.begin(), all.end(), 0);
  const std::string strictest = doubting.description_with(all);
  for (const std::string& sample : samples) EXPECT_TRUE(description_takes(strictest, sample)) << strictest;
  for (const char* unlike : {"2\n5 5\n", "2\n6 5\n", "2\n0 5\n"})
    EXPECT_FALSE(description_takes(strictest, unlike)) << strictest;
  EXPECT_LT((StatedProblem{samples, kList}.inference().precautions().all.size()), all.size());
}

}  // namespace
}  // namespace gavel::infer
