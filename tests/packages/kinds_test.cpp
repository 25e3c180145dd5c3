// Interactive, multi-pass, grader, output-only and scored problems in gavel.yaml.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

class Interactive : public Problems {
 protected:
  /// The interactor says the test's number, and wants twice that.
  void write_problem(const std::string& before = "", int tests = 1, const std::string& after = "") {
    write("p/interactor.c", program("fscanf(fopen(argv[1], \"r\"), \"%ld\", &a); " + before +
                                    R"( printf("%ld\n", a); fflush(stdout);
                                        if (scanf("%ld", &b) != 1) { fputs("no reply", stderr); return 1; }
                                        if (b != 2 * a) { fputs("not double", stderr); return 1; } )" +
                                    after));
    write("p/gavel.yaml",
          "time_limit: 200ms\ninput: int a 1..1000\ninteractor: interactor.c\n"
          "tests: {t: {random: {}, count: " +
              std::to_string(tests) + "}}\n");
  }

  void expect_always(const std::string& verdict, const std::string& source) {
    for (const Value& test : judged(source, {"--all", "--jobs", "3"})["tests"].items())
      ASSERT_EQ(test["verdict"].text(), verdict) << test.dump();
  }

  const std::string wrong_reply_ = R"(scanf("%ld", &a); puts("0"); fflush(stdout); )";
};

TEST_F(Interactive, AFailureComesWithItsTranscript) {
  write_problem("a = 21;");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_THAT(judged(printer("a + 1"))["message"].text(),
              HasSubstr("not double\nthe dialogue (> solution, < interactor):\n< 21\n> 22"));
}

TEST_F(Interactive, AWrongReplyIsWrongEvenIfTheSolutionCrashesBeforeItIsRead) {
  write_problem("", 100);
  expect_always("WA", program(wrong_reply_ + "abort();"));
  write_problem("usleep(30000);", 3);
  expect_always("WA", program(R"(puts("0"); fflush(stdout); abort();)"));
}

TEST_F(Interactive, AWrongReplyIsWrongIfTheSolutionThenSpins) {
  write_problem("", 20);
  expect_always("WA", program(wrong_reply_ + "alarm(5); for (;;);"));
}

TEST_F(Interactive, ACrashBeforeAnyFaultIsTheSolutions) {
  write_problem("", 100);
  expect_always("RE", program("abort();"));
  expect_always("RE", reader(R"(printf("%ld\n", 2 * a); return 3;)"));
}

TEST_F(Interactive, AThreadsDeathCountsOnlyIfTheWorkWasLeftUndone) {
  write_problem();
  const std::string dies = R"(fputs("Exception in thread worker", stderr);)";
  EXPECT_EQ(verdict_of(program(dies)), "RE");
  EXPECT_EQ(verdict_of(reader(R"(printf("%ld\n", 2 * a);)" + dies)), "AC");
}

TEST_F(Interactive, EndingEarlyIsForTheInteractorToJudge) {
  write_problem();
  EXPECT_THAT(judged(program(""))["message"].text(), HasSubstr("no reply"));
}

