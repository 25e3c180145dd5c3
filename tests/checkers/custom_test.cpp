#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>

#include "checkers/check.hpp"

namespace gavel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Check = std::function<void(Reader&, Reader&, Reader&)>;

/// Runs checkers on files in a folder of its own. A checker ends its process, so most run in a child.
class CustomChecker : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& input, const std::string& output, const std::string& answer) const {
    std::ofstream(input_) << input;
    std::ofstream(output_) << output;
    std::ofstream(answer_) << answer;
  }

  int run(const Check& check) const {
    const char* arguments[] = {"checker", input_.c_str(), output_.c_str(), answer_.c_str()};
    return run_checker(4, arguments, check);
  }

  void expect(const Check& check, int status, const testing::Matcher<const std::string&>& message) const {
    EXPECT_EXIT(std::exit(run(check)), testing::ExitedWithCode(status), message);
  }

  void expect_line(const Check& check, int status, const std::string& line) const {
    expect(check, status, testing::Eq(line + "\n"));
  }

  const std::filesystem::path folder_ = testing::TempDir() + "gavel checker é " + std::to_string(getpid());
  const std::string input_ = folder_ / "in";
  const std::string output_ = folder_ / "out";
  const std::string answer_ = folder_ / "ans";
};

/// The input is n; the output and the answer are each n integers in 1..9, and a smaller first one is better.
void smallest_first(Reader& input, Reader& output, Reader& answer) {
  const auto n = input.integer(1, 100, "n");
  const auto best = answer.integers(n, 1, 9, "x")[0];
  const auto got = output.integers(n, 1, 9, "x")[0];
  if (got < best) jury_failure("found ", got, ", better than ", best);
  if (got > best) wrong("expected ", best, ", got ", got);
}

TEST_F(CustomChecker, ReturningAcceptsWhateverTheLineEndsAndByteOrderMarks) {
  write("\xEF\xBB\xBF\x32\r\n", "\xEF\xBB\xBF\x33\r\n4\r\n\r\n", "\xEF\xBB\xBF\x33 5");
  expect(smallest_first, 0, testing::IsEmpty());
}

TEST_F(CustomChecker, ABadOutputIsAWrongAnswerThatNamesTokenLineAndBound) {
  const std::string padding(20, ' ');
  const std::pair<std::string, std::string> cases[] = {
      {"4 5", "expected 3, got 4"},
      {"3\n\n10" + padding, "output line 3: x[2] is 10, outside 1..9"},
      {"3 18446744073709551621", "output line 1: x[2] is 18446744073709551621, outside 1..9"},
      {"3 5.0" + padding, "output line 1: expected an integer for x[2], got '5.0'"},
      {"3 5\x1b" + padding, "output line 1: expected an integer for x[2], got '5\\x1b'"},
      {"3\n", "output line 1: expected an integer for x[2], got the end of the output"},
      {"3 5\n6\n", "output line 2: expected the end of the output, got '6'"},
  };
  for (const auto& [output, message] : cases) {
    write("2", output, "3 5");
    expect_line(smallest_first, 1, message);
  }
}

TEST_F(CustomChecker, ABadInputOrAnswerIsAJuryFailure) {
  write("0", "3", "3");
  expect_line(smallest_first, 3, "input line 1: n is 0, outside 1..100");
  write("1", "3", "three");
  expect_line(smallest_first, 3, "answer line 1: expected an integer for x[1], got 'three'");
  write("1", "2", "3");
  expect_line(smallest_first, 3, "found 2, better than 3");
  write("1", "3", "\xFF\xFE\x33");
  expect_line(smallest_first, 3, answer_ + " is in UTF-16; save it as UTF-8");
}

TEST_F(CustomChecker, AnOutputThatCannotBeOpenedIsNotHeldAgainstTheContestant) {
  write("1", "3", "3");
  std::filesystem::remove(output_);
  expect(smallest_first, 3, HasSubstr("cannot read " + output_));
}

TEST_F(CustomChecker, RejectBlamesTheFileThatItIsCalledOn) {
  write("", "\n1", "1");
  expect_line([](auto&, auto& output, auto&) { output.reject(output.integer(), " is odd"); }, 1,
              "output line 2: 1 is odd");
  expect_line([](auto&, auto&, auto& answer) { answer.reject(answer.integer(), " is odd"); }, 3,
              "answer line 1: 1 is odd");
}

TEST_F(CustomChecker, AnExceptionIsAJuryFailure) {
  write("", "", "");
  expect([](auto&...) { throw std::out_of_range("no vertex 7"); }, 3, HasSubstr("no vertex 7"));
  expect([](auto&...) { throw 7; }, 3, HasSubstr("exception"));
}

TEST_F(CustomChecker, PartialScoresAreFractionsInTheFormOfTestlib) {
  write("", "", "");
  expect_line([](auto&...) { partial(0.25, "only ", 1, " of ", 4); }, 7, "points 0.25 only 1 of 4");
  expect_line([](auto&...) { partial(25); }, 3, "the score 25 is outside 0..1");
}

