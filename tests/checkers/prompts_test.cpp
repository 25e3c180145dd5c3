#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "checkers/builtin.hpp"

namespace gavel {
namespace {

bool passes_with_prompts(const std::string& output, const std::string& answer, const char* name = "prompts") {
  return compare(parse_comparison(name).value(), output, answer).accepted;
}

TEST(Prompts, WordsAroundNumbersAreForgiven) {
  for (const char* output : {"7", "Enter n: 7\n", "Enter n:7", "Enter n\r\n7\r\nGoodbye!\r\n",
                             "The sum of 3 and 4 is 7.\n", "3 + 4 = 7", "Enter number 1: Enter number 2: 7",
                             "Enter the 2nd number (1-100):\nWe have 7 apples", "> 7"})
    EXPECT_TRUE(passes_with_prompts(output, "7\n")) << output;
  EXPECT_TRUE(passes_with_prompts("n? min: -1, max: 5", "-1 5\n"));
  EXPECT_TRUE(passes_with_prompts("Area: 3.1415927", "3.141593\n", "prompts:1e-6"));
}

TEST(Prompts, AnyOtherNumberIsWrong) {
  for (const char* output : {"", "Enter n: ", "Enter 7 numbers: ", "17", "-7", "7.5", ".7", "7e3", "7x", "x7",
                             "7 7", "6 7 8", "Sum: 6\nSum: 7", "7 nan", "1:7", "7: 8"})
    EXPECT_FALSE(passes_with_prompts(output, "7\n")) << output;
  EXPECT_FALSE(passes_with_prompts("5 1", "1 5\n"));
  EXPECT_FALSE(passes_with_prompts("Area: 3.1415927", "3.141593\n"));
  EXPECT_FALSE(passes_with_prompts("Nothing", ""));
}

TEST(Prompts, AnAnswerWithWordsMayOnlyFollowPrompts) {
  for (const char* output : {"prime", "Enter n: prime", "Enter n:\n7 is prime.\nAgain?"})
    EXPECT_TRUE(passes_with_prompts(output, "prime\n")) << output;
  for (const char* output :
       {"not prime", "7 is not prime", "prime\nnot prime", "prime?", "Enter n\nprime", "Prime"})
    EXPECT_FALSE(passes_with_prompts(output, "prime\n")) << output;
  EXPECT_TRUE(passes_with_prompts("n? Case 1: 5\nn? Case 2: 6\n", "Case 1: 5\nCase 2: 6\n"));
  EXPECT_FALSE(passes_with_prompts("n? Case 2: 5\n", "Case 1: 5\n"));
}

TEST(Prompts, NoOutputIsRightForTwoOfAProblemsAnswers) {
  const std::vector<std::vector<std::string>> problems{
      {"0", "1", "-1", "10", "YES", "NO", "not YES"}, {"<", "=", ">"}, {"0 1", "1 0", "1 1", "NO"}};
  const std::vector<std::string> pieces{"0", "1", "-1", "YES", "NO", "not", "<", "=", ">",  ":",
                                        "?", ".", "!",  "is",  "x",  " ",   " ", " ", "\n", "\n"};
  std::mt19937 random(1);
  std::size_t accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string output;
    for (auto count = random() % 9; count > 0; --count) output += pieces[random() % pieces.size()];
    for (const auto& answers : problems) {
      const auto fitting = std::ranges::count_if(
          answers, [&](const std::string& answer) { return passes_with_prompts(output, answer); });
      ASSERT_LE(fitting, 1) << output;
      accepted += fitting;
    }
  }
  EXPECT_GT(accepted, 2000);
}

}  // namespace
}  // namespace gavel
