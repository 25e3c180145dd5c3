#include <algorithm>
#include <regex>

#include "tests/input/constructs.hpp"

namespace gavel::input::construct {
namespace {

constexpr const char* kClock = "joined \":\" { int h 0..23 digits 2, m 0..59 digits 2 }";
constexpr const char* kFormula = R"x(var open = 0
joined {
  repeat k 1..300 until eol {
    if i > 1 { char op "+-*" }
    string left[0..2] "(", int x 0..99, open += len(left)
    string right[(i == k ? open : 0)..open] ")", open -= len(right)
  }
})x";

TEST(Until, CountsTheRowsOfAFile) {
  const char* pairs = "repeat 1..3 until eof { int a, b 1..9 }";
  const char* cases = "repeat t 1..9 until \"0\" { int n 1..3; int a[n] 0..9 }; require sum(n) <= 4";
  expect_verdicts({
      {pairs, "1 2\n3 4\n", "valid"},
      {pairs, "", "the number of repetitions is 0, outside 1..3"},
      {pairs, "1 2\n1 2\n1 2\n1 2\n", "the number of repetitions is 4, outside 1..3"},
      {pairs, "1 2\n3 10\n5 6\n", "in:2:3: b[2] is 10"},
      {pairs, "1 2\n3\n5 6\n", "in:2:2: expected b[2]"},
      {pairs, "1 2\n\n", "in:2:1: expected a[2], found an empty line"},
      {pairs, "1 2\r\n", "CRLF"},
      {pairs, "1 2", "the final newline is missing"},
      {cases, "1\n0\n2\n0 0\n0\n", "valid"},
      {cases, "1\n0\n", "expected '0', found the end of the file"},
      {cases, "3\n1 1 1\n2\n1 1\n0\n", "sum(n) is 5"},
      {"var s = 0; repeat 1..9 until eof { int a 1..9, s += a }; require s == 3", "1\n2\n", "valid"},
      {"repeat 1..9 until eof { line repeat 0..2 until eol { int a 1..9 } }", "1 2\n\n3\n", "valid"},
      {"line repeat 1..9 until \"-1\" { int a -20..9 }, int k 1..5", "-10 4 -1 5\n", "valid"},
      {"repeat 1..9 until eof { int a 1..9 distinct }", "1\n2\n1\n", "in:3:1: a[3] is 1 again"},
      {"repeat until eof { int a 1..9 }", "", "needs bounds"},
      {"repeat 1..9 until eof { int a 1..9 }; int b 1..9", "", "no input can follow"},
      {"repeat 2 { repeat 1..9 until eof { int a 1..9 } }", "", "no input can follow"},
      {"repeat k 1..9 until eof { int a[k] 1..9 }", "", "'k' is not known until its rows end"},
  });
}

TEST(Until, ListsEachInputOnceAndNeverWritesTheSentinelAsARow) {
  EXPECT_EQ(count_of("repeat 0..3 until eof { int a 1..2 }"), 1U + 2 + 4 + 8);
  EXPECT_EQ(count_of("repeat 1..2 until \"0 0\" { int a, b 0..1 }"), 3U + 9);
  expect_valid_samples("repeat 1..50 until \"0 0\" { int a, b 0..2 }");
  expect_valid_samples(
      "int n 1..30; repeat n { choice { pwd; cd joined \"/\" { repeat 1..4 until eol { char c a-z } } } }");
  expect_valid_samples("repeat 1..20 until eof { int n 1..20; tree t[n] }");
  EXPECT_EQ(std::ranges::count(drawn("repeat 1..10^5 until eof { int a, b 1..9 }", {{"rows", "max"}}), '\n'),
            100'000);
}

TEST(Until, ShrinksToOneRow) {
  const char* text = "repeat 1..500 until eof { int a, b 1..1000 }";
  const auto fails = [](const std::string& input) { return std::ranges::max(integers_of(input)) > 900; };
  EXPECT_THAT(shrunk_while(text, drawn(text, {{"rows", "max"}}), fails),
              testing::AnyOf("901 1\n", "1 901\n"));
}

TEST(Joined, ReadsTextWithFixedParts) {
  const char* list = "int n 1..3, joined { \"[\", joined \", \" { int a[n] -9..99 }, \"]\" }";
  expect_verdicts({
      {kClock, "07:05\n", "valid"},
      {kClock, "7:05\n", "h is '7', but must have 2 digits"},
      {kClock, "24:00\n", "h is 24, outside 0..23"},
      {kClock, "07 05\n", "in:1:3: expected ':' and m"},
      {kClock, "07:055\n", "expected the end of the line"},
      {"joined { char c a-h, int r 1..8 }, int k 1..9", "e4 5\n", "valid"},
      {"joined { int a, b 1..9 }", "12\n", "valid"},
      {"joined { string s[1..9] a-z, \"@\", word w com|co }", "ab@co\n", "valid"},
      {list, "3 [1, -2, 30]\n", "valid"},
      {list, "2 [1,2]\n", "expected ', ' and a[2]"},
      {kFormula, "((1+20)*3)-(4)\n", "valid"},
      {kFormula, "(1+2\n", "len(right) is 0, outside 1..1"},
      {kFormula, "1)+(2\n", "len(right) is 1, outside 0..0"},
      {"int z 0..999 digits 3", "007\n", "valid"},
      {"int z 0..999 digits 2", "", "lies in 0..99"},
  });
}

TEST(Joined, WritesOnlyWhatReadsBackTheSame) {
  EXPECT_EQ(count_of(kClock), 24U * 60);
  EXPECT_EQ(count_of("joined { string s[0..1] ab, char c bc }"), 3U);
  EXPECT_EQ(count_of("joined \",\" { repeat 2 distinct { int a 1..3 } }"), 6U);
  EXPECT_THAT(error_of([] { drawn("joined { int a 1..99, b 1..99 }"); }),
              testing::HasSubstr("'b' would read as part of the value before it"));
  each_sample(kClock, [](const std::string& input) {
    EXPECT_TRUE(std::regex_match(input, std::regex("([01][0-9]|2[0-3]):[0-5][0-9]\n"))) << input;
  });
  each_sample(kFormula, [](const std::string& input) {
    EXPECT_EQ(std::ranges::count(input, '('), std::ranges::count(input, ')')) << input;
  });
  const auto late = [](const std::string& input) { return input >= "13"; };
  EXPECT_EQ(shrunk_while(kClock, "22:47\n", late), "13:00\n");
}

TEST(Words, ThatAreNewStillNameVariables) {
  expect_verdicts({
      {"int until 1..9; repeat until { int a 1..9 }", "1\n5\n", "valid"},
      {"int until 1..9; repeat until distinct { int a 1..9 }", "1\n5\n", "valid"},
      {"int a 1..9, joined 1..9, digits 1..9, symmetric 1..9", "1 2 3 4\n", "valid"},
      {"char a xy, joined \"+-\"", "x +\n", "valid"},
      {"int for 1..9; require for > 1 and for < 5 and 2 < for and for != 4", "3\n", "valid"},
      {"int i 1..2; int a[2] 1..9; require a[i] == 5", "2\n1 5\n", "valid"},
      {"repeat 2 { int a[2] 0..9; require a[i] == 0 }", "0 1\n1 0\n", "valid"},
  });
}

}  // namespace
}  // namespace gavel::input::construct
