// judge, check and validate.

#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

using Judge = SumProblem;

TEST_F(Judge, ARightSolutionGetsFullMarks) {
  const Outcome outcome = gavel({"judge", "sum", "sum/right.c", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(verdicts(outcome), "AC AC AC AC AC");
  const Value result = outcome.json()["submissions"][0];
  EXPECT_EQ(result["path"].text(), "sum/right.c");
  EXPECT_EQ(result["score"].number(), 100);
  EXPECT_EQ(result["tests"][1]["name"].text(), "large-01");
  EXPECT_GT(result["tests"][1]["wall_ms"].number(), 0);
}

TEST_F(Judge, TheFirstFailingTestDecidesWhateverTheJobs) {
  write("mixed.c", solution("if (n == 1000) spin(); if (n == 5) abort();"));
  for (const char* jobs : {"1", "2", "7"}) {
    const Outcome outcome = gavel({"judge", "sum", "mixed.c", "--json", "--jobs", jobs});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.json()["submissions"][0]["verdict"].text(), "TLE");
    EXPECT_EQ(verdicts(outcome), "AC TLE SKIP SKIP SKIP");
  }
  EXPECT_EQ(verdicts(gavel({"judge", "sum", "mixed.c", "--json", "--all"})), "AC TLE TLE RE RE");
}

TEST_F(Judge, TestsThatCanStillEarnPointsAreRun) {
  configure("groups:\n  small: {points: 30, where: n <= 5}\n  full: {points: 70}\n");
  const Outcome outcome = gavel({"judge", "sum", "sum/overflows.c", "--json"});
  EXPECT_EQ(verdicts(outcome), "AC WA SKIP AC AC");
  EXPECT_EQ(outcome.json()["submissions"][0]["score"].number(), 30);
}

TEST_F(Judge, AWrongAnswerShowsTheTokenAndStaysText) {
  write("rude.c", solution("printf(\"\\033[2J \");"));
  const Outcome outcome = gavel({"judge", "sum", "rude.c"});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("line 1"), HasSubstr("expected '3'"), HasSubstr("\\x1b[2J")));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("\033")));
}

