#include "judge/problem/plain_tests.hpp"

#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class PlainTests : public Workspace {
 protected:
  /// Makes a new folder of these files, and gives each test as "name: input answer".
  Words tests_among(const Words& files) {
    fs::remove_all(path("t"));
    for (const std::string& file : files) write("t/" + file, file + "\n");
    return tests();
  }

  Words tests() {
    std::vector<Diagnostic> caveats;
    Words found;
    const auto shown = [&](const fs::path& file) { return file.lexically_relative(path("t")).string(); };
    for (const TestSpec& test : plain_tests(path("t"), caveats))
      found.push_back(test.name + ": " + shown(std::get<FileInput>(test.input).file) + " " +
                      shown(test.answer));
    named.clear();
    for (const Diagnostic& caveat : caveats) named.push_back(shown(caveat.place.file));
    return found;
  }

  Words named;
};

TEST_F(PlainTests, AreFoundInEveryUsualLayout) {
  const std::vector<Words> layouts{{"1", "1.in", "1.out"},
                                   {"1", "1.In", "1.OUT"},
                                   {"1", "1.inp", "1.sol"},
                                   {"1", "1.in.txt", "1.out.txt"},
                                   {"1", "1.in", "1.ans.txt"},
                                   {"1", "input1.txt", "output1.txt"},
                                   {"1", "input1.txt", "input1.out"},
                                   {"test1", "test1_input.txt", "test1_expected.txt"},
                                   {"t.1a", "t.in.1a", "t.out.1a"},
                                   {"01", "01", "01.a"},
                                   {"A", "inputA.txt", "outputA.txt"},
                                   {"2", "2.stdin", "2.stdout"},
                                   {"1", "1.txt", "1.ans"},
                                   {"1", "in/1.txt", "out/1.txt"},
                                   {"1", "in/1.in", "out/1.out"},
                                   {"easy/00", "input/easy/input00.txt", "output/easy/output00.txt"},
                                   {"7", "7/input.txt", "7/output.txt"},
                                   {"input.txt", "input.txt", "output.txt"},
                                   {"in_order", "in_order.in", "in_order.ans"}};
  for (const Words& layout : layouts) {
    EXPECT_THAT(tests_among({layout[1], layout[2], "input.py", "sol.cpp", "notes.txt", "Makefile"}),
                ElementsAre(layout[0] + ": " + layout[1] + " " + layout[2]));
    EXPECT_THAT(named, IsEmpty()) << layout[1];
  }
}

TEST_F(PlainTests, LayoutsMayBeMixedAndNumbersSortAsNumbers) {
  EXPECT_THAT(tests_among({"10.in", "10.out", "9.in", "9.out", "input9.txt", "output9.txt"}),
              ElementsAre("9: 9.in 9.out", "10: 10.in 10.out", "input9.txt: input9.txt output9.txt"));
}

TEST_F(PlainTests, WhatLooksLikeATestAndIsNotUsedIsNamed) {
  EXPECT_THAT(tests_among({"1.in", "1.ans", "1.out", "2.out", "3.in.gz", ".4.in", "._1.in", "5", "input6.txt",
                           "input.txt", "output.txt", "gavel-findings/a-1.in"}),
              ElementsAre("1: 1.in 1.ans"));
  EXPECT_THAT(named, testing::UnorderedElementsAre("1.out", "2.out", "3.in.gz", ".4.in", "5", "input6.txt",
                                                   "input.txt", "output.txt"));
}

TEST_F(PlainTests, NotesAndScratchFilesAreNoTests) {
  EXPECT_THAT(tests_among({"1.in", "1.out", "input_format.txt", "output_format.txt", "s7/input.txt",
                           "s7/output.txt", ".old/2.in"}),
              ElementsAre("1: 1.in 1.out"));
  EXPECT_THAT(named, testing::IsSupersetOf({"input_format.txt", "s7/input.txt", ".old"}));
}

TEST_F(PlainTests, NothingInAHandInIsATestForTheClass) {
  tests_among({"tests/1.in", "tests/1.out", "class/ann/2.in", "class/ann/2.out"});
  write("t/class/ann/main.py", "print('tests/1.out')\n");
  write("t/class/.bob.py", "print('tests/1.out')\n");
  const Outcome outcome = gavel({"judge", "t", "t/class"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_THAT(outcome.err, HasSubstr("left out 1 test in it"));
}

TEST_F(PlainTests, ACompiledProgramIsNoAnswer) {
  EXPECT_THAT(tests_among({"a.in", "a.ans"}), ElementsAre("a: a.in a.ans"));
  write("t/a.out", "\177ELF");
  EXPECT_THAT(tests(), ElementsAre("a: a.in a.ans"));
  EXPECT_THAT(named, IsEmpty());
}

TEST_F(PlainTests, LinkedFoldersAreFollowedOnceAndADeadLinkIsAnError) {
  tests_among({"1.in", "1.out"});
  write("elsewhere/2.in", "2\n");
  write("elsewhere/2.out", "2\n");
  fs::create_directory_symlink("../elsewhere", path("t/more"));
  fs::create_directory_symlink("../t", path("elsewhere/back"));
  EXPECT_THAT(tests(), ElementsAre("1: 1.in 1.out", "more/2: more/2.in more/2.out"));
  fs::create_symlink("nowhere", path("t/3.in"));
  EXPECT_THROW(tests(), UserError);
}

TEST_F(PlainTests, JudgeNamesWhatItLeavesOut) {
  tests_among({"1.in", "1.out", "2.out"});
  write("one.py", "print('1.out')\n");
  for (const Words& command : {Words{"judge", "t", "one.py"}, {"judge", "--tests", "t", "one.py"}})
    EXPECT_THAT(gavel(command).err, HasSubstr("t/2.out: this file was not used"));
}

}  // namespace
}  // namespace gavel::test
