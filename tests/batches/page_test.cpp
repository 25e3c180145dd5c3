#include "judge/grading/evidence.hpp"
#include "judge/grading/results.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;
using testing::EndsWith;

Evidence evidence_of(const std::string& output, const std::string& answer,
                     const Comparison* rules = nullptr) {
  return unpack_evidence(pack_evidence({output, answer}, Verdict::WA, rules));
}

TEST(Evidence, MarksTheFirstDifferenceThatCounts) {
  EXPECT_EQ(evidence_of("1  22\r\n34 5", "1 22\n35 5\n").output.marked, "34");
  EXPECT_EQ(evidence_of("1 2", "1 23\n").answer.marked, "23");
  EXPECT_EQ(evidence_of("1  2\n", "1 2\n").output.marked, " ");
  const Comparison tolerant{.absolute_tolerance = 0.01};
  EXPECT_EQ(evidence_of("0.501 0.7\n", "0.5 0.6\n", &tolerant).output.marked, "0.7");

  const Evidence short_output = evidence_of("1\n", "1\n2\n");
  EXPECT_TRUE(short_output.output.has_mark);
  EXPECT_EQ(short_output.output.marked, "");
  EXPECT_EQ(short_output.answer.marked, "2");
}

TEST(Evidence, StaysSmallAndKeepsItsPlaceInHugeTexts) {
  std::string lines;
  for (int line = 1; line <= 100'000; ++line) lines += std::to_string(line) + "\n";
  const std::string output = lines + "got\n" + lines;
  const std::string packed =
      pack_evidence({output, lines + std::string(100'000, 'x'), lines}, Verdict::WA, nullptr);
  std::vector<TestResult> tests(100, {.verdict = Verdict::WA, .evidence = packed});
  thin_evidence(tests);
  EXPECT_EQ(tests.front().evidence, packed);
  EXPECT_LT(packed.size(), 4000);
  EXPECT_LT(tests.back().evidence.size(), 450);
  for (const TestResult& test : {tests.front(), tests.back()}) {
    const Evidence evidence = unpack_evidence(test.evidence);
    const std::string shown = evidence.output.before + evidence.output.marked + evidence.output.after;
    EXPECT_EQ(evidence.output.marked, "got");
    EXPECT_EQ(output.substr(evidence.output.offset, shown.size()), shown);
    EXPECT_EQ(std::stoull(shown), evidence.output.line);
    EXPECT_THAT(evidence.errors.before, EndsWith("\n100000\n"));
  }
}

using Terminal = ClassProblem;

TEST_F(Terminal, AFindingInADialogueShowsNoEmptyOutput) {
  const fs::path cable = source_path("problems/cable");
  const Outcome outcome = gavel({"stress", cable, cable / "solutions/skips_last.c", "--seed", "1"});
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("WA after"), HasSubstr("the dialogue"), Not(HasSubstr("(nothing)"))));
}

/// Opens reports in headless Chromium.
class Page : public ClassProblem {
 protected:
  /// Runs `script` on report.html, with the functions of probe.js, and returns what it noted.
  Value look(const std::string& script, const Words& flags = {}) const {
    write(top / "probed.html", read("report.html") + "<script>" +
                                   read(source_path("tests/batches/probe.js")) +
                                   "onload = () => probe(() => {" + script + "});</script>");
    Words command{"timeout",
                  "120",
                  "chromium",
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--host-resolver-rules=MAP * ~NOTFOUND",
                  "--user-data-dir=" + (top / "browser").string(),
                  "--dump-dom"};
    if (::geteuid() == 0) command.emplace_back("--no-sandbox");
    command.insert(command.end(), flags.begin(), flags.end());
    command.push_back("file://" + (top / "probed.html").string());
    const Outcome outcome = run(command);
    const std::size_t start = outcome.out.find("<!--");
    if (start == std::string::npos) throw std::runtime_error("Chromium showed no page: " + outcome.err);
    Value notes(outcome.out.substr(start + 4, outcome.out.rfind("-->") - start - 4));
    EXPECT_EQ(notes["exception"].text(), "");
    return notes;
  }
};

TEST_F(Page, TheGridSortsAndItsCellsOpenByKeyboard) {
  write("in/a.c", solution());
  write("in/b.c", solution("fputs(\"debugging\", stderr); if (n == 2) sum = 77;"));
  write("in/c.c", solution("sum = (int)sum;"));
  gavel({"judge", "sum", "in", "--report", "report.html"});
  const Value notes = look(R"(
    note("grid", "tbody tr:last-child td.run");
    named("Score").click();
    note("ascending", "tbody th");
    named("Score").click();
    note("descending", "tbody th");
    named("Submission").focus();
    press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight").click();
    note("title", "dialog[open] h2");
    note("texts", "dialog section pre");
    note("marks", "dialog mark");
    named("Close").click();
    note("tab stops", "table [tabindex='0']");
    named("c.c").click();
    note("groups", "dialog td");
    notes.bars = document.querySelectorAll("dialog rect").length;
    note("limits", "dialog .limit + text");
  )");
  EXPECT_EQ(notes["grid"].text(), "✓|WA|·|✓|✓");
  EXPECT_EQ(notes["ascending"].text(), "b.c|c.c|a.c");
  EXPECT_EQ(notes["descending"].text(), "a.c|c.c|b.c");
  EXPECT_THAT(notes["title"].text(), HasSubstr("b.c on sample"));
  EXPECT_EQ(notes["texts"].text(), "2\n1 2\n|3\n|77\n|debugging");
  EXPECT_EQ(notes["marks"].text(), "3|77");
  EXPECT_EQ(notes["tab stops"].text(), "WA");
  EXPECT_EQ(notes["groups"].text(), "small|30 of 30|full|0 of 70");
  EXPECT_EQ(notes["bars"].number(), 10);
  EXPECT_EQ(notes["limits"].text(), "limit|limit");
}

TEST_F(Page, WhatASubmissionPrintsOrIsCalledStaysText) {
  write("in/<img src=x onerror=document.title=1>.c",
        solution(R"(fputs("<!--<script>\033\xff", stderr); puts("</script><b>bold</b>"); return 0;)"));
  gavel({"judge", "sum", "in", "--report", "report.html"});
  const Value notes = look(R"(
    named("WA").click();
    note("name", "tbody th");
    note("texts", "dialog section pre");
    notes.elements = document.querySelectorAll("img, b").length;
    notes.fetched = performance.getEntriesByType("resource").length;
  )");
  EXPECT_EQ(notes["name"].text(), "<img src=x onerror=document.title=1>.c");
  EXPECT_THAT(notes["texts"].text(), EndsWith("|</script><b>bold</b>\n|<!--<script>\\x1b\\xff"));
  EXPECT_EQ(notes["elements"].number(), 0);
  EXPECT_EQ(notes["fetched"].number(), 0);
}

TEST_F(Page, ALargeBatchComesInPagesAndFitsANarrowDarkScreen) {
  for (int number = 100; number < 200; ++number) {
    write("many/" + std::to_string(number) + ".in", "1\n1\n");
    write("many/" + std::to_string(number) + ".ans", "1\n");
    write("in/" + std::to_string(number) + ".txt", "");
  }
  fs::rename(path("sum/right.c"), path("in/right.c"));
  gavel({"judge", "many", "in", "--report", "report.html"});
  const Value notes = look(R"(
    named("Next").click();
    note("second page", "[role=status]");
    type("ac");
    note("accepted", "tbody th");
    notes.overflow = document.documentElement.scrollWidth - document.documentElement.clientWidth;
    notes.paper = getComputedStyle(document.body).backgroundColor;
  )",
                           {"--window-size=360,700", "--blink-settings=preferredColorScheme=0"});
  EXPECT_EQ(notes["second page"].text(), "31–60 of 101");
  EXPECT_EQ(notes["accepted"].text(), "right.c");
  EXPECT_EQ(notes["overflow"].number(), 0);
  EXPECT_EQ(notes["paper"].text(), "rgb(20, 23, 28)");
}

TEST_F(Page, ManyTestsComeInPagesToo) {
  configure("", "  many: {random: {n: 1}, count: 800}\n");
  gavel({"judge", "sum", "sum/right.c", "--report", "report.html"});
  const Value notes = look(R"(
    const chooser = document.querySelector("select");
    chooser.selectedIndex = 3;
    chooser.dispatchEvent(new Event("change"));
    note("chosen", "option:checked");
    note("last", "thead th:last-child");
    notes.cells = document.querySelectorAll("td.run").length;
    notes.bars = document.querySelector("svg").querySelectorAll("rect").length;
  )");
  EXPECT_EQ(notes["chosen"].text(), "Tests 751–805");
  EXPECT_EQ(notes["last"].text(), "many-800");
  EXPECT_EQ(notes["cells"].number(), 55);
  EXPECT_EQ(notes["bars"].number(), 269);
}

TEST_F(Page, VerifyShowsEachProblemAndWhatIsNotAsExpected) {
  configure("solutions: {overflows.c: AC}\n");
  write("plain/1.in", "1\n");
  write("plain/1.ans", "1\n");
  EXPECT_EQ(gavel({"verify", "sum", "plain", "--report", "report.html"}).status, 1);
  const Value notes = look(R"(
    note("headings", "h1");
    note("errors", ".error");
    note("flagged", "tbody tr:has(strong) th");
    named("✓").click();
    note("texts", "dialog section pre");
  )");
  EXPECT_THAT(notes["headings"].text(), AllOf(HasSubstr("sum"), HasSubstr("plain")));
  EXPECT_THAT(notes["errors"].text(), HasSubstr("should get AC"));
  EXPECT_EQ(notes["flagged"].text(), "overflows.c");
  EXPECT_EQ(notes["texts"].text(), "2\n1 2\n|3\n|3\n");
}

TEST_F(Page, AnInteractiveRunShowsItsTranscript) {
  const fs::path cable = source_path("problems/cable");
  gavel({"judge", cable, cable / "solutions/skips_last.c", "--report", "report.html"});
  const Value notes = look(R"(
    named("WA").click();
    note("panels", "dialog h3");
    note("transcript", "dialog section:nth-of-type(2) pre");
  )");
  EXPECT_THAT(notes["panels"].text(),
              AllOf(HasSubstr("Input"), HasSubstr("Transcript"), Not(HasSubstr("output"))));
  EXPECT_THAT(notes["transcript"].text(), HasSubstr("?"));
}

TEST_F(Page, ProfileDrawsTheMeasuredPointsAndTheFittedCurves) {
  const Outcome outcome =
      gavel({"profile", "sum", "sum/right.c", "--time", "300ms", "--report", "report.html"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Value notes = look(R"(
    note("captions", "figcaption");
    note("limits", ".limit + text");
    note("points", "figure:first-child .series title");
    notes.line = document.querySelector("polyline").points.length;
  )");
  EXPECT_EQ(notes["captions"].text(), "Time as n grows|Memory as n grows");
  EXPECT_EQ(notes["limits"].text(), "limit, 300 ms|limit, 256 MiB");
  EXPECT_THAT(notes["points"].text(), HasSubstr("random, 1,000: "));
  EXPECT_GT(notes["line"].number(), 10);
}

TEST_F(Page, MutateShowsEachGapWithItsChangeAndInput) {
  write("weak/gavel.yaml", "input: int n 1..9\nreference: small.c\ntests: {one: {random: {n: 1}}}\n");
  write("weak/small.c",
        "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  puts(n < 5 ? \"yes\" : "
        "\"no\");\n}\n");
  EXPECT_EQ(gavel({"mutate", "weak", "--time", "300ms", "--report", "report.html"}).status, 1);
  const Value notes = look(R"(note("changes", "article code"); note("texts", "article section pre");)");
  EXPECT_THAT(notes["changes"].text(), HasSubstr("n <= 5"));
  EXPECT_THAT(notes["texts"].text(), HasSubstr("5\n|no\n|yes\n"));
}

}  // namespace
}  // namespace gavel::test
