// `stress --from` and `judge` rule alike on the same input, whatever the kind of checker or task.

#include "generators/random.hpp"
#include "tests/strength/search_workspace.hpp"

namespace gavel::test {
namespace {

struct RulingKind {
  std::string name;
  std::string settings;  ///< Lines of gavel.yaml, which may name the program "rule.c".
  std::string rule;      ///< The body of that program.

  friend void PrintTo(const RulingKind& kind, std::ostream* out) { *out << kind.name; }
};

/// Each of these reads the output into `x` and the right number into `y`.
const std::string kTestlibReads =
    R"(if (fscanf(fopen(argv[2], "r"), "%ld", &x) != 1) return 2; fscanf(fopen(argv[3], "r"), "%ld", &y); )";
const std::string kKattisReads =
    R"(if (scanf("%ld", &x) != 1) return 43; fscanf(fopen(argv[2], "r"), "%ld", &y); )";
const std::string kInteractorReads =
    R"(fscanf(fopen(argv[1], "r"), "%ld", &y); printf("%ld\n", y); fflush(stdout); if (scanf("%ld", &x) != 1) return 1; )";
const std::string kPassReads =
    R"(if (fscanf(fopen(argv[2], "r"), "%ld", &x) != 1) return 1; fscanf(fopen(argv[1], "r"), "%ld", &y); )";
/// Every checker crashes on an output that is three too high.
const std::string kCrashes = "if (x == y + 3) abort(); ";

class SameRuling : public SearchWorkspace, public testing::WithParamInterface<RulingKind> {};

INSTANTIATE_TEST_SUITE_P(
    Each, SameRuling,
    testing::Values(
        RulingKind{"BuiltIn", "", ""},
        RulingKind{"Testlib", "checker: rule.c\n", kTestlibReads + kCrashes + "return x != y;"},
        RulingKind{
            "TestlibPoints", "checker: rule.c\n",
            kTestlibReads + kCrashes +
                R"(fputs(x == y || x == y + 1 ? "points 1" : x == y + 2 ? "points 0.5" : "points 0", stderr); return 7;)"},
        RulingKind{"TestlibShares", "checker: rule.c\n",
                   kTestlibReads + kCrashes +
                       R"(if (x == y) return 0; int share = x == y + 1 ? 100 : x == y + 2 ? 50 : 0;
                          fprintf(stderr, "partially correct (%d) differs", share); return share;)"},
        RulingKind{"Kattis", "checker: rule.c\nprotocol: kattis\n",
                   kKattisReads + kCrashes + "return x == y ? 42 : 43;"},
        RulingKind{"Interactive", "interactor: rule.c\n", kInteractorReads + kCrashes + "return x != y;"},
        RulingKind{
            "MultiPass", "checker: rule.c\npasses: 2\n",
            kPassReads + kCrashes +
                R"(if (x != y) return 1; if (y < 1000) fprintf(fopen("nextpass.in", "w"), "%ld\n", y + 1001);)"}),
    [](const auto& info) { return info.param.name; });

TEST_P(SameRuling, StressOnAFileGivesTheVerdictOfJudge) {
  // The last digit of the input decides what the solution does.
  write(
      "sol.c",
      echo(
          "y = x % 10; if (y == 5) abort(); if (y == 6) return 0; if (y == 7) return 4; if (y < 5) x += y;"));
  write("p/rule.c", program(GetParam().rule));
  write("p/right.c", echo(""));
  write("p/gavel.yaml", GetParam().settings + "reference: right.c\ntests: {t: {files: '*.in'}}\n");
  Random random(1);
  for (int digit = 0; digit < 10; ++digit)
    write("p/" + std::to_string(digit) + ".in", std::to_string(10 * random.below(100) + digit) + "\n");

  const Outcome judged = gavel({"judge", "p", "sol.c", "--all", "--json"});
  ASSERT_THAT(judged.out, HasSubstr("\"submissions\"")) << judged.err;
  const std::vector<Value> tests = judged.json()["submissions"][0]["tests"].items();
  ASSERT_EQ(tests.size(), 10U);
  for (std::size_t digit = 0; digit < tests.size(); ++digit) {
    const Outcome stress =
        gavel({"stress", "p", "sol.c", "--from", "p/" + std::to_string(digit) + ".in", "--json"});
    ASSERT_THAT(stress.out, HasSubstr("\"finding\"")) << stress.err;
    const Value finding = stress.json()["finding"];
    const std::string verdict = finding.is_null() ? "AC" : finding["verdict"].text();
    EXPECT_EQ(verdict, tests[digit]["verdict"].text()) << digit;
    EXPECT_EQ(stress.status, verdict == "AC" ? 0 : verdict == "JE" ? 3 : 1) << digit;
  }
}

}  // namespace
}  // namespace gavel::test
