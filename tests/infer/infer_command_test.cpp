#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

constexpr const char* kSumOfList = R"(#include <stdio.h>
int main(void) {
  int n, x;
  long long sum = 0;
  if (scanf("%d", &n) != 1) return 1;
  while (n-- > 0 && scanf("%d", &x) == 1) { STEP; }
  printf("%lld\n", sum);
}
)";

class Infer : public Workspace {
 protected:
  Infer() {
    write("1.in", "3\n20 7 31\n");
    write("1.out", "58\n");
    write("2.in", "2\n45 45\n");
    write("2.out", "90\n");
  }

  void write_program(const std::string& name, const std::string& step) const {
    write(name, "#define STEP " + step + "\n" + kSumOfList);
  }

  const std::string statement_ =
      "Input\nThe first line contains n (1 <= n <= 50). The second line contains n integers a_i (0 <= a_i <= "
      "700).\n";
  const std::string described_ = "int n 1..50\nint a[n] 0..700\n";
};

TEST_F(Infer, EveryFormOfAStatementGivesTheSameDescription) {
  write("orchard/1.in", "2\n3 2\n5 1 4\n1 2\n2 3\n2 1\n7 7\n1 2\n");
  const std::string expected =
      "int t 1..10^4\nrepeat t {\n  int n 1..2*10^5, k 1..n\n  int a[n] 0..10^9\n  tree g[n]\n}\n"
      "require sum(n) <= 200000\n";
  for (const std::string form : {"md", "tex", "html", "txt"}) {
    const Outcome outcome =
        gavel({"infer", "orchard", "--statement", source_path("tests/infer/statements/orchard." + form)});
    const std::string note =
        "# guess: pasting flattened the powers, so a bound such as 109 is read as 10^9\n";
    EXPECT_EQ(outcome.out, expected + (form == "txt" ? note : "")) << form << outcome.err;
  }
}

TEST_F(Infer, FilesAsUsersSaveThemGiveTheSameDescription) {
  write("1.in",
        "\xEF\xBB\xBF"
        "3 \r\n20  7 31 \r\n\r\n");
  write("2.in", "2\n45 45");
  write("statement.txt", "\xEF\xBB\xBFInput\r\n" + statement_.substr(6, statement_.size() - 7));
  const Value result = gavel({"infer", "--json"}).json();
  EXPECT_EQ(result["input"].text(), described_);
  EXPECT_EQ(result["statement"].text(), "statement.txt");
  EXPECT_EQ(result["samples"].number(), 2);
}

TEST_F(Infer, SaveAddsToTheSettingsAndNeverReplacesADescription) {
  write("statement.md", statement_);
  write("gavel.yaml", "time_limit: 1s  # mine");
  EXPECT_EQ(gavel({"infer"}).status, 0);
  EXPECT_EQ(read("gavel.yaml"), "time_limit: 1s  # mine");
  EXPECT_EQ(gavel({"infer", ".", "--save"}).status, 0);
  const std::string saved = "time_limit: 1s  # mine\ninput: |\n  int n 1..50\n  int a[n] 0..700\n";
  EXPECT_EQ(read("gavel.yaml"), saved);
  EXPECT_EQ(gavel({"validate", "1.in", "2.in"}).status, 0);
  const Outcome again = gavel({"infer", "--save"});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("has a description already"));
  EXPECT_EQ(read("gavel.yaml"), saved);
}

TEST_F(Infer, SettingsThatCannotBeAddedToAreLeftAsTheyWere) {
  write("gavel.yaml", "{time_limit: 1s}\n");
  EXPECT_EQ(gavel({"infer", "--save"}).status, 2);
  EXPECT_EQ(read("gavel.yaml"), "{time_limit: 1s}\n");
}

TEST_F(Infer, WhatIsNoStatementIsRefusedByName) {
  write("empty.md", "");
  write("task.pdf", "%PDF-1.4\n");
  std::string nested;
  for (int depth = 0; depth < 5000; ++depth) nested += "<div>";
  write("deep.html", nested + statement_ + "</div>");
  write("long.txt", std::string(300'000, 'x'));
  for (const auto& [file, cause] : {std::pair("task.pdf", "this is not text"),
                                    {"deep.html", "nested too deeply"},
                                    {"long.txt", "at most 256 KiB"},
                                    {"empty.md", "says nothing of the input"},
                                    {"absent.md", "absent.md"}}) {
    const Outcome outcome = gavel({"infer", "--statement", file});
    EXPECT_EQ(outcome.status, 2) << file;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(file), HasSubstr(cause)));
  }
}

