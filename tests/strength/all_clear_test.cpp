// A search that finds nothing says only what it did, and one that compared nothing is an error.

#include "tests/strength/search_workspace.hpp"

namespace gavel::test {
namespace {

using testing::StartsWith;

class AllClear : public SearchWorkspace {
 protected:
  /// A problem in the folder "p" whose validator refuses all but the smallest of the described inputs.
  void write_problem_with_small_inputs() const {
    write("p/small.c", program(R"(scanf("%ld", &x); return x > 5;)"));
    write("p/count.c", program(R"(int n; scanf("%d", &n); printf("%d\n", n);)"));
    write("p/gavel.yaml",
          "input: int n 1..10^5; int a[n] 0..1\nvalidator: small.c\nreference: count.c\n"
          "tests: {t: {random: {n: 1..5}, count: 3}}\n");
  }
};

TEST_F(AllClear, ProgramsThatPrintNothingAreAnError) {
  write("silent.c", program(""));
  write("files.c", program(R"(fputs("1", fopen("sum.out", "w"));)"));
  for (const char* command : {"stress", "hack"}) {
    const Outcome outcome =
        gavel({command, "files.c", "--against", "silent.c", "--input", "int x 1..9", "--cases", "9"});
    EXPECT_EQ(outcome.status, 2) << outcome.all();
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("printed nothing"), HasSubstr("sum.out"), HasSubstr("--files")));
  }
  EXPECT_THAT(gavel({"profile", "silent.c", "--input", "int x 1..9", "--time", "100ms"}).out,
              HasSubstr("printed nothing"));
}

TEST_F(AllClear, AGavelYamlInTheCurrentFolderApplies) {
  write("gavel.yaml", "files: {input: a.in, output: a.out}\n");
  const std::string files =
      R"(freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); scanf("%ld", &x); )";
  write("right.c", program(files + R"(printf("%ld\n", x);)"));
  write("wrong.c", program(files + R"(printf("%ld\n", x % 7);)"));
  EXPECT_THAT(gavel({"stress", "wrong.c", "--against", "right.c", "--input", "int x 1..9", kAmpleTime}).out,
              HasSubstr("input      7\n"));
}

TEST_F(AllClear, AGeneratorThatPrintsNothingIsAnError) {
  write("gen.c", program(R"(fputs("1", fopen("input.txt", "w"));)"));
  const Outcome outcome = search("stress", "", {"--against", "echo.c", "--gen", "gen.c", "--cases", "5"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("gen.c"), HasSubstr("printed nothing"), HasSubstr("input.txt")));
  write("gen.c", program(""));
  EXPECT_THAT(search("stress", "", {"--gen", "gen.c", "--cases", "5"}).err, HasSubstr("printed nothing"));
}

TEST_F(AllClear, EachCommandSaysFirstThatTheBoundsWereNotApproached) {
  write_problem_with_small_inputs();
  write("sol.c", echo("if (x > 100) abort();"));
  for (const Words& command : {Words{"stress", "p", "sol.c", "--cases", "400"},
                               {"hack", "p", "sol.c", "--cases", "3"},
                               {"mutate", "p", "--cases", "3"},
                               {"profile", "p", "sol.c", "--time", "200ms"}}) {
    const Outcome outcome = gavel(command);
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    EXPECT_THAT(outcome.out,
                AllOf(testing::ContainsRegex("^The bounds were not approached: n reached [1-5] of 100,000"),
                      Not(HasSubstr("No gap")), Not(HasSubstr("Fits"))));
  }
}

TEST_F(AllClear, OnlyInputsThatRanAreCounted) {
  write_problem_with_small_inputs();
  const Value stress = gavel({"stress", "p", "echo.c", "--cases", "4000", "--json"}).json();
  EXPECT_LE(stress["largest_input_bytes"].number(), 12);
  EXPECT_EQ(stress["enumerated"]["inputs"].number(), 2 + 4 + 8 + 16 + 32);
  EXPECT_EQ(stress["variables"][0]["seen"].dump(), "[1,5]");
  EXPECT_GT(stress["refused"].number(), 0);
  EXPECT_EQ(gavel({"hack", "p", "echo.c", "--cases", "3", "--json"}).json()["full_size_cases"].number(), 0);
}

TEST_F(AllClear, AThoroughSearchHasNoCaveat) {
  const Outcome outcome =
      search("hack", "y = 1;", {"--against", "echo.c", "--input", "int x 1..10^9", "--cases", "30"});
  EXPECT_THAT(outcome.out, StartsWith("No fault in 60 cases"));
}

TEST_F(AllClear, WithNothingToCompareItSaysThatNoOutputWasChecked) {
  for (const Words& other : {Words{}, Words{"--against", "echo.c"}}) {
    Words more{"--input", "int x 1..9", kAmpleTime};
    more.insert(more.end(), other.begin(), other.end());
    const Outcome outcome = search("stress", "", more);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("no output was checked"), Not(HasSubstr("No difference")),
                                   Not(HasSubstr("agree"))));
  }
}

