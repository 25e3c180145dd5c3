#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/input/descriptions.hpp"

namespace gavel::input {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string check(std::string_view text, std::string_view data) { return verdict(described(text), data); }
std::string mistake(const std::string& text) {
  return error_of([&] { described(text); });
}

/// The value of a constant expression, as the validator reports a bound.
std::string value_of(const std::string& expression) {
  const std::string said = check("int x " + expression + ".." + expression, "-77\n");
  return said.substr(said.rfind("..") + 2);
}

TEST(Expressions, FollowTheRulesOfTheContract) {
  EXPECT_EQ(value_of("2^3^2"), "512");
  EXPECT_EQ(value_of("-2^2"), "-4");
  EXPECT_EQ(value_of("-7/2"), "-4");
  EXPECT_EQ(value_of("-7%3"), "2");
  EXPECT_EQ(value_of("2*10^5+1_000-2.5e3"), "198500");
  EXPECT_EQ(value_of("−2·10^2×3 − (1 ≤ 2) − (1 ≥ 2) − (1 ≠ 2)"), "-602");
  EXPECT_EQ(value_of("2^64-1"), "18446744073709551615");
  EXPECT_EQ(value_of("min(9, 4, 6) + max(1, 2) + abs(-3) + gcd(12, 18) + sqrt(17)"), "19");
  EXPECT_EQ(value_of("(1 < 2 <= 2 and not 3 == 4 ? 5 : 6)"), "5");
  EXPECT_EQ(value_of("prime(2^61-1) + 2*prime(3215031751) + 4*prime(998244353) + 8*prime(1)"), "5");
}

TEST(Parser, NamesThePlaceAndTheCauseOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"itn n 1..5", "1:1: unknown statement 'itn'"},
      {"strng s[3] a-z", "did you mean 'string'?"},
      {"int n 1..5 int a[n] 1..5", "a ';' or a line break is missing"},
      {"long long n 1..5", "write 'int'"},
      {"double x 0..1", "write 'real'"},
      {"int n", "1:6: expected the bounds of 'n'"},
      {"int n 1-5", "expected '..'"},
      {"int n 5..1", "1:7: no value of 'n' lies in 5..1"},
      {"int n 1..5; int a[m] 1..5", "1:19: unknown name 'm'; did you mean 'n'?"},
      {"int n 1..5, n 1..5", "1:13: 'n' is already declared"},
      {"int n 1..n", "has no value yet"},
      {"int n 1..10^40", "overflows 128 bits"},
      {"int n 1..5/0", "divides by zero"},
      {"int n 1..2.5", "declare it as 'real'"},
      {"int n 1..1<<30", "write 2^k"},
      {"int n 1..5; int a[2n] 1..5", "write 2*n"},
      {"int n 1..5 sorted", "needs an array"},
      {"int a[3] 1..5 distict", "did you mean 'distinct'?"},
      {"int a[3] 1..5; int k 1..a", "'a' has no single value here"},
      {"int a[3] 1..5; int b[3] 1..5; require a < b", "indices: require a[i] < b[i]"},
      {"int a[3] 1..5; require a[0] > 1", "the first index is 1"},
      {"int n 1..5; require n = 3", "write '=='"},
      {"repeat 3 { int x 1..5", "1:10: this '{' is never closed"},
      {"int x 1..5 }", "closes nothing"},
      {"string s[3] .#", "quote punctuation"},
      {"string s[3] a-Z", "expected an alphabet, found 'a-Z'"},
      {"string s[3] \"ab", "never closed"},
      {"string s[3] a-z; require s != \"A\"", "no earlier variable can be 'A'"},
      {"int n 1..3, string s[0..3] ab", "needs a line of its own"},
      {"real x 0..1", "expected 'decimals'"},
      {"graph g[5] simple", "n vertices and m edges"},
      {"graph g[5, 3] weighted", "int w 1..10^9"},
      {"graph g[5, 3] directed int w 1..9", "after a comma"},
      {"graph g[5, 3] { int w 1..9 }", "after a comma"},
      {"graph g[5, 3], w 1..9", "its type comes first: int w"},
      {"graph g[5, 3], int w 1..9 directed", "right after the brackets"},
      {"graph g[5, 3] no loops", "'loopless' forbids loops"},
      {"graph g[5, 5] reachable", "with 'rooted' the first vertex reaches all"},
      {"graph g[5, 3] rooted bipartite", "cannot be bipartite"},
      {"graph g[5, 3]; require u < v", "write g.u"},
      {"tree t[5] 0-indexed", "write 'from 0'"},
      {"for i in 1..3 { int x 1..9 }", "repeat n {"},
      {"repeat 3 { int n 1..9 }; sum(n) <= 9", "starts with 'require'"},
      {"int a[3] 1..3; int b 1..i", "an index exists in the bounds of an array"},
      {"int 1 <= n <= 5", "the name comes first"},
      {"int n m 1..5", "1:7: a ',' is missing before 'm'"},
      {"int n 1..5 m 1..5", "1:12: a ',' is missing before 'm'"},
      {"int n 1..5, m 1..n(n-1)/2", "write n*(...)"},
      {"int n 1..100,000", "100_000"},
      {"int n 1..10⁵", "in ASCII"},
      {"int n 1..5 // size", "a comment starts with '#'"},
      {"int n 1..5 # size\rint m 1..5", "1:18: this line ends in a carriage return alone"},
      {"input.txt", "$(cat input.txt)"},
      {"choice { a; a }", "listed twice"},
      {"# nothing", "the description is empty"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(mistake(text), HasSubstr(message)) << text;
}

TEST(Parser, CountsLinesAndColumnsFromTheOrigin) {
  EXPECT_THAT(error_of([] {
                parse("int n 1..5\nint a[k] 1..5\n", {"gavel.yaml", 7, 3});
              }),
              HasSubstr("gavel.yaml:8:9: "));
}

TEST(Parser, TakesCommentsCrlfAndAByteOrderMark) {
  EXPECT_EQ(check("\xEF\xBB\xBFint n 1..5 # size\r\n\r\nstring s[n] \".#\" # cells\r\n", "2\n#.\n"), "valid");
}

TEST(Parser, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(mistake("int n 1.." + std::string(5000, '(')), HasSubstr("nested"));
  EXPECT_THAT(mistake("int n 1.." + std::string(5000, '-')), HasSubstr("nested"));
  EXPECT_THAT(mistake(std::string(70'000, ' ')), HasSubstr("64 KiB"));
  std::string blocks;
  std::string doubling = "int x0 1..2\n";
  for (int i = 1; i < 100; ++i) {
    blocks += "repeat 1 {";
    doubling +=
        "let x" + std::to_string(i) + " = x" + std::to_string(i - 1) + " + x" + std::to_string(i - 1) + "\n";
  }
  EXPECT_THAT(mistake(blocks), HasSubstr("nested"));
  EXPECT_THAT(mistake(doubling), HasSubstr("1000 parts"));
}

TEST(Parser, NeverCrashesOnADamagedDescription) {
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    std::string text = RandomDescription(seed, false).make();
    const std::size_t at = random.below(text.size());
    text.replace(at, random.below(4), text.substr(random.below(text.size()), random.below(8)));
    refused += error_of([&] { validate(described(text), "2\n1 2\n1\n", "in"); }) == "no error" ? 0 : 1;
  }
  EXPECT_GT(refused, 1000);
}

struct Example {
  const char* description;
  const char* data;
  const char* verdict;
};

void expect_verdicts(std::initializer_list<Example> examples) {
  for (const auto& [text, data, expected] : examples) {
    EXPECT_THAT(check(text, data), HasSubstr(expected)) << text << "\n"
                                                        << std::string_view(data).substr(0, 200);
  }
}

TEST(Validator, IsStrictAboutLayout) {
  const char* array = "int n 0..5; int x[n] -9..1000";
  expect_verdicts({
      {array, "2\n1 2\n", "valid"},
      {array, "0\n\n", "valid"},
      {array, "0\n", "in:2:1: expected an empty line, found the end of the file"},
      {array, "2\n1 1001\n", "in:2:3: x[2] is 1001, outside -9..1000"},
      {array, "2\n1  2\n", "in:2:3: expected x[2], found an extra space"},
      {array, "2\n1 2 \n", "in:2:4: expected the end of the line, found an extra space"},
      {array, "2\n1\t2\n", "in:2:2: expected x[2], found a tab"},
      {array, "2\n1\n2\n", "in:2:2: expected x[2], found the end of the line"},
      {array, "2\n1 2 3\n", "in:2:5: expected the end of the line, found '3'"},
      {array, "2\n1 2\n\n", "in:3:1: expected the end of the file, found an empty line"},
      {array, "2\n1 02\n", "leading zero"},
      {array, "2\n1 -0\n", "negative zero"},
      {array, "2\n1 +2\n", "not an integer"},
      {array, "2\n1 2.0\n", "not an integer"},
      {array, "2\n1 100000000000000000000000000000000000000000\n", "outside -9..1000"},
      {array, "", "in:1:1: expected n, found the end of the file"},
  });
}

TEST(Validator, NamesHowTheFileWasSaved) {
  EXPECT_THAT(check("int n 1..5", "3\r\n"), HasSubstr("in:1:2: the line ends in CRLF"));
  EXPECT_THAT(check("string s[1..5] a-z", "ab\r\n"), HasSubstr("CRLF"));
  EXPECT_THAT(check("int n 1..5", "3"), HasSubstr("in:1:2: the final newline is missing"));
  EXPECT_THAT(check("int n 1..5",
                    "\xEF\xBB\xBF"
                    "3\n"),
              HasSubstr("BOM"));
  EXPECT_THAT(check("int n 1..5", std::string("\xFF\xFE"
                                              "3\0\n\0",
                                              6)),
              HasSubstr("UTF-16"));
  EXPECT_THAT(check("int n 1..5", std::string("3\0\n\0", 4)), HasSubstr("UTF-16"));
}

TEST(Validator, FindsTheSameFaultsDeepInALongArray) {
  const std::vector<std::pair<std::string, std::string>> tokens = {
      {"123456789012345678", "valid"},
      {"-1000000000000000000", "valid"},
      {"1000000000000000001", "x[41] is 1000000000000000001"},
      {"007", "leading zero"},
      {"-0", "negative zero"},
      {"-", "not an integer"},
      {"12345678x", "not an integer"},
      {"", "expected x[41]"}};
  for (const char separator : {' ', '\n'}) {
    const Description description =
        described(separator == ' ' ? "int x[81] -10^18..10^18" : "repeat 81 { int x -10^18..10^18 }");
    for (const auto& [token, expected] : tokens) {
      std::string data;
      for (int i = 0; i < 81; ++i) data += (i == 40 ? token : "15") + (i == 80 ? '\n' : separator);
      EXPECT_THAT(verdict(description, data), HasSubstr(expected)) << token;
    }
  }
}

TEST(Validator, EnforcesTheRulesOfValues) {
  expect_verdicts({
      {"int a -2^63..2^64-1", "18446744073709551615\n", "valid"},
      {"int a -2^63..2^64-1", "-9223372036854775809\n", "outside"},
      {"int a[3] 1..9 sorted", "1 1 2\n", "valid"},
      {"int a[3] 1..9 sorted", "1 3 2\n", "in:1:5: a[3] is 2 after 3, but a must be sorted"},
      {"int a[3] 1..9 sorted distinct", "1 1 2\n", "must be increasing"},
      {"int a[3] 1..10^9 distinct", "7 8 7\n", "in:1:5: a[3] is 7 again"},
      {"int a[2][2] 1..4 distinct", "1 2\n3 1\n", "a[2][2] is 1 again"},
      {"repeat 2 { int a[2] 1..4 distinct }", "1 2\n2 1\n", "valid"},
      {"perm p[3]", "3 1 3\n", "again"},
      {"perm p[3] from 0", "1 2 3\n", "outside 0..2"},
      {"parents p[4]", "1 3 1\n", "p[3] is 3, outside 1..2"},
      {"int p[k in 0..2] 0..k", "0 1 3\n", "p[2] is 3, outside 0..2"},
      {"int a, b 1..5", "5 6\n", "b is 6"},
      {"int p 2..100 prime", "91\n", "'prime(p)' does not hold (p is 91)"},
      {"real x 0..1 decimals 2", "0.5\n", "must have 2 decimals"},
      {"real x 0..1 decimals 0..2", "0.50\n", "valid"},
      {"real x -1..1 decimals 2", "-0.00\n", "negative zero"},
      {"real x 1e-3..1 decimals 4", "0.0009\n", "x is 0.0009, outside 0.0010..1.0000"},
      {"real x 0..9 decimals 1, y 0..9 decimals 2; require x * y <= 1", "0.5 2.01\n", "does not hold"},
      {"repeat 3 distinct { int x, y 1..2 }", "1 2\n2 1\n1 2\n", "row 3 of 'repeat 3' is the same as row 1"},
  });
}

TEST(Validator, EnforcesTheRulesOfText) {
  const std::string long_word = std::string(100'000, 'a') + "\n";
  expect_verdicts({
      {"string s[3] a-z", "aBc\n", "in:1:2: s[2] is 'B', outside the alphabet"},
      {"string s[3] a-z", "ab\n", "in:1:1: s has 2 characters, not 3"},
      {"string s[3] a-z", "abcd\n", "s has 4 characters, not 3"},
      {"string s[1..3] a-z", "abcd\n", "len(s) is 4, outside 1..3"},
      {"string s[0..3] a-z", "\n", "valid"},
      {"string s[1..10^6] a-z", long_word.c_str(), "valid"},
      {"string s[3] a-z", long_word.c_str(), "s has 100000 characters, not 3"},
      {"string s[4] A-Z \"a-z_\" 0-9", "Qm_5\n", "valid"},
      {"string s[2] \"+-*/\"", "-,\n", "outside the alphabet +-*/"},
      {"string s[1..9] a-z\" \"", "to be\n", "valid"},
      {"grid g[2, 2] \".#\"", ".#\n.\n", "row 2 of g has 1 characters"},
      {"string s[4] \"()\" balanced", "())(\n", "s[3] is ')', but the brackets are not balanced"},
      {"string s[1..5] a-z palindrome", "abca\n", "not a palindrome"},
      {"bigint a[1..50] signed", "-120\n", "valid"},
      {"bigint a[1..50] signed", "-0\n", "leading zero"},
      {"bigint a[1..50] signed", "-\n", "sign"},
      {"bigint a[1..50]", "012\n", "leading zero"},
      {"\"p tw\", int n 1..5", "p td 3\n", "in:1:3: expected 'tw', found 'td'"},
      {"word w yes|no, char c a-z", "maybe x\n", "expected w (one of yes, no)"},
      {"string s[4] 01; require sum(s) == 2 && s[1] == \"1\"", "1010\n", "valid"},
  });
}

TEST(Validator, EnforcesTheRulesOfGraphs) {
  expect_verdicts({
      {"tree t[4]", "1 2\n3 2\n4 1\n", "valid"},
      {"tree t[4]", "1 2\n3 2\n1 3\n", "in:3:3: edge 3 of t, 1 3, closes a cycle"},
      {"tree t[3] rooted", "1 2\n3 2\n", "second parent"},
      {"tree t[2] from 0, int w 1..9", "0 2 5\n", "t.v[1] is 2, outside 0..1"},
      {"graph g[2, 3]", "1 1\n1 2\n2 1\n", "valid"},
      {"graph g[2, 1] simple", "1 1\n", "is a loop"},
      {"graph g[3, 2] simple", "1 2\n2 1\n", "repeats an earlier edge"},
      {"graph g[3, 2] simple directed", "1 2\n2 1\n", "valid"},
      {"graph g[3, 1] ordered", "2 1\n", "larger end first"},
      {"graph g[4, 3] connected", "1 2\n2 1\n3 4\n", "the graph g is not connected"},
      {"graph g[3, 3] dag", "1 2\n2 3\n1 3\n", "valid"},
      {"graph g[10^9, 3] dag", "7 999999999\n999999999 3\n3 7\n", "has a cycle"},
      {"graph g[2, 1] undirected simple", "2 1\n", "valid"},
      {"graph g[3, 3] rooted", "3 2\n2 1\n1 3\n", "valid"},
      {"graph g[3, 3] rooted", "1 2\n1 2\n3 2\n", "cannot be reached from the first"},
      {"graph g[3, 3] rooted dag from 0", "0 1\n1 2\n2 1\n", "has a cycle"},
      {"graph g[4, 4] bipartite", "1 2\n3 4\n2 3\n4 1\n", "valid"},
      {"graph g[5, 5] bipartite", "1 2\n3 4\n2 3\n5 1\n4 5\n", "odd length"},
  });
}

TEST(Validator, PlacesTheFirstFaultAmongVeryManyRows) {
  // Row r of a path is "r r+1". The fault is in row 69,990, and a later one must not hide it.
  const auto path_with = [](const char* row) {
    std::string data;
    for (int r = 1; r <= 70'000; ++r)
      data += r == 69'990   ? row
              : r == 69'992 ? "x\n"
                            : std::to_string(r) + " " + std::to_string(r + 1) + "\n";
    return data;
  };
  const std::string repeat = path_with("7 8\n");
  const std::string chord = path_with("7 9\n");
  expect_verdicts({
      {"tree t[70001]", chord.c_str(), "in:69990:3: edge 69990 of t, 7 9, closes a cycle"},
      {"graph g[70001, 70000] bipartite", chord.c_str(), "in:69990:3: edge 69990 of g, 7 9, closes a cycle"},
      {"graph g[10^9, 70000] simple", repeat.c_str(), "in:69990:3: edge 69990 of g, 7 8, repeats"},
      {"graph g[70001, 70000] simple", chord.c_str(), "in:69992:1: g.u[69992] is 'x'"},
      {"repeat 70000 distinct { int u, v 1..10^9 }", repeat.c_str(), "is the same as row 7,"},
      {"repeat 70000 { int u 1..10^5, v 1..10^18 distinct }", chord.c_str(),
       "in:69990:3: v[69990] is 9 again"},
      {"repeat 70000 { int u 1..10^5 distinct, v 1..10^5 }", chord.c_str(),
       "in:69990:1: u[69990] is 7 again"},
  });
}

TEST(Validator, FollowsBlocksAndConditions) {
  const char* cases =
      "int t 1..5; repeat t { int n 1..5; int a[n] 1..9; require sum(a) >= 3 }; require sum(n) <= 3";
  const char* stack = "var h = 0; repeat 2 { choice { push int x 1..5, h += 1; pop require h > 0, h -= 1 } }";
  expect_verdicts({
      {cases, "2\n1\n3\n2\n1 2\n", "valid"},
      {cases, "2\n1\n3\n2\n1 1\n", "'sum(a) >= 3' does not hold (sum(a) is 2)"},
      {cases, "2\n2\n3 3\n2\n1 2\n", "'sum(n) <= 3' does not hold (sum(n) is 4)"},
      {"repeat 2 { int n 1..5; require sum(n) == 6 }", "1\n5\n", "valid"},
      {"repeat 2 { int n 1..5; require sum(n) == 6 }", "1\n4\n", "does not hold"},
      {"int a[3] 1..9; require a != 4", "1 4 1\n", "in:1:3: 'a != 4' does not hold (a[2] is 4)"},
      {"int a[2] 1..9; int b[2] 1..9; repeat 2 { require a[i] < b[i] }", "1 5\n2 5\n", "(i is 2)"},
      {"int k 1..9, a[2] 1..9; require a[k] > 0", "3 1 1\n", "an index is out of range"},
      {stack, "push 3\npop\n", "valid"},
      {stack, "pop\npush 3\n", "in:1:1: 'h > 0' does not hold"},
      {"int t 1..2, if t == 1 { int x 1..5 } else { char c a-z }", "2 q\n", "valid"},
      {"int k 0..3, repeat k { int x, y 1..5 }", "2 1 2 3 4\n", "valid"},
      {"int n 1..10^18; int a[n] 1..5", "1000000000000\n1\n", "over the limit"},
  });
}

TEST(Inspection, TellsWhichConditionsHoldForEveryValue) {
  const Description description =
      described("int t 1..9; repeat t { int n 1..9; choice { 1 int x 1..9; 2 int x 1..99 } }");
  std::vector<Condition> conditions;
  for (const char* text :
       {"n <= 4", "n <= 3", "t == 2 && x <= 50", "x <= 9", "sum(x) == 57", "sum(n) < 6 || t > 5"}) {
    conditions.push_back(parse_condition(description, text, {}));
  }
  const Inspection found = inspect(description, "2\n4\n1 7\n2\n2 50\n", "in", conditions);
  ASSERT_FALSE(found.error);
  EXPECT_THAT(found.holds, ElementsAre(true, false, true, false, true, false));
  EXPECT_THAT(error_of([&] {
                parse_condition(description, "m <= 4", {"gavel.yaml", 9, 12});
              }),
              HasSubstr("gavel.yaml:9:12: unknown name 'm'"));
}

TEST(Inspection, TellsWhichBoundsAreReached) {
  std::string data = "40 40\n1000";
  for (int i = 1; i < 40; ++i) data += " 17";
  std::vector<std::string> reached;
  for (const BoundsReached& bounds :
       inspect(described("int n 1..10^6, k 1..n; int x[n] 1..1000"), data + "\n", "in").bounds) {
    reached.push_back(bounds.variable + (bounds.lower_reached ? " " + bounds.lower : "") +
                      (bounds.upper_reached ? " " + bounds.upper : ""));
  }
  EXPECT_THAT(reached, ElementsAre("n", "k n", "x 1000"));
}

}  // namespace
}  // namespace gavel::input
