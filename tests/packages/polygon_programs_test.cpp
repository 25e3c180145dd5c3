// How Polygon builds and calls a package's programs, and what their points and testsets come to.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The problem is to double a number.
class PolygonPrograms : public Problems {
 protected:
  PolygonPrograms() {
    write("p/tests/01", "1\r\n");
    write("p/files/check.c", checker("return a != b;"));
    write("p/solutions/main.c", printer("2 * a"));
  }

  /// `verdict` has the output in `a` and the answer in `b`.
  static std::string checker(const std::string& verdict) {
    return program(R"(fscanf(fopen(argv[2], "r"), "%ld", &a); fscanf(fopen(argv[3], "r"), "%ld", &b);)" +
                   verdict);
  }

  static std::string testset(const std::string& name, const std::string& tests, int milliseconds = 1000) {
    return "<testset name='" + name + "'><time-limit>" + std::to_string(milliseconds) +
           "</time-limit><memory-limit>268435456</memory-limit><input-path-pattern>" + name +
           "/%02d</input-path-pattern><tests>" + tests + "</tests></testset>";
  }

  void write_xml() const {
    write("p/problem.xml",
          "<problem><judging " + judging + ">" + testsets + "</judging><files><resources>" + resources +
              "</resources><executables><executable><source path='files/gen.c'/></executable>"
              "</executables></files><assets><checker><source path='files/" +
              checker_name + "'/></checker>" + assets +
              "<solutions><solution tag='main'><source path='solutions/main.c'/></solution>" + solutions +
              "</solutions></assets></problem>");
  }

  std::string judging;
  std::string testsets = testset("tests", "<test method='manual' group='easy'/>");
  std::string resources;
  std::string checker_name = "check.c";
  std::string assets;
  std::string solutions;
};

TEST_F(PolygonPrograms, ResourcesAreFoundByAngleIncludesAndAsPascalUnits) {
  write("p/files/same.h", "#define SAME(a, b) (a == b)\n");
  write("p/files/check.c", "#include <same.h>\n" + checker("return !SAME(a, b);"));
  write("p/files/verdicts.pas", "unit verdicts;\ninterface\nconst wrong = 1;\nimplementation\nend.\n");
  write("p/files/check.pas",
        "uses verdicts;\nvar f: text; s: string;\n"
        "begin assign(f, paramstr(2)); reset(f); readln(f, s); if s <> '2' then halt(wrong) end.\n");
  resources = "<file path='files/same.h'/><file path='files/verdicts.pas'/>";
  for (const char* name : {"check.c", "check.pas"}) {
    checker_name = name;
    write_xml();
    EXPECT_EQ(verdict_of(printer("2 * a")), "AC") << name;
    EXPECT_EQ(verdict_of(printer("a")), "WA") << name;
  }
}

TEST_F(PolygonPrograms, SourcesAreBuiltAsTheirTypesAndWindowsHaveThem) {
  write("p/tests/01", "3000000000\n");
  write(
      "p/solutions/main.c",
      "#include <stdio.h>\nint main() { __int64 a; scanf(\"%I64d\", &a); printf(\"%1I64d\\n\", 2 * a); }\n");
  write("p/solutions/ms.cpp",
        "#include <cstdio>\nint main() { long concept; scanf(\"%ld\", &concept); printf(\"%ld\", 2 * "
        "concept); }\n");
  write("p/solutions/fpc.pas",
        "function f(a: int64): int64; begin result := 2 * a end;\nvar a: int64;\nbegin read(a); write(f(a)) "
        "end.\n");
  solutions =
      "<solution tag='accepted'><source path='solutions/ms.cpp' type='cpp.ms2017'/></solution>"
      "<solution tag='accepted'><source path='solutions/fpc.pas' type='pas.fpc'/></solution>";
  write_xml();
  expect_verified();
  EXPECT_EQ(verdict_of(program(R"(puts("6000000000");)")), "AC");
}