TEST_F(Judge, APlainFolderNeedsNoConfigurationHoweverItWasSaved) {
  write("plain/b.in",
        "\xEF\xBB\xBF"
        "2\r\n4 5");
  write("plain/b.out",
        "\xEF\xBB\xBF"
        "9\r\n");
  write("plain/deep/a.in", "1\n7\n");
  write("plain/deep/a.ans", "7");
  write("plain/gavel-findings/old.in", "1\n1\n");
  EXPECT_EQ(verdicts(gavel({"judge", "plain", "sum/right.c", "--json"})), "AC AC");
  EXPECT_EQ(verdicts(gavel({"judge", "sum", "sum/right.c", "--tests", "plain", "--json"})), "AC AC");
  EXPECT_EQ(verdicts(gavel({"judge", "sum/right.c", "--tests", "plain", "--json"})), "AC AC");

  write("plain/b.out", std::string("\xFF\xFE"
                                   "9\0",
                                   4));
  const Outcome outcome = gavel({"judge", "plain", "sum/right.c"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("plain/b.out: the file is saved as UTF-16"));
  fs::remove(path("plain/b.out"));
  EXPECT_THAT(gavel({"judge", "plain", "sum/right.c"}).err, HasSubstr("has no answer"));
}

TEST_F(Judge, NamedFilesOrTheStandardStreamsWillDo) {
  configure("files: {input: sum.in, output: sum.out}\n");
  std::string named = solution();
  named.insert(named.find("scanf"),
               "freopen(\"sum.in\", \"r\", stdin); puts(\"noise\"); freopen(\"sum.out\", \"w\", stdout);");
  write("named.c", named);
  write("linked.c", "#include <unistd.h>\nint main(void) { symlink(\"" + path("sum/samples/1.ans").string() +
                        "\", \"sum.out\"); }");
  EXPECT_EQ(gavel({"judge", "sum", "named.c", "sum/right.c"}).status, 0);
  EXPECT_THAT(verdicts(gavel({"judge", "sum", "linked.c", "--json"})), testing::StartsWith("WA"));
}

TEST_F(Judge, AnEditedHeaderIsNoticed) {
  write("sum/status.h", "#define STATUS 0\n");
  write("sum/checker.c", "#include \"status.h\"\nint main(void) { return STATUS; }\n");
  configure("checker: checker.c\ntrust_checker: true\n");
  EXPECT_EQ(gavel({"judge", "sum", "sum/overflows.c", "--resume"}).status, 0);
  write("sum/status.h", "#define STATUS 1\n");
  EXPECT_EQ(gavel({"judge", "sum", "sum/overflows.c", "--resume"}).status, 1);
}

TEST_F(Judge, ABrokenCheckerIsNeverHeldAgainstTheSubmission) {
  configure("checker: checker.c\n");
  write("sum/checker.c", "int main(void) { oops }\n");
  const Outcome uncompiled = gavel({"judge", "sum", "sum/right.c"});
  EXPECT_EQ(uncompiled.status, 2);
  EXPECT_THAT(uncompiled.err, HasSubstr("checker.c: does not compile"));
  write("sum/checker.c", "int main(void) { return *(volatile int*)0; }\n");
  const Outcome crashed = gavel({"judge", "sum", "sum/right.c", "--json"});
  EXPECT_EQ(crashed.status, 3);
  EXPECT_EQ(crashed.json()["submissions"][0]["verdict"].text(), "JE");
}

TEST_F(Judge, TheShellsOwnLimitsAreNeverHeldAgainstASubmission) {
  write("one/1.in", "1\n1\n");
  write("one/1.ans", "1\n");
  write("s.c", solution("volatile char b[1000]; static int depth; b[0] = 1; if (++depth < 50000) main(); "
                        "exit(!puts(\"1\"));"));
  write("t.c", solution("while (clock() < 1.5 * CLOCKS_PER_SEC) {}"));
  write("v.c", solution("volatile char* volatile p = malloc(900000000); *p = 1;"));
  write("crashes.c", solution("*(volatile int*)(sum - 1) = 1;"));
  const Words usual = launcher;
  const auto judged = [&](const std::string& file) {
    return gavel({"judge", "one", file, "--time-limit", "3s", "--memory-limit", "1GiB", "--json"})
        .json()["submissions"][0];
  };
  for (const auto& [option, limit] : {std::pair{"s", "8192"}, {"t", "1"}, {"v", "800000"}}) {
    launcher = usual;
    EXPECT_EQ(judged(option + std::string(".c"))["verdict"].text(), "AC") << option;
    start_gavel_after(std::string("ulimit -") + option + " " + limit);
    const Value result = judged(option + std::string(".c"));
    EXPECT_EQ(result["verdict"].text(), "JE") << option;
    EXPECT_THAT(result["message"].text(), HasSubstr(std::string("ulimit -") + option));
  }
  launcher = usual;
  start_gavel_after("ulimit -s 8192 -t 9 -v 9000000");
  EXPECT_EQ(judged("crashes.c")["verdict"].text(), "RE");
}

TEST_F(Judge, MessagesNameTheSubmissionsOwnFiles) {
  const auto message = [&](const std::string& submission) {
    return gavel({"judge", "sum", submission, "--json"}).json()["submissions"][0]["message"].text();
  };
  write("file.c", solution(R"(freopen("output.txt", "w", stdout);)"));
  EXPECT_THAT(message("file.c"),
              HasSubstr("it wrote the file output.txt, but the answer goes to standard output"));
  write("raises.py", "raise ValueError");
  EXPECT_THAT(message("raises.py"), HasSubstr("File \"raises.py\", line 1"));
  write("class/ann/main.c", "#include \"wide.h\"\n" + solution());
  write("class/ann/wide.h", std::string("\xFF\xFE\n\0", 4));
  EXPECT_THAT(message("class"), HasSubstr("wide.h: the file is saved as UTF-16"));
}

TEST_F(Judge, WhatIsTooLargeIsRefusedInLittleMemory) {
  start_gavel_after("ulimit -v 1000000");
  write("huge/1.in", "");
  write("huge/1.ans", "");
  fs::resize_file(path("huge/1.in"), std::uintmax_t{3} << 30);
  const Outcome huge = gavel({"judge", "huge", "sum/right.c"});
  EXPECT_EQ(huge.status, 2);
  EXPECT_THAT(huge.err, HasSubstr("1.in: cannot be read: it is larger than 2048 MiB"));

  configure("", "  long: {run: [ones.c, " + std::string(140'000, '1') + "]}\n");
  const Outcome wordy = gavel({"judge", "sum", "sum/right.c"});
  EXPECT_EQ(wordy.status, 2);
  EXPECT_THAT(wordy.err, testing::ContainsRegex("gavel.yaml:8:.*longer than 64 KiB"));
}

TEST_F(Judge, OnlyResumeReusesResults) {
  const auto reused = [&](const Words& arguments) {
    return gavel(arguments).json()["submissions"][0]["tests"][0]["reused"].is_true();
  };
  use_empty_cache();
  EXPECT_FALSE(reused({"judge", "sum", "sum/right.c", "--json", "--resume"}));
  EXPECT_FALSE(reused({"judge", "sum", "sum/right.c", "--json"}));
  EXPECT_TRUE(reused({"judge", "sum", "sum/right.c", "--json", "--resume"}));
  EXPECT_FALSE(reused({"judge", "sum", "sum/right.c", "--json", "--resume", "--memory-limit", "99MiB"}));
}

TEST_F(Judge, WrongUsageExitsWithTwoAndAHint) {
  write("notes.txt", "");
  for (const auto& [arguments, hint] : std::vector<std::pair<Words, std::string>>{
           {{"jugde"}, "did you mean 'judge'?"},
           {{"judge", "sum"}, "name a submission"},
           {{"judge", "sum", "sum/rigth.c"}, "did you mean 'sum/right.c'?"},
           {{"judge", "sum", "notes.txt"}, "unknown language"},
           {{"judge", "sum", "sum/right.c", "--time-limt", "1s"}, "did you mean '--time-limit'?"},
           {{"judge", "sum", "sum/right.c", "--res"}, "has no option"},
           {{"judge", "sum", "sum/right.c", "--jobs", "0"}, "--jobs"},
           {{"judge", "sum", "sum/right.c", "--memory-limit", "256"}, "with its unit"},
           {{"judge", "sum", "sum/right.c", "--checker", "token"}, "did you mean 'tokens'?"}}) {
    const Outcome outcome = gavel(arguments);
    EXPECT_EQ(outcome.status, 2) << hint;
    EXPECT_THAT(outcome.err, HasSubstr(hint));
  }
}

using Check = Workspace;

TEST_F(Check, TakesABuiltInCheckerOrAProblemsOwn) {
  write("in", "2\n16 17\n");
  write("ans", "1.062\n");
  const auto status = [&](const std::string& output, Words arguments) {
    write("out", output);
    arguments.insert(arguments.begin(), "check");
    arguments.insert(arguments.end(), {"in", "out", "ans"});
    return gavel(arguments).status;
  };
  EXPECT_EQ(status("1.0620001", {"--checker", "float:1e-6"}), 0);
  EXPECT_EQ(status("1.0620001", {"--checker", "tokens"}), 1);
  const std::string profit = source_path("problems/profit");
  EXPECT_EQ(status("1.062", {profit}), 0);
  EXPECT_EQ(status("1.063", {profit}), 0);
  EXPECT_EQ(status("1.064", {profit}), 1);
  EXPECT_EQ(status("1.0625", {profit}), 1);
}

using Validate = SumProblem;

TEST_F(Validate, NamesThePlaceAndTheCause) {
  write("good.in", "2\n0 5\n");
  write("large.in", "2\n0 1000000001\n");
  write("windows.in", "1\r\n5\r\n");
  EXPECT_EQ(gavel({"validate", "sum", "good.in"}).status, 0);
  const Outcome outcome = gavel({"validate", "--input", kInput, "good.in", "large.in", "windows.in"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("large.in:2:3: a["), HasSubstr("CRLF")));
}

TEST_F(Validate, AValidatorProgramAddsToTheDescription) {
  write("sum/odd.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n % 2 ? 0 : (puts(\"n is "
        "even\"), 1); }");
  write("sum/gavel.yaml", std::string("input: ") + kInput + "\nvalidator: odd.c\n");
  write("even.in", "2\n0 5\n");
  EXPECT_THAT(gavel({"validate", "sum", "even.in"}).out, HasSubstr("n is even"));
  for (const char* seed : {"1", "2", "3", "4", "5"})
    EXPECT_EQ(std::stoi(gavel({"gen", "sum", "--seed", seed}).out) % 2, 1);
}

}  // namespace
}  // namespace gavel::test
