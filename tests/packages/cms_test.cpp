#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The task is to double a number. Its tests are 1, copied, and 2 to 4, generated.
class Cms : public Problems {
 protected:
  Cms() {
    write_settings("");
    write("p/gen/GEN",
          "# N\n#ST: 0\n#STNAME: samples\n#COPY: testo/sample.txt\n\n# ST: 30\n#STNAME: small\n2 # two\n"
          "#ST:70\n#STNAME: large\n3\n4");
    write("p/testo/sample.txt", "1\n");
    write("p/gen/generatore.c", program("puts(argv[1]);"));
    write("p/sol/soluzione.c", printer("2 * a"));
  }

  void write_settings(const std::string& more, const std::string& file = "p/task.yaml") const {
    write(file,
          "name: twice\ntitle: Twice\ntime_limit: 0.5\nmemory_limit: 64\ninfile: ''\noutfile: ''\n" + more);
  }

  /// An odd output that is one too large earns half.
  void write_checker() const {
    write("p/check/checker.c",
          program(R"(fscanf(fopen(argv[2], "r"), "%ld", &a); fscanf(fopen(argv[3], "r"), "%ld", &b);
      puts(a == b ? "1.0" : a + 1 == b ? "0.5" : "0"); fputs(a == b ? "translate:success" : "translate:wrong", stderr);)"));
  }

  std::string refusal() const {
    const Outcome outcome = gavel({"judge", "p", "p/sol/soluzione.c"});
    EXPECT_EQ(outcome.status, 2) << outcome.all();
    return outcome.err;
  }
};

TEST_F(Cms, ASubtaskEarnsItsPointsIfAllItsTestsPass) {
  expect_verified();
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 30);
  EXPECT_EQ(score_of(printer("a == 1 ? 0 : 2 * a")), 100);
}

TEST_F(Cms, AMistypedDirectiveAndAMisplacedCheckerAreNamed) {
  write("p/gen/GEN", "#ST 30\n1\n#st: 70\n#COPY testo/sample.txt\n# st 2\n#copy it\n");
  write("p/check/notes.txt", "");
  write("p/cor/checker.c", program(""));
  const std::string warnings = gavel({"judge", "p", "p/sol/soluzione.c"}).err;
  for (const std::string line : {"1", "3", "4"})
    EXPECT_THAT(warnings, HasSubstr("GEN:" + line + ": this line is only a comment"));
  for (const char* place : {"GEN:5", "GEN:6"}) EXPECT_THAT(warnings, testing::Not(HasSubstr(place)));
  EXPECT_THAT(warnings, HasSubstr("cor/checker.c: this is not taken for the checker"));
}

TEST_F(Cms, WithoutSubtasksTheTestsShareTheTotal) {
  write("p/gen/GEN",
        "\xEF\xBB\xBF"
        "1\r\n2\r3\r\n4\r\n");
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 75);
  write_settings("total_value: 8\n");
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 6);
}

TEST_F(Cms, StoredTestsAreUsedOnlyIfAllAreThere) {
  const auto store = [&](int number) {
    write("p/input/input" + std::to_string(number) + ".txt", "5\n");
    write("p/output/output" + std::to_string(number) + ".txt", "1\n2  3\n\n");
  };
  store(0);
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  for (const int number : {1, 2, 3}) store(number);
  EXPECT_EQ(verdict_of(program(R"(printf(" 1 \n2 3");)")), "AC");
  EXPECT_EQ(verdict_of(program(R"(puts("1 2 3");)")), "WA");
  EXPECT_EQ(verdict_of(program(R"(puts("\n1\n2 3");)")), "WA");
}

TEST_F(Cms, ASolutionMustUseInputTxtAndOutputTxtByDefault) {
  write("p/task.yaml", "nome_breve: twice\nnome: Twice\ntimeout: 1\nmemlimit: 64\n");
  const std::string with_files =
      "#ifdef EVAL\n" +
      program(
          R"(fscanf(fopen("input.txt", "r"), "%ld", &a); fprintf(fopen("output.txt", "w"), "%ld", 2 * a);)") +
      "#endif\n";
  EXPECT_THAT(gavel({"judge", "p", "p/sol/soluzione.c"}).err,
              HasSubstr("the standard streams are accepted too"));
  write("p/sol/soluzione.c", with_files);
  EXPECT_EQ(verdict_of(with_files), "AC");
  EXPECT_EQ(verdict_of(printer("2 * a")), "WA");
}

