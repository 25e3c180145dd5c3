#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

/// A program that prints the number `x` that it reads, but for a fault when `bad`, which is when x is 7.
struct Faulty {
  std::string name;
  std::string file;
  std::string source;
  std::string verdict;
  std::string mode;  ///< The run mode that the program is in when the fault is found.

  friend void PrintTo(const Faulty& program, std::ostream* out) { *out << program.name; }
};

std::string c_source(const std::string& statements) {
  return "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/mman.h>\n#include <unistd.h>\n"
         "typedef volatile long* Block;\nBlock volatile last;\n"
         "static Block get(long size) { return last = malloc(size); }\n"
         "int main(void) {\n  long x;\n  scanf(\"%ld\", &x);\n  const int bad = x == 7;\n  " +
         statements + "\n  printf(\"%ld\\n\", x);\n}\n";
}

Faulty in_c(const std::string& name, const std::string& verdict, const std::string& statements) {
  return {name, "sol.c", c_source(statements), verdict, "snapshot"};
}

Faulty in_python(const std::string& name, const std::string& verdict, const std::string& statements) {
  return {name, "sol.py", "import os, sys\nx = int(input())\nbad = x == 7\n" + statements + "\nprint(x)\n",
          verdict, "snapshot"};
}

Faulty in_javascript(const std::string& name, const std::string& verdict, const std::string& mode,
                     const std::string& statements) {
  return {name, "sol.js",
          "let x = parseInt(require('fs').readFileSync(0, 'utf8'));\nconst bad = x == 7;\n" + statements +
              "\nconsole.log(x);\n",
          verdict, mode};
}

Faulty in_java(const std::string& name, const std::string& verdict, const std::string& mode,
               const std::string& statements) {
  return {name, "Main.java",
          "import java.util.*;\npublic class Main {\n  public static void main(String[] arguments) {\n"
          "    int x = new Scanner(System.in).nextInt();\n    boolean bad = x == 7;\n    " +
              statements + "\n    System.out.println(x);\n  }\n}\n",
          verdict, mode};
}

class WarmRuns : public Workspace {
 protected:
  WarmRuns() { write("right.c", c_source("")); }

  /// There are too many inputs to run them all again in fresh processes.
  Outcome stress(const std::string& solution, const std::string& other) const {
    return gavel({"stress", solution, "--against", other, "--input", "int x 6..7; int y 1..10^9", "--cases",
                  "300", "--time", "5min", "--time-limit", "20s", "--jobs", "1", "--seed", "1", "--json"});
  }
  static std::string mode(const Outcome& outcome) { return outcome.json()["programs"][0]["way"].text(); }

  /// A warm run that differed from a fresh one would make the program step down.
  void expect_faithful_snapshot(const std::string& solution, const std::string& other) const {
    const Outcome outcome = stress(solution, other);
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    EXPECT_EQ(mode(outcome), "snapshot");
  }
};

class WarmFaults : public WarmRuns, public testing::WithParamInterface<Faulty> {};

INSTANTIATE_TEST_SUITE_P(
    Each, WarmFaults,
    testing::Values(
        in_c("PastTheHeap", "RE", "get(16)[bad ? 100000 : 0] = 1;"),
        in_c("PastAHeapThatOtherCasesGrew", "RE",
             "for (int i = 0; !bad && i < 20; ++i) get(100000); get(16)[bad ? 100000 : 0] = 1;"),
        in_c("BeforeALargeBlock", "RE", "get(1 << 20)[bad ? -600 : 0] = 1;"),
        in_c("IntoTheNextLargeBlock", "WA",
             "Block a = get(1 << 20), b = get(1 << 20); a[0] = x; b[bad ? 131584 : 0] = 1; x = a[0];"),
        in_c("FreedLargeBlock", "RE", "Block a = get(1 << 20); a[9] = x; if (bad) free((void*)a); x = a[9];"),
        in_c("ShrunkBlock", "RE",
             "Block a = get(1 << 20); if (bad) last = realloc((void*)a, 200000); a[100000] = 1;"),
        in_c("ReadOnlyMapping", "RE",
             "Block a = mmap(0, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); if (bad) a[0] = 1;"),
        in_c("UnmappedInput", "RE",
             "Block a = mmap(0, 8, PROT_READ, MAP_PRIVATE, 0, 0); munmap((void*)a, 8); if (bad) a[0];"),
        in_c("FrameLargerThanTheStack", "RE", "volatile char a[bad ? 280000000 : 1]; a[0] = 1;"),
        in_c("OverwrittenOutput", "WA",
             "if (bad) return write(1, \"7\", 1) + lseek(1, 0, SEEK_SET) + write(1, \"9\", 1) - 2;"),
        in_python("StreamWithoutFlush", "RE",
                  "class Stream:\n  def write(self, text): os.write(1, text.encode())\n"
                  "if bad: sys.stdout = Stream()"),
        in_python("FinalizerThatPrints", "WA",
                  "class Last:\n  def __del__(self):\n    if bad: print(x)\nlast = Last()"),
        in_python("GeneratorClosedAtExit", "WA",
                  "def items():\n  try: yield\n  finally:\n    if bad: print(x)\nrest = items()\nnext(rest)"),
        in_python("FileThatOutlivesTheScript", "WA",
                  "if bad:\n  sys.kept = open(1, 'w', closefd=False)\n  sys.kept.write('1')"),
        in_javascript("GlobalOfAnEarlierCase", "RE", "reload", "if (!bad) kept = 0; x += kept;"),
        in_javascript("MethodOfAnEarlierCase", "RE", "reload",
                      "if (!bad) Array.prototype.last = () => 0; x += [].last();"),
        in_javascript("OutputOfATimer", "WA", "reload", "if (bad) setTimeout(() => console.log(1), 1);"),
        in_javascript("OutputAtExit", "WA", "reload", "if (bad) process.on('exit', () => console.log(1));"),
        in_javascript("StatusThatIsSet", "RE", "reload", "if (bad) process.exitCode = 3;"),
        in_javascript("RejectedPromise", "RE", "reload", "if (bad) Promise.reject(new Error());"),
        in_javascript("ModuleWithState", "WA", "fresh", "require('v8'); if (bad) ++x;"),
        in_java("UnflushedBytes", "WA", "reload", "if (bad) { System.out.write('7'); return; }"),
        in_java("PropertyOfAnEarlierCase", "RE", "reload",
                "if (!bad) System.setProperty(\"k\", \"\"); x += System.getProperty(\"k\").length();"),
        in_java("TimeZoneOfAnEarlierCase", "WA", "reload",
                "if (!bad) TimeZone.setDefault(new SimpleTimeZone(1, \"\"));"
                "if (TimeZone.getDefault().getRawOffset() != 1) x = 0;"),
        in_java("ShutdownHook", "WA", "fresh",
                "if (bad) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1)));")),
    [](const auto& info) { return info.param.name; });

