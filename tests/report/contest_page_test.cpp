// The report of an assignment of several problems.

#include "tests/report/page.hpp"

namespace gavel::test {
namespace {

using ContestPage = Page;

TEST_F(ContestPage, TheGradebookLeadsToEachProblemAndToEachStudentsFirstFailure) {
  fs::create_directory(path("hw"));
  fs::rename(path("sum"), path("hw/sum"));
  write("hw/twice/1.in", "1\n4\n");
  write("hw/twice/1.ans", "8\n");
  write("hw/unloved/1.in", "1\n");
  write("hw/unloved/1.ans", "1\n");
  write("hw/contest.yaml", "title: Week 1\nproblems: {sum: {weight: 2}, twice: {}, unloved: {weight: 0}}\n");
  const std::string twice = solution("sum *= 2;");
  write("in/Zoë Adams/sum.c", solution());
  write("in/Zoë Adams/twice.c", solution());
  write("in/bo/sum.c", solution("sum = (int)sum;"));
  write("in/bo/twice.c", twice);
  write("in/bo/other.docx", "");
  write("in/cy/sum.c", solution());
  write("in/cy/sum.py", "print(3)\n");
  write("class.csv", "Name\nZoë Adams\nbo\ncy\nDee\n");
  const Outcome outcome = gavel({"judge", "hw", "in", "--roster", "class.csv", "--report", "report.html"});
  ASSERT_EQ(outcome.status, 1) << outcome.all();
  const Value notes = look(R"js(
    const rows = () => all(".grid tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent).join(" "));
    notes.rows = rows().join("|");
    note("said", ".conclusion, .message");
    note("problems", ".scroll:not(.screen) tbody td");
    await print("book.pdf");
    await click("1 with nothing handed in");
    note("absent", ".grid tbody th");
    await click("1 with nothing handed in");
    await search("adams zoe");
    await click("Zoë");
    note("first failure", "dialog h2, .run-title, mark");
    note("source", ".sources h3");
    await click("sum ×2");
    note("other problem", "dialog h2");
    await back();
    note("still searched", ".grid tbody th");
    await click("sum");
    note("tab", "h1, .most-failed button, .grid tbody th");
    await click("bo");
    note("from the tab", "dialog h2, .run-title, dialog p.message");
    await back();
    await back();
    note("returned", "h1");
    await click("unloved");
    note("empty", "h1, .conclusion");
  )js");
  expect_on_terminal(notes["rows"], outcome);
  expect_on_terminal(notes["said"], outcome);
  EXPECT_THAT(notes["rows"].text(), AllOf(StartsWith("bo WA 30 100 - 160 "), HasSubstr("|cy ? - - 0? "),
                                          HasSubstr("|Zoë Adams 100 WA 0 - 200")));
  EXPECT_THAT(notes["problems"].text(),
              StartsWith("sum ×2|100|1 of 2 submissions accepted|large-01: 1 of the 2 that ran it|twice|"));
  EXPECT_THAT(printed("book.pdf"), AllOf(HasSubstr("bo WA 30 100 - 160"), HasSubstr("Dee - - - 0")));
  EXPECT_EQ(notes["absent"].text(), "Dee");
  EXPECT_EQ(notes["first failure"].text(), "Zoë Adams twice|Test 1 the first failure|8|4");
  EXPECT_EQ(notes["source"].text(), "twice.c");
  EXPECT_EQ(notes["other problem"].text(), "Zoë Adams sum");
  EXPECT_EQ(notes["still searched"].text(), "Zoë Adams");
  EXPECT_EQ(notes["tab"].text(), "Results sum|large-01: 1 of the 2 that ran it|bo|Zoë Adams");
  EXPECT_EQ(notes["from the tab"].text(),
            "bo sum|other.docx matches no problem|Test large-01 the first failure");
  EXPECT_EQ(notes["returned"].text(), "Gradebook Week 1");
  EXPECT_EQ(notes["empty"].text(), "Results unloved|0 of 0 submissions accepted");
}

}  // namespace
}  // namespace gavel::test
