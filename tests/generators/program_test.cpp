#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generators/gen.hpp"

namespace gavel {
namespace {

using testing::HasSubstr;

template <class... Values>
std::string line_of(const Values&... values) {
  std::string text;
  Writer(text).line(values...);
  return text;
}

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

template <class Body>
Outcome run(std::vector<const char*> arguments, Body body) {
  arguments.insert(arguments.begin(), "gen");
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = run_generator(static_cast<int>(arguments.size()), arguments.data(), body);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

void echo_arguments(Generator& gen) {
  const long long size = gen.args.integer("size");
  const double density = gen.args.real("density", 0.5);
  const TreeShape shape = gen.args.shape("shape", kTreeShapes);
  gen.out.line(size, Rounded{density, 2}, shape == TreeShape::star, gen.args.seed());
}

std::string refusal(const std::vector<const char*>& arguments) {
  const Outcome outcome = run(arguments, echo_arguments);
  EXPECT_EQ(outcome.status, 2);
  return outcome.errors;
}

TEST(Writer, IntegersMatchTheStandardLibraryAtEveryLength) {
  Random random(1);
  std::vector<long long> values = {0, INT64_MIN, INT64_MAX};
  for (long long power = 1; power <= INT64_MAX / 10; power *= 10) {
    values.insert(values.end(), {power * 10 - 1, power * 10, -power});
  }
  for (int i = 0; i < 20'000; ++i) values.push_back(random.log_uniform(0, INT64_MAX) * random.pick({1, -1}));
  std::string expected;
  for (const long long value : values) expected += std::to_string(value) + ' ';
  expected.back() = '\n';
  EXPECT_TRUE(line_of(values) == expected);
}

TEST(Writer, WritesIntegersOf128Bits) {
  EXPECT_EQ(line_of(UINT64_MAX, Int128{UINT64_MAX} + 1), "18446744073709551615 18446744073709551616\n");
  EXPECT_EQ(line_of(~UInt128{0}), "340282366920938463463374607431768211455\n");
  EXPECT_EQ(line_of(static_cast<Int128>(UInt128{1} << 127)), "-170141183460469231731687303715884105728\n");
}

TEST(Writer, WritesRealsWithFixedDecimalsAndNoNegativeZero) {
  EXPECT_EQ(line_of(FixedPoint{-5, 2}, FixedPoint{1200, 3}, FixedPoint{0, 1}, FixedPoint{7, 0}),
            "-0.05 1.200 0.0 7\n");
  EXPECT_EQ(line_of(Rounded{2.0 / 3, 3}, Rounded{-0.0001, 2}, Rounded{-1.5, 1}), "0.667 0.00 -1.5\n");
}

TEST(Writer, LinesHaveNoStraySpaces) {
  EXPECT_EQ(line_of(), "\n");
  EXPECT_EQ(line_of(0, std::vector<int>{}), "0\n");
  EXPECT_EQ(line_of("add", 'x', Edge{1, 2}, std::vector<char>{'a', 'b'}), "add x 1 2 a b\n");
  std::string text = "2\n";
  Writer(text).lines(std::vector<Edge>{{1, 2}, {3, 4}});
  EXPECT_EQ(text, "2\n1 2\n3 4\n");
}

TEST(Writer, KeepsTheOrderOfTextLongerThanItsBuffer) {
  const std::string word(1'000'000, 'a');
  EXPECT_TRUE(line_of(1, word, 2) == "1 " + word + " 2\n");
  std::vector<long long> numbers;
  std::string text;
  for (long long i = 0; i < 100'000; ++i) text += std::to_string(numbers.emplace_back(-i * i * i)) + " ";
  EXPECT_TRUE(line_of(numbers, word) == text + word + "\n");
}

TEST(GeneratorProgram, RefusesBoundsThatItsElementsCannotHold) {
  const char* const argv[] = {"gen", "1"};
  Generator gen(2, argv);
  EXPECT_THROW(gen.array<int>(3, 1, 1LL << 31), UserError);
  EXPECT_THROW(gen.distinct_array<unsigned>(3, -1, 9), UserError);
  EXPECT_EQ(gen.array<int>(1, INT32_MAX, INT32_MAX), std::vector{INT32_MAX});
}

TEST(GeneratorProgram, TakesArgumentsByPositionByNameOrFromTheFallback) {
  EXPECT_EQ(run({"5", "1"}, echo_arguments).output, "5 0.50 0 1\n");
  EXPECT_EQ(run({"-5", "0.25", "star", "2"}, echo_arguments).output, "-5 0.25 1 2\n");
  const Outcome mixed = run({"shape=star", "7", "18446744073709551615"}, echo_arguments);
  EXPECT_EQ(mixed.output, "7 0.50 1 18446744073709551615\n");
  EXPECT_EQ(mixed.status, 0);
}

TEST(GeneratorProgram, NamesEachMistakeInItsArguments) {
  EXPECT_THAT(refusal({}), HasSubstr("last argument must be the seed"));
  EXPECT_THAT(refusal({"size=5"}), HasSubstr("last argument must be the seed"));
  EXPECT_THAT(refusal({"5", "18446744073709551616"}), HasSubstr("last argument must be the seed"));
  EXPECT_THAT(refusal({"1"}), HasSubstr("'size' is missing"));
  EXPECT_THAT(refusal({"sise=5", "1"}), HasSubstr("is 'sise' a misspelling"));
  EXPECT_THAT(refusal({"5", "densty=1", "1"}), HasSubstr("did you mean 'density'?"));
  EXPECT_THAT(refusal({"5x", "1"}), HasSubstr("'size' is '5x', not a decimal integer"));
  EXPECT_THAT(refusal({"size=1", "size=2", "1"}), HasSubstr("given twice"));
  EXPECT_THAT(refusal({"5", "shape=stra", "1"}), HasSubstr("did you mean 'star'?"));
  EXPECT_THAT(refusal({"5", "1", "star", "9", "1"}), HasSubstr("unexpected argument '9'"));
}

TEST(GeneratorProgram, ReportsARequestThatCannotBeMet) {
  const Outcome outcome = run({"1"}, [](Generator& gen) { gen.distinct_array(5, 1, 4); });
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("too few values"));
}

// A change to these bytes changes the tests of every problem.
TEST(GeneratorProgram, GivesTheSameBytesOnEveryPlatform) {
  const Outcome outcome = run({"42"}, [](Generator& gen) {
    gen.out.line(gen.random.bits());
    gen.out.line(gen.random.log_uniform(1, 1'000'000));
    gen.out.line(Rounded{gen.random.real(-1, 2), 17});
    gen.out.line(gen.array<Int128>(2, INT64_MIN, UINT64_MAX));
    gen.out.line(gen.array(5, -9, 9, ArrayShape::valley));
    gen.out.line(gen.distinct_array(4, 1, 100));
    gen.out.line(gen.permutation(6));
    gen.out.line(gen.partition(20, 4, 1, 9));
    gen.out.line(gen.string(10));
    gen.out.line(gen.parents(6));
    gen.out.line(gen.tree(4));
    gen.out.line(gen.graph(4, 4, {.connected = true}));
  });
  EXPECT_EQ(outcome.output,
            "6332618229526065668\n"
            "779276\n"
            "-0.79792632038999212\n"
            "15750410750163299954 -2016171583885968663\n"
            "4 -5 -7 -6 3\n"
            "77 26 55 89\n"
            "3 2 1 4 6 5\n"
            "9 1 5 5\n"
            "twskoqvnlm\n"
            "1 2 3 2 5\n"
            "4 3 1 2 1 3\n"
            "1 3 2 1 3 4 4 2\n");
}

}  // namespace
}  // namespace gavel
