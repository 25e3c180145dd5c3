// A user's libraries reach programs, and nothing else in their folders does.

#include "tests/sandbox/toolchains.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;
using testing::StartsWith;

class Libraries : public Toolchains {
 protected:
  Libraries() { environment["HOME"] = top / "home"; }

  void add_library(const fs::path& root) const {
    write(root / "mine/all", "#include <mine/two.h>\n");
    write(root / "mine/two.h", "#include \"print.h\"\n#define TWO 2\n");
    write(root / "mine/print.h", "#include <stdio.h>\n");
    write(root / "mine/__init__.py", "");
    write(root / "mine/numbers.py", "from .one import ONE\nTWO = ONE + 1\n");
    write(root / "mine/one.py", "ONE = 1\n");
  }

  const std::string uses_header_ = "#include <mine/all>\nint main(void) { printf(\"%d\", TWO); }";
  const std::string uses_module_ = "import mine.numbers\nprint(mine.numbers.TWO)";
};

TEST_F(Libraries, AMissingOneSaysHowToProvideIt) {
  EXPECT_THAT(said("a.cpp", "#include <atcoder/none>\n"),
              AllOf(StartsWith("CE"), HasSubstr("AtCoder Library")));
  EXPECT_THAT(said("a.c", uses_header_), AllOf(StartsWith("CE"), HasSubstr("c: {add: {include:")));
  EXPECT_THAT(said("a.py", uses_module_), AllOf(StartsWith("RE"), HasSubstr("python: {add: {include:")));
}

TEST_F(Libraries, OneSettingAddsToTheDefaultFlags) {
  add_library(top / "home/my lib");
  configure(
      "c: {add: {include: ~/my lib, define: [ONE=1], flags: -funsigned-char -DMORE}}\n"
      "python: {add: {include: [../../home/my lib]}}");
  const std::string flags_hold =
      "#if !(ONE && MORE && __OPTIMIZE__ && ONLINE_JUDGE && __CHAR_UNSIGNED__)\n#error\n#endif\n";
  EXPECT_EQ(said("a.c", flags_hold + uses_header_), "AC");
  EXPECT_EQ(said("a.py", uses_module_), "AC");
  EXPECT_EQ(said("a.py", uses_module_, {"--language", "pypy"}), "AC");
  write(top / "home/my lib/mine/two.h", "#include <stdio.h>\n#define TWO 3\n");
  EXPECT_THAT(said("a.c", flags_hold + uses_header_), StartsWith("WA"));
}

TEST_F(Libraries, FoldersAndSharedLibrariesMayBeAmongTheFlags) {
  add_library(top / "home/lib");
  write("two.c", "int two(void) { return 2; }");
  ASSERT_EQ(run({"cc", "-shared", "-fPIC", "two.c", "-o", top / "home/lib/libtwo.so"}).status, 0);
  configure("c: {add: {flags: [-ltwo, -I, ~/lib]}}");
  EXPECT_EQ(said("a.c", "#include <mine/all>\nint two(void);\nint main(void) { printf(\"%d\", two()); }"),
            "AC");
}

TEST_F(Libraries, AFolderThatHoldsTheProblemGivesItsCodeAndNotTheAnswers) {
  add_library(folder);
  configure("c: {add: {include: \"" + folder.string() + "\"}}");
  environment["CPATH"] = folder;
  EXPECT_EQ(said("own/a.c", uses_header_), "AC");
  write("tests/bare", "2\n");
  for (const std::string answer : {"tests/1.ans", "tests/bare"}) {
    EXPECT_THAT(said("own/a.c",
                     "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include <" + answer + ">\n); }"),
                StartsWith("CE"));
  }
  write("class/a.c", uses_header_);
  EXPECT_EQ(gavel({"judge", "tests", "class", "--json"}).json()["submissions"][0]["verdict"].text(), "CE");
}

