#include <pugixml.hpp>

#include "tests/contests/assignment.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

using Gradebook = Assignment;

TEST_F(Gradebook, HasARowForEachStudentAndAColumnForEachProblem) {
  write("hw/contest.yaml", "problems:\n  sum: {weight: 0.5}\n  max:\n");
  write("class/ann/sum.c", sum);
  write("class/ann/max.c", max);
  write("class/=bob/sum.c", sum);
  write("class/=bob/notes.txt", "");
  write("class/cy/max.c", wrong);
  zip("class.zip", "class");
  const Outcome outcome = gavel({"judge", "hw", "class.zip", "--csv", "marks.csv", "--junit", "marks.xml"});
  EXPECT_EQ(outcome.status, 1) << outcome.all();
  EXPECT_THAT(outcome.out, HasSubstr("3 students; the best total is 150"));
  EXPECT_EQ(read("marks.csv"),
            "\xEF\xBB\xBFname,id,score,\"score sum\",\"score max\",\"verdict sum\",\"verdict "
            "max\",settled,notes\r\n"
            "\"ann\",\"\",150,100,100,AC,AC,yes,\"\"\r\n"
            "\"'=bob\",\"\",50,100,0,AC,missing,yes,\"notes.txt matches no problem\"\r\n"
            "\"cy\",\"\",0,0,0,missing,WA,yes,\"\"\r\n");
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(read("marks.xml").c_str()));
  EXPECT_EQ(junit.select_nodes("//testsuite").size(), 6);
  EXPECT_EQ(junit.select_nodes("//testsuite[@failures=0]").size(), 3);
  EXPECT_EQ(gavel({"judge", "hw", "class/ann"}).status, 0);
}

TEST_F(Gradebook, FilesAreMatchedAsStudentsNameThem) {
  write("class/a/HW_Sum (1).c", sum);
  write("class/a/MaxFinal.c.txt", max);
  write("class/b/hw/sum/src/main.c", sum);
  write("class/b/hw/Max/sum.c", max);
  write("class/Max Weber/max_weber_sum.c", sum);
  write("d/sum.c", sum);
  write("d/.git/max.c", max);
  zip("class/d.zip", "d");
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome), ElementsAre("a: AC AC = 200", "b: AC AC = 200", "d: missing AC = 100",
                                         "Max Weber: missing AC = 100"));
}

TEST_F(Gradebook, TwoFilesForOneProblemAreNotJudgedUnlessTheyAreTheSame) {
  write("class/ann/sum.c", sum);
  write("class/ann/sum_old.c", wrong);
  write("class/ann/max.c", max);
  write("class/bob/sum.c", sum);
  write("class/bob/backup/sum.c", sum);
  write("class/bob/sum_max.c", wrong);
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome), ElementsAre("ann: AC ambiguous = 100", "bob: missing AC = 100"));
  EXPECT_THAT(notes(outcome, 0), HasSubstr("sum.c and sum_old.c could each be the program for sum"));
  EXPECT_FALSE(outcome.json()["students"][0]["settled"].is_true());
  EXPECT_THAT(notes(outcome, 1), HasSubstr("sum_max.c names both sum and max"));
  EXPECT_THAT(gavel({"judge", "hw", "class"}).out, HasSubstr("100?"));
}

TEST_F(Gradebook, APositionCountsOnlyWhereTheContestStatesAnOrder) {
  write("class/ann/Task1.c", sum);
  write("class/bob/B.c", max);
  write("class/bob/add.c", sum);
  const Outcome unordered = judge();
  EXPECT_THAT(notes(unordered, 0), HasSubstr("Task1.c matches no problem"));
  EXPECT_FALSE(unordered.json()["students"][0]["settled"].is_true());
  write("hw/contest.yaml", "problems: {sum: {aliases: add}, max: {}}\n");
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome), ElementsAre("ann: AC missing = 100", "bob: AC AC = 200"));
  EXPECT_THAT(notes(outcome, 0), HasSubstr("Task1.c was taken to be for sum"));
}

TEST_F(Gradebook, AProgramGetsTheFilesThatItUsesAndNoOthers) {
  write("class/ann/sum.c", "#include \"util.h\"\n" + printing("add(a, b)"));
  write("class/ann/util.h", "int add(int, int);\n");
  write("class/ann/util.c", "int add(int a, int b) { return a + b; }\n");
  write("class/ann/max.c", "this does not compile");
  write("class/bob/sum.py", "from reading import numbers\nprint(sum(numbers()))\n");
  write("class/bob/reading.py", "def numbers():\n    return map(int, input().split())\n");
  write("class/bob/max.py", "print(max(\n");
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome), ElementsAre("ann: CE AC = 100", "bob: CE AC = 100"));
  EXPECT_EQ(notes(outcome, 0) + notes(outcome, 1), "[][]");
}

