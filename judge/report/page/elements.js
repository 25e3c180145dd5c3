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

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLButtonElement} */
function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.onclick = action;
  return element;
}

/** @type {(verdict: string) => HTMLElement} */
const badge = (verdict) => html("span", { class: `badge ${verdict}`, title: VERDICTS[verdict] }, verdict);

/** @type {(headings: string[], rows: Child[][]) => HTMLElement} */
function plainTable(headings, rows) {
  const head = html(
    "tr",
    {},
    headings.map((heading) => html("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "div",
    { class: "scroll" },
    html("table", {}, html("thead", {}, head), html("tbody", {}, body)),
  );
}

/** @type {(...facts: Child[]) => HTMLElement} */
const factList = (...facts) =>
  html(
    "ul",
    { class: "facts" },
    facts.map((fact) => fact && html("li", {}, fact)),
  );

/** @type {(title: string, excerpt: Excerpt) => HTMLElement} */
function excerptPanel(title, excerpt) {
  if (!excerpt) return html("section", {}, html("h3", {}, title), html("p", { class: "faint" }, "empty"));
  const [before, marked, after, line, offset, size, whole] = excerpt;
  const extent =
    size === whole
      ? ""
      : `${WHOLE.format(size)} of ${counted(whole, "byte")}, from line ${WHOLE.format(line)}`;
  const text = html(
    "pre",
    { tabindex: 0 },
    offset > 0 && "…",
    before,
    marked !== null && html("mark", { title: "the first difference" }, marked || "(end)"),
    after,
    offset + size < whole && "…",
  );
  return html("section", {}, html("h3", {}, title, " ", html("small", {}, extent)), text);
}
