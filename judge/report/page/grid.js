// The table of submissions by tests.

/** A browser lays out this many cells in a moment; a larger table comes in pages. */
const CELLS_ON_A_PAGE = 4000;
const TESTS_ON_A_PAGE = 250;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} kind Its heading's class.
 * @property {(a: Row, b: Row) => number} compare
 * @property {(row: Row) => HTMLElement} cell
 */

/**
 * Opens the run that gave a submission its verdict, wherever in the row that is.
 * @type {(grid: Grid, row: Row) => HTMLElement}
 */
function verdictButton(grid, row) {
  const test = row.verdict === "AC" ? -1 : row.verdicts.indexOf(row.verdict);
  const open = () => (test < 0 ? openSubmission(grid, row) : openRun(grid, row, test));
  return fill(button("", open, { tabindex: -1 }), {}, [badge(row.verdict)]);
}

/**
 * The column cuts off the end of a name, which in a long path is the part that matters.
 * @type {(name: string) => string}
 */
const shortName = (name) => (name.length > 32 ? name.replace(/.*\//, "…/") : name);

/** @type {(grid: Grid, firstTest: number) => Column[]} */
function columnsOf(grid, firstTest) {
  const names = new Intl.Collator(undefined, { numeric: true });
  const order = Object.keys(VERDICTS);
  /** @type {(a: string, b: string) => number} */
  const byVerdict = (a, b) => order.indexOf(a) - order.indexOf(b);
  /** @type {(title: string, value: (row: Row) => number, text: (row: Row) => string) => Column} */
  const numbers = (title, value, text) => ({
    title,
    kind: "number",
    compare: (a, b) => value(a) - value(b),
    cell: (row) => html("td", { class: "number" }, text(row)),
  });
  return [
    {
      title: "Submission",
      kind: "name",
      compare: (a, b) => names.compare(a.name, b.name),
      cell: (row) =>
        html(
          "th",
          { scope: "row", class: "name" },
          button(shortName(row.name), () => openSubmission(grid, row), { tabindex: -1, title: row.name }),
        ),
    },
    {
      title: "Verdict",
      kind: "",
      compare: (a, b) => byVerdict(a.verdict, b.verdict),
      cell: (row) =>
        html(
          "td",
          {},
          verdictButton(grid, row),
          row.asExpected === false && html("strong", {}, " not as expected"),
        ),
    },
    numbers(
      "Score",
      (row) => row.score,
      (row) => WHOLE.format(row.score),
    ),
    ...COSTS.map((cost) =>
      numbers(
        cost.title,
        (row) => highest(cost.of(row)),
        (row) => (wasRun(row) ? cost.text(highest(cost.of(row))) : ""),
      ),
    ),
    ...[...grid.tests.entries()].slice(firstTest, firstTest + TESTS_ON_A_PAGE).map(
      /** @returns {Column} */
      ([test, title]) => ({
        title,
        kind: "test",
        compare: (a, b) => byVerdict(a.verdicts[test], b.verdicts[test]) || a.times[test] - b.times[test],
        cell: (row) => {
          const verdict = row.verdicts[test];
          const attributes = { class: verdict, tabindex: -1, "aria-label": `${title}: ${VERDICTS[verdict]}` };
          const label = { AC: "✓", SKIP: "·" }[verdict] ?? verdict;
          return html(
            "td",
            { class: "run" },
            button(label, () => openRun(grid, row, test), attributes),
          );
        },
      }),
    ),
  ];
}

/**
 * Makes a table's buttons one stop for the Tab key, with the arrow keys to move among them.
 * @type {(table: HTMLTableElement) => void}
 */
function navigateByArrows(table) {
  table.addEventListener("focusin", (event) => {
    table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (event.target).tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const current = /** @type {HTMLButtonElement} */ (event.target);
    const cell = /** @type {HTMLTableCellElement} */ (current.parentElement);
    const line = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    const beside = [...line.querySelectorAll("button")];
    /** @type {(rows: number) => HTMLElement | null | undefined} */
    const below = (rows) => {
      const other = table.rows[line.rowIndex + rows];
      return other?.cells[cell.cellIndex]?.querySelector("button") ?? other?.querySelector("button");
    };
    /** @type {Record<string, HTMLElement | null | undefined>} */
    const targets = {
      ArrowLeft: beside[beside.indexOf(current) - 1],
      ArrowRight: beside[beside.indexOf(current) + 1],
      ArrowUp: below(-1),
      ArrowDown: below(1),
      Home: beside[0],
      End: beside.at(-1),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    targets[event.key]?.focus();
  });
}

/** Sorts, filters and pages the rows. */
class GridView {
  /**
   * @param {Grid} grid
   * @param {Row[]} rows
   */
  constructor(grid, rows) {
    this.grid = grid;
    this.rows = rows;
    this.columns = columnsOf(grid, 0);
    this.pageSize = Math.max(1, Math.floor(CELLS_ON_A_PAGE / this.columns.length / 10) * 10);
    this.page = 0;
    this.body = html("tbody", {});
    this.status = html("span", { role: "status" });
    this.filter = html("input", {
      type: "search",
      placeholder: "Name or verdict",
      "aria-label": "Filter by name or verdict",
    });
    this.filter.oninput = () => this.show(0);
    this.previous = button("Previous", () => this.show(this.page - 1));
    this.next = button("Next", () => this.show(this.page + 1));
    this.headings = html("tr", {});
    this.table = html("table", { class: "grid" }, html("thead", {}, this.headings), this.body);
    navigateByArrows(this.table);
    this.showTests(0);
  }

  /** @param {number} first */
  showTests(first) {
    this.columns = columnsOf(this.grid, first);
    const headings = this.columns.map(({ title, kind }, index) =>
      html(
        "th",
        { scope: "col", class: kind },
        button(title, () => this.sortBy(index), { tabindex: -1, title }),
      ),
    );
    this.headings.replaceChildren(...headings);
    this.show(this.page);
  }

  /** @returns {HTMLElement} */
  testChooser() {
    const { length } = this.grid.tests;
    const chooser = html("select", { "aria-label": "Tests to show" });
    for (let first = 0; first < length; first += TESTS_ON_A_PAGE)
      chooser.add(new Option(`Tests ${first + 1}–${Math.min(first + TESTS_ON_A_PAGE, length)}`));
    chooser.onchange = () => this.showTests(chooser.selectedIndex * TESTS_ON_A_PAGE);
    return chooser;
  }

  /** @returns {HTMLElement[]} */
  parts() {
    const paging = this.rows.length > this.pageSize ? [this.previous, this.next] : [];
    const chooser = this.grid.tests.length > TESTS_ON_A_PAGE && this.testChooser();
    const hint =
      "✓ accepted, · not run. A heading sorts; a name, a verdict or a cell opens. Arrow keys move, and Enter chooses.";
    return [
      html("div", { class: "controls" }, this.filter, this.status, paging, chooser),
      html("div", { class: "scroll" }, this.table),
      html("p", { class: "faint" }, hint),
    ];
  }

  /** @param {number} index */
  sortBy(index) {
    const heading = this.headings.cells[index];
    const descending = heading.getAttribute("aria-sort") === "ascending";
    for (const other of this.headings.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const { compare } = this.columns[index];
    this.rows.sort(descending ? (a, b) => compare(b, a) : compare);
    this.show(0);
  }

  /**
   * A submission that never ran has the reason in place of its tests.
   * @param {Row} row
   * @returns {HTMLElement}
   */
  line(row) {
    const columns = wasRun(row) ? this.columns : this.columns.filter((column) => column.kind !== "test");
    const colspan = this.columns.length - columns.length;
    const reason = colspan > 0 && html("td", { class: "reason", colspan, title: row.gist }, row.gist);
    return html(
      "tr",
      {},
      columns.map((column) => column.cell(row)),
      reason,
    );
  }

  /** @param {number} page */
  show(page) {
    const wanted = this.filter.value.trim().toLowerCase();
    const matching = this.rows.filter(
      (row) => row.name.toLowerCase().includes(wanted) || row.verdict.toLowerCase() === wanted,
    );
    const first = page * this.pageSize;
    const shown = matching.slice(first, first + this.pageSize);
    this.page = page;
    this.body.replaceChildren(...shown.map((row) => this.line(row)));
    this.status.textContent =
      shown.length === 0
        ? "No match"
        : `${first + 1}–${first + shown.length} of ${WHOLE.format(matching.length)}`;
    this.previous.disabled = page === 0;
    this.next.disabled = first + shown.length === matching.length;
    if (!this.table.querySelector('[tabindex="0"]'))
      this.table.querySelector("button")?.setAttribute("tabindex", "0");
  }
}

/**
 * How near the accepted runs come to the limits of their languages.
 * @type {(grid: Grid, rows: Row[]) => HTMLElement}
 */
function marginCharts(grid, rows) {
  const charts = COSTS.map((cost) => {
    const bars = grid.tests.map((name, test) => {
      const shares = rows.map((row) =>
        row.verdicts[test] === "AC" ? cost.of(row)[test] / row.limits[cost.key] : 0,
      );
      return { name, value: highest(shares), failed: false };
    });
    return barChart(
      `${cost.title} on each test: the highest accepted run`,
      bars,
      1,
      (share) => `${SHORT.format(100 * share)}%`,
    );
  });
  return html("div", { class: "columns" }, charts);
}

/** @type {(grid: Grid) => Child[]} */
function gridSection(grid) {
  const rows = grid.rows.map((id) => /** @type {Row} */ (attached(id)));
  const counts = Object.keys(VERDICTS).map((verdict) => {
    const count = rows.filter((row) => row.verdict === verdict).length;
    return count > 0 && html("span", {}, badge(verdict), ` ${WHOLE.format(count)} ${VERDICTS[verdict]}`);
  });
  /** @type {(kind: string, texts?: string[]) => HTMLElement[]} */
  const notes = (kind, texts = []) =>
    texts.map((text) => html("pre", { class: `message ${kind}` }, html("strong", {}, `${kind}: `), text));
  const outcome =
    grid.errors &&
    html(
      "strong",
      {},
      grid.errors.length === 0 ? "OK" : `FAILED with ${counted(grid.errors.length, "error")}`,
    );
  const limits = COSTS.map((cost) => `${cost.key} limit ${cost.text(grid.limits[cost.key])}`);
  return [
    factList(
      outcome,
      counted(rows.length, grid.errors ? "solution" : "submission"),
      counted(grid.tests.length, "test"),
      ...limits,
    ),
    factList(...counts),
    ...notes("error", grid.errors),
    ...notes("warning", grid.warnings),
    ...notes("unchecked", grid.unchecked),
    ...(rows.length === 0 ? [] : new GridView(grid, rows).parts()),
    rows.length === 1 && messageBox(rows[0].message),
    rows.some(wasRun) && (rows.length === 1 ? costCharts(grid, rows[0]) : marginCharts(grid, rows)),
  ];
}
