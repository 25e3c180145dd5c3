// Draws the page, and shows whatever its address names.

/**
 * @typedef {object} SectionView
 * @property {Child[]} parts
 * @property {(grid: Grid) => Row[]} [listed] The submissions to a problem that it now lists, in order.
 */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

/** @type {(overview: Overview) => SectionView} */
function overviewSection(overview) {
  const table = factTable(overview.table);
  table.querySelectorAll("td:nth-child(2)").forEach((cell, index) => {
    cell.replaceChildren(link({ view: report.sections[index + 1].id }, {}, cell.textContent));
  });
  return { parts: [table] };
}

/** @type {(section: Section) => SectionView} */
function viewOf(section) {
  if (section.kind === "grid") return gridSection(section);
  if (section.kind === "gradebook") return gradebookSection(section);
  if (section.kind === "overview") return overviewSection(section);
  return section.kind === "growth" ? growthSection(section) : mutantsSection(section);
}

/** @type {Map<Section, SectionView & {element: HTMLElement}>} */
const drawnSections = new Map();

/**
 * A section is drawn when it is first wanted, and then keeps its order and its filter.
 * @type {(section: Section) => SectionView & {element: HTMLElement}}
 */
function draw(section) {
  const known = drawnSections.get(section);
  if (known) return known;
  const view = viewOf(section);
  const heading = html("h1", {}, html("small", {}, section.title), " ", section.name);
  const conclusion = html("p", { class: "conclusion" }, sentenceParts(section.conclusion));
  const warnings =
    section === report.sections[0] && warningList(report.warnings.map((text) => ["warning: ", "doubtful", text]));
  const drawn = { ...view, element: html("section", {}, heading, conclusion, warnings, view.parts) };
  main.append(drawn.element);
  drawnSections.set(section, drawn);
  return drawn;
}

/** @type {(view: Section) => void} */
function showSection(view) {
  const { element } = draw(view);
  if (!report.hasTabs) return element.scrollIntoView();
  for (const [section, drawn] of drawnSections) drawn.element.hidden = section !== view;
  main.querySelectorAll(".tabs a").forEach((tab, index) => {
    tab.setAttribute("aria-current", String(report.sections[index] === view));
  });
}

/** @type {(view: Section, grid: Grid, row: Row, test: number) => void} */
function showSubmission(view, grid, row, test) {
  const focused = document.activeElement;
  const close = button("Close", () => dialog.close(), { autofocus: "" });
  dialog.replaceChildren();
  fill(dialog, {}, submissionParts(view, draw(view).listed?.(grid) ?? [], grid, row, test, close));
  if (dialog.open) {
    // The keyboard stays on the control that was used, although that has been drawn again.
    const again = [...dialog.querySelectorAll("a")].find((one) =>
      one.matches(".button") ? one.textContent === focused?.textContent : one.title === focused?.getAttribute("title"),
    );
    (again ?? close).focus();
  } else {
    dialog.showModal();
  }
  for (const mark of dialog.querySelectorAll("mark")) {
    const box = /** @type {HTMLElement} */ (mark.parentElement);
    box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  }
}

/** @type {Section | undefined} */
let shownSection;

/** @type {(place: Place) => void} */
function show(place) {
  const view = sectionCalled(place.view) ?? report.sections[0];
  // Opening a submission must not scroll the page.
  const isAsked = report.hasTabs || (place.view !== undefined && place.name === undefined);
  if (isAsked && (view !== shownSection || !dialog.open)) showSection(view);
  shownSection = view;
  const grid = sectionCalled(place.problem) ?? view;
  const row = grid.kind === "grid" && rowsOf(grid).find((one) => one.key === place.name);
  if (!row) return dialog.close();
  // The details are the last part of the page to be read.
  if (document.readyState === "loading") return addEventListener("DOMContentLoaded", () => show(currentPlace()));
  showSubmission(view, grid, row, place.test === undefined ? (row.failure ?? -1) : grid.tests.indexOf(place.test));
}

document.title = `${report.sections[0].title}: ${report.sections[0].name}`;
if (report.hasTabs) {
  const tabs = report.sections.map((section, index) =>
    link({ view: section.id }, {}, index === 0 ? section.title : section.name),
  );
  main.append(html("nav", { class: "tabs screen" }, tabs));
} else {
  report.sections.forEach(draw);
}
dialog.addEventListener("click", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isOutside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (event.target === dialog && isOutside) dialog.close();
});
followPlaces(dialog, show);