TEST_F(Libraries, TheUsualVariablesGiveCodeAndNoOtherFile) {
  add_library(top / "lib");
  write(top / "lib/secret", "2");
  environment["C_INCLUDE_PATH"] = environment["PYTHONPATH"] = top / "lib";
  EXPECT_EQ(said("a.c", uses_header_), "AC");
  EXPECT_EQ(said("a.py", uses_module_), "AC");
  EXPECT_THAT(said("a.py", "print(open(\"" + (top / "lib/secret").string() + "\").read())"),
              StartsWith("RE"));
  environment["PYTHONPATH"] = folder;
  write("reference.py", "print(2)");
  EXPECT_THAT(said("a.py", "import reference"), StartsWith("RE"));
}

TEST_F(Libraries, ASubmissionNamedAloneSeesHeadersBelowTheCurrentFolder) {
  add_library("lib");
  const std::string source = "#include \"../lib/mine/two.h\"\nint main(void) { printf(\"%d\", TWO); }";
  EXPECT_EQ(said("a/main.c", source), "AC");
  write("b/main.c", source);
  EXPECT_EQ(
      gavel({"judge", "tests", "a/main.c", "b/main.c", "--json"}).json()["submissions"][0]["verdict"].text(),
      "CE");
}

TEST_F(Libraries, JavaAndRubyHaveThemToo) {
  write(top / "home/lib/mine/Two.java",
        "package mine; public class Two { public static int get() { return 2; } }");
  write(top / "home/lib/two.rb", "TWO = 2");
  configure("java: {add: {include: ~/lib}}\nruby: {add: {include: ~/lib}}");
  EXPECT_EQ(
      said("A.java", "class A { public static void main(String[] a) { System.out.print(mine.Two.get()); } }"),
      "AC");
  EXPECT_EQ(said("a.rb", "require 'two'\nputs TWO"), "AC");
}

TEST_F(Libraries, ASettingThatCannotWorkIsRefused) {
  configure("c: {add: {include: ~/gone}}");
  EXPECT_THAT(said("a.c", uses_header_),
              AllOf(StartsWith("JE"), HasSubstr("languages.yaml:1"), HasSubstr("gone")));
  configure("c: {add: {flags: [--no-such-flag]}}");
  EXPECT_THAT(said("a.c", uses_header_), AllOf(StartsWith("JE"), HasSubstr("no-such-flag")));
  configure("cpp: {add: {flags: -std=c++17}}");
  EXPECT_THAT(gavel({"judge", "tests", "a.c"}).err, HasSubstr("write 'standard'"));
  configure("python: {add: {define: A}}");
  EXPECT_THAT(gavel({"judge", "tests", "a.c"}).err, HasSubstr("no way to give defines"));
}

TEST_F(Libraries, AProblemCannotAddAFolder) {
  add_library(top / "lib");
  write("a.c", uses_header_);
  for (const std::string file : {"languages.yaml", "tests/languages.yaml"})
    write(file, "c: {add: {include: [../lib, ../../lib]}}");
  EXPECT_THAT(said("a.c", uses_header_), StartsWith("CE"));
}

TEST_F(Libraries, GmpIsLinkedWhereItIsUsed) {
  EXPECT_EQ(
      said("a.c",
           "#include <gmp.h>\nint main(void) { mpz_t n; mpz_init_set_ui(n, 2); gmp_printf(\"%Zd\", n); }"),
      "AC");
  EXPECT_EQ(
      said("a.cpp", "#include <gmpxx.h>\n#include <iostream>\nint main() { std::cout << mpz_class(1) + 1; }"),
      "AC");
}

TEST_F(Libraries, AnActiveVirtualEnvironmentIsUsedAlsoWherePyPyIsPreferred) {
  ASSERT_EQ(run({"python3", "-m", "venv", "--without-pip", top / "env"}).status, 0);
  add_library(fs::directory_iterator(top / "env/lib")->path() / "site-packages");
  write(top / "env/secret", "2");
  environment["PATH"] = (top / "env/bin").string() + ":/usr/bin:/bin";
  write("tests/gavel.yaml", "prefer: pypy\n");
  EXPECT_EQ(judge("a.py", "print(2)")["language"].text(), "PyPy");
  EXPECT_EQ(said("a.py", uses_module_), "AC");
  EXPECT_THAT(said("a.py", "import mine, sys\nprint(open(sys.prefix + '/secret').read())"), StartsWith("RE"));
}

}  // namespace
}  // namespace gavel::test
