// The reports of verify, profile and mutate, on each kind of problem.

#include "tests/report/page.hpp"

namespace gavel::test {
namespace {

using SetterPage = Page;

TEST_F(SetterPage, VerifySaysWhatTheTerminalSaysAndNoStoppedRunHasATime) {
  write("sum/spins.c", solution("if (n > 5) spin();"));
  write("sum/sleeps.c", "#include <unistd.h>\n" + solution("if (n > 5) sleep(20);"));
  write("sum/nearly.c", solution("if (n == 2) while (clock() < CLOCKS_PER_SEC / 10) {} sum = (int)sum;"));
  configure(
      "groups:\n  small: {points: 30, where: n <= 5}\n  full: {points: 70}\n"
      "solutions:\n  overflows.c: AC\n  spins.c: [TLE, MLE]\n  sleeps.c: TLE\n"
      "  nearly.c: {verdict: WA, score: 30, groups: {small: AC}}\n");
  const Outcome outcome = gavel({"verify", "sum", "--report", "report.html"});
  EXPECT_EQ(outcome.status, 1);
  const Value notes = look(R"js(
    const cells = (row) => [...row.cells].filter((cell) => !cell.matches(".run, .expected, .note"));
    notes.rows = all("tbody tr").map((row) => cells(row).map((cell) => cell.textContent).join(" ")).join("|");
    note("said", ".conclusion, .message, .margin, .note");
    note("margin", ".margin");
    note("expected", ".expected");
    note("times", ".grid tbody td:nth-child(5)");
    notes.bars = [...document.querySelectorAll("rect title")].map((title) => title.textContent).join("|");
    await click("1 not as expected");
    note("flagged", ".grid tbody th");
    await click("1 not as expected");
    await click("spins.c");
    note("stopped", ".run-panel .facts li:nth-child(2)");
  )js");
  expect_on_terminal(notes["rows"], outcome);
  expect_on_terminal(notes["said"], outcome);
  EXPECT_THAT(notes["rows"].text(), HasSubstr("|nearly.c 30 WA"));
  EXPECT_THAT(notes["said"].text(), HasSubstr("should get AC"));
  EXPECT_THAT(notes["margin"].text(), StartsWith("Time limit 300 ms"));
  EXPECT_EQ(notes["expected"].text(), "AC|AC not as expected|TLE or MLE|TLE|WA; score 30; small: AC");
  EXPECT_THAT(notes["times"].text(),
              testing::MatchesRegex("[0-9]+ ms\\|[0-9]+ ms\\|≥ [0-9]+ ms\\|stopped\\|.*"));
  EXPECT_THAT(notes["bars"].text(), AllOf(HasSubstr("by right.c"), Not(HasSubstr("nearly.c"))));
  EXPECT_EQ(notes["flagged"].text(), "overflows.c");
  EXPECT_THAT(notes["stopped"].text(), AllOf(StartsWith("≥ "), EndsWith(" of 300 ms")));
}

TEST_F(SetterPage, EachKindOfProblemShowsOnlyWhatItsRunsHave) {
  write("broken/gavel.yaml", "timelimit: 1s\n");
  gavel({"verify", source_path("problems/ruler"), source_path("problems/cable"),
         source_path("problems/postcard"), "broken", "--report", "report.html"});
  const Value notes = look(R"js(
    const panels = (name) => note(name, ".run-panel h3:not(.run-title), .run-panel .aside");
    note("overview", "section:first-child :is(.conclusion, td:nth-child(2))");
    await click("Postcard");
    notes.scrolled = Math.round(all("h1").find((one) => one.textContent.endsWith("Postcard")).getBoundingClientRect().top);
    await click("solutions/two_outputs");
    panels("missing");
    note("missing texts", ".run-panel .panel pre");
    await close();
    note("costs of outputs", "tr:has(a[href*=two_outputs]) .number");
    await click("solutions/doubling.py");
    note("partial", ".run-panel .facts li:nth-child(2)");
    panels("checked");
    await close();
    for (const solution of ["skips_last.c", "halves.c"]) {
      await click(`solutions/${solution}`);
      await click("sample");
      panels(solution);
      note(`dialogue of ${solution}`, ".run-panel .message, .run-panel .panel + .panel pre");
      await close();
    }
    await click("solutions/plain_digits.c");
    panels("passes");
    notes.marks = all("mark").length;
    await close();
    note("broken", "main > section:last-child > :is(.conclusion, .facts, .message)");
  )js");
  EXPECT_EQ(notes["overview"].text(),
            "3 of 4 problems OK; FAILED: broken|Sparse ruler|Broken cable|Postcard|broken");
  EXPECT_LT(notes["scrolled"].number(), 450);
  EXPECT_THAT(notes["missing"].text(), HasSubstr("Actual output|There is none to show."));
  EXPECT_EQ(notes["missing texts"].text(), "6\n|0 1 4 10 12 17\n");
  EXPECT_EQ(notes["costs of outputs"].text(), "50||");
  EXPECT_THAT(notes["partial"].text(), EndsWith("% of the test's worth"));
  EXPECT_THAT(notes["checked"].text(),
              AllOf(HasSubstr("The jury's answer"), HasSubstr("may accept other outputs")));
  for (const char* solution : {"skips_last.c", "halves.c"})
    EXPECT_THAT(notes[solution].text(),
                StartsWith("The interactor's input|Dialogue > solution, < interactor|It was recorded"));
  EXPECT_THAT(notes["dialogue of skips_last.c"].text(),
              EndsWith("not 5|< 8\n> ? 4\n< 1\n> ? 6\n< 0\n> ! 5\n"));
  EXPECT_THAT(notes["dialogue of halves.c"].text(), EndsWith("> ! 6\n"));
  EXPECT_EQ(notes["passes"].text(), "Input of pass 1|Input of pass 2|Output of pass 2");
  EXPECT_EQ(notes["marks"].number(), 0);
  EXPECT_THAT(notes["broken"].text(),
              AllOf(StartsWith("FAILED"), HasSubstr("timelimit"), Not(HasSubstr("MiB"))));
}

TEST_F(SetterPage, ProfilePredictsNothingPastACrash) {
  write("crashes.c", solution("if (n > 300) abort();"));
  const Outcome outcome =
      gavel({"profile", "sum", "crashes.c", "--time", "300ms", "--report", "report.html"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Value notes = look(R"js(
    note("conclusion", ".conclusion");
    notes.rows = all("tbody tr").map((row) => [...row.cells].slice(1).map((cell) => cell.textContent).join(" ")).join("|");
    note("at the largest", "tbody td:is(:nth-child(4), :nth-child(6))");
    note("captions", "figcaption");
    note("limits", ".limit + text");
    notes.points = all("figure:first-child .series text").length;
    notes.predicted = document.querySelectorAll(".predicted").length;
  )js");
  expect_on_terminal(notes["conclusion"], outcome);
  expect_on_terminal(notes["rows"], outcome);
  EXPECT_THAT(notes["conclusion"].text(), AllOf(StartsWith("Does not fit"), HasSubstr("RE at n = ")));
  EXPECT_THAT(notes["at the largest"].text(), testing::MatchesRegex("fails(\\|fails)+"));
  EXPECT_EQ(notes["captions"].text(), "Time as n grows|Memory as n grows");
  EXPECT_EQ(notes["limits"].text(), "limit, 300 ms|limit, 256 MiB");
  EXPECT_GT(notes["points"].number(), 3);
  EXPECT_EQ(notes["predicted"].number(), 0);
}

TEST_F(SetterPage, ProfileCallsAPredictionOneAndDrawsItDashed) {
  write("slow.c", solution("while (clock() < n * 1000L && clock() < CLOCKS_PER_SEC) {}"));
  const Outcome outcome = gavel({"profile", "sum", "slow.c", "--time", "600ms", "--report", "report.html"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Value notes = look(R"js(
    note("predictions", "tbody td.faint");
    notes.dashes = getComputedStyle(document.querySelector(".predicted")).strokeDasharray;
  )js");
  expect_on_terminal(notes["predictions"], outcome);
  EXPECT_THAT(notes["predictions"].text(), StartsWith("predicted "));
  EXPECT_NE(notes["dashes"].text(), "none");
}

TEST_F(SetterPage, MutateMarksTheChangedTokenOfEachGap) {
  write("weak/gavel.yaml", "input: int n 1..9\nreference: small.c\ntests: {one: {random: {n: 1}}}\n");
  write("weak/small.c",
        "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  puts(n < 5 ? \"yes\" : "
        "\"no\");\n}\n");
  const Outcome outcome = gavel({"mutate", "weak", "--time", "300ms", "--report", "report.html"});
  EXPECT_EQ(outcome.status, 1);
  const Value notes = look(R"js(
    note("said", ".conclusion, article h2, article > .aside");
    note("tokens", "del, ins");
    note("texts", "article .panel pre");
  )js");
  expect_on_terminal(notes["said"], outcome);
  EXPECT_THAT("|" + notes["tokens"].text() + "|", HasSubstr("|<|<=|"));
  EXPECT_THAT(notes["texts"].text(), HasSubstr("5\n|no\n|yes\n"));
}

}  // namespace
}  // namespace gavel::test
