// Debug builds, what is said after a crash, and gdb.

#include "tests/contestant/programs.hpp"
#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

class DebugBuild : public Workspace {
 protected:
  DebugBuild() { write("src/a.cpp", kCrashes); }

  Outcome run_on(int how, Words options = {}) const {
    write("1.in", std::to_string(how) + "\n");
    options.insert(options.begin(), {"run", "src/a.cpp", "1.in"});
    return gavel(options);
  }
};

TEST_F(DebugBuild, DefinesLocalAndShowsWarnings) {
  const Outcome usual = run_on(0);
  EXPECT_EQ(usual.out, "online\n");
  EXPECT_THAT(usual.err, Not(HasSubstr("warning")));
  const Outcome debug = run_on(0, {"--debug"});
  EXPECT_EQ(debug.out, "local\n");
  EXPECT_THAT(debug.err, HasSubstr("\nsrc/a.cpp:7:16: warning: unused variable"));
}

TEST_F(DebugBuild, NamesTheLineOfEachKindOfCrash) {
  const Words expected{
      ("src/a.cpp:5: runtime error: attempt to subscript container with out-of-bounds index 3, but container "
       "only holds 3 elements\nsrc/a.cpp:11: note: called from here\n"),
      "src/a.cpp:12: runtime error: Assertion `how != 2' failed\n",
      "src/a.cpp:13: runtime error: uncaught exception std::out_of_range: vector::",
      "src/a.cpp:14: runtime error: heap-buffer-overflow: a read of size 4",
      "src/a.cpp:15:37: runtime error: signed integer overflow"};
  for (std::size_t index = 0; index < expected.size(); ++index) {
    const Outcome outcome = run_on(static_cast<int>(index) + 1, {"--debug"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("\n" + expected[index]));
  }
}

TEST_F(DebugBuild, NamesTheLineOfARecursionThatUsesUpTheStack) {
  write("deep.c",
        "#include <stdio.h>\nlong down(long n) {\n  return n == 0 ? 0 : 1 + down(n - 1);\n}\n"
        "int main(void) { long n; if (scanf(\"%ld\", &n) == 1) printf(\"%ld\\n\", down(n)); }\n");
  const auto run_with = [&](const char* depth) {
    write("depth.txt", depth);
    return gavel({"run", "deep.c", "depth.txt", "--debug", "--memory-limit", "32MiB"});
  };
  EXPECT_THAT(run_with("50000000\n").err,
              testing::ContainsRegex("deep.c:[23]: runtime error: stack-overflow"));
  EXPECT_EQ(run_with("500000\n").out, "500000\n");
}

TEST_F(DebugBuild, JudgeAndStressNameTheLineToo) {
  write("1.in", "2\n");
  write("1.ans", "local\n");
  const std::string judged = gavel({"judge", "src/a.cpp", "--debug"}).out;
  EXPECT_THAT(judged, HasSubstr("src/a.cpp:12: runtime error: Assertion"));
  EXPECT_THAT(judged, HasSubstr("  stderr     how=2\n\n"));
  EXPECT_THAT(gavel({"stress", "src/a.cpp", "--input", "int how 2..2", "--debug"}).out,
              HasSubstr("a.cpp:12: runtime error: Assertion"));
}

TEST_F(DebugBuild, AnOrdinaryCrashShowsTheWarningsAndWhatToDoNext) {
  write("1.ans", "online\n");
  for (const std::string& said : {run_on(6).err, gavel({"judge", "src/a.cpp"}).out}) {
    EXPECT_THAT(said, HasSubstr("\nsrc/a.cpp:4:48: warning: no return statement"));
    EXPECT_THAT(said, HasSubstr("Add --debug to find the line, or --gdb"));
  }
}

TEST_F(DebugBuild, TakesTheUsersFlagsAndLeavesTheReferenceAlone) {
  write(top / "config/gavel/languages.yaml", "c: {debug: {flags: [-DMINE=7]}}\n");
  write(
      "a.c",
      "#include <stdio.h>\nint main(void) {\n#ifdef LOCAL\nprintf(\"%d\", MINE);\n#endif\nputs(\"1\"); }\n");
  write("gavel.yaml", "reference: a.c\ntests: {one: {text: '1'}}\n");
  EXPECT_THAT(gavel({"judge", "a.c", "--debug"}).out, HasSubstr("expected '1', got '71'"));
}

TEST_F(DebugBuild, SaysHowToGiveATemplateItsLocalFile) {
  write("a.c",
        "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\nif (!freopen(\"in.txt\", \"r\", stdin)) "
        "return 4;\n#endif\nputchar(getchar()); }\n");
  write("1.in", "x\n");
  EXPECT_THAT(gavel({"run", "a.c", "1.in", "--debug"}).err, HasSubstr("give --files in.txt,"));
  EXPECT_EQ(gavel({"run", "a.c", "1.in", "--debug", "--files", "in.txt,"}).out, "x");
}

TEST_F(DebugBuild, GdbStopsInTheSolutionOnTheFirstFailingTest) {
  write("1.in", "0\n");
  write("1.ans", "online\n");
  write("2.in", "2\n");
  write("2.ans", "online\n");
  const Outcome outcome = gavel({"judge", "src/a.cpp", "--gdb"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("12\t  assert(how != 2);\nhow = 2\n")) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("no sandbox"));
}

}  // namespace
}  // namespace gavel::test