TEST_F(Gradebook, WhatCannotBeJudgedIsSaidAndStopsNobody) {
  write("class/ann/sum.c", sum);
  write("class/bob/sum.ipynb", "{}");
  write("class/bob/max.pdf", "");
  write("class/cy.zip", "this is no zip");
  fs::create_directories(path("class/dee"));
  fs::create_directories(path("class/eve"));
  fs::create_symlink("../ann/sum.c", path("class/eve/sum.c"));
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome),
              ElementsAre("ann: missing AC = 100", "bob: missing CE = 0", "cy: missing missing = 0",
                          "dee: missing missing = 0", "eve: missing CE = 0"));
  EXPECT_THAT(notes(outcome, 1), HasSubstr("max.pdf was not judged"));
  EXPECT_THAT(notes(outcome, 2), HasSubstr("cy.zip cannot be unpacked"));
  EXPECT_THAT(notes(outcome, 3), HasSubstr("no files"));
}

TEST_F(Gradebook, AJudgesErrorLeavesTheTotalOpen) {
  write("class/ann/sum.py", "#!/usr/bin/python2\nprint 3\n");
  write("class/ann/max.c", max);
  const Outcome outcome = judge();
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(rows(outcome), ElementsAre("ann: AC JE = 100"));
  EXPECT_FALSE(outcome.json()["students"][0]["settled"].is_true());
}

TEST_F(Gradebook, EveryLayoutOfAClassGivesTheSameRows) {
  const std::map<std::string, Words> layouts{
      {"wrapped", {"2026/all/ann/sum.c", "2026/all/ann/max.c", "2026/all/bob/sum.c"}},
      {"flat", {"ann_sum.c", "hw-max-ann.c", "bob.sum.c"}},
      {"by-problem", {"sum/ann.c", "max/ann.c", "sum/bob.c"}},
      {"by-problem-in-folders", {"sum/ann/main.c", "max/ann/main.c", "sum/bob/main.c"}},
      {"canvas", {"ann_11_501_sum.c", "ann_11_502_max-1.c", "bob_12_503_sum.c"}},
      {"moodle",
       {"ann_11_assignsubmission_file_/sum.c", "ann_11_assignsubmission_file_/max.c",
        "bob_12_assignsubmission_file_sum.c"}},
      {"blackboard",
       {"HW_1_ann_attempt_2026-10-01-10-00-00_sum.c", "HW_1_ann_attempt_2026-10-01-10-00-00_max.c",
        "HW_1_bob_attempt_2026-10-01-11-00-00_sum.c"}}};
  for (const auto& [layout, files] : layouts) {
    for (std::size_t index = 0; index < files.size(); ++index)
      write(layout + "/" + files[index], index == 1 ? max : sum);
    EXPECT_THAT(rows(judge({layout})), ElementsAre("ann: AC AC = 200", "bob: missing AC = 100")) << layout;
  }
  for (const Words& arguments :
       {Words{"wrapped/2026/all/ann", "wrapped/2026/all/bob"}, Words{"by-problem/sum", "by-problem/max"},
        Words{"flat/ann_sum.c", "flat/hw-max-ann.c", "flat/bob.sum.c"}})
    EXPECT_THAT(rows(judge(arguments)), ElementsAre("ann: AC AC = 200", "bob: missing AC = 100"))
        << arguments[0];
}

TEST_F(Gradebook, TheLastAttemptOnTimeCountsForEachProblem) {
  write("hw/contest.yaml", "deadline: 2026-10-01 23:59\nlate_credit: 0.5\n");
  const std::string ann = "class/HW_a_s_attempt_2026-10-";
  write(ann + "01-09-00-00.txt", "Name: Ann Smith (a_s)\r\nAssignment: HW\r\n");
  write(ann + "01-09-00-00_sum.c", wrong);
  write(ann + "01-09-00-00_max.c", max);
  write(ann + "01-23-59-59_sum.c", sum);
  write(ann + "02-00-00-00_max.c", wrong);
  write("class/HW_bob_attempt_2026-10-02-00-00-00_sum.c", wrong);
  write("class/HW_bob_attempt_2026-10-03-00-00-00_sum.c", sum);
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome), ElementsAre("Ann Smith: AC AC = 200", "bob: missing AC = 50"));
  EXPECT_THAT(notes(outcome, 0),
              HasSubstr("max was handed in 2 times, and the last on time counts (2026-10-01 09:00:00)"));
  EXPECT_THAT(notes(outcome, 1), HasSubstr("sum was late (2026-10-03 00:00:00), and earns 50%"));
}

