#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The problem is to double a number. Its tests are 1, by hand, and 2 to 4, generated.
class Polygon : public Problems {
 protected:
  Polygon() {
    write("p/tests/01", "1\r\n");
    write("p/files/gen.c", program("if (argc != 2) return 1; puts(argv[1]);"));
    write("p/files/val.c", reader(R"(return a > 2 && !strcmp(argv[argc - 1], "easy") ? 3 : 0;)"));
    write(
        "p/files/check.c",
        program(
            R"(fscanf(fopen(argv[2], "r"), "%ld", &a); fscanf(fopen(argv[3], "r"), "%ld", &b); return a != b;)"));
    write("p/solutions/main.c", printer("2 * a"));
    write("p/solutions/most.c", printer("a < 4 ? 2 * a : 0"));
  }

  void write_xml(const std::string& tag = "wrong-answer", const std::string& judging = "",
                 const std::string& assets = "") {
    write("p/problem.xml",
          R"(<?xml version="1.0"?>
<problem><names><name language="english" value="Double"/></names>
<judging )" + judging +
              R"(><testset name="tests"><time-limit>500</time-limit><memory-limit>67108864</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>
<test method="manual" sample="true" group="easy" points="0"/><test method="generated" cmd="gen 2" group="easy" points="20"/>
<test method="generated" cmd="gen 3" group="hard" points="30"/><test method="generated" cmd="gen 4" group="hard" points="50"/></tests>
<groups><group name="hard" points-policy="each-test"><dependencies><dependency group="easy"/></dependencies></group>
<group name="easy" points-policy="complete-group"/></groups></testset></judging>
<files><executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables></files>
<assets><checker><source path="files/check.c"/></checker>)" +
              assets + R"(
<validators><validator><source path="files/val.c"/></validator></validators>
<solutions><solution tag="main"><source path="solutions/main.c"/></solution>
<solution tag=")" +
              tag + R"("><source path="solutions/most.c"/></solution></solutions></assets></problem>)");
  }
};

TEST_F(Polygon, GroupsFollowTheirPoliciesAndDependencies) {
  write_xml();
  expect_verified();
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 70);
  EXPECT_EQ(score_of(printer("a == 1 ? 0 : 2 * a")), 0);
}

TEST_F(Polygon, ASolutionIsHeldToItsTag) {
  write_xml("time-limit-exceeded");
  expect_unverified(1, "should get TLE, but it gets WA: test 04");
  write_xml("wrong-anwser");
  expect_unverified(2, "problem.xml:13:1: unknown tag 'wrong-anwser'; did you mean 'wrong-answer'?");
}

TEST_F(Polygon, TheValidatorIsToldTheGroup) {
  write_xml();
  write("p/tests/01", "3\n");
  expect_unverified(1, "refused by val.c");
}

TEST_F(Polygon, NamedFilesAreUsed) {
  write_xml("wrong-answer", R"(input-file="in.txt" output-file="out.txt")");
  EXPECT_EQ(verdict_of(program(
                R"(fscanf(fopen("in.txt", "r"), "%ld", &a); fprintf(fopen("out.txt", "w"), "%ld", 2 * a);)")),
            "AC");
}

TEST_F(Polygon, TheCheckerJudgesTheInteractorsLog) {
  write("p/files/relay.c",
        program(R"(fscanf(fopen(argv[1], "r"), "%ld", &a); printf("%ld\n", a); fflush(stdout);
                                      scanf("%ld", &b); fprintf(fopen(argv[2], "w"), "%ld\n", b);)"));
  const std::string interactor = R"(<interactor><source path="files/relay.c"/></interactor>)";
  write_xml("wrong-answer", "", interactor);
  expect_verified();
  write_xml("wrong-answer", R"(run-count="2")", interactor);
  EXPECT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/03.ans"), "12\n");
}

TEST_F(Polygon, BadXmlAndPathsThatLeaveAreRefused) {
  write("outside.c", printer("a"));
  write_xml("wrong-answer", "", R"(<interactor><source path="../outside.c"/></interactor>)");
  expect_unverified(2, "leads out of the package");
  write("p/problem.xml", "<problem>\n<judging></problem>");
  expect_unverified(2, "problem.xml:2:");
}

TEST_F(Polygon, BecomesAGavelYamlWithTheSameScores) {
  write_xml();
  ASSERT_EQ(gavel({"convert", "p", "--to", "gavel", "--out", "q"}).status, 0);
  fs::remove_all(path("p"));
  fs::rename(path("q"), path("p"));
  expect_verified();
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 70);
}

TEST_F(Polygon, TestsAreNamedByTheirNumbersWhateverThePattern) {
  write_xml();
  std::string xml = read("p/problem.xml");
  write("p/problem.xml", xml.replace(xml.find("tests/%02d<"), 11, "\n  tests/%d/input\n<"));
  write("p/tests/1/input", "1\n");
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/1.in") + read("out/4.in"), "1\n4\n");
}

}  // namespace
}  // namespace gavel::test
