// A table that sorts, filters, searches and comes in pages, and that prints whole.

/** A browser lays out this many cells in a moment; a larger table comes in pages. */
const CELLS_ON_A_PAGE = 4000;

/**
 * @template R
 * @typedef {object} Column
 * @property {string} title
 * @property {string} kind Its heading's class.
 * @property {string} [hint] Its heading's tooltip.
 * @property {(a: R, b: R) => number} compare
 * @property {(row: R) => Child} cell
 */

/**
 * @template R
 * @typedef {{label: Child[], holds: (row: R) => boolean}} Filter
 */

/**
 * @template R
 * @typedef {object} Layout
 * @property {Column<R>[]} columns
 * @property {Child} [above] A row over the headings.
 * @property {Child} [below] A row under the last one.
 */

/**
 * Makes a table's links and buttons one stop for the Tab key, with the arrow keys to move among them.
 * @type {(table: HTMLTableElement) => void}
 */
function navigateByArrows(table) {
  const CONTROLS = "a, button, summary";
  table.addEventListener("focusin", (event) => {
    table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (event.target).tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const current = /** @type {HTMLElement} */ (event.target);
    const cell = /** @type {HTMLTableCellElement} */ (current.closest("td, th"));
    const line = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    const beside = [...line.querySelectorAll(CONTROLS)];
    /** @type {(step: number) => Element | undefined} */
    const inNextRow = (step) => {
      for (let index = line.rowIndex + step; table.rows[index]; index += step) {
        const other = table.rows[index];
        const control = other.cells[cell.cellIndex]?.querySelector(CONTROLS) ?? other.querySelector(CONTROLS);
        if (control) return control;
      }
    };
    /** @type {Record<string, Element | undefined>} */
    const targets = {
      ArrowLeft: beside[beside.indexOf(current) - 1],
      ArrowRight: beside[beside.indexOf(current) + 1],
      ArrowUp: inNextRow(-1),
      ArrowDown: inNextRow(1),
      Home: beside[0],
      End: beside.at(-1),
    };
    // With Alt, the arrows are the browser's Back and Forward.
    if (!(event.key in targets) || event.altKey) return;
    event.preventDefault();
    /** @type {HTMLElement | undefined} */ (targets[event.key])?.focus();
  });
}

/**
 * A column of amounts. Rows that have none come before all others.
 * @template R
 * @param {string} title
 * @param {(row: R) => Amount} amountOf
 * @returns {Column<R>}
 */
function amountColumn(title, amountOf) {
  /** @type {(row: R) => number} */
  const value = (row) => (amountOf(row)[0] ? amountOf(row)[1] : -Number.MAX_VALUE);
  return {
    title,
    kind: "number",
    compare: (a, b) => value(a) - value(b),
    cell: (row) => html("td", { class: "number" }, amountOf(row)[0]),
  };
}

/**
 * @template R
 * @param {string} title
 * @param {(row: R) => string} textOf
 * @returns {Column<R>}
 */
const wordsColumn = (title, textOf) => ({
  title,
  kind: "",
  compare: (a, b) => COLLATOR.compare(textOf(a), textOf(b)),
  cell: (row) => html("td", { class: "words" }, textOf(row)),
});

/** @template R */
class TableView {
  /**
   * @param {R[]} rows In the order in which they are first shown.
   * @param {(row: R) => [name: string, verdicts: string[]]} searched What the search box looks at.
   * @param {Layout<R>} layout
   * @param {Column<R>[]} printed The columns on paper, where there is no scrolling.
   */
  constructor(rows, searched, layout, printed) {
    this.rows = [...rows];
    this.searched = searched;
    this.layout = layout;
    this.printed = printed;
    /** The rows that pass the filter and the search, on all pages. */
    this.matching = this.rows;
    /** @type {Filter<R> | undefined} */
    this.filter = undefined;
    /** @type {Map<Filter<R>, HTMLElement>} */
    this.chips = new Map();
    /** @type {{title: string, descending: boolean} | undefined} */
    this.order = undefined;
    this.page = 0;
    this.search = html("input", { type: "search", placeholder: "Search", "aria-label": "Search for a name" });
    this.search.oninput = () => this.show(0);
    this.status = html("span", { role: "status" });
    this.previous = button("Previous", () => this.show(this.page - 1));
    this.next = button("Next", () => this.show(this.page + 1));
    this.body = html("tbody", {});
    this.table = html("table", { class: "grid" });
    this.paper = html("div", { class: "paper" });
    navigateByArrows(this.table);
    addEventListener("beforeprint", () => this.paper.replaceChildren(...this.printedParts()));
    addEventListener("afterprint", () => this.paper.replaceChildren());
    this.lay(layout);
  }