TEST_F(Cms, TheScoreTypeCombinesTheCheckersOutcomes) {
  write_checker();
  const std::string halves = printer("a > 2 ? 2 * a + 1 : 2 * a");
  EXPECT_EQ(score_of(halves), 65);
  const auto score_under = [&](const std::string& type, const std::string& parameters) {
    write_settings("n_input: 4\nscore_type: " + type + "\nscore_type_parameters: " + parameters + "\n");
    return score_of(halves);
  };
  EXPECT_EQ(score_under("GroupMul", "[[20, 2], [80, 2]]"), 40);
  EXPECT_EQ(score_under("GroupMin", R"([[20, '00[01]'], [80, '\d\d1|003']])"), 60);
  EXPECT_EQ(score_under("GroupMin", "[{max_score: 10, testcases: ['002']}, [5, '000']]"), 10);
  EXPECT_EQ(score_under("Sum", "10"), 30);
  write_settings("n_input: 4\nscore_type: GroupThreshold\nscore_type_parameters: [[100, 4, 1]]\n");
  EXPECT_THAT(refusal(), HasSubstr("task.yaml:8:13: Gavel does not have the score type 'GroupThreshold'"));
}

TEST_F(Cms, ASubtaskHasTheTestsOfThoseThatItDependsOn) {
  fs::remove(path("p/task.yaml"));
  write("p/task.yaml.orig", "title: Twice\ntime_limit: 1\nmemory_limit: 64\n");
  write("p/gen/GEN",
        "#ST: 10\n#STNAME: a\n#STDEP: c\n1\n#ST: 20\n#STNAME: b\n2\n#ST: 30\n#STNAME: c\n3\n#ST: 40\n#STDEP: "
        "*\n");
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 20);
  EXPECT_EQ(score_of(printer("a == 1 ? 0 : 2 * a")), 50);
}

TEST_F(Cms, SolutionsAreHeldToTheirCheckLines) {
  write_checker();
  const std::string mixed =
      reader(R"(if (a == 4) abort(); printf("%ld\n", a == 3 ? 0 : a == 2 ? 5 : 2 * a);)");
  write("p/sol/mixed.c",
        "// @check-accepted: sam*\n// @check-partial-score: small\n/* @check-runtime-error: large */\n"
        "// @check-wrong-answer: large\n// @check-zero: large\n" +
            mixed);
  write("p/sol/draft.c", "not C");
  expect_verified();
  for (const auto& [line, complaint] : {std::pair{"accepted: *", "should get AC in small"},
                                        {"wrong-answer: small", "should score 0 in small"},
                                        {"time-limit-exceeded: large", "should get TLE in large"},
                                        {"partial-score: large", "should get only AC or WA in large"},
                                        {"acepted: small", "mixed.c:1:4: '@check-acepted' is not a check"},
                                        {"accepted: smal", "no subtask is named 'smal'"}}) {
    write("p/sol/mixed.c", std::string("// @check-") + line + "\n" + mixed);
    expect_unverified(1, complaint);
  }
}

TEST_F(Cms, TheValidatorIsGivenTheFileTheSubtaskAndTheLimits) {
  write("p/gen/constraints.yaml", "1 2 3\n");
  write("p/gen/valida.py",
        "import os, sys\nassert int(os.environ['TM_SUBTASK']) + 1 == int(sys.argv[2])\n"
        "assert int(open(sys.argv[1]).read()) <= "
        "int(open('constraints.yaml').read().split()[int(sys.argv[2]) - 1])\n");
  expect_unverified(1, "(test 003)");
  write("p/gen/constraints.yaml", "1 2 4\n");
  expect_verified();
}

TEST_F(Cms, AGeneratorMayReadTheStatement) {
  write("p/testo/testo.tex", "9\n");
  write("p/gen/generatore.c",
        program(R"(fscanf(fopen("testo/testo.tex", "r"), "%ld", &a); printf("%ld\n", a);)"));
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/003.in"), "9\n");
}

TEST_F(Cms, CasesGenNamesAGeneratorAndAValidatorForEachSubtask) {
  write("p/gen/plus.c", program(R"(printf("%d\n", atoi(argv[1]) + 10);)"));
  write("p/gen/any.c", program("return strcmp(argv[2], \"0\") != 0;"));
  write("p/gen/odd.c", reader("return a % 2 == 0 || strcmp(argv[1], \"oddones\");"));
  const std::string cases =
      ": GEN default gen/generatore.c N\n: GEN plus gen/plus.c N\n: VAL default gen/any.c\n: VAL odd "
      "gen/odd.c $ST_NAME\n"
      ": SUBTASK 40 all\n: COPY testo/sample.txt\n2\n: SUBTASK 60 odd ones\n: VAL odd\n: GEN plus\n1\n: RUN "
      "default ";
  write("p/gen/cases.gen", cases + "'5'\n");
  EXPECT_EQ(score_of(printer("a == 11 ? 0 : 2 * a")), 40);
  write("p/gen/cases.gen", cases + "6\n");
  expect_unverified(1, "refused by odd.c");
}