TEST_F(Infer, StressNeedsOnlyTheSamplesAndSaysThatItsFindingMustBeChecked) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 64");
  const Outcome outcome =
      gavel({"stress", "wrong.c", "--against", "right.c", "--seed", "1", "--time", "60s"});
  EXPECT_EQ(outcome.status, 1) << outcome.all();
  EXPECT_THAT(outcome.err, HasSubstr("inferred from 2 samples and no statement"));
  EXPECT_THAT(outcome.err, HasSubstr("int a[n] 1..100"));
  EXPECT_THAT(outcome.out, HasSubstr("hold this input against the statement"));
  // A list of one value is at an edge that no sample shows.
  EXPECT_THAT(read("gavel-findings/wrong-1.in"), testing::AllOf(testing::StartsWith("2\n"), HasSubstr("64")));
}

TEST_F(Infer, HackAndProfileTakeTheBoundsOfAStatement) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 512");
  write("task.txt", statement_);
  const Value hacked =
      gavel({"hack", "wrong.c", "--against", "right.c", "--statement", "task.txt", "--json"}).json();
  EXPECT_EQ(hacked["finding"]["verdict"].text(), "WA");
  EXPECT_EQ(hacked["inferred"].text(), described_);
  const Outcome profiled =
      gavel({"profile", ".", "right.c", "--statement", "task.txt", "--time", "1s", "--json"});
  EXPECT_EQ(profiled.json()["largest_n"].number(), 50) << profiled.all();
}

TEST_F(Infer, ACrashOfTheSecondProgramIsAWrongGuessAndNoFinding) {
  write_program("right.c", "sum += x");
  write_program("picky.c", "if (x == 1) return 3; sum += x");
  const Words command{"stress", "right.c", "--against", "picky.c", "--cases", "300", "--seed", "1"};
  const Outcome outcome = gavel(command);
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_THAT(outcome.out, HasSubstr("which points to a wrong guess"));
  Words described = command;
  described.insert(described.end(), {"--input", "int n 1..10; int a[n] 1..100"});
  EXPECT_THAT(gavel(described).out, HasSubstr("the program to compare with, gets RE"));
}

TEST_F(Infer, AnOverflowOfTheSecondProgramIsNoFindingEvenIfTheSolutionCrashes) {
  write_program("crashes.c", "if (x > 90) return 3; sum += x");
  write_program("overflows.c", "volatile int big = 2147483557; big += x; sum += x");
  const Value result = gavel({"stress", "crashes.c", "--against", "overflows.c", "--cases", "200", "--seed",
                              "1", "--set", "a=85..95", "--json"})
                           .json();
  EXPECT_TRUE(result["finding"].is_null()) << result.dump();
  EXPECT_THAT(result["undefined_in_reference"]["message"].text(), HasSubstr("overflow"));
}

TEST_F(Infer, ASecondProgramThatIsWrongOnASampleGetsTheBlame) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 40");
  const Outcome outcome = gavel({"stress", "right.c", "--against", "wrong.c", "--cases", "50"});
  EXPECT_EQ(outcome.status, 2) << outcome.all();
  EXPECT_THAT(outcome.err, HasSubstr("wrong.c: the program to compare with gets WA on the test 2"));
  const Outcome narrowed =
      gavel({"stress", "right.c", "--against", "wrong.c", "--cases", "50", "--set", "a=1..39"});
  EXPECT_EQ(narrowed.status, 0) << narrowed.all();
}