TEST_F(AllClear, OneAnswerForAllInputsIsMentioned) {
  write("other.c", program(R"(puts("0");)"));
  EXPECT_THAT(search("stress", "x = 0;", {"--against", "other.c", "--input", "int x 1..99", kAmpleTime}).out,
              StartsWith("Every input had the same answer, '0'."));
}

TEST_F(AllClear, AFileOnWhichTheSecondProgramIsTooSlowWasNotCompared) {
  write("slow.c", echo("spin();"));
  write("one.in", "1\n");
  const Outcome outcome =
      search("stress", "", {"--against", "slow.c", "--from", "one.in", "--time-limit", "50ms"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("nothing was compared"));
}

TEST_F(AllClear, ACheckerThatAcceptsAnythingIsRefusedAndOneThatCrashesIsAJudgeError) {
  write("prints.c", checker(R"(puts(x == y ? "AC" : "WA");)"));
  write("crashes.c", checker("abort();"));
  for (const char* command : {"stress", "hack"}) {
    const auto with = [&](const char* name) {
      return search(command, "x = 0;",
                    {"--against", "echo.c", "--input", "int x 1..10^9", "--checker", name, "--cases", "20"});
    };
    const Outcome lax = with("prints.c");
    EXPECT_EQ(lax.status, 2);
    EXPECT_THAT(lax.err, HasSubstr("the checker accepts garbage"));
    const Outcome crash = with("crashes.c");
    EXPECT_EQ(crash.status, 3);
    EXPECT_THAT(crash.out, StartsWith("JE"));
  }
}

TEST_F(AllClear, AValidatorThatCrashesOnlyWarmRefusesNothing) {
  write("p/valid.c", program(R"(scanf("%ld", &x); if (x == 7 && getenv("GAVEL_WARM")) abort();)"));
  write("p/right.c", echo(""));
  write("p/gavel.yaml", "input: int x 1..9\nvalidator: valid.c\nreference: right.c\n");
  write("sol.c", echo("x += x == 7;"));
  EXPECT_THAT(gavel({"stress", "p", "sol.c", kAmpleTime}).out, HasSubstr("input      7\n"));
}

TEST_F(AllClear, AMachineFaultIsNeitherAFindingNorAPass) {
  const Words more{"--input", "int x 1..9", kAmpleTime};
  const std::string floods = "for (int i = 0; x == 3 && i < 3000000; ++i) puts(\"123456789\");";
  ASSERT_EQ(search("stress", floods, more).status, 0);
  start_gavel_after("ulimit -f 20000");
  const Outcome outcome = search("stress", floods, more);
  EXPECT_EQ(outcome.status, 3) << outcome.all();
  EXPECT_THAT(outcome.err, HasSubstr("ulimit -f"));
}

TEST_F(AllClear, ADescriptionThatCannotBeSampledInTimeEndsTheSearch) {
  // Only chance can meet this condition, and it would take years.
  const char* hopeless = "int n 78498..78498; int a[n] 1..10^6 prime distinct; require sum(a) == 7";
  for (const char* command : {"stress", "hack"})
    EXPECT_EQ(search(command, "", {"--input", hopeless, "--time", "100ms"}).status, 2);
}

TEST_F(AllClear, AnInteractiveProblemIsSaidToRunFresh) {
  write("p/asks.c", program(R"(fscanf(fopen(argv[1], "r"), "%ld", &x); printf("%ld\n", x); fflush(stdout);
                               return scanf("%ld", &y) != 1 || x != y;)"));
  write("p/gavel.yaml", "input: int x 1..5\ninteractor: asks.c\n");
  const Value result = gavel({"stress", "p", "echo.c", kAmpleTime, "--json"}).json();
  EXPECT_EQ(result["programs"][0]["way"].text(), "fresh");
  EXPECT_TRUE(result["enumerated"]["exhaustive"].is_true());
}

TEST_F(AllClear, AMutantOnWhichTheCheckerFailsIsNotKilled) {
  write("p/twice.c", "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", 2 * getchar()); }\n");
  write("p/fragile.c", checker("if (x == 49) abort(); return x != y;"));
  write("p/gavel.yaml", "reference: twice.c\nchecker: fragile.c\ntests: {t: {text: '1'}}\n");
  const Outcome outcome = gavel({"mutate", "p", "--json"});
  EXPECT_EQ(outcome.status, 3) << outcome.all();
  const Value result = outcome.json();
  EXPECT_THAT(result["unjudged"].dump(), HasSubstr("1 * getchar()"));
  EXPECT_EQ(result["killed"].number(), result["mutants"].number() - 1);
  EXPECT_EQ(result["conclusive"].dump(), "false");
}

TEST_F(AllClear, AProfileDoesNotFitOnThePredictionOfItsCurve) {
  const Value result =
      search("profile", "if (x > 900) spin();",
             {"--input", "int x 1..1000", "--time", "200ms", "--time-limit", "200ms", "--json"})
          .json();
  EXPECT_EQ(result["fits"].dump(), "false");
  EXPECT_LE(result["largest_fitting_n"].number(), 900);
}

}  // namespace
}  // namespace gavel::test
