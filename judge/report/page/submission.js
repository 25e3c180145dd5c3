// The dialog of one submission: a run, the source, the groups and the charts.

const TESTS_IN_A_STRIP = 120;

/** @type {(file: SourceFile) => HTMLElement} */
function sourcePanel({ name, size, text, isCut }) {
  if (text === null) return panel(name, `${size}, not shown`);
  if (text === "") return panel(name, size, aside(isCut ? "There was no room for it in the report." : "empty"));
  const lines = text.split(/(?<=\n)/).map((line) => html("span", {}, line));
  return panel(name, isCut ? `the start of ${size}` : "", html("pre", { class: "source", tabindex: 0 }, lines));
}

/**
 * A square for each test, or for those around the open one if there are very many.
 * @type {(view: Section, grid: Grid, row: Row, open: number) => HTMLElement}
 */
function testStrip(view, grid, row, open) {
  const first = Math.max(0, Math.min(open - TESTS_IN_A_STRIP / 2, grid.tests.length - TESTS_IN_A_STRIP));
  const tests = [...grid.tests.keys()].slice(first, first + TESTS_IN_A_STRIP);
  const squares = tests.map((test) =>
    runLink(placeOf(view, grid, row, test), grid, row, test, { "aria-current": String(test === open) }),
  );
  const extent = `tests ${first + 1}–${first + tests.length} of ${WHOLE.format(grid.tests.length)}`;
  const isPart = tests.length < grid.tests.length;
  return html("nav", { class: "strip", "aria-label": "Tests" }, squares, isPart && html("small", {}, extent));
}

/** @type {(groups: Details["groups"]) => HTMLElement} */
function groupPanel(groups) {
  const rows = groups.map(([name, verdict, share]) => [
    html("td", {}, name),
    html("td", {}, badge(verdict)),
    share[0] === verdict ? html("td", {}) : factCell(share),
  ]);
  const table = plainTable(["Group", "Verdict", factCell(["Score", "plain", true], "th")], rows);
  const passesInVain = groups.some(([, verdict, share]) => verdict === "AC" && share[0].startsWith("0 of "));
  return panel("Groups", "", table, passesInVain && aside("A group earns nothing if one that it needs has failed."));
}

/**
 * Links to the submissions before and after this one, as the table behind the dialog lists them.
 * @type {(view: Section, grid: Grid, row: Row, listed: Row[]) => Child[]}
 */
function neighbourLinks(view, grid, row, listed) {
  const index = listed.indexOf(row);
  /** @type {(label: string, other: Row | undefined) => HTMLElement} */
  const step = (label, other) =>
    other
      ? link(placeOf(view, grid, other), { class: "button", title: other.name }, label)
      : button(label, () => {}, { disabled: "" });
  return index < 0 || listed.length < 2 ? [] : [step("Previous", listed[index - 1]), step("Next", listed[index + 1])];
}

/**
 * @param {Section} view The section behind the dialog.
 * @param {Row[]} listed The submissions to the problem that it lists.
 * @param {Grid} grid
 * @param {Row} row
 * @param {number} test The one to show, or -1.
 * @param {HTMLElement} close
 * @returns {Child[]}
 */
function submissionParts(view, listed, grid, row, test, close) {
  const details = /** @type {Details} */ (attached(row.details));
  const ran = wasRun(row);
  const [first] = report.sections;
  /** @type {(which: 0 | 1) => Use[]} */
  const uses = (which) => details.runs.map((run) => run?.[which] ?? ["", null]);
  const charts = useCharts(grid.tests, [uses(0), uses(1)], (one) => row.verdicts[one] !== "AC");
  const results = [
    messageBox(details.message),
    ran && test >= 0 && runPanel(grid, row, details, test),
    ran && test < 0 && html("p", { class: "aside screen" }, "Each square opens a test."),
    hasScores(row) && details.groups.length > 0 && groupPanel(details.groups),
  ];
  const neighbours = neighbourLinks(view, grid, row, listed);
  const problem = report.sections.length > 1 && html("small", {}, ` ${grid.name}`);
  const title = html("h2", { id: "dialog-title" }, row.name, problem);
  return [
    html("header", {}, title, html("div", { class: "controls screen" }, neighbours, close)),
    ...(first.kind === "gradebook" ? studentParts(first, view, row) : []),
    factList(
      verdictInWords(row.verdict),
      row.overall,
      row.asExpected === false && html("strong", { class: "bad" }, "not as expected"),
      row.score[0] && `score ${row.score[0]}`,
      row.language,
      row.file,
      row.worker && `timed by ${row.worker}`,
      row.expected && `expected: ${row.expected}`,
    ),
    ran && testStrip(view, grid, row, test),
    html(
      "div",
      { class: "halves" },
      html("div", {}, results),
      details.sources.length > 0 && html("div", { class: "sources" }, details.sources.map(sourcePanel)),
    ),
    charts,
  ];
}
