#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The problem is "double the number", and the test N.in holds N.
class Hydro : public Problems {
 protected:
  void write_tests(int count) const {
    for (int number = 1; number <= count; ++number) write_test("p/" + std::to_string(number), number);
  }
  static std::string cases(std::initializer_list<int> numbers) {
    std::string list;
    for (const int number : numbers)
      list += "{input: " + std::to_string(number) + ".in, output: " + std::to_string(number) + ".ans}, ";
    return "cases: [" + list + "]";
  }
  static std::string wrong_on(int number) {
    return printer("a == " + std::to_string(number) + " ? 0 : 2 * a");
  }

  /// One test worth 30 points, whose checker has `body`.
  Value checked_by(const std::string& type, const std::string& body, const std::string& submission) const {
    write_tests(1);
    write("p/check.c",
          "#define READ(file) (fscanf(fopen(file, \"r\"), \"%ld\", &a) == 1 ? a : -1)\n" + program(body));
    write("p/config.yaml",
          "checker_type: " + type + "\nchecker: check.c\nsubtasks: [{score: 30, " + cases({1}) + "}]\n");
    return judged(submission);
  }
};

TEST_F(Hydro, CasesAreFoundByNameAndTheLastOnesGetTheOddPoints) {
  write_tests(3);
  write_test("p/spare", 9);
  write("p/config.yaml", "time: 500ms\nmemory: 64m\n");
  EXPECT_EQ(score_of(wrong_on(1)), 67);
  EXPECT_EQ(score_of(wrong_on(3)), 66);
  EXPECT_THAT(gavel({"judge", "p", "submission.c"}).err,
              HasSubstr("spare.in: Hydro makes no case of this file"));
}

TEST_F(Hydro, ACheckerThatTheConfigurationDoesNotNameIsMentioned) {
  write_tests(1);
  write("p/config.yaml", "time: 500ms\n");
  write("p/chk.cpp", "int main() {}\n");
  write("s.c", printer("2 * a"));
  EXPECT_THAT(gavel({"judge", "p", "s.c"}).err, HasSubstr("chk.cpp: this program is not used"));
}

