#include "tests/strength/search_workspace.hpp"

namespace gavel::test {
namespace {

class Learning : public SearchWorkspace {
 protected:
  /// The input of the finding of a search that goes on until it has one.
  std::string found_input(const std::string& command, const std::string& solution, const std::string& against,
                          const std::string& description) const {
    const Outcome outcome = gavel({command, solution, "--against", against, "--input", description, "--seed",
                                   "1", kAmpleTime, "--json"});
    EXPECT_EQ(outcome.status, 1) << outcome.all();
    return outcome.json()["finding"]["input"].text();
  }
};

TEST_F(Learning, ComparisonsLeadToAnInputThatNoSampleWouldBe) {
  const std::string read = R"(long z; scanf("%ld %ld %ld", &x, &y, &z); )";
  write("right.c", program(read + "puts(\"0\");"));
  write("wrong.c",
        program(read +
                R"(if (x + y == 98765L * 87654 && z - x == 7919L * 104729) puts("1"); else puts("0");)"));
  const std::string input = found_input("stress", "wrong.c", "right.c", "int x, y, z 1..10^12");
  EXPECT_EQ(std::stoll(input.substr(input.rfind(' '))) - std::stoll(input), 7919LL * 104729);
}

TEST_F(Learning, APythonProgramIsTracedToo) {
  write("right.c", program("puts(\"0\");"));
  write("wrong.py", "x, y = map(int, input().split())\nprint(1 if x + y == 98765 * 87654 else 0)\n");
  const std::string input = found_input("stress", "wrong.py", "right.c", "int x, y 1..10^12");
  EXPECT_EQ(std::stoll(input) + std::stoll(input.substr(input.find(' '))), 98765LL * 87654);
}

TEST_F(Learning, AChangeOfTheAnswerIsNarrowedDownWithoutATrace) {
  const auto script = [](const std::string& sign) {
    return "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
           "let x: u128 = s.trim().parse().unwrap(); let limit: u128 = 987_654 * 123_457;\n"
           "println!(\"{}\", if x " +
           sign + " limit { \"YES\" } else { \"NO\" }); }\n";
  };
  write("right.rs", script("<"));
  write("wrong.rs", script("<="));
  EXPECT_EQ(found_input("stress", "wrong.rs", "right.rs", "int x 1..10^15"), "121932799878\n");
}

TEST_F(Learning, TheBoundsAreMetInTheFirstFewDozenCases) {
  const Outcome outcome =
      search("stress", "if (x == 1000000000) x = 0;",
             {"--against", "echo.c", "--input", "int x 1..1e9", "--cases", "40", "--jobs", "1"});
  EXPECT_EQ(outcome.status, 1) << outcome.all();
}

TEST_F(Learning, ARareAnswerIsGrownToFullSize) {
  const auto balanced = [](const std::string& fault) {
    return program(R"(static char s[200001]; scanf("%ld %s", &x, s); int ok = 1;)"
                   "for (long i = 0; i < x; ++i) { y += s[i] == 'a' ? 2 : -1; ok &= y >= 0 && y <= 2; }" +
                   fault + R"(puts(ok && y == 0 ? "YES" : "NO");)");
  };
  write("right.c", balanced(""));
  write("wrong.c", balanced("if (x * x * x > 1L << 50) ok = 0;"));
  const Outcome outcome = gavel({"stress", "wrong.c", "--against", "right.c", "--input",
                                 "int n 1..2e5; string s[n] ab", "--seed", "1", "--time=5min", "--json"});
  EXPECT_EQ(outcome.json()["finding"]["expected"].text(), "YES\n");
}

TEST_F(Learning, AHashWhoseConstantsTheSourceNamesIsBroken) {
  const std::string read = R"(static char a[2001], b[2001]; scanf("%s %s", a, b); )";
  write("right.c", "#include <string.h>\n" + program(read + R"(puts(strcmp(a, b) ? "NO" : "YES");)"));
  write("wrong.c",
        "#include <string.h>\nstatic long hash(const char* s, long base, long modulus) {\n"
        "  long h = 0; while (*s) h = (h * base + *s++) % modulus; return h; }\n" +
            program(read + "x = hash(a, 131, 1e9 + 7) == hash(b, 131, 1e9 + 7) && hash(a, 137, 998244353) == "
                           R"(hash(b, 137, 998244353); puts(x ? "YES" : "NO");)"));
  EXPECT_THAT(found_input("stress", "wrong.c", "right.c", "string a[1..2000] a-z; string b[1..2000] a-z"),
              HasSubstr("ab"));
}

class Undefined : public SearchWorkspace {
 protected:
  Outcome stress(const std::string& statement, Words more = {}) const {
    more.insert(more.end(), {"--against", "echo.c", "--input", "int x 1..1000", "--cases", "300"});
    return search("stress", statement, more);
  }
};

TEST_F(Undefined, AnOverflowThatChangesNoOutputIsReportedWithItsLineAndIsNoFinding) {
  const std::string overflow = "volatile int big = 2147483600; big += (int)x;";
  const Outcome outcome = stress(overflow, {"--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  const Value undefined = outcome.json()["undefined"];
  EXPECT_TRUE(outcome.json()["finding"].is_null());
  EXPECT_EQ(undefined["file"].text(), "sol.c");
  EXPECT_EQ(undefined["line"].number(), 9);
  EXPECT_EQ(undefined["input"].text(), "48\n");
  EXPECT_THAT(undefined["message"].text(), HasSubstr("overflow"));
  EXPECT_THAT(stress(overflow).out, HasSubstr("sol.c:9"));
  EXPECT_EQ(stress(overflow, {"--sanitize"}).status, 1);
}

TEST_F(Undefined, AnUninitialisedVariableIsReportedWithItsLine) {
  const Outcome outcome = stress("long kept; if (x > 3) kept = x; if (kept < 0) x = 0;", {"--json"});
  const Value undefined = outcome.json()["undefined"];
  EXPECT_EQ(undefined["input"].text(), "1\n");
  EXPECT_THAT(undefined["message"].text(), HasSubstr("uninitialised"));
}

TEST_F(Undefined, AProgramsOwnAllocatorIsNotTakenForIt) {
  write("bump.cpp",
        "#include <cstdio>\nalignas(16) static char pool[1 << 20]; static size_t used;\n"
        "void* operator new(size_t size) { return pool + (used += size + 15 & -16); }\n"
        "void operator delete(void*) noexcept {}\nlong* volatile x;\n"
        R"(int main() { x = new long; scanf("%ld", x); printf("%ld\n", *x); delete x; })");
  const Outcome outcome = gavel(
      {"stress", "bump.cpp", "--against", "echo.c", "--input", "int x 1..1000", "--cases", "20", "--json"});
  EXPECT_TRUE(outcome.json()["undefined"].is_null()) << outcome.out;
}

TEST_F(Undefined, ASoundProgramHasNone) {
  const Outcome outcome = stress("y = x;", {"--json"});
  EXPECT_TRUE(outcome.json()["undefined"].is_null());
  EXPECT_GT(outcome.json()["sanitized_cases"].number(), 0);
}

}  // namespace
}  // namespace gavel::test
