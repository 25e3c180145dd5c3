// The section of one problem under `judge` or `verify`.

const MOST_FAILED_SHOWN = 5;

/** @typedef {{test: number, failed: number, ran: number}} Failures */

/**
 * How many submissions fail each test. One that skipped it, or on which the judge failed, counts neither way.
 * @type {(grid: Grid) => Failures[]}
 */
function failuresByTest(grid) {
  const all = grid.tests.map((_, test) => ({ test, failed: 0, ran: 0 }));
  for (const row of rowsOf(grid)) {
    row.verdicts.forEach((verdict, test) => {
      if (isRejection(verdict)) ++all[test].failed;
      if (isRejection(verdict) || verdict === "AC") ++all[test].ran;
    });
  }
  return all;
}

/** @type {(grid: Grid) => Failures[]} */
const mostFailed = (grid) =>
  failuresByTest(grid)
    .filter(({ failed }) => failed > 0)
    .sort((a, b) => b.failed - a.failed);

/** @type {(grid: Grid, failures: Failures) => string} */
const failureText = (grid, { test, failed, ran }) =>
  `${grid.tests[test]}: ${WHOLE.format(failed)} of the ${WHOLE.format(ran)} that ran it`;

/** @type {(grid: Grid, view: TableView<Row>) => Child[]} */
function mostFailedParts(grid, view) {
  const worst = mostFailed(grid).slice(0, MOST_FAILED_SHOWN);
  if (grid.verified || grid.rows.length < 2 || worst.length === 0) return [];
  const chips = worst.map((failures) =>
    view.chip({ label: [failureText(grid, failures)], holds: (row) => isRejection(row.verdicts[failures.test]) }),
  );
  const skipping = rowsOf(grid).filter((row) => wasRun(row) && row.verdicts.includes("SKIP")).length;
  return [
    html("div", { class: "chips most-failed" }, html("strong", {}, "Failed most"), chips),
    skipping > 0 &&
      aside(
        `${counted(skipping, "submission")} skipped the tests that could no longer change a score, `,
        "so later tests may be harder than they look. With --all, every test is run.",
      ),
  ];
}

/** @type {(grid: Grid, view: TableView<Row>) => Child} */
function testChooser(grid, view) {
  const { length } = grid.tests;
  if (length <= TESTS_ON_A_PAGE) return false;
  const chooser = html("select", { "aria-label": "Tests to show" });
  for (let first = 0; first < length; first += TESTS_ON_A_PAGE)
    chooser.add(new Option(`Tests ${first + 1}–${Math.min(first + TESTS_ON_A_PAGE, length)}`));
  chooser.onchange = () => view.lay(gridLayout(grid, chooser.selectedIndex * TESTS_ON_A_PAGE));
  return chooser;
}

/** @type {(grid: Grid) => Child[]} */
function marginParts(grid) {
  const charts = useCharts(grid.tests, grid.nearest, () => false);
  if (!charts) return [];
  const { margin, hasExtraTime } = grid.verified ?? {};
  const divided = hasExtraTime && html("small", {}, " (each time divided by its language's multiplier)");
  return [
    html("h2", {}, `How near the accepted ${grid.verified ? "solutions" : "submissions"} come to the limits`),
    margin && html("p", {}, html("span", { class: "margin" }, margin), divided),
    charts,
  ];
}

/** @type {(grid: Grid) => SectionView} */
function gridSection(grid) {
  const remarks = grid.verified?.remarks ?? [];
  const errors = remarks.filter(([, tone]) => tone === "bad");
  const warnings = remarks.filter(([, tone]) => tone !== "bad");
  const heading = [factList(...grid.facts), ...errors.map(remarkBox), warningList(warnings)];
  if (grid.rows.length === 0) return { parts: heading };

  const rows = grid.verified ? rowsOf(grid) : [...rowsOf(grid)].sort((a, b) => compareNames(a.name, b.name));
  const view = new TableView(rows, (row) => [row.name, [row.verdict]], gridLayout(grid, 0), printedColumns(grid));
  const chips = Object.entries(VERDICTS).map(([verdict, words]) =>
    view.countChip(badge(verdict), verdict === "SKIP" ? "with no submission" : words, (row) => row.verdict === verdict),
  );
  const surprises = view.countChip("", "not as expected", (row) => row.asExpected === false);
  const byGroup = grid.verified?.byGroup ?? [];
  const legend = "✓ accepted, · not run, ≥ stopped before its end. A name opens the first failure and the source.";
  return {
    parts: [
      ...heading,
      html("div", { class: "chips" }, chips, surprises),
      ...mostFailedParts(grid, view),
      ...view.parts(testChooser(grid, view)),
      html("p", { class: "aside screen" }, legend),
      ...(byGroup.length > 0 ? [html("h2", {}, "Scores by group"), factTable(byGroup)] : []),
      ...marginParts(grid),
    ],
    listed: (other) => (other === grid ? view.matching : []),
  };
}