TEST_F(PolygonPrograms, OnlyACheckerThatAsksIsToldTheGroup) {
  write("p/files/relay.c", program(R"(if (argc != 4) return 3; puts("1"); fflush(stdout);
                                      scanf("%ld", &b); fprintf(fopen(argv[2], "w"), "%ld\n", b);)"));
  assets = "<interactor><source path='files/relay.c'/></interactor>";
  write_xml();
  write("p/files/check.c", checker("return argc != 4 ? 3 : a != b;"));
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  write(
      "p/files/check.c",
      checker(R"(return argc != 8 || strcmp(argv[6], "--group") || strcmp(argv[7], "easy") ? 3 : a != b;)"));
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(PolygonPrograms, RareStatusesRejectOnlyWithTestlibsWords) {
  write("p/files/check.c",
        checker(R"(if (a == b) return 0; if (a != 13) fputs("unexpected eof here", stderr); return 8;)"));
  write_xml();
  EXPECT_EQ(verdict_of(printer("7")), "WA");
  EXPECT_EQ(verdict_of(printer("13")), "JE");
}

TEST_F(PolygonPrograms, TheCheckersPointsCountWhereTestsHaveNone) {
  write("p/tests/02", "5\n");
  testsets = testset("tests", "<test method='manual' points='0.0'/><test method='manual' points='0.0'/>");
  write_xml();
  for (const std::string lead : {"points ", "points points_info="}) {
    write("p/files/check.c", checker("fprintf(stderr, \"" + lead + "%ld fine\\n\", a); return 7;"));
    EXPECT_EQ(score_of(printer("a + 1")), 8) << lead;
  }
}

TEST_F(PolygonPrograms, AGeneratorsFilesMayHavePaddedNumbersAndMustBeThere) {
  write("p/files/gen.c",
        program(R"(puts("writing"); fputs("4\n", fopen("001", "w")); fputs("5\n", fopen("02", "w"));)"));
  fs::remove(path("p/tests/01"));
  const std::string two =
      "<test method='generated' cmd='gen' from-file='1'/><test method='generated' cmd='gen' from-file='2'/>";
  testsets = testset("tests", two);
  write_xml();
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/01.in") + read("out/02.in"), "4\n5\n");
  testsets = testset("tests", two + "<test method='generated' cmd='gen' from-file='3'/>");
  write_xml();
  expect_unverified(1, "did not write the file 3");
}

TEST_F(PolygonPrograms, APythonGraderImportsTheSubmissionAsSolution) {
  write("p/files/__main__.py", "import solution\nprint(solution.twice(int(input())))\n");
  resources =
      "<file for-types='python.*' path='files/__main__.py'><assets><asset name='solution'/></assets></file>";
  write("p/solutions/right.py", "def twice(a): return 2 * a\n");
  solutions = "<solution tag='accepted'><source path='solutions/right.py' type='python.3'/></solution>";
  write_xml();
  expect_verified();
}

TEST_F(PolygonPrograms, FurtherTestsetsAreRunUnlessTheirLimitsDiffer) {
  write("p/more/01", "1\r\n");
  write("p/more/02", "2\r\n");
  const std::string main = testsets;
  testsets = main + testset("more", "<test method='manual'/><test method='manual'/>");
  write_xml();
  const Value result = judged(printer("2"));
  EXPECT_EQ(result["tests"].items().size(), 2U);
  EXPECT_THAT(result["message"].text(), HasSubstr("test more/02"));
  testsets = main + testset("more", "<test method='manual'/>", 5000);
  write_xml();
  EXPECT_THAT(gavel({"judge", "p", "submission.c"}).err, HasSubstr("and not more, which has other limits"));
}

TEST_F(PolygonPrograms, AStressTestsSeedIsNotTakenForAnOptionsValue) {
  write("p/files/gen.c",
        "#define opt(name) (strcmp(argv[1], \"--\" name) == 0 && argc > 2)\n" +
            program(R"(if (opt("big")) return 3; printf("%d\n", argc > 2 ? atoi(argv[2]) % 9 + 1 : 1);)"));
  fs::remove(path("p/tests/01"));
  testsets = testset("tests", "<test method='generated' cmd='gen --big'/>");
  write_xml();
  write("bad.c", printer("a == 5 ? 0 : 2 * a"));
  const Outcome outcome = gavel({"stress", "p", "bad.c", "--seed", "1"});
  EXPECT_EQ(outcome.status, 1) << outcome.all();
}

TEST_F(PolygonPrograms, NamedFilesAreRequiredWhereTheMainSolutionUsesThem) {
  judging = "input-file='in.txt'";
  write("p/solutions/main.c", program(R"(fscanf(fopen("in.txt", "r"), "%ld", &a); printf("%ld", 2 * a);)"));
  write_xml();
  expect_verified();
  EXPECT_EQ(verdict_of(printer("2 * a")), "WA");
}

TEST_F(PolygonPrograms, AnInvalidTestIsNotRefusedForItsLineEndsAlone) {
  write("p/files/val.c", reader("return getchar() != '\\n' ? 3 : 0;"));
  write("p/files/tests/01", "7\r\n");
  assets =
      "<validators><validator><source path='files/val.c'/><testset><input-path-pattern>files/tests/%02d"
      "</input-path-pattern><tests><test verdict='invalid'/></tests></testset></validator></validators>";
  write_xml();
  expect_unverified(1, "its input should be refused, and is not");
}

}  // namespace
}  // namespace gavel::test
