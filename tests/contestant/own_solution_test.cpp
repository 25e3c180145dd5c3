// What `judge` shows for one solution, and which tests it finds for it.

#include "tests/contestant/programs.hpp"
#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

class OwnSolution : public Workspace {
 protected:
  void add_test(const std::string& name, const std::string& input, const std::string& answer) const {
    write(name + ".in", input);
    write(name + ".ans", answer);
  }

  /// The names of the tests on which `judge` runs a solution, or else its error.
  std::string tests_for(Words arguments) const {
    arguments.insert(arguments.begin(), {"judge", "--all", "--json"});
    const Outcome outcome = gavel(arguments);
    if (outcome.status == 2) return outcome.err;
    std::string names;
    for (const Value& test : outcome.json()["submissions"][0]["tests"].items())
      names += (names.empty() ? "" : " ") + test["name"].text();
    return names;
  }

  /// What `judge` says of a program that prints `output`.
  std::string judged(const std::string& input, const std::string& output, const std::string& answer,
                     const Words& options = {}) const {
    write("a.py", "print('''" + output + "''', end='')\n");
    add_test("1", input, answer);
    Words arguments{"judge", "a.py"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return gavel(arguments).out;
  }
};

TEST_F(OwnSolution, AFailureShowsTheInputBothOutputsAndStandardError) {
  write("a.c", kAdds);
  add_test("1", "1 2\n", "4\n");
  EXPECT_THAT(gavel({"judge", "a.c"}).out, HasSubstr("\nTest 1 (1.in):\n  input      1 2\n  expected   4\n  "
                                                     "got        3\n  stderr     a=1\n\nWA on test 1"));
}

TEST_F(OwnSolution, LongTextsAreCutAroundTheDifference) {
  std::string lines;
  std::string row;
  for (int number = 0; number < 5000; ++number) {
    lines += std::to_string(number) + "\n";
    row += std::to_string(number) + " ";
  }
  const std::string said =
      judged(row + "\nlast\n", lines + row + "wrong " + row, lines + row + "right " + row);
  EXPECT_THAT(said, HasSubstr("4999 wrong 0 1"));
  EXPECT_THAT(said, HasSubstr("4999 right 0 1"));
  EXPECT_THAT(said, HasSubstr(" last\n"));
  EXPECT_LT(said.size(), 1500U);
}

TEST_F(OwnSolution, TheFailingCaseIsNamedOnlyWhereTheLayoutTells) {
  EXPECT_THAT(judged("3\n1\n5\n2\n6 7\n1\n8\n", "5\n0\n8\n", "5\n13\n8\n"),
              HasSubstr("case 2 of 3:\n  input      2\n             6 7\n"));
  const std::string trees = "3\n2\n1 2\n4\n1 2\n2 3\n2 4\n1\n";
  EXPECT_THAT(judged(trees, "NO\nYES\n1 2\nYES\n2\n", "NO\nYES\n1 2\nYES\n1\n"),
              HasSubstr("case 3 of 3:\n  input      1\n"));
  EXPECT_THAT(judged("3\n1 2 3\n", "1\n0\n3\n", "1\n2\n3\n"), HasSubstr("Test 1 (1.in):"));
  EXPECT_THAT(judged("2\n1\n2\n", "1\n0\n3\n", "1\n2\n3\n"), HasSubstr("Test 1 (1.in):"));
}

TEST_F(OwnSolution, TheMessageNamesACheckerThatThenAccepts) {
  const auto expect_hint = [&](const std::string& output, const std::string& answer,
                               const std::string& checker) {
    EXPECT_THAT(judged("1\n", output, answer), HasSubstr("--checker " + checker + ".\n"));
    EXPECT_THAT(judged("1\n", output, answer, {"--checker", checker}), HasSubstr("\nAC, score 100"));
  };
  expect_hint(std::string(3000, 'x') + " Yes\n", std::string(3000, 'x') + " YES\n", "tokens-nocase");
  expect_hint("0.500000\n", "0.5\n", "float:1e-6");
  expect_hint("YES\n1 3\n", "YES\n2 2\n", "first-line");
  EXPECT_THAT(judged("1\n", "Yes 1000000001\n", "YES 1000000000\n"), Not(HasSubstr("--checker")));
  EXPECT_THAT(judged("1\n", "YES\nNO\n", "YES\nYES\n"), Not(HasSubstr("--checker")));
  EXPECT_THAT(judged("1\n", "NO\n", "YES\n1\n", {"--checker", "first-line"}), HasSubstr("\nWA on test"));
  EXPECT_THAT(judged("1\n", "", "YES\n1\n", {"--checker", "first-line"}), HasSubstr("\nWA on test"));
}

TEST_F(OwnSolution, ATestWithNoAnswerIsShownAndEarnsNothing) {
  write("a.c", kAdds);
  write("mine.in", "5 5\n");
  const Outcome alone = gavel({"judge", "a.c"});
  EXPECT_EQ(alone.status, 2);
  EXPECT_THAT(alone.out, HasSubstr("  got        10\n"));
  EXPECT_THAT(alone.out, Not(HasSubstr("AC")));

  add_test("1", "1 2\n", "3\n");
  const Outcome beside = gavel({"judge", "a.c", "--json"});
  EXPECT_EQ(beside.status, 0);
  EXPECT_EQ(beside.json()["submissions"][0]["unanswered"][0]["output"].text(), "10\n");
  EXPECT_THAT(beside.err, HasSubstr("its output is not checked"));
  EXPECT_EQ(gavel({"judge", "a.c", "--csv", "marks.csv"}).status, 2);

  write("mine.in", "five\n");
  const Outcome crashed = gavel({"judge", "a.c"});
  EXPECT_EQ(crashed.status, 1);
  EXPECT_THAT(crashed.out, HasSubstr("RE on test mine, score 0"));
}

TEST_F(OwnSolution, InAContestsFolderEachSolutionGetsItsOwnTests) {
  for (const char* name : {"A-1", "a_2", "A/3", "B-1", "C1-1", "C2-1", "D-1", "extra"})
    add_test(name, "1 2\n", "3\n");
  for (const char* name : {"A.c", "A_brute.c", "B.c", "C1.c", "any.c"}) write(name, kAdds);
  EXPECT_EQ(tests_for({"A.c"}), "A/3 A-1 a_2 extra");
  EXPECT_EQ(tests_for({"A_brute.c", "A.c"}), "A/3 A-1 a_2 extra");
  EXPECT_EQ(tests_for({"C1.c"}), "C1-1 extra");
  EXPECT_THAT(gavel({"judge", "B.c"}).err,
              HasSubstr("left out 6 tests named for other problems: A, C1, C2, D"));
  const std::string all = "A/3 A-1 B-1 C1-1 C2-1 D-1 a_2 extra";
  EXPECT_EQ(tests_for({"any.c"}), all);
  EXPECT_EQ(tests_for({"A.c", "--tests", "."}), all);
  EXPECT_THAT(tests_for({"A.c", "B.c"}), HasSubstr("for different problems"));
  write("gavel.yaml", "time_limit: 1s\n");
  EXPECT_EQ(tests_for({"A.c"}), all);
}

TEST_F(OwnSolution, TheContestMayStandBeforeTheLetterOfASolutionOrOfATest) {
  for (const char* name : {"A-1", "B-1"}) add_test(name, "1 2\n", "3\n");
  for (const char* name : {"1900A.c", "cf1900_a.c", "abc300-A.c", "problemA.c", "1900A_brute.c"}) {
    write(name, kAdds);
    EXPECT_EQ(tests_for({name}), "A-1") << name;
  }
  for (const char* name : {"1901C-1", "1901D-1"}) add_test(name, "1 2\n", "3\n");
  for (const char* name : {"1901C.c", "C.c"}) {
    write(name, kAdds);
    EXPECT_EQ(tests_for({name}), "1901C-1") << name;
  }
}

TEST_F(OwnSolution, ASolutionIsNeverJudgedOnOtherProblemsAlone) {
  for (const char* name : {"A-1", "B-1"}) add_test(name, "1 2\n", "3\n");
  for (const char* name : {"A.c", "C.c"}) write(name, kAdds);
  EXPECT_THAT(tests_for({"C.c"}), HasSubstr("all for other problems"));
  add_test("mine", "1 2\n", "3\n");
  EXPECT_EQ(tests_for({"C.c"}), "mine");
}

TEST_F(OwnSolution, TestsThatMayBeAnotherProblemsAreNotUsedWithoutAWord) {
  add_test("B/1", "1 2\n", "3\n");
  for (const char* name : {"C.c", "A/main.c"}) {
    write(name, kAdds);
    const Outcome outcome = gavel({"judge", name});
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    EXPECT_THAT(outcome.err, HasSubstr("may be for another problem: B")) << name;
  }
}

TEST_F(OwnSolution, ALateLetterNamesAProblemOnlyAfterTheOneBeforeIt) {
  for (const char* name : {"H-1", "I-1", "J-1", "n_100"}) add_test(name, "1 2\n", "3\n");
  write("H.c", kAdds);
  EXPECT_EQ(tests_for({"H.c"}), "H-1 n_100");
}

TEST_F(OwnSolution, CpEditorsTestsGoWithTheirSourceAndSubtasksStay) {
  for (const char* name : {"sum_1", "sum_2", "other_1", "b_1", "large_1"}) add_test(name, "1 2", "3");
  for (const char* name : {"sum.c", "other.c"}) write(name, kAdds);
  EXPECT_EQ(tests_for({"sum.c"}), "b_1 large_1 sum_1 sum_2");
}

TEST_F(OwnSolution, CphsTestsAndLimitsAreReadWhereTheyLie) {
  const auto keep = [&](const std::string& name, char hash, const std::string& source,
                        const std::string& tests) {
    write(
        "cf/.cph/." + name + "_" + std::string(32, hash) + ".prob",
        R"({"name":"Local: a","url":"","interactive":false,"memoryLimit":1,"timeLimit":3000,"group":"local","local":true,"srcPath":")" +
            source + R"(","tests":[)" + tests + "]}");
  };
  write("cf/a.c", kAdds);
  keep(
      "a.c", 'a', path("cf/a.c"),
      R"({"id":1,"input":"1 2","output":"3"},{"id":2,"input":"","output":""},{"id":3,"input":"2 2\r\n","output":"5\n"},{"id":4,"input":"7 7","output":""})");
  keep("a.c", 'b', "/moved/a.c", R"({"id":1,"input":"0 0","output":"0"})");
  keep("a.cpp", 'c', "/moved/a.cpp", R"({"id":1,"input":"0 0","output":"0"})");
  const Value result =
      gavel({"judge", "cf/a.c", "--memory-limit", "64MiB", "--json"}).json()["submissions"][0];
  EXPECT_THAT(result["message"].text(), HasSubstr("test cph-3: line 1, token 1: expected '5', got '4'"));
  EXPECT_EQ(result["tests"].items().size(), 2U);
  EXPECT_EQ(result["unanswered"][0]["output"].text(), "14\n");

  write("cf/b.py", "print(0)\n");
  keep("b.py", 'd', "/moved/b.py", R"({"id":1,"input":"0 0","output":"0"})");
  EXPECT_THAT(gavel({"judge", "cf/b.py"}).out, HasSubstr("needed more than 1 MiB"));
  keep("b.py", 'd', "/moved/b.py", "{");
  EXPECT_THAT(tests_for({"cf/b.py"}), HasSubstr(".prob: this is not valid JSON"));
}

}  // namespace
}  // namespace gavel::test
