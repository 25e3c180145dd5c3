// `gavel run`.

#include <fcntl.h>
#include <sys/stat.h>

#include "judge/system/descriptor.hpp"
#include "tests/contestant/programs.hpp"
#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

using testing::StartsWith;

class RunCommand : public Workspace {
 protected:
  RunCommand() {
    write("add.c", kAdds);
    write("copy.c", kCopies);
  }

  /// Runs a line of shell, in which `gavel` is the program under test.
  Outcome shell(const std::string& line) const { return start_shell(line).wait(); }
  Running start_shell(const std::string& line) const {
    return start({"bash", "-c", "gavel() { \"$0\" \"$@\"; }; " + line, launcher[0]});
  }
};

TEST_F(RunCommand, OnlyTheProgramsOutputGoesToStandardOutput) {
  write("1.in", "1 2\n");
  for (const char* line :
       {"gavel run add.c 1.in", "gavel run add.c < 1.in", "cat 1.in | gavel run add.c -"}) {
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.status, 0) << line;
    EXPECT_EQ(outcome.out, "3\n");
    EXPECT_THAT(outcome.err, StartsWith("a=1\nFinished in "));
  }
}

TEST_F(RunCommand, InputIsCleanedAlikeHoweverItArrives) {
  write("1.in",
        "\xEF\xBB\xBF"
        "a\r\nb\rc\r\nd");
  for (const char* line :
       {"gavel run copy.c 1.in", "gavel run copy.c < 1.in", "cat 1.in | gavel run copy.c"}) {
    EXPECT_EQ(shell(line).out, "a\nb\rc\nd\n") << line;
    EXPECT_EQ(shell(std::string(line) + " --exact-bytes").out, read("1.in")) << line;
  }
}

TEST_F(RunCommand, APersonCanAnswerAfterLongerThanTheLimitsAllow) {
  ASSERT_EQ(::mkfifo(path("keys").c_str(), 0600), 0);
  Descriptor keys(::open(path("keys").c_str(), O_RDWR | O_CLOEXEC));
  const Running running = start_shell("gavel run copy.c --time-limit 100ms < keys");
  keys.write_all("first\n", "typing");
  EXPECT_TRUE(eventually([&] { return read(running.out) == "first\n"; }));
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  keys.write_all("second\n", "typing");
  keys = {};
  const Outcome outcome = running.wait();
  EXPECT_EQ(outcome.out, "first\nsecond\n");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(RunCommand, EachBrokenLimitIsStatusOne) {
  write("bad.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(void) {
  int how = getchar();
  if (how == 't') while (clock() < 5 * CLOCKS_PER_SEC) {}
  if (how == 's') sleep(60);
  if (how == 'o') for (int i = 0; i < 100000; ++i) puts("123456789");
  if (how == 'm') { volatile char* p = malloc(64 << 20); for (int i = 0; i < 64 << 20; i += 4096) p[i] = 1; }
  return how == 'r' ? 7 : 0;
})");
  const auto ending = [&](const std::string& how, const std::string& limit) {
    const Outcome outcome = shell("echo " + how + " | gavel run bad.c " + limit);
    EXPECT_EQ(outcome.status, 1) << how;
    EXPECT_LE(outcome.out.size(), 1024U);
    return outcome.err;
  };
  EXPECT_THAT(ending("t", "--time-limit 50ms"), HasSubstr("\nTLE after "));
  EXPECT_THAT(ending("s", "--time-limit 50ms"), HasSubstr("asleep or waiting\nTLE after "));
  EXPECT_THAT(ending("o", "--output-limit 1KiB"), HasSubstr("\nOLE after "));
  EXPECT_THAT(ending("m", "--memory-limit 16MiB"), HasSubstr("\nMLE after "));
  EXPECT_THAT(ending("r", ""), StartsWith("exited with status 7\n"));
  write("gavel.yaml", "memory_limit: 16MiB\n");
  EXPECT_THAT(ending("m", ""), HasSubstr("\nMLE after "));
}

