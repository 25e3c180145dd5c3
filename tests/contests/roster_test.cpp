#include "tests/contests/assignment.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

class Roster : public Assignment {
 protected:
  Outcome judge_with(const std::string& list) const {
    write("list.csv", list);
    return judge({"class", "--roster", "list.csv", "--resume"});
  }

  /// Of a text in Latin-1.
  static std::string as_utf16(const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) bytes += {c, '\0'};
    return bytes;
  }
};

TEST_F(Roster, IsReadAsSpreadsheetsSaveIt) {
  write("class/nunezjose_11_501_sum.c", sum);
  for (const std::string& list :
       Words{"Name\nJosé Núñez\nBo Li", "José Núñez\nBo Li\n",
             "\uFEFFFirst name,Last name,Email\r\nJosé,Núñez,j@example.org\r\nBo,Li,b@example.org\r\n",
             "sep=;\r\nVorname;Name;Note\r\nJosé;Núñez;1,3\r\nBo;Li;2,0\r\n",
             ("Class 7b,,\n,,\nID,Student,Section\n,    Points Possible,\n"
              "11,\" José Núñez \",\"A, B\"\n,,\n12,Bo Li,A\n"),
             ("Name;ID\r\nJos\xE9 N\xFA\xF1"
              "ez;7\r\nBo Li;11\r\n"),
             as_utf16("Name\tID\r\nJos\xE9 N\xFA\xF1"
                      "ez\t7\r\nBo Li\t8\r\n")}) {
    const Outcome outcome = judge_with(list);
    ASSERT_THAT(rows(outcome), ElementsAre("José Núñez: missing AC = 100", "Bo Li: missing missing = 0"))
        << list;
    EXPECT_FALSE(outcome.json()["students"][1]["handed_in"].is_true());
  }
}

TEST_F(Roster, AHandInMayBeNamedForAnyOfAStudentsIds) {
  for (const char* name : {"0042", "b.li", "Smith, Cy", "dee"})
    write(fs::path("class") / name / "sum.c", sum);
  const Outcome outcome =
      judge_with("Name,ID,Email\nAnn,42,a@example.org\nBo Li,43,b.li@example.org\nCy Smith,44,\n");
  EXPECT_THAT(rows(outcome), ElementsAre("Ann: missing AC = 100", "Bo Li: missing AC = 100",
                                         "Cy Smith: missing AC = 100", "dee: missing AC = 100"));
  EXPECT_THAT(notes(outcome, 3), HasSubstr("not on the class list"));
  EXPECT_THAT(outcome.err, HasSubstr("no line of this list is that of dee"));
}

TEST_F(Roster, NeedsNoHeadingsForUserNames) {
  write("class/week1-asmith/sum.c", sum);
  EXPECT_THAT(rows(judge_with("asmith,Ann Smith\nbli,Bo Li\n")),
              ElementsAre("Ann Smith: missing AC = 100", "Bo Li: missing missing = 0"));
}

TEST_F(Roster, NamesakesAreNeverGuessedAt) {
  write("class/Ann Smith/sum.c", sum);
  const Outcome outcome = judge_with("Name,ID\nAnn Smith,1\nAnn Smith,2\n");
  EXPECT_THAT(rows(outcome),
              ElementsAre("Ann Smith: ambiguous ambiguous = 0", "Ann Smith: ambiguous ambiguous = 0",
                          "Ann Smith: missing AC = 100"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("nothing was handed in")));
}

TEST_F(Roster, WhatIsNoListIsRefused) {
  write("class/ann/sum.c", sum);
  EXPECT_THAT(judge_with(std::string("PK\3\4\0\0", 6)).err, HasSubstr("save it as CSV"));
  EXPECT_THAT(judge_with("Name\n\"Ann\nBo\n").err, HasSubstr("never closed"));
  EXPECT_THAT(judge_with("Name\n").err, HasSubstr("names no student"));
  EXPECT_THAT(judge_with("").err, HasSubstr("names no student"));
  write("list.csv", "Name\nAnn\n");
  EXPECT_EQ(judge({"class", "--roster", "list.csv", "--csv", "list.csv"}).status, 2);
  EXPECT_EQ(read("list.csv"), "Name\nAnn\n");
}

TEST_F(Roster, ForOneProblemItAddsARowForEachWhoIsAbsent) {
  write("class/ann.c", sum);
  write("list.csv", "Name\nAnn\nBo Li\n");
  const Outcome outcome = gavel(
      {"judge", "hw/sum", "class", "--roster", "list.csv", "--csv", "marks.csv", "--report", "all.html"});
  EXPECT_EQ(outcome.status, 1) << outcome.all();
  EXPECT_THAT(read("marks.csv"), HasSubstr("\"Bo Li\",SKIP,0,,,\"\",\"\",\"nothing was handed in\""));
}

}  // namespace
}  // namespace gavel::test
