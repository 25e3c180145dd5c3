#include <algorithm>

#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

/// For a search that ends at a finding, or when it has tried every input.
constexpr const char* kAmpleTime = "5min";

class Stress : public SumProblem {
 protected:
  /// Holds a solution with `statement` in it against the right one.
  Outcome stress(const std::string& statement, Words more = {"--input", kInput}) const {
    write("sol.c", solution(statement));
    more.insert(more.begin(), {"stress", "sol.c", "--against", "sum/right.c", "--json", "--seed", "7"});
    if (std::ranges::count(more, "--cases") == 0) more.insert(more.end(), {"--time", kAmpleTime});
    return gavel(more);
  }

  std::string saved(const Outcome& outcome) const { return read(outcome.json()["finding"]["file"].text()); }
  static std::string verdict(const Outcome& outcome) { return outcome.json()["finding"]["verdict"].text(); }
};

TEST_F(Stress, FindsAndShrinksEachKindOfFault) {
  const Outcome wrong = stress("sum = (int)sum;");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_EQ(verdict(wrong), "WA");
  EXPECT_THAT(saved(wrong), testing::StartsWith("3\n"));

  const Outcome crash = stress("if (n > 20 && a[n - 1] > 5) abort();");
  EXPECT_EQ(verdict(crash), "RE");
  EXPECT_EQ(saved(crash), "21\n0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 6\n");

  const Outcome hang =
      stress("if (n > 1 && a[0] > a[1]) spin();", {"--input", kInput, "--time-limit", "200ms"});
  EXPECT_EQ(verdict(hang), "TLE");
  EXPECT_EQ(saved(hang), "2\n1 0\n");
}

TEST_F(Stress, ReachesTheLargestSize) {
  EXPECT_THAT(saved(stress("sum += n == 1000;")), testing::StartsWith("1000\n"));
}

TEST_F(Stress, ThePrintedCommandRepeatsTheFindingAndNothingIsOverwritten) {
  write("gavel-findings/overflows-1.in", "mine");
  const Outcome first = gavel({"stress", "sum", "sum/overflows.c", "--time", kAmpleTime});
  const std::string label = "To see it again:\n  gavel";
  const std::string command = launcher[0] + first.out.substr(first.out.find(label) + label.size());
  const Outcome again = run({"sh", "-c", command});
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.out, HasSubstr("Saved as gavel-findings/overflows-2.in"));
  EXPECT_EQ(read("gavel-findings/overflows-1.in"), "mine");
}

TEST_F(Stress, AFindingThatCannotBeSavedIsStillShown) {
  write("gavel-findings", "not a folder");
  const Outcome outcome = gavel({"stress", "sum", "sum/overflows.c", "--time", kAmpleTime});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("2147483648"));
  EXPECT_THAT(outcome.err, HasSubstr("cannot be saved"));
}

TEST_F(Stress, ANewcomersSlipsGetAHint) {
  write("before.c", solution(R"(printf("%d ", n);)"));
  write("after.c", solution(R"(printf("%lld ", sum); sum = n;)"));
  write("aborts.c", solution("abort();"));
  const auto said = [&](const std::string& solution, const std::string& other) {
    return gavel({"stress", solution, "--against", other, "--input", kInput, "--time", kAmpleTime}).all();
  };
  EXPECT_THAT(said("before.c", "after.c"), HasSubstr("Only the order differs"));
  EXPECT_THAT(said("before.c", "sum/right.c"), Not(HasSubstr("Only the order differs")));
  EXPECT_THAT(said("before.c", "aborts.c"), HasSubstr("in another layout?"));
  EXPECT_THAT(gavel({"stress", "before.c", "after.c", "--input", kInput}).err,
              HasSubstr("--against after.c"));
}

TEST_F(Stress, CountsCasesAndSaysHowFarItEnumerated) {
  const Outcome counted = stress("", {"--input", kInput, "--cases", "1234"});
  EXPECT_EQ(counted.status, 0);
  EXPECT_EQ(counted.json()["cases"].number(), 1234);
  EXPECT_TRUE(counted.json()["finding"].is_null());
  const Value all = stress("", {"--input", "int n 1..3; int a[n] 1..4"}).json()["enumerated"];
  EXPECT_EQ(all["inputs"].number(), 4 + 16 + 64);
  EXPECT_TRUE(all["exhaustive"].is_true());
}