TEST_F(Hydro, AConfigurationThatOnlyNamesLanguagesIsRead) {
  write_tests(1);
  write("p/config.yaml", "langs: [py]\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "CE");
}

TEST_F(Hydro, ExportHasSubtasksInItsFileNamesAndIsNoKattisPackage) {
  write("p/problem.yaml", "title: Twice\npid: P1\n");
  write_test("p/testdata/a1-1", 1);
  write_test("p/testdata/a1-2", 2);
  write_test("p/testdata/a2-1", 3);
  EXPECT_EQ(score_of(wrong_on(1)), 50);
  write("p/testdata/config.yaml", "subtasks: [{id: 2, score: 80, cases: []}]\n");
  EXPECT_EQ(score_of(wrong_on(1)), 80);
  EXPECT_EQ(gavel({"judge", "p", "submission.c"}).err, "");
}

TEST_F(Hydro, SubtasksTakeTheLeastTheSumOrTheMostAndNeedTheirDependencies) {
  write_tests(4);
  write("p/config.yaml", "subtasks:\n- {id: 4, score: 8, if: [1], " + cases({4}) + "}\n- {id: 1, score: 1, " +
                             cases({1, 2}) + "}\n- {id: 2, score: 21, type: sum, " + cases({1, 2}) +
                             "}\n- {id: 3, type: max, " + cases({1, 3}) + "}\n");
  EXPECT_EQ(score_of(printer("2 * a")), 100);
  EXPECT_EQ(score_of(wrong_on(1)), 11 + 70);
  EXPECT_EQ(score_of(wrong_on(4)), 92);
}

TEST_F(Hydro, OlderConfigurationHasALineForEachCase) {
  write_tests(2);
  write("p/config.ini", "2\r\n1.in|1.ans|1|30|65536\r\n2.in|2.ans|1|70\r\n");
  EXPECT_EQ(score_of(wrong_on(1)), 70);
}

TEST_F(Hydro, EachSubtaskHasItsOwnLimitsUnlessTheCommandGivesOne) {
  write_tests(2);
  write("p/config.yaml", "subtasks:\n- {score: 1, memory: 16m, " + cases({1}) +
                             "}\n- {score: 2, time: 50ms, " + cases({2}) + "}\n- {score: 4, time: 5s, " +
                             cases({2}) + "}\n");
  const std::string greedy = "#include <time.h>\nvolatile char room[32 << 20];\n" +
                             reader(
                                 "if (a == 1) for (b = 0; b < sizeof room; b += 4096) room[b] = 1;"
                                 "else while (clock() < CLOCKS_PER_SEC / 8) {} printf(\"%ld\\n\", 2 * a);");
  EXPECT_EQ(score_of(greedy), 4);
  EXPECT_EQ(judged(greedy, {"--time-limit", "5s", "--memory-limit", "256MiB"})["score"].number(), 7);
}

TEST_F(Hydro, NamedFilesMustBeUsed) {
  write_tests(1);
  write("p/config.yaml", "filename: twice\n");
  const std::string opens_input = "freopen(\"twice.in\", \"r\", stdin);";
  const std::string opens_output = "freopen(\"twice.out\", \"w\", stdout);";
  const std::string doubles = "scanf(\"%ld\", &a); printf(\"%ld\\n\", 2 * a);";
  EXPECT_EQ(verdict_of(program(opens_input + opens_output + doubles)), "AC");
  EXPECT_EQ(verdict_of(program(opens_input + doubles)), "RE");
  EXPECT_EQ(verdict_of(program(opens_output + doubles)), "WA");
}

TEST_F(Hydro, EachTypeOfCheckerIsCalledAndReadInItsOwnWay) {
  const std::string right = printer("2 * a");
  const std::string near = printer("3");
  const auto expect_scores = [&](const std::string& type, const std::string& body, double partial) {
    EXPECT_EQ(checked_by(type, body, right)["score"].number(), 30) << type;
    const Value result = judged(near);
    EXPECT_EQ(result["score"].number(), partial) << type;
    EXPECT_EQ(result["verdict"].text(), "WA") << type;
  };
  expect_scores("hustoj", "return READ(argv[2]) != 2 ? 250 : READ(argv[3]) == 2 ? 0 : 9;", 0);
  expect_scores("qduoj", "return argc == 3 && READ(argv[2]) == 2 ? 0 : 9;", 0);
  expect_scores("lemon",
                "b = READ(argv[2]); fprintf(fopen(argv[5], \"w\"), \"%s\", b == 2 ? argv[4] : b == 3 ? "
                "\"7.9\" : \"0\");",
                7);
  expect_scores(
      "syzoj", "b = READ(\"user_out\"); puts(b == READ(\"answer\") ? \"100\" : b == 3 ? \"25\" : \"0\");", 7);
  expect_scores("kattis",
                "scanf(\"%ld\", &b); chdir(argv[3]); if (b > 0) fputs(\"7\", fopen(\"score.txt\", \"w\")); "
                "return b == 2 ? 42 : 43;",
                7);
  for (const std::string said :
       {"points 0.25", "points 25 x", "partially correct (25) x", "wrong answer score(7) x"})
    expect_scores("testlib",
                  "b = READ(argv[2]); fputs(b == 2 ? \"ok \" : b == 3 ? \"" + said + "\" : \"\", stderr);",
                  7);
}

TEST_F(Hydro, SubmissionCannotGiveItselfPointsThroughAQuote) {
  const std::string quoting =
      "char text[99] = {0}; fread(text, 1, 98, fopen(argv[2], \"r\"));"
      "if (READ(argv[2]) == 2) return !fputs(\"ok \", stderr); fprintf(stderr, \"wrong answer %s\", text);";
  const Value result = checked_by("testlib", quoting, program("puts(\"status(1) score(30)\");"));
  EXPECT_EQ(result["verdict"].text(), "WA");
  EXPECT_EQ(result["score"].number(), 0);
}

TEST_F(Hydro, CheckerThatNeverSaysOkIsReadByItsStatusWithAWarning) {
  EXPECT_EQ(checked_by("testlib", "return READ(argv[2]) != 3;", printer("3"))["verdict"].text(), "AC");
  EXPECT_THAT(gavel({"verify", "p"}).all(),
              HasSubstr("Hydro accepts only if standard error starts with 'ok '"));
}

TEST_F(Hydro, TestlibIsFoundAboveTheProblemAndItsStockCheckersByName) {
  write_tests(1);
  write("testlib.h", "#define SAY(text) fputs(text, stderr)\n");
  write("p/talk.c", "#include \"testlib.h\"\n" + program("puts(\"4\"); fflush(stdout); scanf(\"%ld\", &a);"
                                                         "SAY(a == 8 ? \"ok \" : \"wrong answer \");"));
  write("p/config.yaml", "type: interactive\ninteractor: talk.c\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_EQ(verdict_of(printer("3")), "WA");
  write("p/config.yaml", "checker_type: testlib\nchecker: rcmp4\n");
  EXPECT_EQ(verdict_of(program("puts(\"2.0001\");")), "AC");
  EXPECT_EQ(verdict_of(program("puts(\"2.001\");")), "WA");
}

TEST_F(Hydro, WhatGavelCannotJudgeIsRefusedByName) {
  write_tests(1);
  write("p/compile.sh", "");
  for (const auto& [config, words] : std::map<std::string, std::string>{
           {"type: objective", "of the type 'objective'"},
           {"user_extra_files: [compile.sh]", "does not run compile.sh"},
           {"checker_type: lemn", "did you mean 'lemon'?"},
           {"time: 1 s", "config.yaml:1:7: Hydro cannot read this limit"},
           {"subtasks: [{id: 1, if: [1], " + cases({1}) + "}]", "depends on itself"},
           {"cases: [{input: ../../x}]", "leads out of the package"}}) {
    write("p/config.yaml", config);
    expect_unverified(2, words);
  }
}

TEST_F(Hydro, ConfigurationOfAnotherProgramLeavesAFolderPlain) {
  write_tests(2);
  write("p/config.yaml", "type: service\nserver:\n  time: 5\n");
  EXPECT_EQ(score_of(wrong_on(1)), 0);
}

}  // namespace
}  // namespace gavel::test