TEST_F(Interactive, DeadlockIsNamedAndFoundLongBeforeTheLimit) {
  write_problem();
  const Value result =
      judged(reader(R"(printf("%ld\n", 2 * a); scanf("%ld", &b);)"), {"--time-limit", "20s"});
  EXPECT_EQ(result["verdict"].text(), "TLE");
  EXPECT_THAT(result["message"].text(), HasSubstr("deadlock"));
  EXPECT_LT(result["tests"][0]["wall_ms"].number(), 20'000);
}

TEST_F(Interactive, SleepingIsNotDeadlock) {
  write_problem();
  const Value result = judged(program("sleep(20);"));
  EXPECT_EQ(result["verdict"].text(), "TLE");
  EXPECT_THAT(result["message"].text(), Not(HasSubstr("deadlock")));
}

TEST_F(Interactive, AFloodOfASlowInteractorEnds) {
  write_problem("sleep(20);");
  EXPECT_EQ(verdict_of(program(R"(alarm(20); for (;;) puts("1");)")), "TLE");
}

TEST_F(Interactive, TheInteractorsLongThinkIsNotHeldAgainstTheSolution) {
  write_problem("sleep(2);");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(Interactive, TheSolutionSeesTheInteractorCloseItsOutput) {
  write_problem("", 1, R"(fclose(stdout); if (scanf("%ld", &b) != 1) return 1;)");
  EXPECT_EQ(
      verdict_of(reader(R"(printf("%ld\n", 2 * a); fflush(stdout); while (getchar() != EOF); puts("1");)")),
      "AC");
}

TEST_F(Interactive, AnInteractorThatCrashesIsAJudgeError) {
  write_problem("abort();");
  EXPECT_EQ(verdict_of(printer("2 * a")), "JE");
}

TEST_F(Interactive, StressShrinksTheHiddenInput) {
  write_problem();
  write("bad.c", printer("a < 500 ? 2 * a : 0"));
  const Outcome outcome = gavel({"stress", "p", "bad.c", "--json", "--seed", "1"});
  ASSERT_EQ(outcome.status, 1) << outcome.all();
  EXPECT_EQ(read(outcome.json()["finding"]["file"].text()), "500\n");
}

class Example : public Problems, public testing::WithParamInterface<const char*> {};

TEST_P(Example, IsVerifiedWithNoWarning) {
  const Value report = gavel({"verify", source_path("problems") / GetParam(), "--json"}).json();
  EXPECT_EQ(report["errors"].dump() + report["warnings"].dump(), "[][]");
}

INSTANTIATE_TEST_SUITE_P(EachKind, Example, testing::Values("cable", "postcard", "seesaw", "ruler", "socks"));

using Kinds = Problems;

TEST_F(Kinds, StressFindsFaultsInMultiPassAndGraderProblems) {
  for (const auto& [problem, solution] :
       {std::pair{"postcard", "plain_digits.c"}, {"seesaw", "overflows.cpp"}}) {
    const fs::path folder = source_path("problems") / problem;
    const Outcome outcome =
        gavel({"stress", folder, folder / "solutions" / solution, "--json", "--time", "60s"});
    EXPECT_EQ(outcome.json()["finding"]["verdict"].text(), "WA") << outcome.all();
  }
}

TEST_F(Kinds, ACheckerThatAsksForTooManyPassesIsAJudgeError) {
  write("p/gavel.yaml", "checker: again.c\npasses: 3\ntests: {t: {text: '1'}}\n");
  write("p/again.c", program(R"(fputs("1\n", fopen("nextpass.in", "w"));)"));
  EXPECT_THAT(judged(printer("a"))["message"].text(), HasSubstr("asked for pass 4, of at most 3"));
}

TEST_F(Kinds, ALanguageWithNoGraderIsRefused) {
  write("main.c", printer("a"));
  EXPECT_THAT(gavel({"judge", source_path("problems/seesaw"), "main.c"}).all(), HasSubstr("no grader for C"));
}

TEST_F(Kinds, OutputsAreScoredOneByOneAndLinksAreNotFollowed) {
  write("all/mine/four.out", "0 1 3 7\r\n");
  write("all/mine/five.out", "0 1 4 9 11");
  write("elsewhere", "0 1 4 10 12 17\n");
  fs::create_symlink(path("elsewhere"), path("all/mine/six.out"));
  const Value result =
      gavel({"judge", source_path("problems/ruler"), "all", "--json"}).json()["submissions"][0];
  EXPECT_NEAR(result["score"].number(), 25 + 25 * 6.0 / 7, 1e-6);
}

class Scored : public Problems {
 protected:
  /// The checker gives a tenth of the number that the solution prints.
  void write_problem(const std::string& groups) {
    write(
        "p/tenths.c",
        program(
            R"(fscanf(fopen(argv[2], "r"), "%ld", &a); fprintf(stderr, "points %g", a / 10.0); return 7;)"));
    write("p/gavel.yaml",
          "checker: tenths.c\ntests: {a: {text: '10', answer: ''}, b: {text: '4', answer: ''}, "
          "c: {text: '8', answer: ''}}\ngroups:\n" +
              groups);
  }
};

TEST_F(Scored, AGroupSumsOrTakesTheLeast) {
  write_problem("  g: {points: 30, scoring: sum}");
  EXPECT_NEAR(score_of(printer("a")), 22, 1e-9);
  write_problem("  g: {points: 30}");
  EXPECT_NEAR(score_of(printer("a")), 12, 1e-9);
  write_problem("  g: {points: 30, scoring: all}");
  EXPECT_EQ(score_of(printer("a")), 0);
  EXPECT_EQ(score_of(printer("10")), 30);
}

TEST_F(Scored, AGroupEarnsNothingUnlessThoseThatItNeedsPass) {
  write_problem(
      "  x: {points: 1, tests: a}\n  y: {points: 2, tests: b, needs: x}\n  z: {points: 4, tests: c, needs: "
      "y}");
  const Value result = judged(printer("a == 10 ? 0 : 10"));
  EXPECT_EQ(result["score"].number(), 0);
  EXPECT_EQ(result["tests"][2]["verdict"].text(), "SKIP");
  EXPECT_EQ(score_of(printer("a == 8 ? 0 : 10")), 3);
}

TEST_F(Scored, MoreThanTheTestIsWorthIsAJudgeError) {
  write_problem("  g: {points: 30}");
  EXPECT_THAT(judged(printer("50"))["message"].text(), HasSubstr("checker_points"));
}

TEST_F(Scored, VerifyHoldsASolutionToItsScoreInEachGroup) {
  write("p/echo.c", printer("a"));
  write_problem(
      "  x: {points: 10, tests: a}\n  y: {points: 10, tests: [b, c]}\nsolutions: {echo.c: {groups: {x: AC, "
      "y: 4}}}");
  expect_verified();
  write_problem(
      "  x: {points: 10, tests: a}\n  y: {points: 10, tests: [b, c]}\nsolutions: {echo.c: {groups: {y: "
      "5..9}}}");
  expect_unverified(1, "should score 5..9 in y, but it scores 4");
}

TEST_F(Scored, TheTestsOwnPointsMustMakeUpTheirGroups) {
  const std::string tests = "tests: {a: {text: '1', answer: '1', points: 70}, b: {text: '2', answer: '2'}}\n";
  write("p/gavel.yaml", tests + "groups: {g: {points: 100, scoring: sum}}");
  expect_unverified(1, "the group g is worth 100 points, but its tests add up to 120");
  write("p/gavel.yaml", tests + "groups: {g: {points: 100}}");
  expect_unverified(0, "the points of the test a have no effect");
}

TEST_F(Scored, ASolutionThatWasStoppedEarlyIsNotSaidToBeNearTheLimit) {
  write("p/right.c", printer("a"));
  write("p/slow.c", reader(R"(alarm(5); while (a == 2); printf("%ld\n", a);)"));
  write("p/gavel.yaml",
        "time_limit: 100ms\nreference: right.c\nsolutions: {slow.c: {score: 50}}\n"
        "tests: {a: {text: '1'}, b: {text: '2'}}\ngroups: {g: {points: 100, scoring: sum}}");
  expect_unverified(0, "the fastest too-slow solution over 15");
}

TEST_F(Scored, APartialScoreFromAKattisCheckerCatchesASolution) {
  write("p/right.c", printer("10"));
  write("p/half.c", printer("a == 1 ? 0 : 5"));
  write("p/check.c", reader(R"(chdir(argv[3]); fprintf(fopen("score_multiplier.txt", "w"), "%g", a / 10.0);
                               return a == 5 || a == 10 ? 42 : 43;)"));
  write("p/gavel.yaml",
        "checker: check.c\nreference: right.c\nsolutions: {half.c: WA}\n"
        "tests: {a: {text: '1'}, b: {text: '2'}}\ngroups: {g: {points: 100, scoring: sum}}");
  EXPECT_THAT(gavel({"verify", "p"}).out, testing::AllOf(HasSubstr("OK"), Not(HasSubstr("only one test"))));
}

TEST_F(Kinds, ACheckerForKattisIsToldFromOneForTestlib) {
  write_test("p/1", 4);
  write("p/gavel.yaml", "checker: check.c\n");
  write("p/check.c", reader(R"(fscanf(fopen(argv[2], "r"), "%ld", &b); return a == b ? 42 : 43;)"));
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_EQ(verdict_of(printer("a")), "WA");
}

TEST_F(Kinds, ASelfTestThatIsTreatedOtherwiseFailsVerify) {
  write_test("p/1", 4);
  const std::string start = "input: int a 1..9\nself_tests:\n  no-line-end: {input: '5', expect: invalid}\n";
  write("p/gavel.yaml", start + "  spaced: {input: \"4\\n\", answer: '8', output: ' 8 ', expect: AC}\n");
  expect_verified();
  write("p/gavel.yaml", start + "  nine: {input: \"9\\n\", expect: invalid}\n");
  expect_unverified(1, "gavel.yaml:4:3: the self-test nine fails: its input should be refused");
  write("p/gavel.yaml", start + "  same: {input: \"4\\n\", answer: '8', output: '8', expect: WA}\n");
  expect_unverified(1, "its output should get WA, but gets AC");
}

using Slips = Problems;

TEST_F(Slips, AHangThatOutlastsTheSearchIsStillAFinding) {
  write("hangs.c", program("alarm(10); for (;;);"));
  write("right.c", printer("a"));
  const Outcome outcome = gavel({"stress", "hangs.c", "--against", "right.c", "--input", "int a 1..1",
                                 "--time", "200ms", "--time-limit", "600ms", "--json"});
  EXPECT_EQ(outcome.json()["finding"]["verdict"].text(), "TLE") << outcome.all();
}

TEST_F(Slips, AnUntouchedArrayOfThreeGibibytesCompiles) {
  write_test("p/1", 4);
  EXPECT_EQ(verdict_of("char big[3000000000];\n" + printer("2 * a + big[a]")), "AC");
}

TEST_F(Slips, ExtensionsMayBeInCapitals) {
  write("p/A.IN", "4\n");
  write("p/A.OUT", "8\n");
  write("SOL.CPP", printer("2 * a"));
  EXPECT_EQ(gavel({"judge", "p", "SOL.CPP"}).status, 0);
}

TEST_F(Slips, AMisnamedOrFoldedFileAndSwappedArgumentsGetAHint) {
  write_test("p/1", 4);
  write("a.c", printer("a"));
  EXPECT_THAT(gavel({"judge", "a.c", "p"}).err, HasSubstr("the problem comes first"));
  write("p/gavel.yml", "time_limit: 1s\n");
  expect_unverified(2, "rename gavel.yml to gavel.yaml");
  fs::rename(path("p/gavel.yml"), path("p/gavel.yaml.txt"));
  expect_unverified(2, "rename gavel.yaml.txt to gavel.yaml");
  write("p/gavel.yaml", "input:\n  int n 1..5\n  int a[n] 1..5\n");
  expect_unverified(2, "write 'input: |'");
}

TEST_F(Slips, AnAutomaticCaseThatRepeatsATestIsDropped) {
  write("p/a.c", printer("a"));
  write("p/gavel.yaml",
        "input: int a 5..5\nreference: a.c\ntests: {own: {text: '5'}, more: {cases: [edge, worst]}}\n");
  EXPECT_EQ(gavel({"gen", "p", "--out", "out", "--json"}).json()["tests"].items().size(), 1U);
}

}  // namespace
}  // namespace gavel::test