TEST_F(Cms, GradersFindTheSolutionUnderTheNameOfTheTask) {
  write("p/sol/twice.h", "long twice(long a);\n");
  write("p/sol/grader.c", "#include \"twice.h\"\n" + printer("twice(a)"));
  write("p/sol/soluzione.c", "#include \"twice.h\"\nlong twice(long a) { return 2 * a; }\n");
  write("p/sol/grader.pas",
        "uses twice;\nvar a: longint;\nbegin readln(a); {$ifdef EVAL} writeln(f(a)) {$endif} end.\n");
  write("mine.pas",
        "unit twice;\ninterface\nfunction f(a: longint): longint;\nimplementation\n"
        "function f(a: longint): longint; begin f := 2 * a end;\nend.\n");
  write("p/sol/grader.py", "import twice\nprint(twice.f(int(input())))\n");
  write("p/sol/twice.py", "# @check-accepted: *\ndef f(a): return 2 * a\n");
  write("p/sol/wrong.py", "# @check-wrong-answer: *\ndef f(a): return 0\n");
  expect_verified();
  EXPECT_EQ(gavel({"judge", "p", "mine.pas"}).status, 0);
}

TEST_F(Cms, OutputsAreHandedInUnderTheNamesThatCmsWants) {
  write_settings("output_only: true\n");
  write("mine/output_001.txt", "4\n");
  write("mine/output_002.txt", "6\n");
  EXPECT_EQ(gavel({"judge", "p", "mine", "--json"}).json()["submissions"][0]["score"].number(), 30);
}

TEST_F(Cms, LinksToEchoAndToSharedModulesWorkAndOthersAreRefused) {
  fs::remove(path("p/gen/generatore.c"));
  fs::create_symlink("/bin/echo", path("p/gen/generatore.sh"));
  fs::create_symlink("/bin/true", path("p/gen/valida.sh"));
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 30);
  fs::remove(path("p/gen/generatore.sh"));
  write("p/gen/generatore.py", "import sys, shared\nprint(shared.of(sys.argv[1]))\n");
  write("shared.py", "of = int\n");
  fs::create_symlink("../../shared.py", path("p/gen/shared.py"));
  EXPECT_EQ(score_of(printer("a == 3 ? 0 : 2 * a")), 30);
  fs::remove(path("p/gen/shared.py"));
  fs::rename(path("shared.py"), top / "shared.py");
  fs::create_symlink(top / "shared.py", path("p/gen/shared.py"));
  EXPECT_THAT(refusal(), HasSubstr("leads out of the package"));
}

TEST_F(Cms, AProgramForPython2IsRunByThePython2OnThePath) {
  fs::remove(path("p/gen/generatore.c"));
  write("p/gen/generatore.py", "#!/usr/bin/env python2\nprint 3\n");
  write("tools/bin/python2", "#!/bin/sh\necho 7\n");
  fs::permissions(path("tools/bin/python2"), fs::perms::owner_all);
  environment["PATH"] = path("tools/bin").string() + ":/usr/bin:/bin";
  ASSERT_EQ(gavel({"gen", "p", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/003.in"), "7\n");
}

TEST_F(Cms, WhatCannotBeHonouredIsRefusedWithItsPlace) {
  write("p/check/checker", "\177ELF");
  EXPECT_THAT(refusal(), HasSubstr("check/checker: this is a compiled program"));
  write("p/check/controller.cpp", "");
  EXPECT_THAT(refusal(), HasSubstr("cannot run a controller"));
  fs::remove_all(path("p/check"));
  write_settings("n_input: 5\n");
  EXPECT_THAT(refusal(), HasSubstr("task.yaml:7:10: this is 5, but GEN lists 4 tests"));
  write_settings("");
  for (const auto& [list, complaint] :
       {std::pair{"1\n#ST: 100\n2\n", "GEN:1: this test comes before the first subtask"},
        {"#ST: ten\n1\n", "GEN:1: 'ten' is not a number of points"},
        {"#ST: 100\n#COPY: ../outside\n", "leads out of the package"},
        {"#ST: 100\n#STDEP: x\n1\n", "the unknown subtask 'x'"},
        {"# nothing\n", "the task has no tests"}}) {
    write("p/gen/GEN", list);
    EXPECT_THAT(refusal(), HasSubstr(complaint));
  }
}

TEST_F(Cms, BecomesAnotherFormatWithTheSameScores) {
  write_checker();
  write("p/gen/valida.c", program(R"(return fscanf(fopen(argv[1], "r"), "%ld", &a) != 1;)"));
  for (const char* format : {"gavel", "kattis"})
    ASSERT_EQ(gavel({"convert", "p", "--to", format, "--out", format}).status, 0) << format;
  for (const char* format : {"gavel", "kattis"}) {
    fs::remove_all(path("p"));
    fs::rename(path(format), path("p"));
    EXPECT_EQ(score_of(printer("a > 2 ? 2 * a + 1 : 2 * a")), 65) << format;
    EXPECT_EQ(score_of(printer("a > 2 ? 0 : 2 * a")), 30) << format;
  }
}

}  // namespace
}  // namespace gavel::test
