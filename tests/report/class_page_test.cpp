// The report of a class, as a teacher works with it.

#include "tests/report/page.hpp"

namespace gavel::test {
namespace {

using ClassPage = Page;

TEST_F(ClassPage, ANameLeadsToTheFirstFailureAndTheSourceAndBackReturns) {
  write("in/a.c", solution());
  write("in/b.c", solution("fputs(\"debugging\", stderr); if (n == 2) sum = 77;"));
  write("in/c/main.c", "#include \"cut.h\"\r\n" + std::string(200, '\n') + solution("sum = CUT(sum);"));
  write("in/c/cut.h", "#define CUT(x) (int)x\n");
  write("in/c/notes.txt", "not code");
  write("in/d.c", "int main(void) { return missing; }\n");
  gavel({"judge", "sum", "in", "--report", "report.html"});
  const Value notes = look(R"js(
    note("grid", "tbody tr:nth-child(3) td.run");
    note("group columns", "tbody tr:nth-child(3) .number:is(.good, .bad)");
    all("thead button")[0].focus();
    await press("ArrowDown", "ArrowDown", "Enter");
    note("title", "dialog h2, .run-title");
    note("texts", ".run-panel .panel pre");
    note("marks", "dialog mark");
    notes.address = location.hash;
    await click("Next");
    note("next", "dialog h2, .run-title");
    note("files", ".sources h3");
    note("first lines", ".source span:first-child");
    note("groups", "dialog td");
    await click("ones-01");
    note("passed", ".run-panel .panel pre");
    await print("dialog.pdf");
    await back();
    notes.open = all("dialog").length;
    note("focus", "table :focus");
    await click("d.c");
    note("not built", "dialog .message, .source");
    await step(() => press("Escape"));
    notes.last = location.hash;
  )js");
  EXPECT_EQ(notes["grid"].text(), "✓|WA|·|✓|✓");
  EXPECT_EQ(notes["group columns"].text(), "30|WA");
  EXPECT_EQ(notes["title"].text(), "b.c|Test sample-1 the first failure");
  EXPECT_EQ(notes["texts"].text(), "2\n1 2\n|3\n|77\n|debugging");
  EXPECT_EQ(notes["marks"].text(), "3|77");
  EXPECT_EQ(notes["next"].text(), "c|Test large-01 the first failure");
  EXPECT_EQ(notes["files"].text(), "cut.h|main.c|notes.txt 8 B, not shown");
  EXPECT_EQ(notes["first lines"].text(), "#define CUT(x) (int)x\n|#include \"cut.h\"\n");
  EXPECT_EQ(notes["groups"].text(), "small|AC|30 of 30|full|WA|0 of 70");
  EXPECT_THAT(notes["passed"].text(), StartsWith("5\n"));
  EXPECT_THAT(printed("dialog.pdf"),
              AllOf(HasSubstr("Test ones-01"), HasSubstr("printf("), Not(HasSubstr("b.c"))));
  EXPECT_EQ(notes["open"].number(), 0);
  EXPECT_EQ(notes["focus"].text(), "b.c");
  EXPECT_THAT(notes["not built"].text(), AllOf(HasSubstr("undeclared"), EndsWith("return missing; }\n")));
  EXPECT_EQ(notes["last"].text(), "");

  const Value linked = look(R"js(
    note("title", "dialog h2, .run-title");
    await click("Close");
    await until(() => location.hash === "");
    note("rows", "tbody th");
  )js",
                            "report.html" + notes["address"].text());
  EXPECT_EQ(linked["title"].text(), notes["title"].text());
  EXPECT_EQ(linked["rows"].text(), "a.c|b.c|c|d.c");
}

TEST_F(ClassPage, NamesSortAndAreFoundAsPeopleWriteThemAndCountsAreFilters) {
  for (const char* name : {"Alice", "grace", "student10", "student2"})
    write("in/" + std::string(name) + ".c", solution());
  for (const char* name : {"Émile_Zola", "García-José", "Łukasz Søren"})
    write("in/" + std::string(name) + ".c", solution("sum = (int)sum;"));
  write("in/Zoe.c", solution("if (n == 2) sum = 77;"));
  write("in/bob.c", "not C");
  const Outcome outcome = gavel({"judge", "sum", "in", "--report", "report.html"});
  const Value notes = look(R"js(
    note("order", "tbody th");
    note("conclusion", ".conclusion");
    notes.rows = all("tbody tr")
      .map((row) => [...row.cells].filter((cell) => !cell.matches(".run, .good, .bad, .faint")))
      .map((cells) => cells.map((cell) => cell.textContent).join(" "))
      .join("|");
    for (const text of ["jose garcia", "emilezola", "LUKASZ_soren", "CE", "ce", "WA z"]) {
      await search(text);
      note(text, "tbody th");
    }
    await search(" ");
    await click("WA 4");
    note("wrong", "tbody th");
    note("most failed", ".most-failed button");
    await click("sample-1:");
    note("failing the sample", "tbody th");
    await click("sample-1:");
    await click("Score");
    await click("Score");
    note("by score", "tbody th");
  )js");
  EXPECT_EQ(notes["order"].text(),
            "Alice.c|bob.c|Émile_Zola.c|García-José.c|grace.c|Łukasz Søren.c|student2.c|student10.c|Zoe.c");
  expect_on_terminal(notes["conclusion"], outcome);
  expect_on_terminal(notes["rows"], outcome);
  EXPECT_EQ(notes["jose garcia"].text(), "García-José.c");
  EXPECT_EQ(notes["emilezola"].text(), "Émile_Zola.c");
  EXPECT_EQ(notes["LUKASZ_soren"].text(), "Łukasz Søren.c");
  EXPECT_EQ(notes["CE"].text(), "bob.c");
  EXPECT_EQ(notes["ce"].text(), "Alice.c|grace.c");
  EXPECT_EQ(notes["WA z"].text(), "Émile_Zola.c|Łukasz Søren.c|Zoe.c");
  EXPECT_EQ(notes["wrong"].text(), "Émile_Zola.c|García-José.c|Łukasz Søren.c|Zoe.c");
  EXPECT_EQ(notes["most failed"].text(), "large-01: 3 of the 7 that ran it|sample-1: 1 of the 8 that ran it");
  EXPECT_EQ(notes["failing the sample"].text(), "Zoe.c");
  EXPECT_THAT(notes["by score"].text(), StartsWith("Alice.c|grace.c|student2.c|student10.c|Émile"));
}

TEST_F(ClassPage, WhatASubmissionPrintsOrIsCalledStaysTextAndLongPathsStayApart) {
  const std::string odd = "<img src=x onerror=document.title=1>#&.c";
  const std::string deep = "/assignment-number-one/workspace/src/main.c";
  write("in/" + odd,
        solution(R"(fputs("<!--<script>\033\xff", stderr); puts("</script><b>bold</b>"); return 0;)"));
  for (const char* name : {"in/ann", "in/bob"}) write(name + deep, solution());
  gavel({"judge", "sum", "in/" + odd, "in/ann" + deep, "in/bob" + deep, "--report", "report.html"});
  const Value notes = look(R"js(
    note("names", "tbody th");
    notes.cut = all("tbody th a").filter((name) => name.scrollWidth > name.clientWidth).length;
    await click("<img");
    note("texts", ".run-panel .panel pre");
    note("source", ".source");
    notes.elements = document.querySelectorAll("img, b").length;
    notes.fetched = performance.getEntriesByType("resource").length;
  )js");
  EXPECT_EQ(notes["names"].text(), odd + "|ann" + deep + "|bob" + deep);
  EXPECT_EQ(notes["cut"].number(), 0);
  EXPECT_THAT(notes["texts"].text(), EndsWith("|</script><b>bold</b>\n|<!--<script>\\x1b\\xff"));
  EXPECT_EQ(notes["source"].text(), read("in/" + odd));
  EXPECT_EQ(notes["elements"].number(), 0);
  EXPECT_EQ(notes["fetched"].number(), 0);
}

TEST_F(ClassPage, ALargeBatchComesInPagesPrintsWholeAndFitsANarrowDarkScreen) {
  for (int number = 100; number < 400; ++number) {
    write("many/" + std::to_string(number) + ".in", "1\n" + std::to_string(number / 399) + "\n");
    write("many/" + std::to_string(number) + ".ans", std::to_string(number / 399) + "\n");
  }
  for (int number = 100; number < 200; ++number) write("in/student" + std::to_string(number) + ".txt", "");
  write("in/zero.c", solution("sum = 0;"));
  write("many/399.in", "1\r\n1\r\n");
  const Outcome outcome = gavel({"judge", "many", "in", "--report", "report.html"});
  const Value notes = look(R"js(
    note("warning", ".message");
    await click("Next");
    note("second page", "[role=status]");
    await print("all.pdf");
    await search("WA");
    await print("some.pdf");
    const chooser = document.querySelector("select");
    chooser.selectedIndex = 1;
    chooser.dispatchEvent(new Event("change"));
    note("chosen", "thead .test");
    note("last cell", "tbody .run:nth-last-child(2)");
    await browser("Emulation.setDeviceMetricsOverride", { width: 360, height: 700, deviceScaleFactor: 1, mobile: false });
    await browser("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: "dark" }] });
    notes.overflow = document.documentElement.scrollWidth - document.documentElement.clientWidth;
    notes.paper = getComputedStyle(document.body).backgroundColor;
  )js");
  EXPECT_THAT(notes["warning"].text(), HasSubstr("--exact-bytes"));
  EXPECT_THAT(outcome.err, HasSubstr(notes["warning"].text()));
  EXPECT_EQ(notes["second page"].text(), "11–20 of 101 rows");
  const std::string paper = printed("all.pdf");
  for (int number = 100; number < 200; ++number)
    EXPECT_THAT(paper, HasSubstr("student" + std::to_string(number) + ".txt CE"));
  EXPECT_THAT(paper, HasSubstr("WA on 399; 299 passed"));
  EXPECT_THAT(printed("some.pdf"),
              AllOf(HasSubstr("Only 1 that matches, of 101 rows"), Not(HasSubstr("student"))));
  EXPECT_THAT(notes["chosen"].text(), AllOf(StartsWith("350|"), EndsWith("|399")));
  EXPECT_EQ(notes["last cell"].text(), "WA");
  EXPECT_EQ(notes["overflow"].number(), 0);
  EXPECT_EQ(notes["paper"].text(), "rgb(20, 23, 28)");
}

}  // namespace
}  // namespace gavel::test
