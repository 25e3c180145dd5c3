// What the tests' scripts use to work a report as a person would, and to note what they see.

const notes = {};

const isShown = (element) => element.checkVisibility();
const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);

/** Notes the texts of the shown elements that match, with "|" between them. */
function note(name, selector) {
  notes[name] = all(selector)
    .map((element) => element.textContent)
    .join("|");
}

/** Has browser.js send a command of the DevTools protocol, and write any data that it returns to `file`. */
function browser(method, params, file) {
  return new Promise((resolve) => {
    window.browserHasAnswered = resolve;
    askBrowser(JSON.stringify({ method, params, file }));
  });
}

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}

/** Clicks an element, or the first link or button whose text or title begins so. An open dialog hides the rest. */
async function click(target) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const isNamed = (one) => one.textContent.trim().startsWith(target) || one.title.startsWith(target);
  const element =
    typeof target === "string" ? [...scope.querySelectorAll("a, button")].filter(isShown).find(isNamed) : target;
  if (!element) throw new Error(`there is no ${target} to click`);
  element.scrollIntoView({ block: "center", inline: "center" });
  const box = element.getClientRects()[0];
  const place = { x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1 };
  for (const type of ["mousePressed", "mouseReleased"]) await browser("Input.dispatchMouseEvent", { type, ...place });
}

async function press(...keys) {
  const codes = { Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, ArrowRight: 39, ArrowDown: 40 };
  for (const key of keys) {
    const event = { key, windowsVirtualKeyCode: codes[key], text: key === "Enter" ? "\r" : undefined };
    for (const type of ["keyDown", "keyUp"]) await browser("Input.dispatchKeyEvent", { type, ...event });
  }
}

/** Replaces what the search box holds. */
async function search(text) {
  const box = all("input")[0];
  box.focus();
  box.select();
  await browser("Input.insertText", { text });
}

const nextFrame = () => new Promise(requestAnimationFrame);

/** Does something that takes a step through the history, and waits for the page and its scrolling to follow. */
async function step(action) {
  await Promise.all([new Promise((resolve) => addEventListener("popstate", resolve, { once: true })), action()]);
  await nextFrame();
  await nextFrame();
}
const back = () => step(() => history.back());
const close = () => step(() => click("Close"));

const print = (file) => browser("Page.printToPDF", {}, file);
