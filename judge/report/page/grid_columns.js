// The columns of the table of submissions by tests.

const TESTS_ON_A_PAGE = 250;

/** With more groups than this, a submission's dialog alone has them. */
const MOST_GROUP_COLUMNS = 12;

/** @type {(a: string, b: string) => number} */
const compareVerdicts = (a, b) => Object.keys(VERDICTS).indexOf(a) - Object.keys(VERDICTS).indexOf(b);

/**
 * The small square that leads to a run.
 * @type {(place: Place, grid: Grid, row: Row, test: number, attributes: Attributes) => HTMLElement}
 */
function runLink(place, grid, row, test, attributes) {
  const verdict = row.verdicts[test];
  const credit = row.credits[test];
  const label = credit?.[0] ?? { AC: "✓", SKIP: "·" }[verdict] ?? verdict;
  const title = `${grid.tests[test]}: ${VERDICTS[verdict]}${credit ? `; ${credit[1]}` : ""}`;
  const kind = `square ${verdict} ${credit?.[0].endsWith("%") ? "partial" : ""}`;
  return link(place, { class: kind, title, "aria-label": title, ...attributes }, label);
}

/**
 * A long path is broken after its slashes, and never cut.
 * @type {(name: string) => Child[]}
 */
const breakable = (name) => name.split(/(?<=\/)/).flatMap((part) => [part, html("wbr", {})]);

/**
 * The columns before the tests.
 * @type {(grid: Grid) => Column<Row>[]}
 */
