// How a Kattis package's programs are built and run.

#include "tests/packages/kattis_fixture.hpp"

namespace gavel::test {
namespace {

class KattisPrograms : public Kattis {
 protected:
  KattisPrograms() {
    write_plain_tests();
    write_metadata("");
  }
  void write_metadata(const std::string& more) {
    write("p/problem.yaml", kNew + more + "limits: {time_limit: 2}\n");
  }
};

TEST_F(KattisPrograms, ABuildScriptCanUseMakeLinksAndArchives) {
  write("p/output_validator/check.c", validator(""));
  write("p/output_validator/Makefile", "check: copy.c\n\t$(CC) -o check copy.c\n");
  write("p/output_validator/pack", "#!/bin/bash\n[[ -f check.c ]] && tar cf all.tar check.c\n");
  write("p/output_validator/build",
        "#!/bin/sh\nset -e\n./pack\nrm check.c\ntar xf all.tar\nln check.c copy.c\nnice make\nln -s check "
        "run\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_EQ(verdict_of(wrong_on(3)), "WA");
}

TEST_F(KattisPrograms, ALinkThatABuildScriptMakesReachesNothingOutside) {
  write("private", "5\n");
  write("p/output_validator/build", "#!/bin/sh\nln -s " + path("private").string() + " soft\nln " +
                                        path("private").string() + " hard\nexit 0\n");
  write("p/output_validator/run",
        "#!/bin/sh\ncd \"$(dirname \"$0\")\"\ncat soft hard | grep -q 5 && exit 43\ncmp -s - \"$2\" && exit "
        "42\nexit 43\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(KattisPrograms, TheFeedbackFolderIsFoundFromAnyOtherFolder) {
  write_metadata("type: scoring\n");
  write("p/output_validator/run", "#!/bin/sh\ncd /\necho 0.25 > \"$3\"score_multiplier.txt\nexit 42\n");
  EXPECT_EQ(score_of(printer("2 * a")), 25);
}

TEST_F(KattisPrograms, AValidatorCanHandTheTestToAProgramThatItStarts) {
  write("p/output_validator/check.py",
        "import subprocess, sys\nsys.exit(43 if subprocess.run(['cmp', '-', sys.argv[2]]).returncode else "
        "42)\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_EQ(verdict_of(wrong_on(3)), "WA");
}

TEST_F(KattisPrograms, HiddenFilesLastFromOnePassToTheNext) {
  write_metadata("type: multi-pass\n");
  write(
      "p/output_validator/main.c",
      validator(
          R"(if (!fopen(".seen", "r")) { fopen(".seen", "w"); fprintf(fopen("nextpass.in", "w"), "%ld", a / 2); })"));
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(KattisPrograms, AValidatorSeesTheSubmissionsCodeAndNoScoreOfItsMaking) {
  write_metadata("type: scoring\n");
  write("p/output_validator/main.c", validator(R"(if (!fopen("main.c", "r")) return 43;)"));
  write("handed/one/main.c", printer("2 * a"));
  write("handed/one/score_multiplier.txt", "0.5");
  EXPECT_EQ(gavel({"judge", "p", "handed", "--json"}).json()["submissions"][0]["score"].number(), 100);
  EXPECT_EQ(verdict_of(printer("2 * a")), "WA");
}

TEST_F(KattisPrograms, SubmissionsAndInputValidatorsFindTheirDataFilesAndLinkedFiles) {
  write("p/attachments/read.h", "#define NUMBER(name) fscanf(fopen(name, \"r\"), \"%ld\", &b)\n");
  write("p/attachments/shared/most", "3\n");
  write("p/submissions/accepted/table/main.c",
        "#include \"read.h\"\n" + reader(R"(NUMBER("factor"); printf("%ld\n", a * b);)"));
  write("p/submissions/accepted/table/factor", "2\n");
  write("p/input_validators/table/main.c",
        reader(R"(fscanf(fopen("shared/most", "r"), "%ld", &b); return a <= b ? 42 : 43;)"));
  fs::create_symlink("../../../attachments/read.h", path("p/submissions/accepted/table/read.h"));
  fs::create_directory_symlink("../../attachments/shared", path("p/input_validators/table/shared"));
  fs::create_directory_symlink(".", path("p/attachments/shared/loop"));
  expect_verified();
}

TEST_F(KattisPrograms, CppIsCompiledAsCpp23) {
  write("p/submissions/accepted/new.cpp", printer("2uz * a") + "static_assert(__cplusplus > 202002L);\n");
  expect_verified();
}

TEST_F(KattisPrograms, AJavaEntryPointIsAClassWithItsPackage) {
  write("p/submissions/accepted/j/Solver.java",
        "package team;\npublic class Solver { public static void main(String[] a) { System.exit(1); } }\n"
        "class Other { public static void main(String[] a) { System.out.println(2 * new "
        "java.util.Scanner(System.in).nextInt()); } }\n");
  write("p/submissions/submissions.yaml", "accepted/j: {entrypoint: team.Other}\n");
  expect_verified();
}

TEST_F(KattisPrograms, AnExpectedMessageIsSoughtInAllOfTheJudgesMessageAndNowhereElse) {
  write(
      "p/output_validator/main.c",
      validator(
          "",
          R"(fputs("on stderr", stderr); if (a == 7) fprintf(fopen("judgemessage.txt", "w"), "%5000s", "not even");)"));
  write("p/submissions/wrong_answer/odd.c", printer("2 * a + (a > 1)"));
  write("p/submissions/submissions.yaml", "wrong_answer/: {message: not even}\n");
  expect_verified();
  write("p/submissions/submissions.yaml", "wrong_answer/{ odd, other }.c: {message: on stderr}\n");
  expect_unverified(1, "should be told 'on stderr'");
}

TEST_F(KattisPrograms, AValidatorThatAcceptsAnythingFailsVerifyAndIsWarnedOfElsewhere) {
  write("p/output_validator/main.c", program("return 42;"));
  expect_unverified(1, "the checker accepts garbage");
  const Outcome outcome = gavel({"judge", "p", "p/submissions/accepted/right.c"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("it may accept wrong submissions"));
}

TEST_F(KattisPrograms, AValidatorGetsTheMemoryThatThePackageAsksFor) {
  // A shared mapping is charged in full without being touched.
  write("p/output_validator/main.c",
        "#include <sys/mman.h>\n" + validator("mmap(0, 2200UL << 20, PROT_READ | PROT_WRITE, MAP_SHARED | "
                                              "MAP_ANONYMOUS, -1, 0); usleep(50000);"));
  EXPECT_EQ(verdict_of(printer("2 * a")), "JE");
  write("p/problem.yaml", std::string(kNew) + "limits: {time_limit: 2, validation_memory: 4096}\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(KattisPrograms, ASamplesAnswerMustPassTheValidator) {
  write("p/output_validator/main.c",
        reader(R"(fscanf(fopen(argv[1], "r"), "%ld", &b); return a == 2 * b ? 42 : 43;)"));
  write("p/data/sample/1.ans", "3\n");
  expect_unverified(1, "the self-test sample/1 fails");
  write("p/data/sample/1.ans.statement", "2\n");
  expect_verified();
}

TEST_F(KattisPrograms, AFolderWithoutAValidatorIsNotPassedOver) {
  write("p/output_validator/check.c.txt", validator(""));
  expect_unverified(2, "check.c.txt: this is no program");
}

}  // namespace
}  // namespace gavel::test
