// Each language gets the same verdicts. The test command installs all of these toolchains.

#include "tests/sandbox/machine.hpp"
#include "tests/sandbox/toolchains.hpp"

namespace gavel::test {
namespace {

/// One program in each language reads a number: 1 adds, 2 hoards memory, 3 crashes, 4 recurses deeply.
struct Sample {
  std::string name;
  std::string file;
  std::string broken;  ///< A source that does not compile.
  Words options;

  friend void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.name; }
};

class Language : public MachineWorkspace, public testing::WithParamInterface<Sample> {};

INSTANTIATE_TEST_SUITE_P(
    Each, Language,
    testing::Values(Sample{"Cpp", "four.cpp", "int main() { oops }"},
                    Sample{"Python", "four.py", "def oops(:"},
                    Sample{"PyPy", "four.py", "def oops(:", {"--language", "pypy"}},
                    Sample{"Java", "four.java", "class A { oops }"},
                    Sample{"Rust", "four.rs", "fn main() { oops }"},
                    Sample{"Pascal", "four.pas", "begin oops end."},
                    Sample{"Go", "four.go", "package main\nfunc main() { oops }"},
                    Sample{"Mono", "four.cs", "class A { oops x; }", {"--language", "csharp"}},
                    Sample{"Ruby", "four.rb", "oops = )"}, Sample{"JavaScript", "four.js", "let oops oops"}),
    [](const auto& info) { return info.param.name; });

TEST_P(Language, GetsTheUsualVerdictsWithAndWithoutNamespaces) {
  const Sample& sample = GetParam();
  for (const std::string mode : {"1", "2", "3", "4"}) add_test(mode, mode, mode == "4" ? "200000" : "2");
  Words options = sample.options;
  options.insert(options.end(), {"--memory-limit", "192MiB", "--time-limit", "5s"});
  const Words plain = launcher;
  for (const Machine& machine : {machines()[0], machines()[1]}) {
    launcher = plain;
    move_to(machine);
    // The compiler must be seen to work on each machine too.
    environment["GAVEL_CACHE"] = top / machine.name;
    std::string verdicts;
    const auto results = judge_all(sample.file, options);
    for (const auto& [name, result] : results) verdicts += result["verdict"].text() + " ";
    EXPECT_EQ(verdicts, "AC MLE RE AC ") << machine.name << results.at("2").dump() << results.at("4").dump();
  }

  const std::string broken = "broken" + fs::path(sample.file).extension().string();
  write(broken, sample.broken);
  options.insert(options.begin(), {"judge", "tests", broken, "--json"});
  const Value result = gavel(options).json()["submissions"][0];
  EXPECT_EQ(result["verdict"].text(), "CE");
  EXPECT_THAT(result["message"].text(), HasSubstr("oops"));
}

TEST_F(Toolchains, JavaMayHaveAnyFileAndClassName) {
  const std::string body = "{ public static void main(String[] a) { System.out.println(2); } }";
  EXPECT_EQ(judge("my solution (1).java",
                  "// public class Decoy\npackage a.b;\npublic final class Zed " + body)["verdict"]
                .text(),
            "AC");
  EXPECT_EQ(judge("x.java", "class Helper { String s = \"void main(\"; }\nclass Outer { static class Inner " +
                                body + " }")["verdict"]
                .text(),
            "AC");
}

TEST_F(Toolchains, AFileNameIsNeverAnOption) {
  for (const char* name : {"-o.c", "@list.c", "é $x.c"}) {
    EXPECT_EQ(
        judge(name, "\xEF\xBB\xBF#include <stdio.h>\r\nint main(void) { puts(\"2\"); }")["verdict"].text(),
        "AC")
        << name;
  }
}

TEST_F(Toolchains, TheStandardIsSelectable) {
  const std::string source =
      "#include <cstdio>\nint main() { std::puts(__cplusplus == 201402 ? \"2\" : \"other\"); }";
  EXPECT_EQ(judge("a.cpp", source)["verdict"].text(), "WA");
  EXPECT_EQ(judge("a.cpp", source, {"--std", "c++14"})["verdict"].text(), "AC");
  EXPECT_THAT(gavel({"judge", "tests", "a.cpp", "--std", "c++71"}).err, HasSubstr("unknown standard"));
}

TEST_F(Toolchains, SanitizersShowTheirReport) {
  const std::string source =
      "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { volatile char* a = malloc(4); int i; "
      "scanf(\"%d\", &i); a[i + 3] = 1; puts(\"2\"); }";
  EXPECT_EQ(judge("a.c", source)["verdict"].text(), "AC");
  const Value result = judge("a.c", source, {"--sanitize"});
  EXPECT_EQ(result["verdict"].text(), "RE");
  EXPECT_THAT(result["message"].text(), HasSubstr("a.c:3"));
}

TEST_F(Toolchains, ARefusedAllocationIsMemoryLimitExceeded) {
  EXPECT_EQ(judge("a.cpp", "int main() { volatile char* p = new char[1L << 46]; *p = 1; }")["verdict"].text(),
            "MLE");
  EXPECT_EQ(judge("a.py", "x = bytearray(1 << 46)")["verdict"].text(), "MLE");
}

TEST_F(Toolchains, ADeathInAWorkerThreadIsACrash) {
  const auto in_thread = [](const std::string& body) {
    return "import threading\nthreading.Thread(target=lambda: " + body + ").start()";
  };
  EXPECT_THAT(judge("a.py", in_thread("[][1]"))["message"].text(),
              AllOf(HasSubstr("uncaught exception"), HasSubstr("IndexError")));
  EXPECT_EQ(judge("a.py", in_thread("bytearray(1 << 46)"))["verdict"].text(), "MLE");
  EXPECT_EQ(judge("a.py", in_thread("[print(2), [][1]]"))["verdict"].text(), "AC");
  EXPECT_EQ(judge("a.py", "raise ValueError('no MemoryError here')")["verdict"].text(), "RE");
}

TEST_F(Toolchains, AProgramMayAskForALargerStack) {
  const std::string source =
      "from resource import *\nsetrlimit(RLIMIT_STACK, (1 << 29, RLIM_INFINITY))\nprint(2)";
  EXPECT_EQ(judge("a.py", source)["verdict"].text(), "AC");
}

TEST_F(Toolchains, ACompilerHasLimits) {
  const Value result = judge("a.c", "__asm__(\".data\\n.fill 700000000, 1, 1\");\nint main(void) {}");
  EXPECT_EQ(result["verdict"].text(), "CE");
  EXPECT_THAT(result["message"].text(),
              testing::AnyOf(HasSubstr("No space"), HasSubstr("working folder"), HasSubstr("size limit")));
}

TEST_F(Toolchains, AMissingOneIsNotTheSubmissionsFault) {
  configure("c: {compiler: [no-such-compiler]}");
  const Value result = judge("a.c", "int main(void) {}");
  EXPECT_EQ(result["verdict"].text(), "JE");
  EXPECT_THAT(result["message"].text(), HasSubstr("no-such-compiler"));
}

TEST_F(Toolchains, AUserAddsALanguageInstalledUnderTheHomeFolder) {
  environment["HOME"] = top / "home";
  environment["PATH"] = (top / "home/.tool/bin").string() + ":/usr/bin:/bin";
  write(top / "home/secret", "2");
  fs::create_directories(top / "home/.tool/bin");
  fs::copy_file("/usr/bin/sed", top / "home/.tool/bin/editor");
  configure("sed: {extensions: [.sed], runtime: [editor], run: ['{runtime}', -f, '{build}/{main}']}");
  EXPECT_EQ(judge("a.sed", "s/1/2/")["verdict"].text(), "AC");
  EXPECT_EQ(judge("b.sed", "s/1//\nr " + (top / "home/secret").string())["verdict"].text(), "WA");
}

TEST_F(Toolchains, EachLanguageHasItsTimeMultiplier) {
  const std::string source = "import time\nwhile time.process_time() < 0.4: pass\nprint(2)";
  EXPECT_EQ(judge("a.py", source, {"--time-limit", "250ms"})["verdict"].text(), "AC");
  configure("python: {time_multiplier: 1}");
  EXPECT_EQ(judge("a.py", source, {"--time-limit", "250ms"})["verdict"].text(), "TLE");
}

}  // namespace
}  // namespace gavel::test