TEST_F(Infer, StressDoesNotPassASolutionThatFailsASample) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 40");
  write_program("picky.c", "if (x >= 40) return 3; sum += x");
  const auto stress_against = [&](const char* other) {
    return gavel({"stress", "wrong.c", "--against", other, "--cases", "1", "--seed", "1"});
  };
  const Outcome differs = stress_against("right.c");
  EXPECT_EQ(differs.status, 1) << differs.all();
  const Outcome uncompared = stress_against("picky.c");
  EXPECT_EQ(uncompared.status, 2) << uncompared.all();
  EXPECT_THAT(uncompared.err, HasSubstr("wrong.c: gets WA on the test 2, for which picky.c gives no answer"));
  write_program("alike.c", "sum = sum + x % 40");
  EXPECT_THAT(stress_against("alike.c").out, HasSubstr("wrong.c gets WA on the test 2, as does alike.c"));
}

TEST_F(Infer, EverySearchRunsTheSamples) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 40");
  const auto search = [&](const char* command, const char* solution, const char* other, const char* input) {
    return gavel({command, solution, "--against", other, "--input", input, "--cases", "1", "--seed", "1"});
  };
  for (const char* command : {"stress", "hack"}) {
    const Outcome blamed = search(command, "right.c", "wrong.c", "int n 1..9; int a[n] 1..99");
    EXPECT_EQ(blamed.status, 2) << blamed.all();
    EXPECT_THAT(blamed.err, HasSubstr("wrong.c: the program to compare with gets WA on the test 2"));
    const Outcome outside = search(command, "wrong.c", "right.c", "int n 1..9; int a[n] 1..9");
    EXPECT_EQ(outside.status, 0) << outside.all();
    EXPECT_THAT(outside.out, HasSubstr("wrong.c gets WA on the test 2, which is not among the inputs"));
  }
  // A second program need be right only within the bounds.
  EXPECT_EQ(search("stress", "right.c", "wrong.c", "int n 1..9; int a[n] 1..9").status, 0);
}

TEST_F(Infer, AFailingSampleIsPreferredToAnInputThatMayNotBeValid) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 40");
  for (const char* command : {"stress", "hack"}) {
    const Value result = gavel({command, "wrong.c", "--against", "right.c", "--json"}).json();
    EXPECT_EQ(result["finding"]["input"].text(), "2\n45 45\n");
    EXPECT_THAT(result["caveats"].dump(), HasSubstr("This input is the test 2."));
  }
}

TEST_F(Infer, AFindingIsLikeTheSamplesWhereItCanBeAndSaysWhereItIsNot) {
  write("1.in", "4\n7 20 31 33\n");
  write("1.out", "91\n");
  write("2.in", "5\n2 5 9 14 60\n");
  write("2.out", "90\n");
  write("statement.txt", statement_ + "It is guaranteed that the frog gets across.\n");
  write_program("right.c", "sum += x");
  write_program("edges.c", "sum += x == 0 ? 1 : x % 64");
  const Outcome safer = gavel({"stress", "edges.c", "--against", "right.c", "--seed", "1"});
  EXPECT_THAT(safer.out, testing::AllOf(HasSubstr("WA, if this input is valid,"),
                                        HasSubstr("Not checked: It is guaranteed that the frog")));
  EXPECT_THAT(read("gavel-findings/edges-1.in"), testing::AllOf(HasSubstr("64"), Not(HasSubstr("\n0"))));
  write_program("falls.c", "static int last; sum += x + (x < last); last = x");
  const Outcome unlike = gavel({"stress", "falls.c", "--against", "right.c", "--seed", "1"});
  EXPECT_EQ(unlike.status, 1);
  EXPECT_THAT(unlike.out, HasSubstr("True of every sample, but not of this input: a is sorted."));
}

TEST_F(Infer, WhatTheSecondProgramReadsSettlesALayoutThatTheSamplesLeaveOpen) {
  write("open/1.in", "3 3\n20 7 31\n");
  write("open/2.in", "2 2\n45 45\n");
  write("open/second.py",
        "import sys\nw = sys.stdin.read().split()\nprint(sum(int(w[2 + i]) for i in range(int(w[1]))))\n");
  const Outcome outcome =
      gavel({"stress", "open", "open/second.py", "--against", "open/second.py", "--cases", "20", "--json"});
  EXPECT_THAT(outcome.err, HasSubstr("so this one is used instead"));
  EXPECT_EQ(outcome.json()["refused"].number(), 0) << outcome.all();
}