TEST_F(CustomChecker, LeftOverOutputIsWrongUnlessItIsSkipped) {
  write("", "extra", "");
  expect([](auto&...) { accept(); }, 1, HasSubstr("got 'extra'"));
  expect([](auto&...) { partial(0.5); }, 1, HasSubstr("got 'extra'"));
  expect_line(
      [](auto&, Reader& output, auto&) {
        output.skip_rest();
        accept("fine");
      },
      0, "fine");
}

TEST_F(CustomChecker, NumbersNeverWrapAndAreNeverNan) {
  write("", "-1                  ", "4294967297          ");
  expect([](auto&, Reader& output, auto&) { output.integer<unsigned long long>(); }, 1,
         HasSubstr("outside 0.."));
  expect([](auto&, auto&, Reader& answer) { answer.integer<int>(); }, 3, HasSubstr("outside -2147483648.."));
  write("", "nan", "1.5");
  expect_line([](auto&, Reader& output, auto&) { output.real(); }, 1,
              "output line 1: expected a number, got 'nan'");
  expect_line([](auto&, auto&, Reader& answer) { answer.real(0, 1, "p"); }, 3,
              "answer line 1: p is 1.5, outside 0..1");
}

TEST_F(CustomChecker, AHugeOrNegativeCountFromTheOutputIsAWrongAnswer) {
  const Check counted = [](auto&, Reader& output, auto&) { output.integers(output.integer()); };
  write("", "1000000000000000000 1", "");
  expect(counted, 1, HasSubstr("for value 2, got the end"));
  write("", "-1", "");
  expect(counted, 1, HasSubstr("negative"));
}

TEST_F(CustomChecker, LinesAndTokensMix) {
  write("", "2 \r\n a b \r\n\r\nname  Ada L\r\n-0 .5 x y\r\n last", "");
  std::vector<std::string> texts;
  std::vector<double> reals;
  run([&](auto&, Reader& output, auto&) {
    texts = {output.word(), output.line(), output.line(), output.word(), output.line()};
    reals = output.reals(2);
    texts.push_back(output.words(2)[1]);
    while (!output.at_end()) texts.push_back(output.line());
  });
  EXPECT_THAT(texts, ElementsAre("2", " a b", "", "name", "Ada L", "y", " last"));
  EXPECT_THAT(reals, ElementsAre(0.0, 0.5));
}

TEST_F(CustomChecker, OneEmptyLineMayFollowTheLastLineBreak) {
  write("", "0\n", "");
  expect_line(
      [](auto&, Reader& output, auto&) {
        if (output.word() != "0" || !output.line("first").empty()) jury_failure("misread");
        output.line("second");
      },
      1, "output line 2: expected a line for second, got the end of the output");
}

TEST_F(CustomChecker, TokensAndLinesLongerThanTheBufferAreReadWhole) {
  std::string numbers;
  std::vector<long long> values;
  for (long long i = 0; i < 50'000; ++i) {
    values.push_back((i * i * i * 1009 >> i % 57) * (i % 3 - 1));
    numbers += std::to_string(values.back()) + (i % 10 == 9 ? "\r\n" : " ");
  }
  const std::string word(300'000, 'w');
  write("", numbers + word + "\n" + word + " " + word + "\nend", "");
  expect_line(
      [&](auto&, Reader& output, auto&) {
        if (output.integers(50'000) != values) jury_failure("the numbers differ");
        if (output.word() != word || output.line() != word + " " + word) jury_failure("the words differ");
      },
      1, "output line 5003: expected the end of the output, got 'end'");
}

TEST_F(CustomChecker, TheExampleOfTheManualCompilesAsCxx17OnTheJoinedHeaderAndJudges) {
  std::ifstream manual(GAVEL_SOURCE_DIR "/docs/checkers.md");
  std::string line;
  while (std::getline(manual, line) && line != "```cpp") continue;
  std::ofstream source(folder_ / "checker.cpp");
  while (std::getline(manual, line) && line != "```") source << line << '\n';
  source.close();
  const auto status_of = [&](const std::string& command) {
    const int status = std::system(("cd '" + folder_.string() + "' && " + command).c_str());
    return WEXITSTATUS(status);
  };
  setenv("GAVEL_INCLUDE", GAVEL_BUILD_DIR "/include", 1);
  ASSERT_EQ(status_of("g++ -std=c++17 -pedantic -Wall -Wextra -Wconversion -Werror -I\"$GAVEL_INCLUDE\" "
                      "checker.cpp -o checker"),
            0);
  const std::string command = "./checker in /proc/self/fd/3 ans 3<out 2>message";
  write("4 10\n3 7 4 6\n", "2\n3 4\n", "2\n1 2\n");
  EXPECT_EQ(status_of(command), 0);
  write("4 10\n3 7 4 6\n", "2\n1 3\n", "2\n1 2\n");
  EXPECT_EQ(status_of(command), 1);
}

}  // namespace
}  // namespace gavel
