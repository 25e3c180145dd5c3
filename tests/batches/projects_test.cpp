// Hand-ins as IDEs and students leave them.

#include "judge/toolchain/source.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {
namespace {

class Projects : public ClassProblem {
 protected:
  static constexpr const char* kPython = "input()\nprint(sum(map(int, input().split())))\n";

  /// Judges the folder `in` on one test.
  Outcome judge_class() const {
    write("one/1.in", "2\n1 2\n");
    write("one/1.ans", "3\n");
    return gavel({"judge", "one", "in", "--json"});
  }

  void expect_all_accepted(std::size_t count) const {
    const Outcome outcome = judge_class();
    EXPECT_THAT(marks(outcome), testing::Each(testing::EndsWith(" AC 100"))) << outcome.out;
    EXPECT_EQ(marks(outcome).size(), count);
  }
};

TEST_F(Projects, WhatToolsLeaveBehindIsNotTheProgram) {
  write("in/clion/sum.c", solution());
  write("in/clion/cmake-build-debug/CMakeFiles/3.27/CompilerIdCXX/CMakeCXXCompilerId.cpp", "int main() {}");
  write("in/pycharm/sum.py", kPython);
  write("in/pycharm/env/Lib/site-packages/pip/__main__.py", "print('pip')");
  write("in/pycharm/env/Scripts/activate_this.py", "");
  write("in/pycharm/htmlcov/coverage.js", "");
  write("in/pycharm/setup.py", "print('installed')");
  write("in/pycharm/node_modules/a/main.js", "");
  write("in/vscode/sum.c", solution());
  write("in/vscode/tempCodeRunnerFile.c", "sum += a[i]");
  write("studio/Sum/sum.c", solution());
  for (const char* large : {"studio/.vs/Sum/Browse.VC.db", "studio/x64/Debug/Sum.pch"}) {
    write(large, "");
    fs::resize_file(path(large), kLargestSource.count + 1);
  }
  zip("in/studio.zip", "studio", {"-1", "."});
  expect_all_accepted(4);
}

TEST_F(Projects, UnitTestsAreNotTheProgramUnlessItNeedsThem) {
  write("in/pytest/total.py", std::string("def f(): pass\n") + kPython);
  write("in/pytest/test_total.py", "import total\nprint('passed')\n");
  write("in/check/sum.c", solution());
  write("in/check/tests/all.c", "#include <check.h>\nint main(void) {}\n");
  write("in/helper/run.py", "import prime_test\n");
  write("in/helper/prime_test.py", kPython);
  write("in/driver/sum_test.c", solution());
  write("in/driver/unused.c", "int unused;\n");
  expect_all_accepted(4);
}

TEST_F(Projects, AMainInACommentStartsNothing) {
  write("in/a/sum.c", solution());
  write("in/a/old.c", "char quote = '\"';\n/*\nint main(void) {}\n*/\n// main() is elsewhere\n");
  expect_all_accepted(1);
}

TEST_F(Projects, HeadersAreFoundAsOnTheAuthorsMachine) {
  for (const auto& [name, include] : std::map<std::string, std::string>{
           {"case", "../include/Sum.H"}, {"path", "sum.h"}, {"windows", "..\\include\\sum.h"}}) {
    write("in/" + name + "/src/main.c", "#include \"" + include + "\"\n");
    write("in/" + name + "/include/sum.h", solution());
  }
  expect_all_accepted(3);
}

TEST_F(Projects, AnyNameWillDo) {
  write("in/a.c.txt", solution());
  write("in/b/SUM.PY.TXT", kPython);
  write("in/c/sum.py", kPython);
  write("in/c/older.c.txt", solution("sum = 0;"));
  write("in/d/program/sum.c", solution());
  write("in/d/README", "");
  write("in/e/math.py", std::string("import math\n") + kPython);
  expect_all_accepted(5);
}

TEST_F(Projects, ANameThatNoFileCanHaveStopsNobodyElse) {
  write("in/a.java", "public class " + std::string(300, 'A') + " {}");
  write("in/b/one.java", "public class Main { public static void main(String[] a) {} }");
  write("in/b/two.java", "public class Main {}");
  write("in/c/main.c", "#include \"main.c/sum.h\"\n");
  write("in/c/sum.h", solution());
  write("in/d.py", kPython);
  const Outcome outcome = judge_class();
  EXPECT_THAT(marks(outcome), testing::ElementsAre("a.java CE 0", "b CE 0", "c CE 0", "d.py AC 100"));
  EXPECT_THAT(message_of(outcome, "a.java"), HasSubstr("no file can have the name"));
  EXPECT_THAT(message_of(outcome, "b"), HasSubstr("two of its files would have the name Main.java"));
}

TEST_F(Projects, AJavaCommentMayBeInAnyEncoding) {
  write("in/maven/src/main/java/app/App.java",
        "package app; // \xDC"
        "bung\r/* Jos\xE9 */ public class App {\r\n"
        "  public static void main(String[] a) { System.out.println(\"//é\".length()); }\r\n}\r\n");
  write("in/maven/src/test/java/app/AppTest.java",
        "package app;\nimport org.junit.Test;\nclass AppTest {}\n");
  expect_all_accepted(1);
}

TEST_F(Projects, WhatIsNotJudgedAsMeantIsExplained) {
  write("in/alone.c", "#include \"beside.h\"\n");
  write("in/beside.h", solution());
  write("in/packed/work.rar", "");
  write("in/two/a/main.c", solution());
  write("in/two/b/main.c", solution());
  write("in/template/main.py", "print('Hi')");
  write("in/template/add.py", kPython);
  write("report/report.pdf", "");
  zip("in/report.zip", "report", {"."});
  const Outcome outcome = judge_class();
  EXPECT_THAT(message_of(outcome, "alone.c"),
              HasSubstr("beside.h: it is not among this program's files; a file"));
  EXPECT_THAT(message_of(outcome, "packed"), HasSubstr("only work.rar"));
  EXPECT_THAT(message_of(outcome, "two"), HasSubstr("both a/main.c and b/main.c"));
  EXPECT_THAT(message_of(outcome, "report.zip"), HasSubstr("holds no source"));
  EXPECT_THAT(outcome.err, HasSubstr("in/template: main.py was taken for the program, and not add.py"));

  write(top / "outside.h", "");
  write("below/sol.c",
        "#include \"" + (top / "outside.h").lexically_relative(path("below")).string() + "\"\n");
  EXPECT_THAT(gavel({"judge", "one", "below/sol.c"}).out, HasSubstr("only the headers below its own folder"));
}

TEST_F(Projects, ALowUlimitCostsNoStudentTheirVerdict) {
  write("in/a.java", "class A { public static void main(String[] a) { System.out.println(3); } }");
  write("in/b.c", solution());
  write("in/c.py", "");
  fs::resize_file(path("in/c.py"), mib(2048).count);
  launcher.insert(launcher.begin(), {"prlimit", "--as=1073741824"});
  const Outcome outcome = judge_class();
  EXPECT_THAT(marks(outcome), testing::ElementsAre("a.java JE 0", "b.c AC 100", "c.py CE 0"));
  EXPECT_THAT(message_of(outcome, "c.py"), HasSubstr("at most 2,000 files and 64 MiB"));
  EXPECT_THAT(message_of(outcome, "a.java"), HasSubstr("ulimit -v"));
}

}  // namespace
}  // namespace gavel::test