TEST_F(RunCommand, ASlowReaderAndAnUnreadInputCostTheProgramNothing) {
  write("long.py", "print('x' * 1000000)\n");
  const Outcome outcome =
      shell("head -c 1000000 /dev/zero | gavel run long.py | (sleep 0.3; wc -c); exit ${PIPESTATUS[1]}");
  EXPECT_EQ(outcome.out, "1000001\n");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(RunCommand, OutputsThatGoToOnePlaceStayInOrder) {
  write("both.py", "import os\nfor i in range(200): os.write(1 + i % 2, b'%d\\n' % i)\n");
  EXPECT_THAT(shell("gavel run both.py 2>&1").out, StartsWith(shell("seq 0 199").out + "Finished"));
}

TEST_F(RunCommand, ATerminalGetsColoursButNoOtherControls) {
  write("1.in", "\x1b[31mred\x1b[0m caf\xC3\xA9 \x1b]0;title\x07\n");
  const Outcome outcome = run(
      {"python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])", launcher[0], "run", "copy.c", "1.in"});
  EXPECT_THAT(outcome.out, HasSubstr("\x1b[31mred\x1b[0m caf\xC3\xA9 \\x1b]0;title\\x07\r\n"));
  EXPECT_EQ(gavel({"run", "copy.c", "1.in"}).out, read("1.in"));
}

TEST_F(RunCommand, NamedFilesStandInForTheStreams) {
  write("files.py", "open('cow.out', 'w').write(open('cow.in').read() * 2)\n");
  EXPECT_EQ(shell("echo moo | gavel run files.py --files cow").out, "moo\nmoo\n");
}

TEST_F(RunCommand, AnErrorNamesTheFileAsTheUserDid) {
  write("round 1/a.c", "int main(void) {\n  oops;\n}\n");
  const Outcome outcome = gavel({"run", "round 1/a.c"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("\nround 1/a.c:2:3: error"));
  write("round 1/a.py", "1 // 0\n");
  EXPECT_THAT(gavel({"run", "round 1/a.py"}).err, HasSubstr("File \"round 1/a.py\", line 1"));
}

TEST_F(RunCommand, JsonGivesNoVerdictToAnOutputThatNothingChecked) {
  const Value result = shell("echo 1 2 | gavel run add.c --json").json();
  EXPECT_TRUE(result["ok"].is_true());
  EXPECT_TRUE(result["verdict"].is_null());
  EXPECT_EQ(result["output"].text() + result["errors"].text(), "3\na=1\n");
  EXPECT_EQ(gavel({"run", "add.c", "--json"}).json()["verdict"].text(), "RE");
}

TEST_F(RunCommand, AnInteractorNeedsNoSettingsFile) {
  write("asks.py", R"(import sys
a, b = map(int, open(sys.argv[1]).read().split())
print(a, b, flush=True)
sys.exit(0 if sys.stdin.readline().strip() == str(a + b) else 1)
)");
  write("1.in", "40 2\n");
  const Outcome outcome = gavel({"run", "add.c", "1.in", "--interactor", "asks.py"});
  EXPECT_EQ(outcome.out, "< 40 2\n> 42\n");
  EXPECT_THAT(outcome.err, HasSubstr("AC after "));
  EXPECT_EQ(gavel({"run", "copy.c", "1.in", "--interactor", "asks.py"}).status, 1);
  EXPECT_EQ(gavel({"judge", "add.c", "--interactor", "asks.py"}).status, 0);
  EXPECT_EQ(gavel({"judge", "copy.c", "--interactor", "asks.py"}).status, 1);

  write("gavel.yaml", "interactor: asks.py\n");
  EXPECT_EQ(gavel({"run", "add.c", "1.in"}).out, "< 40 2\n> 42\n");
  EXPECT_EQ(shell("echo 5 5 | gavel run add.c").out, "10\n");
}

}  // namespace
}  // namespace gavel::test
