// What `verify` and `gen` must not keep quiet about.

#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

using SetterTrust = SumProblem;

TEST_F(SetterTrust, OneBrokenProblemDoesNotStopTheOthersFromBeingVerified) {
  write("unbuilt/1.in", "1\n");
  write("unbuilt/1.ans", "1\n");
  write("unbuilt/checker.c", "not C\n");
  write("unbuilt/gavel.yaml", "checker: checker.c\n");
  write("unread/gavel.yaml", "no_such_key: 1\n");
  const Outcome outcome = gavel(
      {"verify", "unbuilt", "unread", "missing", "sum", "--json", "--junit", "j.xml", "--report", "r.html"});
  EXPECT_EQ(outcome.status, 2);
  const Value problems = outcome.json()["problems"];
  EXPECT_THAT(problems[0]["errors"].dump(), HasSubstr("does not compile"));
  EXPECT_THAT(problems[1]["errors"].dump(), HasSubstr("no_such_key"));
  EXPECT_FALSE(problems[2]["ok"].is_true());
  EXPECT_TRUE(problems[3]["ok"].is_true());
  EXPECT_THAT(read("j.xml"), HasSubstr("does not compile"));
  EXPECT_TRUE(fs::exists(path("r.html")));
}

TEST_F(SetterTrust, AProblemNoneOfWhoseSolutionsRunsHereIsNotOk) {
  write("p/1.in", "1\n");
  write("p/1.ans", "1\n");
  write("p/solution.hs", "main = interact id\n");
  write("p/gavel.yaml", "solutions: {solution.hs: AC}\n");
  const Outcome outcome = gavel({"verify", "p"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("none of the solutions can be run here"));
}

TEST_F(SetterTrust, GenNamesEachTestThatItChanges) {
  EXPECT_THAT(gavel({"gen", "sum", "--out", "out"}).out, Not(HasSubstr("Changed")));
  write("sum/samples/1.in", "2\n2 1\n");
  write("sum/right.c", solution("sum += n == 1000;"));
  EXPECT_THAT(
      gavel({"gen", "sum", "--out", "out"}).out,
      testing::StartsWith("Changed the input of test sample-1.\nChanged the answer of test large-01.\n"
                          "Changed the answer of test large-02.\nWrote"));
  EXPECT_THAT(gavel({"gen", "sum", "--out", "out"}).out, Not(HasSubstr("Changed")));
}

TEST_F(SetterTrust, GenWarnsOfAGeneratorThatIsSeededByTheClock) {
  use_empty_cache();
  write("sum/ones.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { printf(\"1\\n%d\\n\", (int)(time(0) % "
        "1000000)); }\n");
  EXPECT_THAT(gavel({"gen", "sum", "--out", "out"}).err, HasSubstr("is not reproducible"));
}

TEST_F(SetterTrust, CowdateTakesSolutionsThatUseItsNamedFiles) {
  write("t/1.in", "1\n300000\n");
  write("t/1.ans", "300000\n");
  write("files.py", "open('cowdate.out', 'w').write(open('cowdate.in').read().split()[1])\n");
  EXPECT_EQ(gavel({"judge", source_path("problems/cowdate"), "files.py", "--tests", "t"}).status, 0);
}

TEST_F(SetterTrust, NamedFilesCanBeGivenOnTheCommandLine) {
  write("files.py", "open('b.txt', 'w').write(str(sum(map(int, open('a.txt').read().split()[1:]))))\n");
  EXPECT_EQ(gavel({"judge", "sum", "files.py", "--files", "a.txt,b.txt", "--time-limit", "2s"}).status, 0);
  EXPECT_THAT(gavel({"judge", "sum", "files.py", "--files", "../a"}).err, HasSubstr("not a plain file name"));
}

TEST_F(SetterTrust, CleaningIsNamedWhereItMayMatterAndCanBeTurnedOff) {
  write("t/1.in", "a\r\nb");
  write("t/1.ans", "a\r\nb");
  write("count/1.in", "a\r\nb");
  write("count/1.ans", "4\n");
  write("copies.c",
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); }\n");
  write("drops.c", "#include <stdio.h>\nint main(void) { puts(\"a\\nb\"); }\n");
  write("finds.c",
        "#include <stdio.h>\nint main(void) { getchar(); puts(getchar() == 13 ? \"4\" : \"0\"); }\n");
  EXPECT_THAT(gavel({"judge", "count", "finds.c"}).err, HasSubstr("1.in: this input was changed"));
  EXPECT_EQ(gavel({"judge", "count", "finds.c", "--exact-bytes"}).status, 0);
  EXPECT_EQ(gavel({"judge", "t", "drops.c", "--checker", "exact"}).status, 0);
  EXPECT_EQ(gavel({"judge", "t", "drops.c", "--checker", "exact", "--exact-bytes"}).status, 1);
  EXPECT_EQ(gavel({"judge", "t", "copies.c", "--checker", "exact", "--exact-bytes"}).status, 0);
}

}  // namespace
}  // namespace gavel::test