function summaryColumns(grid) {
  const hasGroups = !grid.verified && grid.groups.length > 1 && grid.groups.length <= MOST_GROUP_COLUMNS;
  /** @type {(row: Row, label: Child | Child[]) => HTMLElement} */
  const toFailure = (row, label) => link(placeOf(grid, grid, row), { tabindex: -1 }, label);
  /** @type {Column<Row>} */
  const expected = {
    title: "Expected",
    kind: "",
    compare: (a, b) => Number(a.asExpected) - Number(b.asExpected),
    cell: (row) => {
      const flag = !row.asExpected && html("strong", { class: "bad flag" }, "not as expected");
      const overall = row.overall && html("small", {}, ` (${row.overall})`);
      return html("td", { class: "expected" }, html("div", {}, row.expected || "anything", flag && " ", flag, overall));
    },
  };
  return [
    {
      title: grid.verified ? "Solution" : "Submission",
      kind: "name",
      compare: (a, b) => compareNames(a.name, b.name),
      cell: (row) => html("th", { scope: "row", class: "name" }, toFailure(row, breakable(row.name))),
    },
    {
      title: "Verdict",
      kind: "",
      compare: (a, b) => compareVerdicts(a.verdict, b.verdict),
      cell: (row) => html("td", {}, toFailure(row, badge(row.verdict))),
    },
    ...(grid.verified ? [expected] : []),
    amountColumn("Score", (row) => row.score),
    ...(hasGroups ? grid.groups : []).map(
      /** @returns {Column<Row>} */
      (name, group) => ({
        title: name.replace(/.*\//, ""),
        hint: `group ${name}`,
        kind: "number group",
        compare: (a, b) => (a.groups[group]?.[1] ?? 0) - (b.groups[group]?.[1] ?? 0),
        cell: (row) => (hasScores(row) ? factCell(row.groups[group][0]) : html("td", {})),
      }),
    ),
    amountColumn("Time", (row) => row.time),
    amountColumn("Memory", (row) => row.memory),
  ];
}

/** @type {(name: string) => string} */
const folderOf = (name) => name.slice(0, Math.max(0, name.lastIndexOf("/")));

/**
 * Splits a list wherever `keyOf` changes.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {T[][]}
 */
function stretches(items, keyOf) {
  /** @type {T[][]} */
  const all = [];
  items.forEach((item, index) => {
    if (index > 0 && keyOf(item) === keyOf(items[index - 1])) all[all.length - 1].push(item);
    else all.push([item]);
  });
  return all;
}

/**
 * The table on a screen, with the tests from `first` on.
 * @type {(grid: Grid, first: number) => Layout<Row>}
 */
function gridLayout(grid, first) {
  const tests = [...grid.tests.keys()].slice(first, first + TESTS_ON_A_PAGE);
  const summary = summaryColumns(grid);
  /** @type {(row: Row, colspan: number) => HTMLElement} */
  const noteCell = (row, colspan) => html("td", { class: "note", colspan, title: row.note }, row.note);
  /** @type {(test: number) => Column<Row>} */
  const testColumn = (test) => ({
    title: grid.tests[test].replace(/.*\//, ""),
    hint: `test ${grid.tests[test]}`,
    kind: /(^|\/)[^/]{0,3}$/.test(grid.tests[test]) ? "test" : "test turned",
    compare: (a, b) => compareVerdicts(a.verdicts[test], b.verdicts[test]),
    cell: (row) =>
      wasRun(row) &&
      html("td", { class: "run" }, runLink(placeOf(grid, grid, row, test), grid, row, test, { tabindex: -1 })),
  });
  // A submission that never ran has its note in place of its tests.
  /** @type {Column<Row>} */
  const note = {
    ...wordsColumn("Note", (/** @type {Row} */ row) => row.note),
    kind: "rest",
    cell: (row) => noteCell(row, wasRun(row) ? 1 : tests.length + 1),
  };

  const folders = stretches(tests, (test) => folderOf(grid.tests[test])).map((alike) => {
    const folder = folderOf(grid.tests[alike[0]]);
    return html("th", { colspan: alike.length, title: folder }, folder.replace(/.*\//, ""));
  });
  const hasFolders = folders.some((heading) => heading.textContent);
  const failures = failuresByTest(grid);
  const counts = tests.map((test) =>
    html("td", { class: "run", title: failureText(grid, failures[test]) }, String(failures[test].failed || "")),
  );
  const label = html("th", { scope: "row", class: "name" }, `Failing, of all ${WHOLE.format(grid.rows.length)}`);
  return {
    columns: [...summary, ...tests.map(testColumn), note],
    above:
      hasFolders &&
      html("tr", { class: "folders" }, html("td", { colspan: summary.length }), folders, html("td", {})),
    below:
      grid.rows.length > 1 &&
      html("tr", {}, label, html("td", { colspan: summary.length - 1 }), counts, html("td", {})),
  };
}

/**
 * A row's tests in words, since paper has no room for a column each: such as "WA on 3 to 7; 2 passed".
 * @type {(grid: Grid, row: Row) => string}
 */
function testsInWords(grid, row) {
  /** @type {(test: number) => string} */
  const outcome = (test) => row.verdicts[test] + (row.credits[test] ? ` (${row.credits[test]?.[0]})` : "");
  const notable = stretches([...grid.tests.keys()], outcome)
    .filter(([test]) => outcome(test) !== "AC" && outcome(test) !== "SKIP")
    .map((alike) => {
      const [first, last] = [grid.tests[alike[0]], grid.tests[alike[alike.length - 1]]];
      const range = [first, `${first} and ${last}`][alike.length - 1] ?? `${first} to ${last}`;
      return `${outcome(alike[0])} on ${range}`;
    });
  /** @type {(verdict: string, words: string) => string} */
  const count = (verdict, words) => {
    const { length } = row.verdicts.filter((one) => one === verdict);
    return length > 0 ? `${WHOLE.format(length)} ${words}` : "";
  };
  return [...notable, count("AC", "passed"), count("SKIP", "not run")].filter(Boolean).join("; ");
}

/** @type {(grid: Grid) => Column<Row>[]} */
const printedColumns = (grid) => [
  ...summaryColumns(grid),
  wordsColumn("Tests", (row) => (wasRun(row) ? testsInWords(grid, row) : row.note)),
];