  /**
   * @param {...Child} controls Further ones, beside the search box.
   * @returns {HTMLElement[]}
   */
  parts(...controls) {
    return [
      html("div", { class: "controls screen" }, this.search, this.status, this.previous, this.next, controls),
      html("div", { class: "scroll screen" }, this.table),
      this.paper,
    ];
  }

  /**
   * A button that shows only the rows that pass a filter, or all of them again.
   * @param {Filter<R>} filter
   * @returns {HTMLElement}
   */
  chip(filter) {
    const choose = () => {
      this.filter = this.filter === filter ? undefined : filter;
      for (const [one, chip] of this.chips) chip.setAttribute("aria-pressed", String(one === this.filter));
      this.show(0);
    };
    const chip = button(filter.label, choose, { class: "chip", "aria-pressed": "false" });
    this.chips.set(filter, chip);
    return chip;
  }

  /**
   * A chip that says how many rows pass, if any does.
   * @param {Child} mark
   * @param {string} words
   * @param {(row: R) => boolean} holds
   * @returns {Child}
   */
  countChip(mark, words, holds) {
    const count = this.rows.filter(holds).length;
    return count > 0 && this.chip({ label: [mark, ` ${WHOLE.format(count)} ${words}`], holds });
  }

  /** @param {Layout<R>} layout */
  lay(layout) {
    this.layout = layout;
    const headings = layout.columns.map((column) => {
      const title = column.hint ?? column.title;
      const sort = button(column.title, () => this.sortBy(column), { tabindex: -1, title });
      return html("th", { scope: "col", class: column.kind }, sort);
    });
    this.table.replaceChildren(
      html("thead", {}, layout.above, html("tr", { class: "headings" }, headings)),
      this.body,
      html("tfoot", {}, layout.below),
    );
    this.show(0);
  }

  /** @param {Column<R>} column */
  sortBy(column) {
    const title = column.hint ?? column.title;
    const descending = this.order?.title === title && !this.order.descending;
    this.order = { title, descending };
    this.table.querySelectorAll(".headings th").forEach((heading, index) => {
      if (this.layout.columns[index] !== column) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    });
    this.rows.sort(descending ? (a, b) => column.compare(b, a) : column.compare);
    this.show(0);
  }

  /** @param {number} page */
  show(page) {
    const { columns } = this.layout;
    const isWanted = searchFor(this.search.value);
    this.matching = this.rows.filter((row) => (this.filter?.holds(row) ?? true) && isWanted(...this.searched(row)));
    const size = Math.max(1, Math.floor(CELLS_ON_A_PAGE / columns.length / 10) * 10);
    const first = page * size;
    const shown = this.matching.slice(first, first + size);
    this.page = page;
    this.body.replaceChildren(...shown.map((row) => html("tr", {}, columns.map((column) => column.cell(row)))));
    const isPaged = this.matching.length > size;
    const range = isPaged ? `${WHOLE.format(first + 1)}–${WHOLE.format(first + shown.length)} of ` : "";
    this.status.textContent = range + this.extent();
    this.previous.hidden = this.next.hidden = !isPaged;
    this.previous.disabled = page === 0;
    this.next.disabled = first + shown.length === this.matching.length;
    if (!this.table.querySelector('[tabindex="0"]'))
      this.table.querySelector("button")?.setAttribute("tabindex", "0");
  }

  /** @returns {string} */
  extent() {
    const { length } = this.matching;
    if (length === this.rows.length) return counted(length, "row");
    return `${WHOLE.format(length)} that ${length === 1 ? "matches" : "match"}, of ${counted(this.rows.length, "row")}`;
  }

  /** @returns {HTMLElement[]} */
  printedParts() {
    const table = plainTable(
      this.printed.map((column) => html("th", { scope: "col", class: column.kind }, column.title)),
      this.matching.map((row) => this.printed.map((column) => column.cell(row))),
    );
    if (this.matching.length === this.rows.length) return [table];
    const chip = this.filter && this.chips.get(this.filter)?.textContent?.trim();
    const reasons = [chip, this.search.value && `the search “${this.search.value}”`].filter(Boolean).join("; ");
    return [html("p", {}, html("strong", {}, `Only ${this.extent()}: `), reasons), table];
  }
}
