#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The problem "source" is to double a number, and is converted into "p".
class Exported : public Problems {
 protected:
  Outcome convert_to(const std::string& format, const std::string& target = "p") const {
    return gavel({"convert", "source", "--to", format, "--out", target});
  }

  void write_source(const std::string& keys) {
    write("source/right.c", printer("2 * a"));
    write("source/most.c", printer("a < 4 ? 2 * a : 1"));
    write("source/val.c", reader("return a > 9;"));
    write("source/statement.md", "# Double\n\nDouble `a_1` ≤ 9.\n");
    write("source/gavel.yaml",
          "reference: right.c\nsolutions: {most.c: WA}\n"
          "tests: {sample: {text: '1'}, a: {text: '2'}, b: {text: '3'}, c: {text: '4'}}\n" +
              keys);
  }

  /// A checker that gives half of a test for the output 1, from a header and after a line of chatter.
  void write_half_checker() {
    write("source/half.h", R"(#define HALF fputs("read it\n" "points 0.5", stderr); return 7)");
    write("source/half.c", "#include \"half.h\"\n" + program(R"(fscanf(fopen(argv[2], "r"), "%ld", &a);
        fscanf(fopen(argv[3], "r"), "%ld", &b); if (a == 1) { HALF; } return a != b;)"));
  }

  /// A checker for Kattis that does `when_right` in its feedback folder.
  void write_kattis_checker(const std::string& when_right) {
    write("source/check.c",
          reader(R"(fscanf(fopen(argv[2], "r"), "%ld", &b); chdir(argv[3]); if (a != b) return 43;)" +
                 when_right + "return 42;"));
  }
};

class Convert : public Exported, public testing::WithParamInterface<const char*> {
 protected:
  /// Returns what was said.
  std::string convert() {
    const Outcome outcome = convert_to(GetParam());
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    return outcome.out;
  }
};

TEST_P(Convert, KeepsPartialScoresAndDependencies) {
  write_source(
      "validator: val.c\nchecker: half.c\ngroups:\n  x: {points: 40, tests: a, scoring: all}\n  y: {points: "
      "60, tests: [b, c], needs: x}\n");
  write_half_checker();
  convert();
  expect_verified();
  EXPECT_EQ(score_of(read("source/most.c")), 70);
  EXPECT_EQ(score_of(printer("a == 2 ? 0 : 2 * a")), 0);
  EXPECT_EQ(score_of(printer("a == 2 ? 1 : 2 * a")), 0);
  write("ten.in", "10\n");
  EXPECT_EQ(gavel({"validate", "p", "ten.in"}).status, 1);
}

TEST_P(Convert, KeepsAnInteractor) {
  write_source("interactor: ask.c\n");
  write(
      "source/ask.c",
      program(
          R"(fscanf(fopen(argv[1], "r"), "%ld", &a); printf("%ld\n", a); fflush(stdout); scanf("%ld", &b); return b != 2 * a;)"));
  convert();
  expect_verified();
  EXPECT_EQ(verdict_of(read("source/most.c")), "WA");
  if (GetParam() != std::string("gavel")) {
    EXPECT_EQ(read("p/data/sample/1-sample.interaction"), "<1\n>2\n");
  }
}

TEST_P(Convert, KeepsTheDescriptionAndABuiltInChecker) {
  write_source("input: int a 1..9\nchecker: float:0.1\nfiles: {input: double.in}\n");
  EXPECT_EQ(convert().find("named input and output files") != std::string::npos,
            GetParam() != std::string("gavel"));
  expect_verified();
  EXPECT_EQ(verdict_of(reader(R"(printf("%ld.1\n", 2 * a);)")), "AC");
  write("padded.in", "05\n");
  EXPECT_THAT(gavel({"validate", "p", "padded.in"}).out, HasSubstr("leading zero"));
  EXPECT_THAT(gavel({"convert", "source", "--to", GetParam(), "--out", "p"}).err,
              HasSubstr("something is here already"));
}

INSTANTIATE_TEST_SUITE_P(EachFormat, Convert, testing::Values("gavel", "kattis", "kattis-legacy"));

TEST_F(Exported, AZipHoldsTheSameAsAFolderWithItsScriptsExecutable) {
  write_source("checker: half.c\ngroups: {x: {points: 100, scoring: sum}}\n");
  write_half_checker();
  ASSERT_EQ(convert_to("kattis-legacy", "new/p.zip").status, 0);
  ASSERT_EQ(convert_to("kattis-legacy", "q").status, 0);
  fs::create_directory(path("p"));
  ASSERT_EQ(run({"env", "-C", "p", "cmake", "-E", "tar", "xf", "../new/p.zip"}).status, 0);
  EXPECT_EQ(run({"diff", "-r", "p", "q"}).status, 0);
  EXPECT_EQ(run({"test", "-x", "p/output_validators/checker/run"}).status, 0);
  EXPECT_EQ(score_of(read("source/most.c")), 87.5);
  EXPECT_THAT(convert_to("kattis", "new/p.zip").err, HasSubstr("something is here already"));
}

TEST_F(Exported, AZipMarksItsNamesAsUtf8) {
  write_source("statement: [statement.md, carré.png]\n");
  write("source/carré.png", "");
  ASSERT_EQ(convert_to("gavel", "p.zip").status, 0);
  EXPECT_THAT(run({"python3", "-m", "zipfile", "-l", "p.zip"}).out, HasSubstr("statement/carré.png"));
}

TEST_F(Exported, ALegacyCheckersScoresSurviveTheWayBack) {
  write_source("checker: half.c\ngroups: {x: {points: 40, tests: a}, y: {points: 60, tests: [b, c]}}\n");
  write_half_checker();
  ASSERT_EQ(convert_to("kattis-legacy", "old").status, 0);
  ASSERT_EQ(gavel({"convert", "old", "--to", "gavel", "--out", "p"}).status, 0);
  EXPECT_EQ(score_of(read("source/most.c")), 70);
}

TEST_F(Exported, ATestKeepsItsLackOfArguments) {
  write_source("");
  write("source/check.c", program(R"(fscanf(fopen(argv[2], "r"), "%ld", &a); return argc > 4 && a != 2;)"));
  write("source/gavel.yaml",
        "checker: check.c\nreference: right.c\ntests: {a: {text: '1', checker_args: x}, b: {text: '2'}}");
  ASSERT_EQ(convert_to("kattis").status, 0);
  const Value tests = judged(printer("a"), {"--all"})["tests"];
  EXPECT_EQ(tests[0]["verdict"].text() + tests[1]["verdict"].text(), "WAAC");
  write("source/gavel.yaml",
        "validator: val.c\nreference: right.c\ntests: {a: {text: '1', validator_args: x}, b: {text: '2'}}");
  ASSERT_EQ(convert_to("kattis", "q").status, 0);
  EXPECT_EQ(read("q/data/secret/2-b.yaml"), "input_validator_args: []\n");
}

TEST_F(Exported, AValidatorDoesNotTakeOnTheCheckersProtocol) {
  write_source("validator: val.c\nchecker: check.c\n");
  write_kattis_checker("");
  ASSERT_EQ(convert_to("gavel").status, 0);
  expect_verified();
}

TEST_F(Exported, WhatWouldBeJudgedOtherwiseIsRefused) {
  write_source("checker: check.c\ngroups: {x: {points: 100}}\n");
  write_kattis_checker(R"(fputs("1", fopen("score_multiplier.txt", "w"));)");
  EXPECT_THAT(convert_to("kattis-legacy").err, HasSubstr("wants a score.txt for every accepted output"));
  write_source("input: int a 1..9\ngroups: {x: {points: 100, where: a > 8}}\n");
  EXPECT_THAT(convert_to("kattis").err, HasSubstr("no test is in the group x"));
  EXPECT_FALSE(fs::exists(path("p")));
}

TEST_F(Exported, AStatementKeepsItsTablesListsAndFormulas) {
  write_source("");
  write("source/statement.md",
        "# Double\n\n## In\nSum $a_1 +\na_2$, *or* **not**: 5 * 3 \\* 2%\n\n$$\\sum x$$\n\nRules:\n- one\n  "
        "more\n- `a_b`\n\n"
        "| n | Points |\n|---|--:|\n| ≤ 9 | 5 |\n");
  ASSERT_EQ(convert_to("kattis").status, 0);
  const std::string text = read("p/statement/problem.en.tex");
  for (const char* part :
       {"\\problemname{source}\n\n\\section*{In}\nSum \\(a_1 +\na_2\\),", "5 * 3 * 2\\%", "\\[\\sum x\\]",
        "\\begin{itemize}\n\\item{} one\nmore\n\\item{} \\texttt{a\\_b}\n\\end{itemize}",
        ("\\begin{tabular}{|l|r|}\n\\hline\n{}\\textbf{n} & \\textbf{Points} \\\\\n\\hline\n{}\\(\\le\\) 9 & "
         "5 \\\\")})
    EXPECT_THAT(text, HasSubstr(part));
}

TEST_F(Exported, AFailedWriteChangesNothing) {
  const auto write_tests = [&](char digit) {
    std::string large;
    for (std::uint32_t state = digit - '0'; large.size() < 200'000;)
      large += std::to_string(state = state * 69069 + 1);
    for (const char* name : {"a.in", "a.ans", "b.in"}) write(fs::path("source") / name, {digit, '\n'});
    write("source/b.ans", large + "\n");
  };
  // The shared one has files that are past the limit below.
  use_empty_cache();
  write_tests('1');
  ASSERT_EQ(gavel({"gen", "source", "--out", "tests"}).status, 0);
  write_tests('2');
  launcher.insert(launcher.begin(), {"sh", "-c", R"(trap '' XFSZ; ulimit -f 100; exec "$@")", "sh"});
  for (const Outcome& outcome :
       {gavel({"gen", "source", "--out", "tests"}), convert_to("kattis"), convert_to("gavel", "p.zip")}) {
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("is left as it was: File too large"));
  }
  EXPECT_EQ(read("tests/a.in") + read("tests/b.in"), "1\n1\n");
  EXPECT_EQ(run({"ls", "-A", ".", "tests"}).out, ".:\nsource\ntests\n\ntests:\na.ans\na.in\nb.ans\nb.in\n");
}

}  // namespace
}  // namespace gavel::test