TEST_F(Stress, AGeneratorGetsItsArgumentsAndThenASeed) {
  const Words generator{"--gen", "sum/ones.c", "--gen-arg", "4"};
  EXPECT_EQ(saved(stress("sum += a[0] == 777;", generator)), "4\n777 1 1 1\n");
  Words described = generator;
  described.insert(described.end(), {"--input", "int n 1..3; int a[n] 0..999"});
  const Outcome invalid = stress("", described);
  EXPECT_EQ(invalid.status, 2);
  EXPECT_THAT(invalid.err, AllOf(HasSubstr("ones.c"), HasSubstr("n is 4")));
}

TEST_F(Stress, ShrinksAFileThatTheUserBrings) {
  write("big.in", "6\r\n5 9 123456 3 8 2\r\n");
  const Outcome outcome =
      stress("for (int i = 0; i < n; ++i) sum += a[i] == 123456;", {"--input", kInput, "--from", "big.in"});
  EXPECT_EQ(saved(outcome), "1\n123456\n");
}

TEST_F(Stress, ASlowOtherIsSparedAndACrashingOneIsNamed) {
  write("other.c", solution("if (n > 8) spin();"));
  const Words arguments{"stress", "sum/right.c", "--against", "other.c", "--input", kInput,  "--time-limit",
                        "100ms",  "--cases",     "9000",      "--seed",  "1",       "--json"};
  const Outcome slow = gavel(arguments);
  EXPECT_EQ(slow.status, 0);
  EXPECT_GT(slow.json()["dropped"].number(), 0);
  EXPECT_EQ(slow.json()["cases"].number(), 9000);

  write("other.c", solution("if (n > 1) abort();"));
  const Outcome crashed = gavel(arguments);
  EXPECT_EQ(crashed.status, 2);
  EXPECT_EQ(crashed.json()["finding"]["file"].text(), "gavel-findings/other-1.in");
}

TEST_F(Stress, AloneItFindsWhatACheckerRejects) {
  write("sol.c", solution("if (n == 3) sum = -1;"));
  write(
      "positive.c",
      "#include <stdio.h>\nint main(int argc, char** argv) { return fgetc(fopen(argv[2], \"r\")) == '-'; }");
  EXPECT_EQ(gavel({"stress", "sol.c", "--input", kInput, "--cases", "500"}).status, 0);
  EXPECT_EQ(saved(gavel({"stress", "sol.c", "--input", kInput, "--checker", "positive.c", "--trust-checker",
                         "--time", kAmpleTime, "--json"})),
            "3\n0 0 0\n");
}

TEST_F(Stress, ACheckerMayOpenAndCloseItsFilesAsItLikes) {
  write("sol.c", solution("if (n == 5 && a[4] == 3 && sum == 13) sum = -1;"));
  write("twice.c", R"(#include <stdio.h>
int main(int argc, char** argv) {
  FILE *input = fopen(argv[1], "r"), *first = fopen(argv[2], "r");
  fclose(input);
  FILE* second = fopen(argv[2], "r");
  const int a = fgetc(first), b = fgetc(second);
  return a == '-' && b == '-' && fgetc(freopen(argv[1], "r", stdin)) == '5';
})");
  const Outcome outcome = gavel({"stress", "sol.c", "--input", "int n 5..5; int a[n] 0..3", "--checker",
                                 "twice.c", "--trust-checker", "--time", kAmpleTime, "--json"});
  EXPECT_THAT(saved(outcome), testing::EndsWith(" 3\n"));
}

TEST_F(Stress, AProblemsNaiveSolverAndValidatorTakePart) {
  write("sum/even.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n % 2; }");
  write("sum/gavel.yaml",
        std::string("input: ") + kInput + "\nvalidator: even.c\nreference: overflows.c\nnaive: right.c\n");
  EXPECT_THAT(saved(gavel({"stress", "sum", "--time", kAmpleTime, "--json"})), testing::StartsWith("4\n"));
}

