// Makes elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: (Child | Child[])[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: Child | Child[], action: () => void, attributes?: Attributes) => HTMLButtonElement} */
function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.onclick = action;
  return element;
}

/** @type {(verdict: string) => HTMLElement} */
const badge = (verdict) => html("span", { class: `badge ${verdict}`, title: VERDICTS[verdict] }, verdict);

/** @type {(verdict: string) => HTMLElement} */
const verdictInWords = (verdict) => html("span", {}, badge(verdict), " ", VERDICTS[verdict]);

/** @type {(sentence: Sentence) => Child[]} */
const sentenceParts = ([lead, tone, rest]) => [html("strong", { class: tone }, lead), rest];

/** @type {(message: string) => Child} */
const messageBox = (message) => message && html("pre", { class: "message", tabindex: 0 }, message);

/** @type {(caveat: string) => HTMLElement} */
const caveatBox = (caveat) => html("p", { class: "message remark-doubtful" }, caveat);

/** @type {(remark: Sentence) => HTMLElement} */
const remarkBox = (remark) => html("pre", { class: `message remark-${remark[1]}` }, sentenceParts(remark));

/**
 * A long list is folded, so that it does not push the results off the screen, and is unfolded for printing.
 * @type {(warnings: Sentence[]) => Child}
 */
function warningList(warnings) {
  const MOST_UNFOLDED = 3;
  const boxes = warnings.map(remarkBox);
  if (warnings.length <= MOST_UNFOLDED) return warnings.length > 0 && html("div", {}, boxes);
  const list = html("details", {}, html("summary", { class: "doubtful" }, counted(boxes.length, "warning")), boxes);
  addEventListener("beforeprint", () => (list.open = true));
  return list;
}

/** @type {(...words: Child[]) => HTMLElement} */
const aside = (...words) => html("p", { class: "aside" }, words);

/** @type {(...facts: Child[]) => HTMLElement} */
const factList = (...facts) =>
  html(
    "ul",
    { class: "facts" },
    facts.map((fact) => fact && html("li", {}, fact)),
  );

/** @type {(cell: Cell, tag?: "td" | "th") => HTMLElement} */
const factCell = ([text, tone, isNumber], tag = "td") =>
  html(tag, { class: `${tag === "td" ? tone : ""} ${isNumber ? "number" : ""}` }, text);

/**
 * A table that neither sorts nor filters. Each heading and each row is a list of cells.
 * @type {(headings: Child[], rows: Child[][]) => HTMLElement}
 */
function plainTable(headings, rows) {
  const head = headings.map((one) => (typeof one === "string" ? html("th", { scope: "col" }, one) : one));
  const body = rows.map((cells) => html("tr", {}, cells));
  const parts = [html("thead", {}, html("tr", {}, head)), html("tbody", {}, body)];
  return html("div", { class: "scroll" }, html("table", { style: `--columns: ${head.length}` }, parts));
}

/**
 * A table that the terminal shows too.
 * @type {(table: Table) => HTMLElement}
 */
function factTable([heading, ...rows]) {
  const hasNotes = rows.some((row) => row.note);
  const headings = (rows[0] ?? heading).cells.map((_, index) => heading.cells[index] ?? ["", "plain", false]);
  return plainTable(
    [...headings.map((cell) => factCell(cell, "th")), hasNotes && "note"],
    rows.map(({ cells, note }) => [
      ...cells.map((cell) => factCell(cell)),
      hasNotes && html("td", { class: "words" }, note),
    ]),
  );
}

/** @type {(title: string, extent: string, ...parts: Child[]) => HTMLElement} */
const panel = (title, extent, ...parts) =>
  html("section", { class: "panel" }, html("h3", {}, title, extent && html("small", {}, ` ${extent}`)), parts);

/**
 * Which part of its text an excerpt is; nothing if it is all of it.
 * @type {(excerpt: Excerpt) => string}
 */
function extentOf(excerpt) {
  if (!excerpt || excerpt[5] === excerpt[6]) return "";
  const [, , , line, , size, whole] = excerpt;
  return `${WHOLE.format(size)} of ${counted(whole, "byte")}, from line ${WHOLE.format(line)}`;
}

/** @type {(title: string, excerpt: Excerpt, extent?: string) => HTMLElement} */
function excerptPanel(title, excerpt, extent = extentOf(excerpt)) {
  if (!excerpt) return panel(title, extent, aside("empty"));
  const [before, marked, after, , offset, size, whole] = excerpt;
  const text = html(
    "pre",
    { tabindex: 0 },
    offset > 0 && "…",
    before,
    marked !== null && html("mark", { title: "the first difference" }, marked || (after.trim() ? "" : "(end)")),
    after,
    offset + size < whole && "…",
  );
  return panel(title, extent, text);
}
