// A problem's own programs may start processes, as they may on other judges. A submission may not.

#include "tests/packages/kattis_fixture.hpp"

namespace gavel::test {
namespace {

using ChildProcesses = Problems;

TEST_F(ChildProcesses, OfAGeneratorWriteTheirPartOfATest) {
  write("p/gen.c", program(R"(system("echo 3"); puts("5");)"));
  write("p/right.c", printer("2 * a"));
  write("p/gavel.yaml", "reference: right.c\ntests: {a: {run: [gen.c]}}\n");
  ASSERT_EQ(gavel({"gen", "p", "--out", "made"}).status, 0);
  EXPECT_EQ(read("made/a.in"), "3\n5\n");
}

TEST_F(ChildProcesses, OfAGeneratorRunInAStressTestToo) {
  write("gen.c", program(R"(system(atol(argv[argc - 1]) % 9 ? "echo 1" : "echo 3"); puts("5");)"));
  write("right.c", printer("a"));
  write("wrong.c", printer("a + (a == 3)"));
  const Outcome outcome =
      gavel({"stress", "wrong.c", "--against", "right.c", "--gen", "gen.c", "--cases", "300", "--json"});
  EXPECT_EQ(outcome.json()["finding"]["input"].text(), "3\n5\n") << outcome.all();
}

TEST_F(ChildProcesses, OfACheckerCanReadTheTest) {
  write_test("p/1", 1);
  write(
      "p/check.c",
      program(
          R"(char line[9000]; sprintf(line, "cmp -s '%s' '%s'", argv[2], argv[3]); return system(line) != 0;)"));
  write("p/gavel.yaml", "checker: check.c\ntests: {a: {files: '*.in'}}\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
  EXPECT_EQ(verdict_of(printer("3 * a")), "WA");
  EXPECT_EQ(verdict_of(reader(R"(system("echo 2");)")), "WA");
}

TEST_F(Kattis, ADriverMayStartProcessesByOtherCallsThanFork) {
  write_plain_tests();
  write("p/include/c/driver.c",
        "long twice(long);\n" + reader(R"(b = system("exit 0"); printf("%ld\n", b + twice(a));)"));
  EXPECT_EQ(verdict_of("long twice(long a) { return 2 * a; }\n"), "AC");
}

}  // namespace
}  // namespace gavel::test