TEST_F(Infer, SetWidensAGuessedBoundButNotAStatedOne) {
  write_program("right.c", "sum += x");
  write_program("wrong.c", "sum += x % 4096");
  Words command{"stress",      "wrong.c", "--against", "right.c", "--set",
                "a=1..2*10^4", "--cases", "2000",      "--seed",  "1"};
  const Outcome widened = gavel(command);
  EXPECT_EQ(widened.status, 1) << widened.all();
  EXPECT_THAT(read("gavel-findings/wrong-1.in"), HasSubstr("4096"));
  write("statement.txt", statement_);
  EXPECT_THAT(gavel(command).err, HasSubstr("it lies in 0..700"));
}

TEST_F(Infer, AnotherProblemsStatementIsNotUsedInSilence) {
  const std::string other =
      "Input\nThe first line contains k (1 <= k <= 7).\nOutput\nPrint it.\nExample\nInput\n6\n";
  write("statement.txt", other);
  EXPECT_THAT(gavel({"infer"}).err, HasSubstr("statement.txt: this may be another problem's statement"));
  write("both.txt", other + "Output\n6\nB. Sums\n" + statement_);
  EXPECT_THAT(gavel({"infer", "--statement", "both.txt"}).err, HasSubstr("this file has several problems"));

  write("A-1.in", "2\n10 600\n");
  write("B-1.in", "6\n");
  write_program("A.c", "sum += x");
  write("statement.txt", statement_);
  const Outcome shared = gavel({"infer", "A.c"});
  EXPECT_THAT(shared.err,
              testing::AllOf(HasSubstr("statement.txt: it was not used"), HasSubstr("no statement")));
  write("statement.txt", statement_ + "Output\nPrint it.\nExample\nInput\n2\n10 600\nOutput\n610\n");
  EXPECT_EQ(gavel({"infer", "A.c"}).out, described_);
  write("statement.txt", other);
  write("A-statement.txt", statement_);
  EXPECT_EQ(gavel({"infer", "A.c"}).out, described_);
}

TEST_F(Infer, ASecondProgramThatIsSoundOnlyWhereItPrintsNothingIsNamed) {
  write("quiet.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); if (n > 1) puts(\"a\"); }\n");
  write("overflows.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n"
        "if (n > 1) printf(\"%d\\n\", n + 2147483646); }\n");
  const Outcome outcome =
      gavel({"stress", "quiet.c", "--against", "overflows.c", "--input", "int n 1..2", "--cases", "20"});
  EXPECT_EQ(outcome.status, 2) << outcome.all();
  EXPECT_THAT(outcome.err, HasSubstr("has undefined behaviour"));
}

TEST_F(Infer, TheSamplesOfAContestsProblemsAreNotMixed) {
  write("round/A-1.in", "3 4\n");
  write("round/B-1.in", "abc\n");
  const Outcome mixed = gavel({"infer", "round", "--save"});
  EXPECT_EQ(mixed.status, 2);
  EXPECT_THAT(mixed.err, HasSubstr("for several problems: A, B"));
  write("A-1.in", "1\n5\n");
  write("B-1.in", "abc\n");
  write_program("A.c", "sum += x");
  EXPECT_THAT(gavel({"infer", "A.c"}).out, HasSubstr("int a[n] 1..100"));
  EXPECT_EQ(gavel({"infer", "A.c", "--save"}).status, 2);
  write("task.txt", statement_);
  EXPECT_THAT(gavel({"infer", "task.txt"}).err, HasSubstr("a statement follows --statement"));
}

TEST_F(Infer, ASampleWithOldMacLineEndsIsRefusedByName) {
  write("1.in", "3\r20 7 31\r");
  const Outcome outcome = gavel({"infer"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("1.in"), HasSubstr("carriage return")));
}

TEST_F(Infer, AStatementIsNotIgnoredBesideADescription) {
  write_program("right.c", "sum += x");
  write("task.txt", statement_);
  const Outcome outcome = gavel({"stress", "right.c", "--input", "int n 0..0", "--statement", "task.txt"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--statement is for a problem with no description"));
}

}  // namespace
}  // namespace gavel::test