TEST_F(Gradebook, CanvasSaysWhoWasLateAndTellsNamesakesApart) {
  write("class/smithann_11_501_sum.c", sum);
  write("class/smithann_LATE_12_502_sum.c", sum);
  write("class/smithann_LATE_12_503_x_bob_attempt_2026-10-01-10-00-00_max.c", max);
  EXPECT_THAT(rows(judge()), ElementsAre("smithann: missing AC = 100", "smithann: AC AC = 200"));
  write("hw/contest.yaml", "deadline: 2026-10-01\n");
  EXPECT_THAT(rows(judge()), ElementsAre("smithann: missing AC = 100", "smithann: AC AC = 0"));
  write("folders/ann/sum.c", sum);
  EXPECT_THAT(judge({"folders"}).err, HasSubstr("nothing says when 1 student handed in"));
}

TEST_F(Gradebook, ALaterArgumentIsALaterAttempt) {
  write("first/ann/sum.c", wrong);
  write("first/ann/max.c", max);
  write("first/bob/sum.c", sum);
  write("again/ann/sum.c", sum);
  EXPECT_THAT(rows(judge({"first", "again"})), ElementsAre("ann: AC AC = 200", "bob: missing AC = 100"));
}

TEST_F(Gradebook, AFoldersNameMaySayThatItIsLateOrRepeated) {
  write("class/ann/sum.c", wrong);
  write("class/ann_late/sum.c", sum);
  write("class/ann_late/max.c", max);
  write("class/bob_v9/sum.c", wrong);
  write("class/bob_v10/sum.c", sum);
  write("class/Cy Late/sum.c", sum);
  write("hw/contest.yaml", "late_credit: 0.1\n");
  EXPECT_THAT(rows(judge()),
              ElementsAre("ann: AC WA = 10", "bob: missing AC = 100", "Cy Late: missing AC = 100"));
}

TEST_F(Gradebook, FoldersOfBareTestsAreProblemsIfStudentsNameFilesForThem) {
  for (const auto& [problem, answer] : {std::pair{"sum", "3"}, {"max", "2"}}) {
    write(fs::path("bare") / problem / "1.in", "1 2\n");
    write(fs::path("bare") / problem / "1.out", answer);
  }
  write("class/ann/sum.c", sum);
  write("class/ann/max.c", max);
  EXPECT_THAT(rows(gavel({"judge", "bare", "class", "--json"})), ElementsAre("ann: AC AC = 200"));
  write("single/ann.c", sum);
  EXPECT_EQ(
      gavel({"judge", "bare", "single", "--all", "--json"}).json()["submissions"][0]["tests"].items().size(),
      2);
}

TEST_F(Gradebook, OneProblemAloneTakesTheFileThatIsNamedForIt) {
  write("class/ann/sum.c", sum);
  write("class/ann/max.c", max);
  write("class/bob/sum.py", "print(sum(map(int, input().split())))\n");
  write("class/bob/max.py", "import sum\nprint(0)\n");
  write("class/cy/main.py", "import sum\nprint(sum.of(input()))\n");
  write("class/cy/sum.py", "def of(line):\n    return sum(map(int, line.split()))\n");
  const Outcome outcome = gavel({"judge", "hw/sum", "class"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Gradebook, GradersAndOutputsWorkAsForOneProblem) {
  write("hw/sum/grader.c", "int add(int, int);\n" + printing("add(a, b)"));
  write("hw/sum/gavel.yaml", read("hw/sum/gavel.yaml") + "grader: grader.c\n");
  write("hw/max/gavel.yaml", read("hw/max/gavel.yaml") + "output_only: true\n");
  write("class/ann/sum.c", "int add(int a, int b) { return a + b; }\n");
  write("class/ann/try_sum.c", wrong);
  write("class/ann/max/sample.out", "2\n");
  write("class/ann/max/hidden.out", "40\n");
  write("class/bob/max/sample.out", "2\n");
  const Outcome outcome = judge();
  EXPECT_THAT(rows(outcome), ElementsAre("ann: AC AC = 200", "bob: WA missing = 0"));
  EXPECT_THAT(notes(outcome, 0), HasSubstr("try_sum.c was not judged"));
}

}  // namespace
}  // namespace gavel::test
