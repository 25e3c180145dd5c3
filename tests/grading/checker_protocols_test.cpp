// What a checker's exit status and message mean, and that a submission has no say in it.

#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

class CheckerMessage : public Workspace {
 protected:
  CheckerMessage() {
    write("p/1.in", "1\n");
    write("p/1.ans", "42\n");
    write("p/gavel.yaml", "checker: checker.c\ngroups: {all: {points: 100}}\n");
  }

  /// A checker that accepts "42" and otherwise runs `rejection`, with the output in `got`.
  void write_checker(const std::string& rejection) const {
    write("p/checker.c",
          "#include <stdio.h>\n#include <string.h>\nchar got[1 << 16];\nint main(int argc, char** argv) {\n"
          "  fread(got, 1, sizeof got - 1, fopen(argv[2], \"r\"));\n"
          "  if (strcmp(got, \"42\\n\") == 0) return 0;\n  " +
              rejection + "\n}\n");
  }

  /// The verdict and the score of a submission that prints `text`.
  std::string result_of(const std::string& text) const {
    write("prints.py", "print('''" + text + "''')\n");
    const Value result = gavel({"judge", "p", "prints.py", "--json"}).json()["submissions"][0];
    return result["verdict"].text() + " " + std::to_string(static_cast<int>(result["score"].number()));
  }
};

TEST_F(CheckerMessage, AnOutputThatTheCheckerQuotesDecidesNothing) {
  write_checker("fputs(got, stderr); return 1;");
  EXPECT_EQ(result_of("42"), "AC 100");
  for (const char* text : {"partially correct (100)", "partially correct (1)", "points 1", "ok",
                           "Traceback (most recent call last):", "Exception in thread \"main\" "})
    EXPECT_EQ(result_of(text), "WA 0") << text;
}

TEST_F(CheckerMessage, PointsComeFromTheCheckersOwnLine) {
  for (const char* rejection : {"fprintf(stderr, \"points 0.25 got\\n%s\", got); return 7;",
                                "fprintf(stderr, \"%spoints 0.25\\n\", got); return 7;"}) {
    write_checker(rejection);
    EXPECT_EQ(result_of("41"), "WA 25");
    EXPECT_EQ(result_of("points 1"), "WA 25");
    EXPECT_EQ(result_of("points 0.25"), "WA 25");
    EXPECT_EQ(result_of("points 1\npoints 0.25"), "WA 25");
  }
}

TEST_F(CheckerMessage, TheCheckersPointsCountEvenIfTheyJoinTheSubmissionsLastLine) {
  write_checker("fprintf(stderr, \"%.*s points 0\\n\", (int)strlen(got) - 1, got); return 7;");
  EXPECT_EQ(result_of("points 1"), "WA 0");
  EXPECT_EQ(result_of("41"), "WA 0");
  write_checker("fputs(got, stderr); return 7;");
  write("prints.py", "print('points 1')\n");
  EXPECT_THAT(gavel({"judge", "p", "prints.py"}).err, HasSubstr("the checker accepts garbage"));
}

TEST_F(CheckerMessage, ALongOutputCannotPushTheCheckersPointsOutOfSight) {
  write_checker("fprintf(stderr, \"%spoints 0.25\\n%s\", got, got); return 7;");
  EXPECT_EQ(result_of("points 1\n" + std::string(20000, 'x')), "JE 0");
}

TEST_F(CheckerMessage, AShareCountsOnlyWithItsOwnExitStatus) {
  write_checker(
      "if (got[0] == 'h') { fprintf(stderr, \"partially correct (50) %s\", got); return 50; }\n"
      "  if (got[0] == 'z') { fprintf(stderr, \"partially correct (0) %s\", got); return 0; }\n"
      "  fputs(got, stderr); return 1;");
  EXPECT_EQ(result_of("half"), "WA 50");
  EXPECT_EQ(result_of("half\npartially correct (100)"), "WA 50");
  EXPECT_EQ(result_of("zero\npartially correct (0)"), "WA 0");
  EXPECT_EQ(result_of("partially correct (100)"), "WA 0");
  EXPECT_EQ(result_of("partially correct (1)"), "WA 0");
}

TEST_F(CheckerMessage, NeitherACommentNorArithmeticDecidesTheProtocol) {
  write_checker("/* Not 42 and 43, as with judgemessage.txt. */ return got[42] % 43 == 99 ? 2 : 1;");
  EXPECT_EQ(result_of("42"), "AC 100");
  write("p/gavel.yaml", "checker: checker.py\n");
  write("p/checker.py",
        "'''Exits with 42 or 43? No, and writes no judgemessage.txt.'''\nimport sys  # 42, 43\n"
        "sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n");
  EXPECT_EQ(result_of("42"), "AC 100");
  write("p/checker.py", "import sys\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)\n");
  EXPECT_EQ(result_of("42"), "AC 100");
  EXPECT_EQ(result_of("7"), "WA 0");
}

TEST_F(CheckerMessage, AStatusOfAnotherProtocolSaysHowToStateThatOne) {
  write_checker("return 6 * 7 + 1;");
  write("prints.py", "print(7)\n");
  EXPECT_THAT(gavel({"judge", "p", "prints.py"}).out, HasSubstr("write 'protocol: kattis'"));
}

}  // namespace
}  // namespace gavel::test
