// The rules that Kattis, DOMjudge and BAPCtools hold a package's data, scores and limits to.

#include "tests/packages/kattis_fixture.hpp"

namespace gavel::test {
namespace {

class KattisRules : public Kattis {
 protected:
  KattisRules() { write("p/.timelimit", "1\n"); }
  std::string message_of(const std::string& source) const { return judged(source)["message"].text(); }
};

TEST_F(KattisRules, JudgeMentionsAKeyOfAnotherVersionIfItBearsOnVerdicts) {
  write_plain_tests();
  write("p/problem.yaml", std::string(kNew) + "author: Someone\nvalidator_flags: case_sensitive\n");
  const std::string warnings = gavel({"judge", "p", "p/submissions/accepted/right.c"}).err;
  EXPECT_THAT(warnings, HasSubstr("'validator_flags' is not of this version"));
  EXPECT_THAT(warnings, Not(HasSubstr("author")));
}

TEST_F(KattisRules, TestsAreUsedAsTheyAreStored) {
  write_plain_tests();
  write("p/problem.yaml", "validator_flags: space_change_sensitive\n");
  for (const char* name : {"sample/1", "secret/a", "secret/b"}) {
    const std::string file = std::string("p/data/") + name + ".ans";
    write(file, read(file).substr(0, 1));
  }
  EXPECT_EQ(verdict_of(reader(R"(printf("%ld", 2 * a);)")), "AC");
  EXPECT_EQ(verdict_of(printer("2 * a")), "WA");
  EXPECT_THAT(gavel({"judge", "p", "submission.c"}).err,
              HasSubstr("1.ans: this file, like 2 others, has no final newline"));
  write("p/gavel.yaml", "exact_bytes: false\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(KattisRules, AFileThatTheContestSystemWouldStumbleOverFailsVerifyAlone) {
  write_plain_tests();
  write("p/input_validators/small.c", reader(R"(return getchar() == '\n' ? 42 : 43;)"));
  write("p/gavel.yaml", "tests: {added: {text: '4'}}\n");
  expect_verified();
  write("p/data/secret/a.in", "2\r\n");
  expect_unverified(1, "a.in: this file has CRLF line ends, and for that it is refused by small.c");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  write("p/data/secret/b.ans",
        "\xEF\xBB\xBF"
        "6\n");
  expect_unverified(1, "b.ans: this file starts with a byte order mark");
  EXPECT_EQ(verdict_of(printer("2 * a")), "WA");
}

TEST_F(KattisRules, NamesThatTheFormatForbidsAreIgnoredAndReported) {
  write_plain_tests();
  write("p/data/secret/a (copy).in", "2\n");
  write("p/data/secret/a (copy).ans", "5\n");
  write("p/submissions/accepted/-old.c", printer("a"));
  EXPECT_EQ(verdict_of(printer("2 * a")), "WA");
  write("p/problem.yaml", kNew);
  expect_unverified(0, "a (copy).in: the format ignores");
  expect_unverified(0, "-old.c: the format ignores");
}

TEST_F(KattisRules, YamlIsReadAsPythonReadsIt) {
  write_plain_tests();
  write("p/problem.yaml", "name: First\nlimits: {memory: 1_024}\nname: \"Last\none\"\n");
  ASSERT_EQ(run({"zip", "-qr", "p.kpp", "p"}).status, 0);
  const Outcome outcome = gavel({"verify", "p.kpp"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.all(), testing::AllOf(HasSubstr("Last one"), HasSubstr("'name' is repeated")));
}

TEST_F(KattisRules, AScoreThatTheFormatForbidsIsAJudgeError) {
  write_plain_tests();
  write("p/problem.yaml", std::string(kNew) + "type: scoring\n");
  write("p/output_validator/main.c",
        validator(R"(fprintf(fopen("score.txt", "w"), "%d", a == 4 ? 80 : 10);)", writes("score.txt", "0")));
  EXPECT_THAT(message_of(printer("2 * a")), HasSubstr("80 points on a test that is worth 50"));
  EXPECT_THAT(message_of(wrong_on(2)), HasSubstr("score.txt for an output that it rejected"));
  write("p/data/secret/test_group.yaml", "score_aggregation: min\n");
  EXPECT_EQ(score_of(printer("2 * a")), 10);
  write("p/data/secret/test_group.yaml", "score_aggregation: pass-fail\n");
  EXPECT_THAT(message_of(printer("2 * a")), HasSubstr("lets it give no score"));
}

TEST_F(KattisRules, ALegacyValidatorGivesScoresOnlyIfThePackageSaysSo) {
  write_plain_tests();
  write("p/output_validators/main.c", validator(writes("score.txt", "7")));
  write("p/problem.yaml", "type: scoring\nvalidation: custom\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "JE");
  write("p/problem.yaml", "type: scoring\nvalidation: custom score\n");
  EXPECT_EQ(score_of(printer("2 * a")), 21);
}

TEST_F(KattisRules, GradingKeysInProblemYamlOverrideThoseOfTheFolders) {
  write_plain_tests();
  write("p/data/secret/testdata.yaml", "accept_score: 2\n");
  write("p/problem.yaml", "type: scoring\ngrading: {accept_score: 5}\n");
  EXPECT_EQ(score_of(printer("2 * a")), 15);
}

TEST_F(KattisRules, AGroupWithoutPointsIsTheMinimum) {
  write("p/problem.yaml", std::string(kNew) + "type: scoring\n");
  write("p/data/secret/test_group.yaml", "score_aggregation: min\n");
  write_subtasks("test_group.yaml", "max_score: 30\n", "max_score: 100\n");
  EXPECT_EQ(score_of(printer("2 * a")), 30);
  write("p/data/secret/g1/test_group.yaml", "max_score: 0\n");
  EXPECT_EQ(score_of(printer("2 * a")), 0);
}

TEST_F(KattisRules, AStatedLimitMustLeaveRoomAndFitTheResolution) {
  write_plain_tests();
  write("p/problem.yaml",
        std::string(kNew) + "limits: {time_limit: 1.5, time_multipliers: {ac_to_time_limit: 100}}\n");
  write(
      "p/submissions/accepted/slow.c",
      "#include <time.h>\n" + reader(R"(while (clock() < 0.02 * CLOCKS_PER_SEC); printf("%ld\n", 2 * a);)"));
  expect_unverified(1, "no multiple of time_resolution");
  expect_unverified(1, "should be at least 100 times that");
  expect_unverified(1, ".timelimit:1:1: this time limit is not used");
}

TEST_F(KattisRules, DomjudgeTakesLooseFilesForOneValidatorAndExpectsScores) {
  write_plain_tests();
  write("p/problem.yaml", "type: scoring\nvalidation: custom\n");
  write("p/output_validators/build", "#!/bin/sh\ncc -o run judge.c\n");
  write("p/output_validators/judge.c", validator(""));
  write("p/submissions/accepted/tagged/main.c", "// @expected_score@: 2\n" + printer("2 * a"));
  expect_unverified(0, "should score 2, but it scores 3");
}

TEST_F(KattisRules, DomjudgesOldLayoutHasItsLimitAndItsComparison) {
  write("old/domjudge-problem.ini",
        "name = Old one ; a comment\ntimelimit = \"3\"\nspecial_compare = float\n");
  write("old/1.in", "1\n");
  write("old/1.out", "2.00000001\n");
  EXPECT_EQ(gavel({"judge", "old", "p/submissions/accepted/right.c"}).status, 0);
  const Value report = gavel({"verify", "old", "--json"}).json()["problems"][0];
  EXPECT_EQ(report["time_limit_ms"].number(), 3000);
  EXPECT_EQ(report["name"].text(), "Old one");
}

TEST_F(KattisRules, GeneratorsYamlIsNumberedSplitAndFilledInAsByBapctools) {
  write("p/problem.yaml", std::string(kNew) + "constants: {N: 1_0}\n");
  write("p/generators/last.c", program(R"(printf("%d\n", (int)strlen(argv[argc - 1]));)"));
  write("p/generators/hand.in", "7\n");
  write("p/generators/hand.ans", "14.5\n");
  write("p/generators/hand.yaml", "output_validator_args: [float_tolerance, '0.5']\n");
  write("p/generators/generators.yaml", R"(data:
  invalid_input: {include: [huge]}
  invalid_answer: {data: {huge: {in: '101', ans: '0'}}}
  invalid_output: {data: {raw: {in: '5', ans: '10', out: '{{N}}'}}}
  secret:
    data:
      small: {include: [hand], data: [escaped: 'last.c a\ b"\"c"']}
      large:
        data:
          - : last.c x{{N}}
          - hand: {copy: hand}
)");
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/secret/large/1.in") + read("out/secret/small/2-hand.in") +
                read("out/secret/small/3-escaped.in"),
            "3\n7\n5\n");
  expect_verified();
}

}  // namespace
}  // namespace gavel::test
