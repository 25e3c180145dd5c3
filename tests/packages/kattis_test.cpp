#include "tests/packages/kattis_fixture.hpp"

namespace gavel::test {
namespace {

TEST_F(Kattis, OpensInPlaceAndWritesNothingThere) {
  write_plain_tests();
  const std::string before = run({"find", "p", "-printf", "%p %T@\n"}).out;
  expect_verified();
  EXPECT_EQ(judged(wrong_on(3))["tests"][2]["name"].text(), "secret/b");
  EXPECT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/secret/b.ans"), "6\n");
  EXPECT_EQ(run({"find", "p", "-printf", "%p %T@\n"}).out, before);
}

TEST_F(Kattis, OpensAsAZip) {
  write_plain_tests();
  ASSERT_EQ(run({"zip", "-qry", "p.zip", "p"}).status, 0);
  expect_verified("p.zip");
}

TEST_F(Kattis, MessagesNameAZipsFilesByTheZip) {
  write_plain_tests();
  ASSERT_EQ(run({"zip", "-qry", "good.zip", "p"}).status, 0);
  EXPECT_EQ(gavel({"verify", "good.zip", "--json"}).json()["problems"][0]["path"].text(), "good.zip/p");
  write("p/problem.yaml", "name: [\n");
  ASSERT_EQ(run({"zip", "-qry", "bad.zip", "p"}).status, 0);
  EXPECT_THAT(gavel({"verify", "bad.zip"}).err, testing::StartsWith("bad.zip/p/problem.yaml:1:"));
}

TEST_F(Kattis, TheDefaultValidatorIgnoresCaseAndTakesItsFlagsByGroup) {
  write("p/data/secret/word/1.in", "2\n");
  write("p/data/secret/word/1.ans", "Four\n");
  write_test("p/data/secret/x/1", 50);
  write("p/data/secret/x/testdata.yaml", "output_validator_flags: float_tolerance 0.02\n");
  write("p/.timelimit", "1\n");
  const std::string source = reader(R"(puts(a == 1 ? "2" : a == 2 ? "FOUR" : "101");)");
  EXPECT_EQ(verdict_of(source), "AC");
  write("p/problem.yaml", "validator_flags: case_sensitive\n");
  EXPECT_EQ(verdict_of(source), "WA");
}

TEST_F(Kattis, ValidatorsGetTheirGroupsFlagsAndMustSay42) {
  write_subtasks("testdata.yaml", "input_validator_flags: 2\n", "input_validator_flags: 3\n");
  expect_unverified(1, "g2/b.in: refused by small.c");
  write("p/input_validators/small.c", program(""));
  expect_unverified(1, "exited with status 0");
}

TEST_F(Kattis, TheTimeLimitIsDerivedByEachVersionsRule) {
  write_plain_tests();
  write("p/submissions/accepted/slow.c",
        "#include <time.h>\n" +
            reader(R"(while (a == 2 && clock() < 0.22 * CLOCKS_PER_SEC); printf("%ld\n", 2 * a);)"));
  const auto limit = [&] {
    return gavel({"verify", "p", "--json"}).json()["problems"][0]["time_limit_ms"].number();
  };
  EXPECT_EQ(limit(), 2000);
  write("p/problem.yaml", std::string(kNew) + "limits: {time_resolution: 0.4}\n");
  EXPECT_EQ(limit(), 800);
  write("p/problem.yaml", std::string(kNew) + "limits: {time_limit: 3}\n");
  EXPECT_EQ(limit(), 3000);
}

TEST_F(Kattis, ATooSlowSubmissionMustMissADerivedLimitByTheMargin) {
  write_plain_tests();
  write("p/problem.yaml",
        std::string(kNew) + "limits: {time_resolution: 0.1, time_multipliers: {time_limit_to_tle: 4}}\n");
  write("p/submissions/time_limit_exceeded/near.c",
        "#include <time.h>\n" +
            reader(R"(while (a == 2 && clock() < 0.2 * CLOCKS_PER_SEC); printf("%ld\n", 2 * a);)"));
  expect_unverified(1, "should take 4 times the time limit of 100 ms");
}

TEST_F(Kattis, OnlyTheEarlierVersionsLetATooSlowSubmissionBeWrongToo) {
  write_plain_tests();
  write("p/.timelimit", "0.1");
  write("p/submissions/time_limit_exceeded/both.c",
        reader(R"(alarm(5); while (a == 3); printf("%ld\n", a == 1 ? 2L : 0L);)"));
  expect_verified();
  write("p/problem.yaml", kNew);
  expect_unverified(1, "should get only AC or TLE, but it gets WA: test secret/a");
}

TEST_F(Kattis, ASubmissionInTheWrongFolderFails) {
  write_plain_tests();
  write("p/submissions/wrong_answer/fine.c", printer("a + a"));
  expect_unverified(1, "should get WA, but it passes every test");
}

TEST_F(Kattis, ATagInASourceWidensItsFolderButCannotContradictIt) {
  write_plain_tests();
  write("p/submissions/wrong_answer/stale.c", "// @EXPECTED_RESULTS@: CORRECT\n" + wrong_on(3));
  write("p/submissions/mixed/later.c", "// @EXPECTED_RESULTS@: RUN-ERROR\n" + reader("return a == 3;"));
  write("p/submissions/run_time_error/either.c",
        "// @EXPECTED_RESULTS@: RUN-ERROR, WRONG-ANSWER\n" + wrong_on(3));
  expect_verified();
  write("p/submissions/mixed/other.c", "// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n" + wrong_on(3));
  expect_unverified(1, "should get AC or TLE, but it gets WA");
}

TEST_F(Kattis, SubmissionsYamlAddsRulesForSomeTests) {
  write("p/problem.yaml", std::string(kNew) + "type: scoring\n");
  write_subtasks("test_group.yaml", "max_score: 40\n", "max_score: 60\n");
  write("p/submissions/rejected/half.c", wrong_on(4));
  write("p/submissions/submissions.yaml",
        "rejected/{half,other}.c:\n  score: 40\n  secret/g1: {permitted: [AC]}\n  secret/g2: {required: "
        "[WA], score: 0}\n");
  expect_verified();
  write("p/submissions/submissions.yaml", "rejected/*:\n  secret/g*: {permitted: [AC]}\n");
  expect_unverified(1, "should get AC in secret/g*, but it gets WA: test secret/g2/b");
}

TEST_F(Kattis, GroupsOf2025SumAndRequireOthers) {
  write("p/problem.yaml", std::string(kNew) + "type: scoring\n");
  write_subtasks("test_group.yaml", "max_score: 40\n",
                 "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/g1\n");
  EXPECT_EQ(score_of(wrong_on(3)), 70);
  EXPECT_EQ(score_of(wrong_on(2)), 0);
  EXPECT_EQ(score_of(wrong_on(1)), 100);
}

TEST_F(Kattis, LegacyGroupsAreScoredByTheirGraders) {
  write("p/problem.yaml", "type: scoring\n");
  write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n");
  write("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n");
  write_subtasks("testdata.yaml", "accept_score: 30\ngrader_flags: min\n",
                 "on_reject: break\ngrading: custom\ngrader_flags: 35\n");
  write(
      "p/graders/count.c",
      program(
          R"(char word[9]; double score; while (scanf("%8s %lf", word, &score) == 2) a += !strcmp(word, "AC");
                                        printf("AC %ld\n", a * atol(argv[1]));)"));
  write("p/submissions/partially_accepted/most.c", wrong_on(4));
  expect_verified();
  EXPECT_EQ(score_of(wrong_on(4)), 65);
  EXPECT_EQ(judged(wrong_on(3), {"--all"})["score"].number(), 30);
  EXPECT_EQ(score_of(wrong_on(1)), 100);
  write("p/submissions/partially_accepted/most.c", printer("a + a"));
  expect_unverified(1, "should get a part of the score");
  write("p/data/secret/g1/testdata.yaml", "grader_flags: min\n");
  expect_unverified(0, "right.c: is accepted, but scores 71 and not the best score, 100");
}

TEST_F(Kattis, AnOutputValidatorIsBuiltByItsScriptAndGivesScores) {
  write("p/problem.yaml", std::string(kNew) + "type: scoring\n");
  write_plain_tests();
  write("p/output_validator/build", "#!/bin/sh\r\ncc -o run main.c\r\n");
  write(
      "p/output_validator/main.c",
      reader(
          R"(chdir(argv[3]); if (a == 0) return 0; fputs(a % 2 ? "0.5" : "1", fopen("score_multiplier.txt", "w")); return 42;)"));
  EXPECT_EQ(score_of(wrong_on(3)), 75);
  EXPECT_EQ(verdict_of(printer("0")), "JE");
}

TEST_F(Kattis, AMultiPassValidatorKeepsItsFeedbackFolder) {
  write("p/problem.yaml", std::string(kNew) + "type: multi-pass\n");
  write_plain_tests();
  write("p/output_validator/main.c",
        reader(R"(fscanf(fopen(argv[1], "r"), "%ld", &b); chdir(argv[3]); if (a != 2 * b) return 43;
      if (!fopen("seen", "r")) { fopen("seen", "w"); fprintf(fopen("nextpass.in", "w"), "%ld\n", a); } return 42;)"));
  expect_verified();
  EXPECT_THAT(judged(wrong_on(6))["message"].text(), HasSubstr("test secret/b: pass 2"));
}

TEST_F(Kattis, IncludedFilesConstantsArgumentsAndTestFilesReachTheSubmission) {
  write("p/problem.yaml", std::string(kNew) + "constants: {factor: 2}\nlimits: {time_limit: 1}\n");
  write_plain_tests();
  write("p/include/c/driver.c",
        "long solve(long);\n" + reader(R"(FILE* more = fopen("more", "r"); if (more) fscanf(more, "%ld", &b);
      printf("%ld\n", solve(a + b + (argc > 1 ? atol(argv[1]) : 0)));)"));
  write("p/data/secret/b.in", "0\n");
  write("p/data/secret/b.yaml", "args: ['1']\n");
  write("p/data/secret/b.files/more", "2\n");
  EXPECT_EQ(verdict_of("long solve(long a) { return 2 * a; }"), "AC");
}

TEST_F(Kattis, ConstantsAreFilledIntoThePackagesFilesAndNotIntoAContestants) {
  write("p/problem.yaml", std::string(kNew) + "constants: {n: 2}\nlimits: {time_limit: 1}\n");
  write_plain_tests();
  write("p/include/c/factor.h", "#define FACTOR {{n}}\n");
  write("p/submissions/accepted/right.c", printer("{{n}} * a"));
  expect_verified();
  EXPECT_EQ(gavel({"judge", "p", "p/submissions/accepted/right.c"}).status, 0);
  EXPECT_EQ(verdict_of("#include \"factor.h\"\n" +
                       reader(R"(long n = a, m[1][1] = {{n}}; printf("%ld\n", FACTOR * m[0][0]);)")),
            "AC");
}

TEST_F(Kattis, ValidationCasesAreSelfTests) {
  write("p/problem.yaml", kNew);
  write_plain_tests();
  write("p/data/invalid_input/large.in", "101\n");
  write_test("p/data/invalid_output/1", 5);
  write("p/data/invalid_output/1.out", "11\n");
  expect_verified();
  write("p/data/invalid_output/1.out", "10\n");
  expect_unverified(1, "the self-test invalid_output/1 fails");
}

TEST_F(Kattis, GeneratorsYamlMakesTheTestsWithBapctoolsNamesAndSeeds) {
  write("p/generators/last_two.c", program(R"(printf("%ld\n", atol(argv[1]) % 100);)"));
  write("p/generators/hand/made.in", "7\n");
  write("p/generators/generators.yaml", R"(solution: /submissions/accepted/right.c
data:
  secret:
    data:
      - typed: {in: '5'}
      - copied: {copy: hand/made}
      - counted: {generate: 'last_two.c 1{count}', count: 7}
      - seeded: last_two.c {seed:1}
)");
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/secret/01-typed.ans"), "10\n");
  EXPECT_EQ(read("out/secret/02-copied.in"), "7\n");
  EXPECT_EQ(read("out/secret/09-counted-7.in"), "17\n");
  EXPECT_EQ(read("out/secret/10-seeded.in"), "91\n");
  write("bad.c", printer("a < 50 ? 2 * a : 0"));
  EXPECT_EQ(gavel({"stress", "p", "bad.c"}).status, 1);
}

TEST_F(Kattis, ACountMakesAsManyTestsInAFolderThatIsNotNumbered) {
  write("p/generators/echo.c", program("puts(argv[1]);"));
  write("p/generators/generators.yaml", R"(data:
  secret:
    data:
      g1: {data: {many: {generate: 'echo.c {count}', count: 8..=10}}}
      g2: {include: [many]}
)");
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(
      read("out/secret/g1/many-08.in") + read("out/secret/g1/many-10.in") + read("out/secret/g2/many-09.in"),
      "8\n10\n9\n");
}

TEST_F(Kattis, AWrappedPackageIsNeverTakenForPlainTests) {
  write_plain_tests();
  write("README.txt", "");
  fs::create_directories(path("contest/day"));
  fs::rename(path("p"), path("contest/day/p"));
  ASSERT_EQ(run({"zip", "-qr", "p.zip", "contest", "README.txt"}).status, 0);
  EXPECT_THAT(gavel({"verify", "p.zip"}).out, HasSubstr("Double"));
  EXPECT_THAT(gavel({"verify", "contest"}).err,
              HasSubstr("holds 1 problem; name one, such as contest/day/p"));
}

TEST_F(Kattis, DomjudgesTimeLimitIsFoundAfterAnApostrophe) {
  write_plain_tests();
  write("p/domjudge-problem.ini", "name = Bob's problem\r\ntimelimit='3'\r\n");
  EXPECT_EQ(gavel({"verify", "p", "--json"}).json()["problems"][0]["time_limit_ms"].number(), 3000);
}

TEST_F(Kattis, AFileThatIsPassedOverIsNamedUnlessItIsLitter) {
  write_plain_tests();
  write("p/data/secret/c.in.txt", "5\n");
  write("p/submissions/stray.c", printer("a"));
  write("p/submissions/accepted/Thumbs.db", "");
  expect_unverified(1, "c.in.txt: this is not read as a test");
  expect_unverified(1, "stray.c: this is in no folder");
  EXPECT_THAT(gavel({"verify", "p"}).all(), Not(HasSubstr("Thumbs")));
}

TEST_F(Kattis, AProgramMayLinkToAHeaderOfItsContestAndToNothingElse) {
  write_plain_tests();
  write("p/input_validators/shared/main.c", "#include \"most.h\"\n" + reader("return a <= MOST ? 42 : 43;"));
  const auto link_to = [&](const fs::path& target) {
    write(target, "#define MOST 2\n");
    fs::remove(path("p/input_validators/shared/most.h"));
    fs::create_symlink(path(target), path("p/input_validators/shared/most.h"));
  };
  link_to("common/most.h");
  expect_unverified(1, "secret/b.in: refused by shared");
  for (const fs::path& target : {path("common/most.txt"), top / "most.h"}) {
    link_to(target);
    expect_unverified(0, "leads out of the package and is refused, so the validator shared was not run");
  }
}

TEST_F(Kattis, AGavelYamlBesideItReplacesTheArgumentsOfItsTests) {
  write_plain_tests();
  write("p/gavel.yaml", "validator_args: ['2']\n");
  expect_unverified(1, "secret/b.in: refused by small.c");
}

TEST_F(Kattis, AFileOrACountPastItsLimitIsRefused) {
  write_plain_tests();
  std::string rules = "data:\n  secret:\n    data:\n      all: {data: [a: {in: '1', count: 1000}]}\n";
  for (int copy = 0; copy < 100; ++copy) rules += "      g" + std::to_string(copy) + ": {include: [all]}\n";
  write("p/generators/generators.yaml", rules);
  expect_unverified(2, "more than 100,000 tests");
  fs::resize_file(path("p/problem.yaml"), std::uintmax_t{3} << 30);
  launcher.insert(launcher.begin(), {"sh", "-c", R"(ulimit -v 1000000; exec "$@")", "sh"});
  expect_unverified(2, "larger than 16 MiB");
  fs::rename(path("p/problem.yaml"), path("p/problem.xml"));
  expect_unverified(2, "larger than 32 MiB");
}

TEST_F(Kattis, ASubmissionMustKeepToTheLanguagesAndTheSizeOfCode) {
  write_plain_tests();
  write("p/problem.yaml", std::string(kNew) + "languages: [c, python3]\nlimits: {code: 1, time_limit: 1}\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_THAT(judged(printer("2 * a") + std::string(1024, ' '))["message"].text(),
              HasSubstr("at most 1 KiB of code"));
  write("p/problem.yaml", std::string(kNew) + "languages: python3\nlimits: {time_limit: 1}\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "CE");
}

TEST_F(Kattis, AGavelYamlBesideItAddsShrinking) {
  write_plain_tests();
  write("p/gavel.yaml", "input: int a 1..1000\n");
  write("bad.c", printer("a < 50 ? 2 * a : 0"));
  const Outcome outcome = gavel({"stress", "p", "bad.c", "--json"});
  EXPECT_EQ(read(outcome.json()["finding"]["file"].text()), "50\n") << outcome.all();
}

TEST_F(Kattis, WhatCannotBeRunIsNotChecked) {
  write_plain_tests();
  write("p/submissions/accepted/right.hs", "main = pure ()\n");
  write("p/input_validators/rules.viva", "<a>\n");
  write("p/data/invalid_input/odd.in", "3\n");
  const Value report = gavel({"verify", "p", "--json"}).json();
  EXPECT_TRUE(report["ok"].is_true());
  EXPECT_EQ(report["problems"][0]["solutions"].items().size(), 1U);
  EXPECT_EQ(report["problems"][0]["not_checked"].items().size(), 3U) << report.dump();
  EXPECT_EQ(gavel({"validate", "p", "p/data/secret/a.in"}).status, 2);
  EXPECT_THAT(gavel({"gen", "p", "--out", "out"}).err, HasSubstr("rules.viva: this validator was not run"));
}

TEST_F(Kattis, AMisspeltKeyOrFolderIsReported) {
  write_plain_tests();
  write("p/problem.yaml", "limits:\n  memroy: 64\n");
  write("p/submissions/wrong_anwser/x.c", printer("a"));
  write("p/data/secret/testdata.yaml", "on_rejet: break\n");
  write("p/input_validator/x.c", printer("a"));
  for (const char* words :
       {"problem.yaml:2:3: unknown key 'memroy'; did you mean 'memory'?", "did you mean 'wrong_answer'?",
        "did you mean 'on_reject'?", "did you mean 'input_validators'?"})
    expect_unverified(1, words);
}

TEST_F(Kattis, ALinkOrPathThatLeavesThePackageIsRefused) {
  write_plain_tests();
  write("outside.in", "private\n");
  for (const char* name : {"p/data/secret/c.in", "p/data/secret/a.files", "p/submissions/accepted/x.c",
                           "p/include/c", "p/gavel.yaml"}) {
    fs::create_directories(path(name).parent_path());
    fs::create_symlink(path("outside.in"), path(name));
    expect_unverified(2, "leads out of the package");
    fs::remove(path(name));
  }
  fs::create_symlink("a.in", path("p/data/secret/c.in"));
  fs::create_symlink("a.ans", path("p/data/secret/c.ans"));
  expect_verified();
  write(
      "p/generators/generators.yaml",
      "data: {secret: {data: {a: , w: {in: '1'}, x: {in: '1'}, y: {in: '1'}, z: {copy: ../../outside}}}}\n");
  expect_unverified(2, "leads out of the package");
}

}  // namespace
}  // namespace gavel::test
