#include "checkers/number.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <regex>
#include <string>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "checkers/tolerance.hpp"
#include "tests/checkers/property.hpp"

namespace gavel {
namespace {

using namespace std::string_literals;

bool close(const std::string& got, const std::string& expected, const Tolerance& tolerance) {
  return within(parse_decimal(got).value(), parse_decimal(expected).value(), tolerance);
}

TEST(Text, CleaningDropsBomAndCarriageReturnsAndEndsTheLastLine) {
  for (const char* text : {"a\nb\n", "a\nb", "a\r\nb\r\n", "a\r\nb\r", "\xEF\xBB\xBF\x61\r\nb"}) {
    EXPECT_EQ(clean_text(text), "a\nb\n");
  }
  EXPECT_EQ(clean_text("\xEF\xBB\xBF"), "");
  EXPECT_EQ(clean_text("a\rb\n\n"), "a\rb\n\n");
}

TEST(Text, IsCleanExactlyWhenCleaningChangesNothing) {
  check_property([] {
    const std::string text = text_of({"a", "\r", "\n", " ", "\xEF\xBB\xBF"});
    RC_ASSERT(is_clean(text) == (clean_text(text) == text));
  });
}

TEST(Text, Utf16IsKnownByEitherByteOrderMark) {
  EXPECT_TRUE(is_utf16("\xFF\xFE\x31"));
  EXPECT_TRUE(is_utf16("\xFE\xFF"));
  EXPECT_FALSE(is_utf16("\xEF\xBB\xBF\x31"));
  EXPECT_FALSE(is_utf16(""));
}

TEST(Text, PrintableEscapesWhatCouldMisleadATerminalAndKeepsAccents) {
  EXPECT_EQ(printable("é ναι 日本 🙂"), "é ναι 日本 🙂");
  EXPECT_EQ(printable("\x1b[2J\t\r\n\x7f\0"s), R"(\x1b[2J\t\r\n\x7f\x00)");
  EXPECT_EQ(printable("\xC2\x9B \xE2\x80\x8F \xEF\xBB\xBF"), R"(\u009b \u200f \ufeff)");
  EXPECT_EQ(printable(std::string{'\xE2', '\x80', '\xAE'}), "\\u202e");
  EXPECT_EQ(printable("\xE9 \xC0\xAF \xED\xA0\x80 \xF4\x90\x80\x80 \xE2\x82"),
            R"(\xe9 \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82)");
}

TEST(Text, PrintableCutsBetweenCharactersAndCountsTheEllipsis) {
  EXPECT_EQ(printable("éééé", 4), "éééé");
  EXPECT_EQ(printable("ééééé", 4), "ééé…");
  EXPECT_EQ(printable("ab\x01z", 5), "ab…");
  EXPECT_EQ(printable("ab", 1), "…");
}

TEST(TokenReader, SplitsAsAByteByByteScanDoesAndCountsLines) {
  check_property([] {
    const std::string text = text_of({" ", "\n", "\r", "\v", "x", "1234567", "\x01", "\0"s, "\xA0", "\x8A"});
    TokenReader reader(text);
    for (std::size_t start = 0; (start = text.find_first_not_of(" \n\r\v", start)) != std::string::npos;) {
      const std::string token = text.substr(start, text.find_first_of(" \n\r\v", start) - start);
      RC_ASSERT(std::string(reader.next()) == token);
      RC_ASSERT(reader.line() == 1U + std::count(text.data(), text.data() + start, '\n'));
      start += token.size();
    }
    RC_ASSERT(reader.next().empty());
  });
}

TEST(Number, OnlyDecimalNotationIsANumber) {
  for (const char* token : {"0", "-0", "+1", "007", ".5", "1.", "-.5E-3", "1e+308", "1e99999"}) {
    EXPECT_TRUE(parse_decimal(token)) << token;
  }
  for (const char* token : {"", "-", ".", "nan", "inf", "-inf", "0x10", "1e", "e5", "1,5", ",5", "1f", "--1",
                            "1e1.5", "1e99999999999999999999"}) {
    EXPECT_FALSE(parse_decimal(token)) << token;
  }
  EXPECT_FALSE(parse_decimal("1\0"s));
}

TEST(Number, GrammarAndValuesAgreeWithARegularExpressionAndStrtod) {
  const std::regex grammar(R"([+-]?(\d+\.?\d*|\.\d+)([eE][+-]?0*\d{1,17})?)");
  check_property([&] {
    const std::string token = text_of({"-", "+", ".", "e", "0", "9", "31", "2718281", "/", ":", "\xB5"}, 7);
    RC_ASSERT(parse_decimal(token).has_value() == std::regex_match(token, grammar));
    const double value = std::strtod(token.c_str(), nullptr);
    if (parse_decimal(token))
      RC_ASSERT(parse_real(token).value_or(value < 0 ? -HUGE_VAL : HUGE_VAL) == value);
  });
}

TEST(Number, IntegersAreReadUpToTheEdgesOfTheirType) {
  EXPECT_EQ(parse_integer("9223372036854775807"), INT64_MAX);
  EXPECT_EQ(parse_integer("-9223372036854775808"), INT64_MIN);
  EXPECT_EQ(parse_integer<std::uint64_t>("00018446744073709551615"), UINT64_MAX);
  EXPECT_EQ(parse_integer<std::uint64_t>("-0"), 0U);
  for (const char* token :
       {"9223372036854775808", "-9223372036854775809", "18446744073709551617", "1.0", "1e3"}) {
    EXPECT_FALSE(parse_integer(token)) << token;
  }
  EXPECT_FALSE(parse_integer<std::uint64_t>("18446744073709551616"));
  EXPECT_FALSE(parse_integer<std::uint64_t>("-1"));
  EXPECT_FALSE(parse_integer<int>("2147483648"));
}

TEST(Number, TheShortcutForIntegersAgreesWithTheFullReading) {
  check_property([] {
    const std::string token = text_of({"-", "0", "9", "31", "5", "2718281", "/", ":", "\xB5"}, 6);
    const std::string padded = token + std::string(16, ' ');
    std::string_view text = padded;
    std::int64_t value = 0;
    const bool taken = detail::take_short_integer(text, value);
    RC_ASSERT(taken == (token.size() < 16 && parse_integer(token)));
    if (taken) RC_ASSERT(parse_integer(token) == value && text.size() == 16U);
  });
}

TEST(Number, RealsTooSmallForADoubleAreZeroAndTooLargeAreRefused) {
  EXPECT_EQ(parse_real("1e-400"), 0.0);
  EXPECT_EQ(parse_real("0." + std::string(400, '0') + "1"), 0.0);
  EXPECT_FALSE(parse_real("1e400"));
  EXPECT_FALSE(parse_real("0.001e400"));
  EXPECT_FALSE(parse_real(std::string(400, '9')));
}

TEST(Tolerance, BoundsAreInclusiveAndExact) {
  EXPECT_TRUE(close("0.100001", "0.1", {1e-6, 0}));
  EXPECT_TRUE(close("-0.0000005", "0.0000005", {1e-6, 0}));
  EXPECT_FALSE(close("0.1000010000000000000000000001", "0.1", {1e-6, 0}));
  EXPECT_TRUE(close("1000.001", "1000", {0, 1e-6}));
  EXPECT_TRUE(close("999.999", "1000", {0, 1e-6}));
  EXPECT_FALSE(close("1000", "999.999", {0, 1e-6}));
  EXPECT_FALSE(close("1000000000000000000.1", "1000000000000000000.0", {1e-6, 0}));
  EXPECT_TRUE(close("-0.00", "0", {0, 0}));
  EXPECT_TRUE(close("1.50", "15e-1", {0, 0}));
}

TEST(Tolerance, ExponentsBeyondADoubleAreComparedByValue) {
  EXPECT_TRUE(close("1.000001e99999999999", "1e99999999999", {1e-6, 1e-6}));
  EXPECT_FALSE(close("2e400", "1e400", {1e-6, 1e-6}));
  EXPECT_FALSE(close("1e99999999999", "1", {1e-6, 1e-6}));
  EXPECT_TRUE(close("1e-99999999999", "0", {1e-6, 0}));
  EXPECT_FALSE(close("1e-400", "0", {0, 1e-6}));
  EXPECT_FALSE(close("0.000001", "-1e-99999999999", {1e-6, 0}));
  EXPECT_TRUE(close("0e99999999999", "0", {0, 0}));
}

TEST(Tolerance, AgreesWithIntegerArithmeticAroundTheBound) {
  check_property([] {
    // Values count units of 10^-9; the bounds are 2.5e-6, which is 2500 units or one part in 400000.
    const std::int64_t expected =
        pick<std::int64_t>(-4'000'000'000'000'000'000, 4'000'000'000'000'000'000) >> pick(0, 62);
    const bool relative = pick(0, 1) == 1;
    const std::int64_t allowed = relative ? std::abs(expected) / 400'000 : 2500;
    const std::int64_t error = (allowed + pick(-1, 1)) * (2 * pick(0, 1) - 1);
    const Tolerance tolerance = relative ? Tolerance{0, 2.5e-6} : Tolerance{2.5e-6, 0};
    RC_ASSERT(close(std::to_string(expected + error) + ".00e-9", std::to_string(expected) + "e-9",
                    tolerance) == (std::abs(error) <= allowed));
  });
}

TEST(Tolerance, DoublesStandForTheirShortestDecimal) {
  EXPECT_TRUE(within(0.100001, 0.1, 1e-6));
  EXPECT_FALSE(within(0.1000011, 0.1, 1e-6));
  EXPECT_TRUE(within(2000001.0, 2000000.0, 1e-6));
  EXPECT_FALSE(within(NAN, 1.0, 1e-6));
  EXPECT_FALSE(within(1.0, HUGE_VAL, 1e-6));
}

}  // namespace
}  // namespace gavel
