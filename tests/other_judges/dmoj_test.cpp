#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The submission copies its input, so a case whose `in` is "right" passes and one with "wrong" does not.
class Dmoj : public Problems {
 protected:
  Dmoj() {
    write("p/right", "1\n2\n");
    write("p/half", "1\n3\n");
    write("p/wrong", "4\n5\n");
  }

  static std::string copier() { return program("while ((a = getchar()) != EOF) putchar(a);"); }
  double score_under(const std::string& init) const {
    write("p/init.yml", init);
    return score_of(copier());
  }
  Outcome judging_under(const std::string& init, const Words& more = {}) const {
    write("p/init.yml", init);
    write("copier.c", copier());
    Words arguments{"judge", "p", "copier.c"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return gavel(arguments);
  }
  void expect_refused(const std::string& init, const std::string& words) const {
    const Outcome outcome = judging_under(init);
    EXPECT_EQ(outcome.status, 2) << outcome.all();
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  /// Zips the folder "z" as the problem's archive.
  void zip_archive() const { ASSERT_EQ(run({"sh", "-c", "cd z && zip -qr ../p/a.zip ."}).status, 0); }

  /// A case worth 10 points, whose checker rejects all but the right output and then goes on with `ending`.
  Value checked_by(const std::string& type, const std::string& ending) const {
    write("p/check.c",
          program("if (fscanf(fopen(argv[2], \"r\"), \"%ld\", &a) != 1 || a != 1) return 1;" + ending));
    write("p/init.yml", "checker: {name: bridged, args: {files: check.c, lang: C11, type: " + type +
                            "}}\ntest_cases: [{in: right, out: right, points: 10}]\n");
    return judged(copier());
  }
};

TEST_F(Dmoj, CasesAreAddedUpAndABatchNeedsAllOfItsOwn) {
  EXPECT_EQ(score_under("out: right\npoints: 3\ntest_cases:\n- {in: right}\n- {in: wrong, points: 50}\n"
                        "- {in: right, points: 5}\n- {points: 20, batched: [{in: right}, {in: wrong}]}\n"
                        "- {points: 100, batched: [{in: right}, {in: right}]}\n"),
            108);
}

TEST_F(Dmoj, BatchEarnsNothingUnlessItsDependenciesPass) {
  EXPECT_EQ(
      score_under("out: right\ntest_cases:\n- {points: 1, batched: [{in: right}]}\n- {in: right, points: 2}\n"
                  "- {points: 4, batched: [{in: wrong}]}\n"
                  "- {points: 8, dependencies: [2], batched: [{in: right}]}\n"
                  "- {points: 16, dependencies: [3], batched: [{in: right}]}\n"
                  "- {points: 32, dependencies: [1], batched: [{in: right}]}\n"),
      35);
  expect_refused("test_cases: [{dependencies: [1], batched: [{in: right}]}]", "only on earlier batches");
}

TEST_F(Dmoj, FailureWithoutPointsCostsAllThatFollowsAndNothingBefore) {
  EXPECT_EQ(
      score_under("out: right\ntest_cases: [{in: right, points: 7}, {in: wrong, points: 0}, {in: right}]"),
      7);
  EXPECT_EQ(
      score_under("out: right\npretest_test_cases: [{in: wrong, points: 9}]\ntest_cases: [{in: right}]"), 0);
  EXPECT_EQ(
      score_under("out: right\npretest_test_cases: [{in: right, points: 9}]\ntest_cases: [{in: right}]"), 1);
}

TEST_F(Dmoj, ArchiveGivesItsCasesByNameAndALooseFileWins) {
  for (const char* name : {"x.1.in", "x.1.out", "x.2.1.in", "x.2.1.out", "x.2.2.out", "x.10.in", "x.10.out"})
    write(std::string("z/") + name, "1\n");
  write("z/x.2.2.in", "2\n");
  zip_archive();
  const std::string init = "archive: a.zip\ntest_cases: {case_points: [1, 2, 4]}\n";
  EXPECT_EQ(score_under(init), 5);
  write("p/x.2.2.in", "1\n");
  EXPECT_EQ(score_under(init), 7);
  EXPECT_EQ(score_under("archive: a.zip\npoints: 6\ntest_cases:\n  input_format: 'X.(?P<case>\\d+).in'\n"
                        "  output-format: 'x.(?P<case>\\d+).out'\n"),
            12);
  expect_refused("archive: a.zip\ntest_cases: {case_points: [1]}", "more batches and cases");
  expect_refused("archive: a.zip\ntest_cases: {input_format: '(?P<case>'}",
                 "init.yml:2:28: this is not a regular");
  expect_refused("archive: a.zip\ntest_cases: {input_format: '(?P<case>x).*in'}", "the same case's file");
}

TEST_F(Dmoj, FilesOfTheArchiveThatMakeNoWholeCaseAreNamed) {
  for (const char* name : {"1.in", "1.out", "2.in", "big.in", "big.out"})
    write(std::string("z/") + name, "1\n");
  zip_archive();
  const std::string warnings = judging_under("archive: a.zip\n").err;
  EXPECT_THAT(warnings, HasSubstr("find no case in big.in of"));
  EXPECT_THAT(warnings, HasSubstr("the answer that goes with 2.in, so"));
}

TEST_F(Dmoj, ABracketMayFollowItsKeyWithNoSpaceAsInPython) {
  write("p/echo.c", program(R"(puts(argv[1]); fputs(argv[2], stderr);)"));
  EXPECT_EQ(score_under("test_cases:\n- {points: 1, generator: echo.c, generator_args:[5, 5]}\n"
                        "- {points: 2, generator: 'echo.c', generator_args:['a, generator_args:[', 'a, "
                        "generator_args: [']}\n"
                        "- {points: 4, generator:{source: echo.c, args:[6, 6]}}\n"
                        "- {points: 8, generator: echo.c, generator_args:[7, 7]}\n"),
            13);
}

TEST_F(Dmoj, PythonIsRefusedAndNotRun) {
  write("p/check.py", "open('ran', 'w')\n");
  const std::string cases = "test_cases: [{in: right, out: right}]\n";
  expect_refused(cases + "checker: check.py", "init.yml:2:10: the checker check.py is a Python module");
  expect_refused(cases + "custom_judge: check.py", "init.yml:2:1: 'custom_judge' is a Python module");
  expect_refused("test_cases++: open('ran', 'w')", "the key 'test_cases++' holds Python");
  expect_refused("test_cases: [{batched: [{in+: \"open('ran', 'w')\"}]}]", "the key 'in+' holds Python");
  EXPECT_FALSE(fs::exists(path("ran")) || fs::exists(path("p/ran")));
}

TEST_F(Dmoj, PathThatLeavesThePackageIsRefused) {
  write("outside", "1\n");
  expect_refused("test_cases: [{in: ../outside, out: right}]", "leads out of the package");
}

TEST_F(Dmoj, WhatIsNotHonouredIsReportedUntilItIsStated) {
  const std::string init = "wall_time_factor: 9\nfile_io: x\ntest_cases: [{in: right, out: right}]\n";
  const Outcome outcome = judging_under(init);
  for (const char* words :
       {"no time limit", "no memory limit", "'wall_time_factor' has no effect", "unknown key 'file_io'"})
    EXPECT_THAT(outcome.err, HasSubstr(words));
  write("p/gavel.yaml", "memory_limit: 64MiB\n");
  EXPECT_THAT(judging_under(init, {"--time-limit", "1s"}).err, Not(HasSubstr("the package has no")));
}

TEST_F(Dmoj, LoneCarriageReturnEndsALineUnlessTheDataIsBinary) {
  write("p/old", "1\r2\r3");
  write("p/new", "1\n2\n3\n");
  const std::string init = "checker: identical\ntest_cases: [{in: old, out: new}]\n";
  EXPECT_EQ(score_under(init), 1);
  EXPECT_EQ(score_under(init + "binary_data: yes\n"), 0);
}

TEST_F(Dmoj, RightLinesEarnTheirShareButNotInTheMiddleOfABatch) {
  EXPECT_EQ(score_under("checker: linecount\nout: right\ntest_cases:\n- {in: half, points: 2}\n"
                        "- {points: 20, batched: [{in: half}, {in: right}]}\n"
                        "- {points: 200, batched: [{in: right}, {in: half}]}\n"),
            101);
  EXPECT_EQ(score_under("out: right\ntest_cases:\n- {in: half, points: 8}\n- in: half\n  points: 8\n"
                        "  checker: {name: linematches, args: {point_distribution: [3, 1]}}\n"),
            6);
}

TEST_F(Dmoj, EachTypeOfCheckerGivesItsPartOfThePoints) {
  EXPECT_EQ(checked_by("default", "")["score"].number(), 10);
  EXPECT_EQ(checked_by("default", "return 2;")["verdict"].text(), "JE");
  EXPECT_EQ(checked_by("testlib", "return 2;")["verdict"].text(), "WA");
  EXPECT_EQ(checked_by("testlib", "fputs(\"points 3\\n\", stderr); return 7;")["score"].number(), 3);
  EXPECT_EQ(checked_by("testlib", "fputs(\"points 11\\n\", stderr); return 7;")["verdict"].text(), "JE");
  EXPECT_EQ(checked_by("testlib", "fputs(\"points 3.0\\n\", stderr); return 7;")["verdict"].text(), "JE");
  EXPECT_EQ(checked_by("coci", "fputs(\"partial 1/4\\n\", stderr); return 7;")["score"].number(), 2.5);
  EXPECT_EQ(checked_by("peg", "puts(\"2\\n5\"); return 1;")["score"].number(), 4);
}

TEST_F(Dmoj, CheckerGetsItsFlagsFilesAndArguments) {
  write("p/wanted.c", "int wanted(void) { return WANTED; }\n");
  write("p/check.c",
        "int wanted(void);\n" + program("if (argc != 3 || strcmp(argv[1], \"a b\")) return 9;"
                                        "fscanf(fopen(argv[2], \"r\"), \"%ld\", &a); return a != wanted();"));
  EXPECT_EQ(
      score_under(
          "checker:\n  name: bridged\n  args: {files: [check.c, wanted.c], lang: C, flags: [-DWANTED=4],\n"
          "         args_format_string: '\"a b\" {output_file}'}\n"
          "test_cases: [{in: right, points: 1}, {in: wrong, points: 2}]\n"),
      2);
}

TEST_F(Dmoj, GeneratorWritesTheWholeAnswerToStandardError) {
  write(
      "p/gen.c",
      program(
          "scanf(\"%ld\", &b); for (a = 0; a < b; ++a) printf(\"%ld\\n\", a), fprintf(stderr, \"%ld\\n\", a);"
          "for (a = 1; a < argc; ++a) puts(argv[a]), fprintf(stderr, \"%s\\n\", argv[a]);"));
  write("p/count", "9000\n");
  write("p/words", "False\nno\n16\n8\n1000\n1e6\n1.5\n2.0\nNone\n");
  EXPECT_EQ(
      score_under(
          "generator: gen.c\ntest_cases:\n- {generator_in: count}\n"
          "- {generator_args: [no, 'no', 0x10, 010, 1_000, 1e6, 1.50, 2., ~], out: words, points: 2}\n"),
      3);
  EXPECT_EQ(score_of(program("while (scanf(\"%ld\", &a) == 1) printf(\"%ld\\n\", a == 4500 ? 0 : a);")), 0);
}

TEST_F(Dmoj, InteractorNeverFlushesAndASolutionNeedNotIfUnbuffered) {
  write("p/talk.c", program("puts(\"21\"); return scanf(\"%ld\", &a) != 1 || a != 42 || puts(\"0\") < 0;"));
  write("p/init.yml", "interactive: {files: talk.c}\nunbuffered: true\ntest_cases: [{points: 5}]\n");
  const std::string doubler = reader("printf(\"%ld\\n\", 2 * a); scanf(\"%ld\", &a);");
  EXPECT_EQ(score_of(doubler), 5);
  EXPECT_EQ(verdict_of(printer("a")), "WA");
  // The interactor has rejected it by then, and DMOJ still names the crash.
  EXPECT_EQ(verdict_of(reader("puts(\"1\"); if (scanf(\"%ld\", &a) != 1) return 3;")), "RE");
}

TEST_F(Dmoj, SignatureGraderReplacesTheMainOfASubmission) {
  write("p/twice.h", "long twice(long);\n");
  write("p/entry.c", "#include \"twice.h\"\n" + printer("twice(a)"));
  write("p/two", "2\n");
  write("p/init.yml",
        "signature_grader: {entry: entry.c, header: twice.h}\ntest_cases: [{in: right, out: two}]\n");
  const std::string source =
      "long twice(long a) { return SIGNATURE_GRADER * 2 * a; }\nint main(void) { return 1; }\n";
  EXPECT_EQ(verdict_of(source), "AC");
  write("twice.cpp", source);
  EXPECT_EQ(gavel({"judge", "p", "twice.cpp"}).status, 0);
}

TEST_F(Dmoj, ValidatorIsToldTheBatchAndTheCase) {
  write("p/valid.c", program("return !strcmp(argv[1], \"1\") && !strcmp(argv[2], \"2\");"));
  write("p/init.yml",
        "validator: {source: valid.c, language: C}\nout: right\n"
        "test_cases: [{in: right}, {batched: [{in: half}, {in: wrong}]}]\n");
  expect_unverified(1, "wrong: refused by valid.c");
}

}  // namespace
}  // namespace gavel::test
