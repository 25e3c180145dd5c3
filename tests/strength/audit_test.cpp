// What verify says of the strength of the tests.

#include "tests/strength/range_problem.hpp"

namespace gavel::test {
namespace {

class Audit : public RangeProblem {
 protected:
  static constexpr const char* kTests = R"(tests:
  least: {text: "1\n0\n"}
  two: {text: "2\n1000000000 7\n"}
  three: {text: "3\n5 2 9\n"}
  large: {random: {n: max}, count: 2}
)";

  Value verified(const std::string& rest) const {
    configure(rest);
    return gavel({"verify", "p", "--json"}).json();
  }

  Value with_solution(const std::string& statement, const std::string& verdict) const {
    write("p/other.c", solution(statement));
    return verified(kTests + ("solutions: {other.c: " + verdict + "}\n"));
  }

  /// The checker has read `got`, if `read` is 1, and `wanted`.
  Value with_checker(const std::string& verdict) const {
    write("p/checker.c", R"(#include <math.h>
#include <stdio.h>
#include <stdlib.h>
int main(int count, char** files) {
  double got = 0, wanted = 0;
  char more;
  FILE* output = fopen(files[2], "r");
  int read = fscanf(output, "%lf", &got), ended = fscanf(output, " %c", &more) != 1;
  fscanf(fopen(files[3], "r"), "%lf", &wanted);
  )" + verdict + "}\n");
    return verified(std::string(kTests) + "checker: checker.c\n");
  }
};

TEST_F(Audit, StrongTestsGetNoWarning) {
  const Value result = with_solution("if (n > 50000) SPEND(3000);", "TLE");
  EXPECT_EQ(result["warnings"].dump(), "[]");
  const Value margin = result["problems"][0]["margin"];
  EXPECT_TRUE(margin["cut_short"].is_true());
  EXPECT_EQ(margin["suggested_limit_ms"].number(), 300);
}

TEST_F(Audit, NamesTheBoundsThatNoTestReachesAndDuplicates) {
  const Value result = verified("tests:\n  a: {text: \"1\\n0\\n\"}\n  b: {random: {n: 1, a: 0}}\n");
  EXPECT_TRUE(result["ok"].is_true());
  const std::string warnings = result["warnings"].dump();
  EXPECT_THAT(warnings, HasSubstr("upper bound of n, 10^5"));
  EXPECT_THAT(warnings, HasSubstr("upper bound of a, 10^9"));
  EXPECT_THAT(warnings, Not(HasSubstr("lower bound")));
  EXPECT_THAT(warnings, HasSubstr("gavel.yaml:9:3: the test b is a duplicate of a"));
}

TEST_F(Audit, NamesAWrongSolutionThatOnlyOneTestCatches) {
  EXPECT_THAT(with_solution("high += n == 2;", "WA")["warnings"].dump(),
              HasSubstr("other.c: only one test catches it: two"));
  EXPECT_EQ(with_solution("high += n == 2 || n > 50000;", "WA")["warnings"].dump(), "[]");
}

TEST_F(Audit, WarnsOfANarrowMarginOnEitherSideAndSuggestsALimit) {
  EXPECT_THAT(with_solution("if (n == 2) SPEND(200);", "AC")["warnings"].dump(),
              HasSubstr("a limit of 500 ms would be safer"));
  const std::string slow = with_solution("if (n > 50000) SPEND(350);", "TLE")["warnings"].dump();
  EXPECT_THAT(slow, HasSubstr("should be too slow, but takes only 1"));
  EXPECT_THAT(slow, HasSubstr("a limit of 200 ms would be safer"));
}

TEST_F(Audit, ACheckerMustRejectGarbageWithoutCrashing) {
  const Value sound = with_checker("return read != 1 || !ended || got != wanted;");
  EXPECT_EQ(sound["errors"].dump() + sound["warnings"].dump(), "[][]");
  EXPECT_THAT(with_checker("return read == 1 && got != wanted;")["errors"].dump(),
              HasSubstr("accepts garbage"));
  EXPECT_THAT(with_checker("return read != 1 || fabs(got - wanted) > 0.1;")["errors"].dump(),
              HasSubstr("accepts 'nan'"));
  EXPECT_THAT(with_checker("if (read < 0) abort(); return !read || got != wanted;")["errors"].dump(),
              HasSubstr("crashes on an empty output"));
  const Value lenient = with_checker("return read >= 0 && (!read || !ended || got != wanted);");
  EXPECT_TRUE(lenient["ok"].is_true());
  EXPECT_THAT(lenient["warnings"].dump(), HasSubstr("accepts an empty output"));
}

}  // namespace
}  // namespace gavel::test
