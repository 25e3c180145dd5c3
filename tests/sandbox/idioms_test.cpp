// Programs that other judges accept, and failures that are not the program's.

#include "tests/sandbox/toolchains.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;
using testing::StartsWith;

class Idioms : public Toolchains {
 protected:
  void add_script(const fs::path& file, const std::string& text) const {
    write(file, "#!/bin/sh\n" + text + "\n");
    fs::permissions(file, fs::perms::owner_all);
  }
};

TEST_F(Idioms, TmpfileWorksWithAndWithoutNamespaces) {
  const std::string source =
      "#include <stdio.h>\nint main(void) { FILE* t = tmpfile(); fputc('2', t); rewind(t); "
      "putchar(fgetc(t)); }";
  EXPECT_EQ(said("a.c", source), "AC");
  move_to(machines()[1]);
  EXPECT_EQ(said("a.cpp", source), "AC");
}

TEST_F(Idioms, AnErrorThatAnotherStandardWouldCureSaysWhich) {
  const std::string source =
      "#include <cstdio>\nint main() { int requires = 2; std::printf(\"%d\", requires); }";
  EXPECT_THAT(said("a.cpp", source), AllOf(StartsWith("CE"), HasSubstr("--std c++17")));
  EXPECT_EQ(said("a.cpp", source, {"--std", "c++17"}), "AC");
  EXPECT_THAT(said("a.cpp", "int main() { int requires = oops; }"),
              AllOf(StartsWith("CE"), Not(HasSubstr("--std"))));
}

TEST_F(Idioms, PascalIsInDelphiModeWhereTheExtensionOrTheStandardSaysSo) {
  const std::string source =
      "function half: integer; begin result := sizeof(integer) div 2 end;\nbegin writeln(half) end.";
  EXPECT_EQ(said("a.dpr", source), "AC");
  EXPECT_THAT(said("a.pas", source), AllOf(StartsWith("CE"), HasSubstr("--std delphi")));
  EXPECT_EQ(said("a.pas", source, {"--std", "delphi"}), "AC");
}

TEST_F(Idioms, JavaScriptMayUseTheShellOfV8OrForkItself) {
  EXPECT_EQ(said("a.js", "var n = +readline(); write(''); print(readline() === undefined ? n + 1 : 0);"),
            "AC");
  EXPECT_EQ(said("a.js", "console.log(typeof print == 'undefined' ? 2 : 0);"), "AC");
  const std::string forks =
      "if (!process.send) require('child_process').fork(__filename, {execArgv: []}); else ";
  EXPECT_EQ(said("a.js", forks + "console.log(2);"), "AC");
  EXPECT_THAT(said("a.js", forks + "{ console.log(2); oops(); }"), StartsWith("RE"));
}

TEST_F(Idioms, JavaCollectsRarelyAndMayStillKeepAllOfItsMemory) {
  const auto java = [](const std::string& body) {
    return "class A { static long[] kept, last; public static void main(String[] a) { " + body +
           " for (int i = 0; i < 10000000; i++) last = new long[8];"
           " long runs = "
           "java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().get(0).getCollectionCount();"
           " System.out.print(kept != null || runs < 10 ? 2 : runs); } }";
  };
  const Words limits{"--memory-limit", "512MiB", "--time-limit", "20s"};
  EXPECT_EQ(said("A.java", java(""), limits), "AC");
  EXPECT_EQ(said("A.java", java("kept = new long[490 << 17];"), limits), "AC");
  EXPECT_THAT(said("A.java", java("kept = new long[520 << 17];"), limits), StartsWith("MLE"));
}

TEST_F(Idioms, KotlinGetsTheUsualVerdictsAndItsCheckerCrashesAsAJudgeError) {
  for (const std::string mode : {"2", "3", "4"}) add_test(mode, mode, "2");
  write("check.kt", R"(fun main(files: Array<String>) {
  val said = java.io.File(files[1]).readText().trim()
  if (said == "crash") error("typo")
  if (said != "2") System.exit(1)
})");
  const Value result =
      judge("a b.kt", R"(fun depth(left: Int): Int = if (left == 0) 0 else depth(left - 1) + 1
fun main() = println(when (readLine()) { "1" -> depth(200000) / 100000; "2" -> 5; "3" -> error("x"); else -> "crash" }))",
            {"--checker", "check.kt", "--all"});
  std::string verdicts;
  for (const Value& test : result["tests"].items()) verdicts += test["verdict"].text() + " ";
  EXPECT_EQ(verdicts, "AC WA RE JE ") << result.dump();
}

TEST_F(Idioms, ACompilerThatCannotStartIsAJudgeErrorAndShowsInDoctor) {
  add_script(top / "tools/bin/cc", "exec /no/such/cc1");
  configure("c: {compiler: [cc]}");
  environment["PATH"] = (top / "tools/bin").string() + ":/usr/bin:/bin";
  EXPECT_THAT(said("a.c", "int main(void) {}"), AllOf(StartsWith("JE"), HasSubstr("/no/such/cc1")));
  EXPECT_THAT(gavel({"doctor"}).out, HasSubstr("/no/such/cc1"));
}

TEST_F(Idioms, ARuntimeThatCannotStartIsAJudgeError) {
  add_script(top / "tools/bin/java", "echo no room for the heap >&2; exit 1");
  environment["PATH"] = (top / "tools/bin").string() + ":/usr/bin:/bin";
  const std::string source = "class A { public static void main(String[] a) {} }";
  EXPECT_THAT(said("A.java", source), AllOf(StartsWith("JE"), HasSubstr("no room")));
  write("a.py", "print(2)");
  const Outcome checked = gavel({"judge", "tests", "a.py", "--checker", "A.java"});
  EXPECT_GE(checked.status, 2);
  EXPECT_THAT(checked.all(), HasSubstr("Java does not work here"));
}

}  // namespace
}  // namespace gavel::test
