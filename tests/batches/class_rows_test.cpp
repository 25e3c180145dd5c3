// Every student of a class gets a row, whatever the names and whatever is wrong with another's entry.

#include "judge/archive/entry_names.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

class ClassRows : public ClassProblem {
 protected:
  static constexpr const char* kRight = "print(3)\n";
  static constexpr const char* kWrong = "print(4)\n";

  Outcome judge(const std::string& batch) const {
    write("one/1.in", "2\n1 2\n");
    write("one/1.ans", "3\n");
    return gavel({"judge", "one", batch, "--json"});
  }

  /// Replaces each `from` in the zip by `to`, which is as long.
  void patch(const std::string& name, const std::string& from, const std::string& to) const {
    std::string bytes = read(name);
    for (std::size_t at = 0; (at = bytes.find(from, at)) != std::string::npos; at += to.size())
      bytes.replace(at, from.size(), to);
    write(name, bytes);
  }
};

TEST(EntryNames, HalfOfACharacterIsNoSeparator) {
  const auto paths = [](const Words& names) {
    Words found;
    for (const fs::path& path : paths_of_entries(names)) found.push_back(path);
    return found;
  };
  // Big5, Shift-JIS and GBK, and one character of Shift-JIS among Latin letters.
  const Words whole{"\xb3\\\xa4\x70.py", "\x94\\\x90\xa8.py", "\xd5\\\xd2\xbb.py", "hw\x95\\1.py",
                    "hw\x95\\2.py"};
  EXPECT_EQ(paths(whole), whole);
  EXPECT_THAT(paths({"\xb3\\\\a.py", "\xa4\xfd\\a.py", "Jos\x82\\a.py", "李\\a.py", "/"}),
              ElementsAre("\xb3\\/a.py", "\xa4\xfd/a.py", "Jos\x82/a.py", "李/a.py", "."));
}

TEST_F(ClassRows, InADoubleByteCodePage) {
  write("in/QQa.py", kRight);
  write("in/QQb.py", kWrong);
  zip("in.zip", "in", {"."});
  patch("in.zip", "QQ", "\xb3\\");
  EXPECT_THAT(marks(judge("in.zip")),
              ElementsAre(testing::EndsWith("a.py AC 100"), testing::EndsWith("b.py WA 0")));
}

TEST_F(ClassRows, AnUnreadableEntryCostsOnlyItsOwnHandIn) {
  write("in/a_damaged.py", "print(3) # first\n");
  write("in/b_method.py", kRight);
  write("in/c_part/main.py", kRight);
  write("in/c_part/more.py", "# first\n");
  write("in/d_notes/main.py", kRight);
  write("in/d_notes/notes.md", "# first\n");
  write("in/e_fine.py", kRight);
  write("in/f_both", kRight);
  write("in/f_bothQmain.py", kRight);
  write("locked/g_locked.py", kRight);
  zip("in.zip", "in",
      {"-0", "a_damaged.py", "b_method.py", "c_part", "d_notes", "e_fine.py", "f_both", "f_bothQmain.py"});
  zip("in.zip", "locked", {"-P", "word", "g_locked.py"});
  patch("in.zip", "first", "wrong");
  patch("in.zip", "bothQ", "both/");
  std::string bytes = read("in.zip");
  // The method stands 22 bytes before the name in an entry's own header, and 36 in the zip's directory.
  bytes[bytes.find("b_method.py") - 22] = bytes[bytes.rfind("b_method.py") - 36] = 9;
  write("in.zip", bytes);

  const Outcome outcome = judge("in.zip");
  EXPECT_THAT(marks(outcome),
              ElementsAre("a_damaged.py CE 0", "b_method.py CE 0", "c_part CE 0", "d_notes AC 100",
                          "e_fine.py AC 100", "f_both CE 0", "g_locked.py CE 0"));
  EXPECT_THAT(message_of(outcome, "c_part"), HasSubstr("more.py is damaged"));
  EXPECT_THAT(message_of(outcome, "g_locked.py"), HasSubstr("is encrypted"));
  EXPECT_THAT(outcome.err, HasSubstr("d_notes: notes.md is damaged"));
}

TEST_F(ClassRows, AStudentCalledMainDoesNotStandForTheClass) {
  write("in/Week 1/main.py", kRight);
  write("in/Week 1/Main.py", kWrong);
  write("in/Week 1/solution.py", kWrong);
  zip("in.zip", "in", {"."});
  zip("outer.zip", ".", {"in.zip"});
  for (const char* batch : {"in", "in.zip", "outer.zip"})
    EXPECT_THAT(marks(judge(batch)), ElementsAre("Main.py WA 0", "main.py AC 100", "solution.py WA 0"))
        << batch;
}

TEST_F(ClassRows, OneProgramOfSeveralFilesStaysOneRow) {
  write("py/work/main.py", "import helper\n");
  write("py/work/helper.py", kRight);
  write("js/work/main.js", "require('./helper');\n");
  write("js/work/helper.js", "console.log(3);\n");
  for (const std::string batch : {"py", "js"}) {
    zip(batch + ".zip", batch, {"."});
    const Outcome outcome = judge(batch + ".zip");
    EXPECT_THAT(marks(outcome), ElementsAre("work AC 100"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("taken for")));
  }
}

TEST_F(ClassRows, WhatIsPassedOverIsNamed) {
  write("in/section/main.py", kRight);
  write("in/section/bob.py", kWrong);
  write("in/.carol/sum.py", kRight);
  write("in/dave.py", kRight);
  const Outcome outcome = judge("in");
  EXPECT_THAT(outcome.err, HasSubstr("in/section: main.py was taken for the program, and not bob.py"));
  EXPECT_THAT(outcome.err, HasSubstr("in/.carol: this folder is hidden"));
}

TEST_F(ClassRows, AJavaProgramStartsInOneClass) {
  const auto with_main = [](const std::string& name, int printed) {
    return "class " + name + " { public static void main(String[] a) { System.out.println(" +
           std::to_string(printed) + "); } }\n";
  };
  write("in/Solution.java", with_main("Scratch", 4) + with_main("Solution", 3));
  write("in/Two.java", with_main("Scratch", 4) + with_main("Solution", 3));
  write("in/Typo.java", "public class Typo { public static void Main(String[] a) {} }");
  const Outcome outcome = judge("in");
  EXPECT_THAT(marks(outcome), ElementsAre("Solution.java AC 100", "Two.java CE 0", "Typo.java CE 0"));
  EXPECT_THAT(message_of(outcome, "Two.java"), HasSubstr("both Scratch and Solution have a main method"));
  EXPECT_THAT(message_of(outcome, "Typo.java"), HasSubstr("there is no main method"));
}

}  // namespace
}  // namespace gavel::test
