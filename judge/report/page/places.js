// Each tab, submission and run has an address after the page's "#", so links, Back and reloading work.

/**
 * @typedef {object} Place
 * @property {string} [view] The id of the section that is shown or scrolled to.
 * @property {string} [problem] The id of the grid that has the open submission; by default the view.
 * @property {string} [name] The key of the submission that is open.
 * @property {string} [test]
 */

/** @type {() => Place} */
const currentPlace = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(place: Place) => string} */
function addressOf(place) {
  const parts = Object.entries(place).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(parts)}`.replaceAll("%2F", "/");
}

/** @type {(place: Place, attributes: Attributes, ...children: (Child | Child[])[]) => HTMLAnchorElement} */
const link = (place, attributes, ...children) => html("a", { href: addressOf(place), ...attributes }, ...children);

/**
 * The place of a submission, seen from the section `view`. By default its first failure is open.
 * @type {(view: Section, grid: Grid, row: Row, test?: ?number) => Place}
 */
const placeOf = (view, grid, row, test = row.failure) => ({
  view: view === report.sections[0] ? undefined : view.id,
  problem: view === grid ? undefined : grid.id,
  name: row.key,
  test: test === null ? undefined : grid.tests[test],
});

/** @type {(id: string | undefined) => Section | undefined} */
const sectionCalled = (id) => report.sections.find((section) => section.id === id);

/**
 * Calls `show` now, and whenever the place changes. A dialog is one step of the history, however much is
 * looked at in it, so Back always closes it.
 * @type {(dialog: HTMLDialogElement, show: (place: Place) => void) => void}
 */
function followPlaces(dialog, show) {
  const showCurrent = () => show(currentPlace());
  addEventListener("popstate", showCurrent);
  addEventListener("click", (event) => {
    const address = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (dialog.open) history.replaceState(history.state, "", address);
    else history.pushState({ followsLink: true }, "", address);
    showCurrent();
  });
  dialog.addEventListener("close", () => {
    const { view, name } = currentPlace();
    if (dialog.open || name === undefined) return;
    // If the page was opened on the dialog, Back would leave the page.
    if (history.state?.followsLink) history.back();
    else history.replaceState(null, "", addressOf({ view }));
  });
  showCurrent();
}
