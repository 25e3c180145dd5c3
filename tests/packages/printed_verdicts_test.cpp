// The protocols whose checkers print their verdict and always exit with status 0.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

class PrintedVerdicts : public Problems {
 protected:
  PrintedVerdicts() { write_test("p/1", 21); }

  /// The checker prints `right` for the answer, the replies for the outputs 1, 2 and so on, and else `wrong`.
  void use(const std::string& protocol, const std::string& right, const std::string& wrong,
           const std::string& replies) const {
    write("p/gavel.yaml", "protocol: " + protocol + "\nchecker: check.c\ngroups: {all: {points: 80}}\n");
    write("p/check.c", program("const char* replies[] = {" + wrong + ", " + replies + R"(};
      fscanf(fopen(argv[2], "r"), "%ld", &a); fscanf(fopen(argv[3], "r"), "%ld", &b);
      puts(a == b ? )" + right +
                               " : replies[b > 0 && b < 6 ? b : 0]); return b == 9;"));
  }

  std::string result_of(int output) const {
    const Value result = judged(printer(std::to_string(output)));
    return result["verdict"].text() + " " + std::to_string(static_cast<int>(result["score"].number()));
  }
};

TEST_F(PrintedVerdicts, CmsPrintsAnOutcomeFromZeroToOne) {
  use("cms", R"("1.000")", R"("0")", R"("0.25", "1.5", "nan", "", "1 2")");
  EXPECT_EQ(result_of(42), "AC 80");
  EXPECT_EQ(result_of(7), "WA 0");
  EXPECT_EQ(result_of(1), "WA 20");
  for (const int output : {2, 3, 4, 5, 9}) EXPECT_EQ(result_of(output), "JE 0") << output;
}

TEST_F(PrintedVerdicts, TcframePrintsAWordAndPerhapsPoints) {
  use("tcframe", R"("AC")", R"("WA")", R"("OK\n30 fair", "OK\n50%", "OK", "ac", "OK\n-1")");
  EXPECT_EQ(result_of(42), "AC 80");
  EXPECT_EQ(result_of(7), "WA 0");
  EXPECT_EQ(result_of(1), "WA 30");
  EXPECT_EQ(result_of(2), "WA 40");
  for (const int output : {3, 4, 5, 9}) EXPECT_EQ(result_of(output), "JE 0") << output;
  write("bad.c", printer("a == 5 ? 7 : 2 * a"));
  write("good.c", printer("2 * a"));
  EXPECT_EQ(gavel({"stress", "p", "bad.c", "--against", "good.c", "--input", "int a 1..9"}).status, 1);
}

TEST_F(PrintedVerdicts, ACommunicatorOfTcframeWritesItsVerdictToStandardError) {
  write("p/gavel.yaml", "protocol: tcframe\ninteractor: talk.c\n");
  write("p/talk.c", program(R"(fscanf(fopen(argv[1], "r"), "%ld", &a); printf("%ld\n", a); fflush(stdout);
                               scanf("%ld", &b); fputs(b == 2 * a ? "AC\n" : "WA\n", stderr);)"));
  EXPECT_EQ(result_of(42), "AC 100");
  EXPECT_EQ(result_of(7), "WA 0");
}

}  // namespace
}  // namespace gavel::test
