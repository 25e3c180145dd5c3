#include "checkers/builtin.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "tests/checkers/property.hpp"

namespace gavel {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

CheckResult check(const std::string& name, const std::string& output, const std::string& answer) {
  return compare(parse_comparison(name).value(), output, answer);
}

bool accepts(const std::string& name, const std::string& output, const std::string& answer) {
  return check(name, output, answer).accepted;
}

TEST(Builtin, OtherNamesAreLeftForSourceFiles) {
  for (const char* name : {"checker.cpp", "float.cpp", "./tokens", "a:b.cpp", ""}) {
    EXPECT_FALSE(parse_comparison(name)) << name;
  }
}

TEST(Builtin, ABadToleranceIsAUserError) {
  for (const char* name :
       {"float:abc", "float:", "float-abs:-1", "float-rel:nan", "float:1e999", "tokens:1"}) {
    EXPECT_THAT([&] { parse_comparison(name); }, ThrowsMessage<UserError>(HasSubstr("tolerance"))) << name;
  }
}

TEST(Builtin, TheWayAnAnswerWasSavedChangesNoVerdictOrMessage) {
  for (const std::string& name : comparison_names()) {
    // These look no further than the first line, where the wrong outputs below are right.
    if (name.starts_with("first-line")) continue;
    for (const char* answer : {"1 2\n3\n", "1 2\n3", "1 2\r\n3\r\n", "\xEF\xBB\xBF\x31 2\r\n3"}) {
      EXPECT_TRUE(accepts(name, "1 2\n3\n", answer)) << name;
      EXPECT_TRUE(accepts(name, answer, "1 2\n3\n")) << name;
      for (const char* wrong : {"1 2\n4\n", "1 2\n", "1 2\n3\n3\n", ""}) {
        EXPECT_FALSE(accepts(name, wrong, answer)) << name;
        EXPECT_EQ(check(name, wrong, answer).message, check(name, wrong, "1 2\n3\n").message) << name;
      }
    }
    EXPECT_TRUE(accepts(name, "\n", "")) << name;
    EXPECT_FALSE(accepts(name, "0", "")) << name;
  }
}

TEST(Builtin, TokensComparesTextAndIgnoresSpacing) {
  EXPECT_TRUE(accepts("tokens", "\n 1\t2\n\n3 \f\v", "1 2 3\n"));
  EXPECT_FALSE(accepts("tokens", "12 3", "1 23"));
  EXPECT_FALSE(accepts("tokens", "1.0", "1"));
  EXPECT_FALSE(accepts("tokens", "-0", "0"));
  EXPECT_FALSE(accepts("tokens", "yes", "YES"));
  EXPECT_FALSE(accepts("tokens", "1\0"s, "1"));
}

TEST(Builtin, LinesKeepsLineBreaksButForTheLast) {
  EXPECT_TRUE(accepts("lines", " 1  2 \n3\n\n\n", "1 2\n3\n"));
  EXPECT_FALSE(accepts("lines", "1\n2\n", "1 2\n"));
  EXPECT_FALSE(accepts("lines", "1\n\n2\n", "1\n2\n"));
}

TEST(Builtin, ExactKeepsEverySpace) {
  for (const char* output : {"1 2 \n", "1  2\n", "1\t2\n", " 1 2\n", "1 2\n\n"}) {
    EXPECT_FALSE(accepts("exact", output, "1 2\n")) << output;
  }
}

TEST(Builtin, FloatTakesEitherErrorAndItsVariantsOnlyOne) {
  EXPECT_TRUE(accepts("float:1e-6", "0.100001 1000.001", "0.1 1000.0"));
  EXPECT_TRUE(accepts("float-abs:1e-6", "0.100001", "0.1"));
  EXPECT_FALSE(accepts("float-abs:1e-6", "1000.001", "1000.0"));
  EXPECT_TRUE(accepts("float-rel:1e-6", "1000.001", "1000.0"));
  EXPECT_FALSE(accepts("float-rel:1e-6", "0.100001", "0.1"));
  EXPECT_TRUE(accepts("float:0.01", "1.01", "1.0"));
  EXPECT_FALSE(accepts("float", "1.01", "1.0"));
}

TEST(Builtin, FloatComparesTwoIntegersExactlyAtAnyLength) {
  const std::string long_integer(50, '7');
  EXPECT_FALSE(accepts("float", "1000000001", "1000000000"));
  EXPECT_FALSE(accepts("float", long_integer + "1", long_integer + "2"));
  EXPECT_FALSE(accepts("float", "-5", "5"));
  EXPECT_TRUE(accepts("float", "5.0000001 -0 -0.00 +0" + long_integer, "5 0 0 " + long_integer));
}

TEST(Builtin, FloatComparesWhatIsNotANumberAsText) {
  for (const std::string& output : {"nan"s, "-nan"s, "inf"s, "0x10"s, "16\0"s, "16x"s, "16e"s, "16,0"s}) {
    EXPECT_FALSE(accepts("float", output, "16.0")) << output;
  }
  EXPECT_TRUE(accepts("float", "1.0 Case #1: nan 2e", "1.00 Case #1:  nan 2e"));
  EXPECT_FALSE(accepts("float", "1.0m", "1.00m"));
}

TEST(Builtin, NocaseFoldsOnlyAsciiLetters) {
  EXPECT_TRUE(accepts("tokens-nocase", "yes\nNo", "YES no"));
  EXPECT_FALSE(accepts("lines-nocase", "yes\nNo", "YES no"));
  EXPECT_FALSE(accepts("tokens-nocase", "[", "{"));
}

TEST(Builtin, UnorderedCountsRepeats) {
  EXPECT_TRUE(accepts("tokens-unordered", "3 1\n1", "1 1 3"));
  EXPECT_FALSE(accepts("tokens-unordered", "3 3 1", "1 1 3"));
  EXPECT_TRUE(accepts("lines-unordered", "3  4 \n\n1 2\n", "1 2\n3 4\n"));
  EXPECT_FALSE(accepts("lines-unordered", "4 3\n1 2\n", "1 2\n3 4\n"));
  EXPECT_TRUE(accepts("lines-unordered-nocase", "b\nA a\n", "a  A\nB\n"));
}

TEST(Builtin, OptionsCanExpressTheRulesOfKattis) {
  Comparison rules{
      .ignore_case = true, .relative_tolerance = 1e-6, .exact_integers = false, .clean_output = false};
  EXPECT_TRUE(compare(rules, "Yes 1000000001", "YES  1000000000\n").accepted);
  EXPECT_FALSE(compare(rules, "\xEF\xBB\xBFYES\n", "YES\n").accepted);
  rules.spacing = Comparison::Spacing::exact;
  EXPECT_TRUE(compare(rules, "Yes 1000000001\n", "YES 1000000000\n").accepted);
  EXPECT_FALSE(compare(rules, "YES  1\n", "YES 1\n").accepted);
  EXPECT_FALSE(compare(rules, "YES 1", "YES 1\n").accepted);
}

TEST(Builtin, KattisReadsAndComputesAsItsCProgramDoes) {
  EXPECT_FALSE(accepts("kattis:float_tolerance 1e-6", "0.100001", "0.1"));
  EXPECT_TRUE(accepts("kattis:float_absolute_tolerance 1e-6", "123456789012.345673", "123456789012.345678"));
  EXPECT_TRUE(accepts("kattis:float_tolerance 0", "0x10", "16"));
  EXPECT_FALSE(accepts("kattis:float_tolerance 0.5", "1.1e400", "1e400"));
  EXPECT_FALSE(accepts("kattis", "1.0", "1"));
  EXPECT_FALSE(accepts("kattis", "1\n",
                       "\xEF\xBB\xBF"
                       "1\n"));
  EXPECT_FALSE(accepts("kattis:space_change_sensitive", "1\n", "1"));
  EXPECT_TRUE(accepts("kattis:space_change_sensitive float_tolerance 0", "1." + std::string(2000, '0') + "\n",
                      "1\n"));
}

TEST(Builtin, TheMessageNamesTheFirstDifference) {
  EXPECT_EQ(check("tokens", "4\n", "5\n").message, "line 1, token 1: expected '5', got '4'");
  EXPECT_EQ(check("tokens", "3\r\n1 9 8\r\n", "3 1 2 3").message,
            "line 2, token 2: expected '2', got '9', in '1 9 8'");
  EXPECT_EQ(check("tokens", "1 2\n", "1 2 3").message,
            "line 1, token 3: expected '3', got the end of the output, in '1 2'");
  EXPECT_EQ(check("tokens", "1\nx\n", "1").message,
            "line 2, token 1: expected the end of the output, got 'x'");
  EXPECT_EQ(check("tokens", " \n", "1").message, "expected '1', but the output is empty");
  EXPECT_EQ(check("lines", "1\n2\n", "1 2").message,
            "line 1, token 2: expected '2', got the end of the line, in '1'");
  EXPECT_THAT(check("exact", "1\r\n" + std::string(5000, '7'), "1\n").message,
              HasSubstr("line 2, token 1: expected the end of the output, got '777"));
  EXPECT_EQ(check("exact", "1 \n", "1\n").message,
            "line 1, token 2: expected the end of the line, got a space, in '1 '");
  EXPECT_EQ(check("exact", "1\n\n", "1\n").message,
            "line 2, token 1: expected the end of the output, got the end of the line");
  EXPECT_EQ(check("tokens-unordered", "2 7", "1 2").message, "line 1, token 2: '7' is not in the answer");
  EXPECT_EQ(check("lines-unordered", "a\na\n", "a\nb").message,
            "line 2: 'a' comes more often than in the answer");
  EXPECT_EQ(check("lines-unordered", "a\n", "a\nb").message,
            "the output lacks 'b', from line 2 of the answer");
}

TEST(Builtin, TheMessageStaysShortAndSafeOnHugeLinesAndTokens) {
  std::string line;
  for (int i = 0; i < 5000; ++i) line += "12345 ";
  EXPECT_EQ(
      check("tokens", line + "\x1b[0m " + line, line + "7 " + line).message,
      R"(line 1, token 5001: expected '7', got '\x1b[0m', in '…12345 12345 12345 \x1b[0m 12345 12345 12345…')");
  const std::string digits(9999, '1');
  EXPECT_EQ(check("tokens", digits + "2", digits + "3").message,
            "line 1, token 1, character 10000: expected '…11111111113', got '…11111111112'");
}

using Lines = std::vector<std::vector<std::string>>;

/// A slow and plain reading of `text`: its tokens by line, or all on one line.
Lines split(const std::string& text, bool by_line, bool sorted) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line, by_line ? '\n' : '\0');) {
    std::istringstream tokens(line);
    lines.emplace_back(std::istream_iterator<std::string>(tokens), std::istream_iterator<std::string>());
    if (sorted && !by_line) std::ranges::sort(lines.back());
    if (sorted && lines.back().empty()) lines.pop_back();
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  if (sorted) std::ranges::sort(lines);
  return lines;
}

TEST(Builtin, VerdictsAgreeWithPlainSplittingAfterSmallEdits) {
  check_property([] {
    const std::string answer =
        text_of({" ", "\n", "1", "22 ", "1234567 ", "123456789112345678\n"}, 40) + "\n";
    std::string output = answer;
    if (pick(0, 2) == 0) std::ranges::replace(output, '\n', ' ');
    for (int edits = pick(0, 3); edits > 0; --edits) {
      output.replace(pick<std::size_t>(0, output.size()), pick(0, 1), text_of({" ", "\n", "\t", "1"}, 2));
    }
    output += "\n";
    for (const std::string name : {"tokens", "lines", "tokens-unordered", "lines-unordered"}) {
      const bool by_line = name.starts_with("lines");
      const bool sorted = name.ends_with("unordered");
      RC_ASSERT(accepts(name, output, answer) ==
                (split(output, by_line, sorted) == split(answer, by_line, sorted)));
    }
    RC_ASSERT(accepts("float", output, answer) == accepts("tokens", output, answer));
    RC_ASSERT(accepts("exact", output + "\n", answer + "\n\n") == (output == answer + "\n"));
  });
}

}  // namespace
}  // namespace gavel
