// A checker that cannot tell wrong from right gives no verdicts.

#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

class CarelessChecker : public SumProblem {
 protected:
  /// `on_garbage` runs if the output is no number.
  void write_verdict_printer(const std::string& on_garbage) const {
    write("sum/checker.c",
          "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {\n"
          "  long long got = 0, expected = 0;\n"
          "  if (fscanf(fopen(argv[2], \"r\"), \"%lld\", &got) != 1) " +
              on_garbage +
              ";\n  fscanf(fopen(argv[3], \"r\"), \"%lld\", &expected);\n"
              "  puts(got == expected ? \"AC\" : \"WA\");\n}\n");
    configure("checker: checker.c\n");
  }
};

TEST_F(CarelessChecker, OneThatPrintsItsVerdictIsRefusedByEveryCommand) {
  write_verdict_printer("");
  write("wrong.out", "4\n");
  for (const Words& command : {Words{"judge", "sum", "sum/overflows.c"},
                               {"check", "sum", "sum/samples/1.in", "wrong.out", "sum/samples/1.ans"},
                               {"mutate", "sum"},
                               {"convert", "sum", "--to", "kattis", "--out", "package"}}) {
    const Outcome outcome = gavel(command);
    EXPECT_EQ(outcome.status, 2) << command[0];
    EXPECT_THAT(outcome.err, HasSubstr("checker.c: the checker accepts garbage")) << command[0];
    EXPECT_THAT(outcome.err, HasSubstr("must exit with status 0 for a right output")) << command[0];
  }
  const Outcome verified = gavel({"verify", "sum"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("error: sum/checker.c: the checker accepts garbage"));
}

TEST_F(CarelessChecker, ItDoesNotHelpToRejectOrToCrashOnGarbageAlone) {
  for (const char* on_garbage : {"return 1", "abort()"}) {
    write_verdict_printer(on_garbage);
    const Outcome outcome = gavel({"judge", "sum", "sum/overflows.c"});
    EXPECT_EQ(outcome.status, 2) << on_garbage;
    EXPECT_THAT(outcome.err, HasSubstr("of which it prints 'WA'")) << on_garbage;
  }
}

TEST_F(CarelessChecker, NorDoesItHelpToRejectAllButTheProblemsOwnWords) {
  write("t/1.in", "1\n");
  write("t/1.ans", "YES\n");
  write("t/2.in", "2\n");
  write("t/2.ans", "NO\n");
  write("words.py",
        "import sys\nout, ans = (open(name, 'rb').read().strip() for name in sys.argv[2:4])\n"
        "print(float(out == ans))\nsys.exit(out not in (b'YES', b'NO'))\n");
  write("no.py", "print('NO')\n");
  EXPECT_THAT(gavel({"judge", "t", "no.py", "--checker", "words.py"}).err,
              HasSubstr("of which it prints '0.0'"));
}

TEST_F(CarelessChecker, OneForWhichNearlyAnyNumberIsRightOnlyGetsAWarning) {
  write("other.py",
        "import sys\nout = open(sys.argv[2], 'rb').read().strip()\nsys.exit(not out.isdigit() or out == "
        "b'7')\n");
  const Outcome outcome = gavel({"judge", "sum", "sum/right.c", "--checker", "other.py"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: other.py: the checker accepts huge numbers"));
}

TEST_F(CarelessChecker, JudgeWarnsOfOneThatAcceptsNothingAtAllOrRejectsEverything) {
  write("zips.py",
        "import sys\nout, ans = (open(name, 'rb').read().split() for name in sys.argv[2:4])\n"
        "sys.exit(any(x != y for x, y in zip(out, ans)))\n");
  EXPECT_THAT(gavel({"judge", "sum", "sum/right.c", "--checker", "zips.py"}).err,
              HasSubstr("accepts an empty output"));
  write("silent.c", "int main(void) {}\n");
  EXPECT_EQ(gavel({"judge", "sum", "silent.c", "--checker", "zips.py"}).status, 3);
  EXPECT_THAT(gavel({"stress", "sum", "silent.c", "--checker", "zips.py", "--cases", "20"}).err,
              HasSubstr("prints nothing where there is an answer"));
  write("broken.py", "import sys\nsys.exit('cannot open eps.txt')\n");
  EXPECT_THAT(gavel({"judge", "sum", "sum/right.c", "--checker", "broken.py"}).err,
              HasSubstr("rejects even the answer"));
}

TEST_F(CarelessChecker, AProblemCanSayThatAnyOutputIsRight) {
  write_verdict_printer("");
  EXPECT_EQ(gavel({"judge", "sum", "sum/overflows.c", "--trust-checker"}).status, 0);
  configure("checker: checker.c\ntrust_checker: true\n");
  EXPECT_EQ(gavel({"judge", "sum", "sum/overflows.c"}).status, 0);
  EXPECT_EQ(gavel({"verify", "sum"}).status, 0);
}

TEST_F(CarelessChecker, AnInteractorThatAcceptsAnythingIsRefusedToo) {
  write("talk/1.in", "5\n");
  write("talk/gavel.yaml", "interactor: interactor.c\n");
  write("talk/interactor.c",
        "#include <stdio.h>\nint main(void) {\n  int got = 0;\n  scanf(\"%d\", &got);\n"
        "  fputs(got == 5 ? \"AC\" : \"WA\", stderr);\n}\n");
  write("four.c", "#include <stdio.h>\nint main(void) { puts(\"4\"); }\n");
  const Outcome outcome = gavel({"judge", "talk", "four.c"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("the interactor accepts garbage"));
  write("talk/gavel.yaml", "interactor: interactor.py\n");
  write("talk/interactor.py", "import sys\nprint('OK' if int(input()) == 5 else 'WA', file=sys.stderr)\n");
  EXPECT_THAT(gavel({"judge", "talk", "four.c"}).err, HasSubstr("of which it prints 'WA'"));
}

TEST_F(CarelessChecker, ATolerancePastAllSenseIsASlip) {
  write("far.out", "999.0\n");
  const auto check = [&](Words more) {
    more.insert(more.begin(), {"check", "sum/samples/1.in", "far.out", "sum/samples/1.ans", "--checker"});
    return gavel(more);
  };
  for (const char* slip :
       {"float:1e6", "float:6", "float-rel:1", "float-abs:1e9", "kattis:float_tolerance 1e4"}) {
    EXPECT_THAT(check({slip}).err, HasSubstr("would accept nearly any number")) << slip;
    EXPECT_EQ(gavel({"judge", "sum", "sum/right.c", "--checker", slip}).status, 2) << slip;
  }
  EXPECT_EQ(check({"float-abs:1"}).status, 1);
  EXPECT_EQ(check({"float-abs:1000", "--trust-checker"}).status, 0);
}

}  // namespace
}  // namespace gavel::test