TEST_P(WarmFaults, AreFoundAsInAFreshRun) {
  write(GetParam().file, GetParam().source);
  const Outcome outcome = stress(GetParam().file, "right.c");
  ASSERT_EQ(outcome.status, 1) << outcome.all();
  EXPECT_EQ(outcome.json()["finding"]["verdict"].text(), GetParam().verdict);
  EXPECT_THAT(read(outcome.json()["finding"]["file"].text()), testing::StartsWith("7\n"));
  EXPECT_EQ(mode(outcome), GetParam().mode);
}

TEST_F(WarmRuns, LeaveTheSameBytesInUninitialisedMemory) {
  write("sol.c", c_source("volatile long local[400]; Block block = get(24);"
                          "for (int i = 0; i < 400; ++i) putchar('0' + (local[i] != 0));"
                          "for (int i = 0; i < 3; ++i) putchar('0' + (block[i] != 0));"));
  expect_faithful_snapshot("sol.c", "sol.c");
}

TEST_F(WarmRuns, ZeroMemoryThatIsHandedOutAgain) {
  write("sol.c", c_source("for (int i = 0; i < 4; ++i) {"
                          "  Block a = mmap(0, 4096 * (x + i % 2), PROT_READ | PROT_WRITE,"
                          "                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), b = sbrk(65536);"
                          "  if (a[600]++ || b[2000]++) abort();"
                          "  munmap((void*)a, 4096 * (x + i % 2)); sbrk(-65536);"
                          "}"));
  expect_faithful_snapshot("sol.c", "right.c");
}

TEST_F(WarmRuns, RestorePagesThatALateCaseOrTheKernelFirstWritesTo) {
  // The table is large enough to be restored page by page. Each case shows what is in the page that it picks,
  // and then spoils that page, by a store or through a system call.
  write("sol.c",
        "#include <stdio.h>\n#include <unistd.h>\nvolatile char table[400][4096] = {{1}};\n"
        "int main(void) {\n  long x, y;\n  scanf(\"%ld %ld\", &x, &y);\n"
        "  volatile char* cell = &table[y % 400][9];\n  printf(\"%ld\\n\", x + *cell);\n"
        "  if (y % 2) *cell = 5; else pread(0, (char*)cell, 1, 0);\n}\n");
  expect_faithful_snapshot("sol.c", "right.c");
}

TEST_F(WarmRuns, GiveJavaScriptANewInputStreamAfterAnEarlyExit) {
  write("sol.js",
        "require('readline').createInterface({input: process.stdin}).on('line', line => {\n"
        "  console.log(line);\n  process.exit();\n  console.log('too much');\n});\n");
  const Outcome outcome = stress("sol.js", "right.c");
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_EQ(mode(outcome), "reload");
}

TEST_F(WarmRuns, ServePyPyFromASnapshotWhileItCompilesLoops) {
  write("sol.pypy",
        "x = int(input())\ntotal = 0\nfor i in range(3000): total += i % 2\nprint(x + total - 1500)\n");
  expect_faithful_snapshot("sol.pypy", "right.c");
}

TEST_F(WarmRuns, ServeACheckerThatReadsTheOutputFromItsInputAndLeavesAMessage) {
  write(
      "check.c",
      "#include <stdio.h>\n#include <unistd.h>\nint main(int count, char** words) {\n  long got = 0, right;\n"
      "  scanf(\"%ld\", &got);\n  fscanf(fopen(words[2], \"r\"), \"%ld\", &right);\n  chdir(words[3]);\n"
      "  fprintf(fopen(\"judgemessage.txt\", \"a\"), \"saw %ld\", got);\n  return got == right ? 42 : "
      "43;\n}\n");
  write("sol.c", c_source("x += x == 200;"));
  const Outcome outcome = gavel({"stress", "sol.c", "--against", "right.c", "--checker", "check.c", "--input",
                                 "int x 1..300", "--time", "5min", "--json"});
  EXPECT_EQ(outcome.json()["finding"]["message"].text(), "saw 201");
  EXPECT_EQ(mode(outcome), "snapshot");
}

TEST_F(WarmRuns, FlushAPythonFileThatWasLeftOpen) {
  write("sol.py", "out = open(1, 'w')\ndef main(): out.write(input())\nmain()\n");
  expect_faithful_snapshot("sol.py", "right.c");
}

}  // namespace
}  // namespace gavel::test
