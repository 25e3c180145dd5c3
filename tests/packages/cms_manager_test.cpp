// Communication tasks, where a manager talks to the solution's processes through named pipes.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The task is to double the number 3.
class CmsManager : public Problems {
 protected:
  CmsManager() {
    write("p/input/input0.txt", "3\n");
    write_settings("");
    write_manager(kAskOnce);
  }

  static constexpr const char* kAskOnce = R"(fprintf(to, "%ld\n", a); fflush(to); fscanf(from, "%ld", &b);)";

  void write_settings(const std::string& more) const {
    write("p/task.yaml", "name: twice\ntime_limit: 0.3\nmemory_limit: 64\n" + more);
  }

  /// `talk` leaves the reply in `b`.
  void write_manager(const std::string& talk,
                     const std::string& pipes = R"(fopen(argv[1], "r"), *to = fopen(argv[2], "w"))") const {
    write("p/check/manager.c",
          program(R"(fscanf(fopen("input.txt", "r"), "%ld", &a); FILE *from = )" + pipes + ";" + talk +
                  R"(puts(b == 2 * a ? "1" : b == a ? "0.25" : "0"); fputs("done", stderr);)"));
  }

  void write_stub(const std::string& pipes) const {
    write("p/sol/stub.c",
          "long twice(long a);\n" + program("FILE *from = " + pipes +
                                            R"(; fscanf(from, "%ld", &a); fprintf(to, "%ld\n", twice(a));)"));
  }
};

TEST_F(CmsManager, WithoutAStubTheSolutionUsesItsStandardStreams) {
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_EQ(score_of(printer("a")), 25);
  EXPECT_EQ(judged(printer("7"))["message"].text(), "test 000: done");
  EXPECT_EQ(verdict_of(program("")), "WA");
}

TEST_F(CmsManager, AStubOpensThePipesWhicheverWayRoundItsManagerDoes) {
  const std::string solution = "#include <stdio.h>\nlong twice(long a) { puts(\"noise\"); return 2 * a; }\n";
  write_stub(R"(fopen(argv[1], "r"), *to = fopen(argv[2], "w"))");
  EXPECT_EQ(verdict_of(solution), "AC");
  write_stub(R"(fopen(argv[2], "r"), *to = fopen(argv[1], "w"))");
  write_manager(kAskOnce, R"(fopen(argv[2], "r"), *to = fopen(argv[1], "w"))");
  EXPECT_EQ(verdict_of(solution), "AC");
  EXPECT_EQ(verdict_of("long twice(long a) { return 1; }\n"), "WA");
}

TEST_F(CmsManager, EachProcessHasItsOwnPipesAndKnowsItsNumber) {
  write_settings("num_processes: 2\n");
  write_manager(std::string(kAskOnce) + R"(to = fopen(argv[4], "w"); fprintf(to, "%ld\n", b); fflush(to);
                                          fscanf(fopen(argv[3], "r"), "%ld", &b);)");
  EXPECT_EQ(verdict_of(printer("atoi(argv[1]) == 0 ? a + 100 : 2 * (a - 100)")), "AC");
  EXPECT_EQ(verdict_of(reader(R"(if (atoi(argv[1]) == 1) abort(); printf("%ld\n", a);)")), "RE");
  // Each stays within the limit, and the two together do not.
  EXPECT_EQ(verdict_of("#include <time.h>\n" + reader(R"(while (clock() < CLOCKS_PER_SEC / 5) {}
                                                         printf("%ld\n", atoi(argv[1]) == 0 ? a : 2 * a);)")),
            "TLE");
}

TEST_F(CmsManager, ClosingAPipeEndsTheOtherSidesInput) {
  write_manager(R"(fprintf(to, "%ld %ld\n", a, a); fclose(to); fscanf(from, "%ld", &b);)");
  EXPECT_EQ(verdict_of(program(R"(while (scanf("%ld", &a) == 1) b += a; printf("%ld\n", b);)")), "AC");
}

TEST_F(CmsManager, NeitherSideIsHeldUpByOneThatHasLeft) {
  const std::string flood = R"(for (int i = 0; i < 50000; ++i) fputs("0123456789\n", )";
  write_manager(kAskOnce + flood + "to); fflush(to);");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  write_manager(kAskOnce);
  EXPECT_EQ(verdict_of(reader(R"(puts("5");)" + flood + "stdout);")), "WA");
}

TEST_F(CmsManager, WhoeverFailsFirstIsToBlame) {
  write_manager(
      R"(fprintf(to, "%ld\n", a); fflush(to); if (fscanf(from, "%ld", &b) != 1 || b == 13) abort();)");
  EXPECT_EQ(verdict_of(reader("abort();")), "RE");
  EXPECT_EQ(verdict_of(reader(R"(puts("6"); fflush(stdout); return 1;)")), "RE");
  EXPECT_EQ(verdict_of(reader(R"(puts("13"); fflush(stdout); if (scanf("%ld", &a) != 1) abort();)")), "JE");
}

}  // namespace
}  // namespace gavel::test
