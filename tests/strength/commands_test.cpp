// hack, profile, mutate and --save, through the command line.

#include "tests/strength/range_problem.hpp"

namespace gavel::test {
namespace {

using testing::EndsWith;
using testing::StartsWith;

/// Quick on random values, and quadratic on sorted ones.
constexpr const char* kPruned =
    "for (int i = 0; i < n; ++i) for (int j = i + 1; j < n && a[j] >= a[j - 1]; ++j) ++work;";

class Hack : public RangeProblem {};

TEST_F(Hack, SavesASlowInputAsItsRecipeOnlyOnce) {
  const Outcome outcome = on_solution("hack", kPruned, {"--json", "--save"});
  EXPECT_EQ(outcome.status, 1) << outcome.all();
  const Value finding = outcome.json()["finding"];
  EXPECT_EQ(finding["verdict"].text(), "TLE");
  const std::string saved = read("p/gavel.yaml");
  EXPECT_THAT(saved,
              HasSubstr("# by hand\n   found-sol-tle: " + finding["recipe"].text() + "\n\n# The end.\n"));
  gavel({"gen", "p", "--out", "out"});
  EXPECT_TRUE(read("out/found-sol-tle.in") == read(finding["file"].text()));

  const Outcome again = gavel({"hack", "p", "sol.c", "--seed", "2", "--time", "5min", "--save"});
  EXPECT_THAT(again.out, HasSubstr("the test found-sol-tle already shows this fault"));
  EXPECT_EQ(read("p/gavel.yaml"), saved);
}

TEST_F(Hack, FindsFaultsThatOnlyTheLargestOrTheSmallestInputsShow) {
  const auto finding = [&](const std::string& statement) {
    return on_solution("hack", statement, {"--json", "--memory-limit", "32MiB"}).json()["finding"];
  };
  EXPECT_EQ(finding("if (n == 2 && high == low) ++high;")["input"].text(), "2\n0 0\n");
  EXPECT_EQ(finding("if (n == 100000 && low == 1000000000) abort();")["verdict"].text(), "RE");
  EXPECT_EQ(finding("for (int i = 0; i < n && high == low; ++i) work = (long long)calloc(1, 800);")["verdict"]
                .text(),
            "MLE");
}

TEST_F(Hack, ReportsTheSlowestInputOfARightSolution) {
  const Outcome outcome =
      on_solution("hack", "if (n == 100000 && low == 1000000000) SPEND(100);", {"--json", "--cases", "24"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_TRUE(outcome.json()["finding"].is_null());
  EXPECT_GT(outcome.json()["slowest"]["share_of_limit"].number(), 0.1);
  EXPECT_THAT(outcome.json()["slowest"]["recipe"].text(), StartsWith("{random: {n: max, a: "));
  EXPECT_FALSE(fs::exists(path("gavel-findings")));
}

TEST_F(Hack, GetsToTheGeneratorsOfTheTestsAfterTheShapes) {
  write("p/gen.c", "#include <stdio.h>\nint main(void) { puts(\"2\\n31415926 27182818\"); }\n");
  configure("tests: {own: {run: [gen.c]}}\n");
  const Outcome outcome = on_solution("hack", "high += (high ^ low) == (31415926 ^ 27182818) && n == 2;");
  EXPECT_EQ(outcome.status, 1) << outcome.all();
}

TEST_F(Hack, ABruteForceForAReferenceDoesNotHideLargeInputs) {
  write("brute.c", solution("if (n > 5000) SPEND(2000);"));
  write("sol.c", solution("if (n == 100000) abort();"));
  const Outcome outcome =
      gavel({"hack", "sol.c", "--against", "brute.c", "--input", "int n 1..10^5; int a[n] 0..9",
             "--time-limit", "100ms", "--cases", "20", "--json"});
  EXPECT_EQ(outcome.json()["finding"]["verdict"].text(), "RE");
  EXPECT_THAT(outcome.err, HasSubstr("brute.c: runs out of time on {random:"));
}

TEST_F(Hack, ThePythonKillersStallTheirTables) {
  for (const auto& [shape, table] : {std::pair{"anti-dict", "dict.fromkeys"}, {"anti-set", "set"}}) {
    configure(std::string("tests:\n  usual: {random: {n: max}}\n  killer: {random: {n: max, a: ") + shape +
              "}}\n");
    write("sol.py",
          std::string("input()\na = ") + table + "(map(int, input().split()))\nprint(max(a) - min(a))\n");
    const Value tests =
        gavel({"judge", "p", "sol.py", "--json", "--time-limit", "150ms"}).json()["submissions"][0]["tests"];
    EXPECT_EQ(tests[0]["verdict"].text() + " " + tests[1]["verdict"].text(), "AC TLE") << shape;
  }
}

class Save : public RangeProblem {};

TEST_F(Save, ASecondFaultOfOneSolutionIsASecondTest) {
  on_solution("stress", "high += n == 2;", {"--save"});
  on_solution("stress", "high += n == 150;", {"--save"});
  EXPECT_THAT(read("p/gavel.yaml"), HasSubstr("   found-sol-wa: {text: \"2\\n0 0\\n\"}\n"
                                              "   found-sol-wa-2: {files: found/found-sol-wa-2.in}\n"));
  EXPECT_THAT(gavel({"judge", "p", "sol.c"}).out, HasSubstr("found-sol-wa-2"));
  EXPECT_EQ(gavel({"verify", "p"}).status, 0);
}

TEST_F(Save, AFolderOfPlainTestsGetsFilesWithTheirAnswers) {
  write("plain/data/1.in", "1\n5\n");
  write("plain/data/1.ans", "0\n");
  write("sol.c", solution("if (high > low) ++high;"));
  gavel({"stress", "plain", "sol.c", "--against", "p/right.c", "--input", "int n 1..9; int a[n] 0..9",
         "--time", "5min", "--save"});
  EXPECT_EQ(read("plain/data/found-sol-wa.ans"), "1\n");
  EXPECT_FALSE(fs::exists(path("plain/gavel.yaml")));
  EXPECT_EQ(gavel({"judge", "plain", "sol.c"}).status, 1);
}

TEST_F(Save, KeepsALinkAndItsModeAndLosesNothingWhenThereIsNoRoom) {
  const std::string before = read("p/gavel.yaml") + "# " + std::string(8'300'000, '.') + "\n";
  write("kept.yaml", before);
  fs::permissions(path("kept.yaml"), fs::perms::owner_read | fs::perms::owner_write);
  fs::remove(path("p/gavel.yaml"));
  fs::create_symlink("../kept.yaml", path("p/gavel.yaml"));

  const Words usual = launcher;
  start_gavel_after("trap '' XFSZ; ulimit -f 8000");
  const Outcome cramped = on_solution("stress", "high += n == 2;", {"--save"});
  EXPECT_EQ(cramped.status, 3);
  EXPECT_THAT(cramped.err, HasSubstr("kept.yaml: File too large"));
  EXPECT_TRUE(read("kept.yaml") == before);

  launcher = usual;
  EXPECT_EQ(on_solution("stress", "high += n == 2;", {"--save"}).status, 1);
  EXPECT_NE(read("kept.yaml").find("found-sol-wa"), std::string::npos);
  EXPECT_EQ(fs::status(path("kept.yaml")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Save, RefusesWithoutAProblemOrWithAnInvalidInput) {
  const std::string before = read("p/gavel.yaml");
  const Outcome invalid =
      on_solution("stress", "high += low < 0;", {"--save", "--input", "int n 1..2; int a[n] -1..1"});
  EXPECT_EQ(invalid.status, 2);
  EXPECT_THAT(invalid.err, HasSubstr("not a valid test"));
  EXPECT_EQ(read("p/gavel.yaml"), before);
  EXPECT_THAT(gavel({"stress", "sol.c", "--input", "int n 1..2", "--save"}).err,
              HasSubstr("name its folder"));
}

class Profile : public RangeProblem {};

TEST_F(Profile, TheWorstShapeDecidesTheGrowth) {
  const Outcome outcome = on_solution("profile", kPruned, {"--json", "--time", "4s"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  const Value result = outcome.json();
  EXPECT_GT(result["exponent"].number(), 1.5);
  EXPECT_LT(result["largest_fitting_n"].number(), 100000);
  EXPECT_EQ(result["curves"].items().back()["shape"].text(), "random");
  EXPECT_EQ(result["curves"].items().back()["largest_fitting_n"].number(), 100000);
}

TEST_F(Profile, AShapeThatFailsAtEverySizeFitsNowhere) {
  const Value result =
      on_solution("profile", "if (low == 1000000000) SPEND(900);", {"--time", "1s", "--json"}).json();
  EXPECT_EQ(result["largest_fitting_n"].number(), 0);
  EXPECT_THAT(result["curves"].items().back()["failure"].text(), HasSubstr("TLE at n = 1:"));
}

TEST_F(Profile, PlotsAndSaysWhereARunFailed) {
  const Outcome outcome = on_solution("profile", "if (n > 20000) abort();", {"--time", "1s"});
  EXPECT_THAT(outcome.out, HasSubstr("- limit\n"));
  EXPECT_THAT(outcome.out, HasSubstr("RE at n = "));
  EXPECT_THAT(outcome.out, HasSubstr("Does not fit"));
  EXPECT_THAT(on_solution("profile", "", {"--vary", "m"}).err, HasSubstr("no whole number 'm'"));
}

class Mutate : public RangeProblem {};

TEST_F(Mutate, SavingTheGapsClosesThem) {
  const Outcome first = gavel({"mutate", "p", "--json", "--save", "--cases", "12", "--seed", "1"});
  EXPECT_EQ(first.status, 1) << first.all();
  const Value result = first.json();
  double exposed = 0;
  for (const Value& gap : result["gaps"].items()) {
    exposed += static_cast<double>(gap["mutants"].items().size());
    EXPECT_THAT(read("p/gavel.yaml"), HasSubstr(gap["test"]["name"].text() + ": {"));
    EXPECT_EQ(gavel({"validate", "p", gap["file"].text()}).status, 0);
  }
  EXPECT_THAT(result["gaps"].dump(), HasSubstr("low = 100000000, high"));
  EXPECT_THAT(read("p/gavel.yaml"), EndsWith("\n\n# The end.\n"));
  const auto undistinguished = static_cast<double>(result["undistinguished"].items().size());
  EXPECT_EQ(result["killed"].number() + exposed + undistinguished, result["mutants"].number());

  const Value second = gavel({"mutate", "p", "--json", "--cases", "1"}).json();
  EXPECT_GE(second["killed"].number(), result["killed"].number() + exposed);
}

TEST_F(Mutate, ShowsTheChangedLineOfAPythonReferenceAndAMinimalInput) {
  write("p/gavel.yaml",
        "input: int x 0..10^9\nreference: sign.py\ntests: {a: {text: '3'}, b: {text: '7000'}}\n");
  write("p/sign.py", "x = int(input())\nprint('big' if x >= 500 else 'small')\n");
  const Outcome outcome = gavel({"mutate", "p", "--cases", "20", "--seed", "1"});
  EXPECT_THAT(outcome.out, HasSubstr("line 2, comparison\n    - print('big' if x >= 500 else 'small')\n"
                                     "    + print('big' if x > 500 else 'small')\n"));
  EXPECT_THAT(outcome.out, HasSubstr("input      500\n"));
  EXPECT_THAT(outcome.out, HasSubstr("2 gaps: 2 tests killed 2 of 6 mutants"));
}

TEST_F(Mutate, AReferenceWithNothingToChangeProvesNothing) {
  write("p/r.py", "pass\n");
  write("p/gavel.yaml", "reference: r.py\ntests: {t: {text: x}}\n");
  const Outcome outcome = gavel({"mutate", "p"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("nothing in it"));
}

TEST_F(Mutate, ChangesTheSolutionAndNotItsGrader) {
  write("p/gavel.yaml", "grader: graders\nreference: twice.c\ntests: {a: {text: '3'}}\n");
  write("p/graders/grader.c",
        "#include <stdio.h>\nint twice(int);\nint main(void) { printf(\"%d\", twice(0)); }\n");
  write("p/twice.c", "int twice(int x) { return 2 * x; }\n");
  const Outcome outcome = gavel({"mutate", "p"});
  EXPECT_THAT(outcome.out, HasSubstr("return 3 * x;"));
  EXPECT_THAT(outcome.out, HasSubstr("no other input was tried"));
}

class BruteForce : public RangeProblem {};

TEST_F(BruteForce, OneThatIsHopelessOnSomeSmallInputsLeavesTimeForTheOthers) {
  write("brute.c", solution("if (n > 9) SPEND(20000);"));
  const Outcome outcome = on_solution(
      "stress", "high += n == 9 && a[0] <= a[1];",
      {"--against", "brute.c", "--input", "int n 1..10; int a[n] 0..10^9", "--time-limit", "15s", "--json"});
  EXPECT_THAT(outcome.json()["finding"]["input"].text(), StartsWith("9\n"));
}

class Contestant : public RangeProblem {};

TEST_F(Contestant, APastedCaseIsTidiedAndShrunk) {
  write("pasted.in", "3 \r\n4 4 8 \r\n \r\n\r\n");
  const Outcome outcome = on_solution("stress", "high += low > 0;", {"--from", "pasted.in", "--json"});
  EXPECT_EQ(outcome.json()["finding"]["input"].text(), "1\n1\n");
}

TEST_F(Contestant, IsToldOfAGeneratorThatIgnoresItsSeed) {
  const auto warning = [&](const std::string& value) {
    write("gen.c", "#include <stdio.h>\nint main(int count, char** words) { printf(\"1\\n%.5s\\n\", " +
                       value + "); }\n");
    return on_solution("stress", "", {"--gen", "gen.c", "--cases", "20000"}).err;
  };
  EXPECT_THAT(warning("\"7\""), HasSubstr("gen.c: made only 1 different input"));
  EXPECT_EQ(warning("words[1]"), "");
}

}  // namespace
}  // namespace gavel::test
