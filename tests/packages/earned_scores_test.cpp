#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The problem "p" is to double the first number of the input.
class EarnedScores : public Problems {
 protected:
  void write_problem(const std::string& keys) const {
    write("p/right.c", printer("2 * a"));
    write("p/gavel.yaml", "reference: right.c\n" + keys);
  }

  void write_subtasks() const {
    write_problem(
        "input: int a, b 1..1000\ntests: {s: {text: 1 1}, l: {text: 50 1}}\n"
        "groups: {small: {points: 40, where: a <= 10}, large: {points: 60, where: a > 10}}");
    write("t/1.in", "1 2\n");
    write("t/3.in", "30 4\n");
  }

  static std::string fails_on(int number) {
    return printer("a == " + std::to_string(number) + " ? 0 : 2 * a");
  }

  double score_on_folder(const std::string& source) const {
    return judged(source, {"--tests", "t"})["score"].number();
  }

  /// What judging a right solution says on standard error.
  std::string notes(const Words& more = {}) const {
    write("right.c", printer("2 * a"));
    Words arguments{"judge", "p", "right.c"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return gavel(arguments).err;
  }

  void write_package(const std::string& problem_yaml) const {
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n" + problem_yaml);
    write("p/submissions/accepted/right.c", printer("2 * a"));
    write_test("p/data/secret/g1/a", 1);
  }
};

TEST_F(EarnedScores, ATestWithWrongWhiteSpaceJoinsTheGroupsOfItsTokens) {
  write_subtasks();
  for (const char* input : {"3 4 \n", " 3\t4\n\n\n", "3\n4\n", "\n3  4"}) {
    write("t/2.in", input);
    EXPECT_EQ(score_on_folder(fails_on(3)), 60) << input;
  }
}

TEST_F(EarnedScores, FailingAnInvalidTestCostsTheLastGroup) {
  write_subtasks();
  write("t/2.in", "3 4000\n");
  EXPECT_EQ(score_on_folder(fails_on(3)), 40);
  EXPECT_EQ(score_on_folder(printer("2 * a")), 100);
  EXPECT_THAT(notes({"--tests", "t"}), HasSubstr("the test 2 is in no group with points"));
}

TEST_F(EarnedScores, AGroupThatOtherTestsLeaveEmptyEarnsNothing) {
  write_subtasks();
  fs::remove(path("t/3.in"));
  EXPECT_EQ(score_on_folder(printer("2 * a")), 40);
  EXPECT_THAT(notes({"--tests", "t"}), HasSubstr("no test is in the group large, so it earns nothing"));
}

TEST_F(EarnedScores, GroupsThatListTheirTestsDoNotApplyToOthers) {
  write_problem("tests: {a: {text: '1'}}\ngroups: {x: {points: 7, tests: a}}");
  write_test("t/1", 1);
  write_test("t/2", 2);
  EXPECT_EQ(score_on_folder(printer("2 * a")), 100);
  EXPECT_EQ(score_on_folder(fails_on(2)), 0);
  EXPECT_THAT(notes({"--tests", "t"}), HasSubstr("100 or 0"));
}

TEST_F(EarnedScores, OnlyASampleMayFailForFree) {
  write_problem(
      "tests: {sample: {text: '1'}, a: {text: '2'}, b: {text: '3'}, c: {text: '4'}, d: {text: '5'}}\n"
      "groups: {x: {points: 30, tests: a}, y: {points: 70, tests: b}, z: {points: 0, tests: c}}");
  EXPECT_EQ(score_of(fails_on(1)), 100);
  EXPECT_EQ(score_of(fails_on(4)), 30);
  EXPECT_EQ(score_of(fails_on(5)), 30);
  fs::rename(path("p"), path("source"));
  for (const char* format : {"gavel", "kattis", "kattis-legacy"}) {
    fs::remove_all(path("p"));
    ASSERT_EQ(gavel({"convert", "source", "--to", format, "--out", "p"}).status, 0);
    EXPECT_EQ(score_of(fails_on(5)), 30) << format;
  }
}

TEST_F(EarnedScores, AGroupWithoutTestsIsAnError) {
  write_problem("input: int a 1..9\ntests: {a: {text: '1'}}\ngroups: {large: {points: 40, where: a > 5}}");
  EXPECT_THAT(notes(), HasSubstr("no test is in the group large"));
  fs::remove_all(path("p"));
  write_package("type: scoring\n");
  write("p/data/secret/g1/test_group.yaml", "max_score: 40\n");
  write("p/data/secret/g2/test_group.yaml", "max_score: 60\n");
  EXPECT_THAT(notes(), HasSubstr("no test is in the group secret/g2"));
}

TEST_F(EarnedScores, ACheckerThatFailsAfterAWrongAnswerLeavesNoScore) {
  write("p/check.c",
        program(R"(fscanf(fopen(argv[1], "r"), "%ld", &a); fscanf(fopen(argv[2], "r"), "%ld", &b);
      return a == 3 && b == 3 ? 3 : b != 2 * a;)"));
  write_problem(
      "checker: check.c\ntests: {a: {text: '1'}, b: {text: '2'}, c: {text: '3'}}\ngroups: {g: {points: 90, "
      "scoring: sum}}");
  const Value result = judged(printer("a == 1 ? 2 : a"));
  EXPECT_EQ(result["verdict"].text(), "JE");
  EXPECT_EQ(result["score"].number(), 0);
}

TEST_F(EarnedScores, JudgeNamesWhatAPackageSaysInVain) {
  write_package("");
  write("p/data/secret/g1/test_group.yaml", "max_score: 40\n");
  write("p/data/secret/lost.ans", "2\n");
  write_test("p/data/hidden/b", 2);
  write("p/static_validator/check.c", program(""));
  const std::string said = notes();
  for (const char* part : {"'max_score' has no effect", "lost.ans", "data/hidden", "static_validator"})
    EXPECT_THAT(said, HasSubstr(part));
}

TEST_F(EarnedScores, JudgeNamesWhatAPatternMisses) {
  write_problem("checker_args: [1e-6]\ntests: {t: {files: t/*.in}}");
  write_test("p/t/1", 1);
  write("p/t/2.IN", "2\n");
  write("p/t/3.ans", "6\n");
  const std::string said = notes();
  for (const char* part : {"2.IN", "3.ans", "'checker_args' has no effect"})
    EXPECT_THAT(said, HasSubstr(part));
  EXPECT_THAT(said, Not(HasSubstr("1.ans")));
  fs::create_symlink("nowhere", path("p/t/4.in"));
  EXPECT_THAT(notes(), HasSubstr("4.in: this is a link to a file that is not there"));
}

TEST_F(EarnedScores, SettingsThatCannotBeReadAreNotPassedOver) {
  write_package("");
  write("p/gavel.yml", "time_limit: 5s\n");
  EXPECT_THAT(notes(), HasSubstr("rename gavel.yml to gavel.yaml"));
  fs::remove(path("p/gavel.yml"));
  fs::create_symlink("nowhere", path("p/data/secret/test_group.yaml"));
  EXPECT_THAT(notes(), HasSubstr("link to a file that is not there"));
}

}  // namespace
}  // namespace gavel::test