/// Awkward but right programs in tests/commands/programs, and the fastest way that each can be run.
struct Awkward {
  std::string file;
  std::string way;

  friend void PrintTo(const Awkward& program, std::ostream* out) { *out << program.file; }
};

class Warm : public Stress, public testing::WithParamInterface<Awkward> {};

INSTANTIATE_TEST_SUITE_P(
    Each, Warm,
    testing::Values(Awkward{"dirty_state.cpp", "snapshot"}, Awkward{"outside_main.cpp", "snapshot"},
                    Awkward{"large_memory.cpp", "snapshot"}, Awkward{"raw_input.c", "snapshot"},
                    Awkward{"reopens.c", "snapshot"}, Awkward{"named_files.c", "snapshot"},
                    Awkward{"threads.c", "fork"}, Awkward{"scratch_file.c", "fresh"},
                    Awkward{"standard_library.rs", "snapshot"}, Awkward{"module_state.py", "snapshot"},
                    Awkward{"threads.py", "fork"}, Awkward{"Statics.java", "reload"}),
    [](const auto& info) {
      std::string name = info.param.file;
      name[name.find('.')] = '_';
      return name;
    });

TEST_P(Warm, ARightProgramPassesAndAFaultInTheOtherIsStillFound) {
  configure("files: {input: sum.in, output: sum.out}\n");
  const std::string program = source_path("tests/commands/programs") / GetParam().file;
  const Outcome outcome = gavel({"stress", "sum", program, "--cases", "600", "--time-limit", "5s", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_EQ(outcome.json()["cases"].number(), 600);
  EXPECT_EQ(outcome.json()["programs"][0]["way"].text(), GetParam().way);

  write("wrong.c", solution("sum += n == 2 && a[0] == 1;"));
  EXPECT_EQ(saved(gavel({"stress", "sum", "wrong.c", "--against", program, "--time-limit", "5s", "--time",
                         kAmpleTime, "--json"})),
            "2\n1 0\n");
}

TEST_F(Stress, WhatOnlyAWarmRunGetsWrongIsNoFinding) {
  const Outcome outcome =
      stress("sum += getenv(\"GAVEL_WARM\") != NULL && n == 2;", {"--input", kInput, "--cases", "300"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["programs"][0]["way"].text(), "fresh");
  EXPECT_EQ(outcome.json()["programs"][1]["way"].text(), "snapshot");
}

TEST_F(Stress, WhatOnlyAFreshRunGetsWrongIsFoundByTheSample) {
  EXPECT_EQ(verdict(stress("sum += getenv(\"GAVEL_WARM\") == NULL;")), "WA");
}

TEST_F(Stress, TheSandboxHoldsForWarmRunsToo) {
  const std::string peek = "sum += fopen(\"" + path("sum/samples/1.ans").string() + "\", \"r\") != NULL;";
  const Outcome outcome = stress(peek, {"--input", kInput, "--cases", "300"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["programs"][0]["way"].text(), "snapshot");
  EXPECT_EQ(stress(peek, {"--input", kInput, "--cases", "300", "--no-sandbox"}).status, 1);
}

TEST_F(Stress, ACaseJustPastALimitIsNotLostAmongTheWarmOnes) {
  const Words tiny{"--input", "int n 1..3; int a[n] 1..3", "--memory-limit", "32MiB", "--time-limit",
                   "200ms"};
  const std::string once = "if (n == 3 && sum == 9) ";
  EXPECT_EQ(verdict(stress(once + "for (int i = 0; i < 9000; ++i) *(volatile char*)malloc(4080) = 1;", tiny)),
            "MLE");
  EXPECT_EQ(verdict(stress(once + "while (clock() < CLOCKS_PER_SEC * 0.235) {}", tiny)), "TLE");
}

TEST_F(Stress, AHoardOfMemoryIsPutDownToItsCase) {
  const Outcome outcome =
      stress("for (int i = 0; n == 3 && i < 75000; ++i) *(volatile char*)malloc(4000) = 1;",
             {"--input", kInput, "--memory-limit", "64MiB"});
  EXPECT_EQ(verdict(outcome), "MLE");
  EXPECT_EQ(saved(outcome), "3\n0 0 0\n");
}

}  // namespace
}  // namespace gavel::test
