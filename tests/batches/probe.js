// What the tests' scripts use to work a report and to note what they see.

/** @type {Record<string, string | number>} */
const notes = { exception: "" };

/**
 * Notes the texts of the elements that match, with "|" between them.
 * @type {(name: string, selector: string) => void}
 */
function note(name, selector) {
  notes[name] = [...document.querySelectorAll(selector)].map((element) => element.textContent).join("|");
}

/** @type {(label: string) => HTMLButtonElement | undefined} */
const named = (label) => [...document.querySelectorAll("button")].find((one) => one.textContent === label);

/**
 * Presses keys, and returns what then has the focus.
 * @type {(...keys: string[]) => Element | null}
 */
function press(...keys) {
  for (const key of keys)
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return document.activeElement;
}

/** @type {(text: string) => void} */
function type(text) {
  const filter = /** @type {HTMLInputElement} */ (document.querySelector("input"));
  filter.value = text;
  filter.dispatchEvent(new Event("input"));
}

/**
 * Runs `script`, and leaves nothing in the page but the notes, in a comment.
 * @type {(script: () => void) => void}
 */
function probe(script) {
  try {
    script();
  } catch (exception) {
    notes.exception = String(exception);
  }
  document.documentElement.replaceChildren(document.createComment(JSON.stringify(notes)));
}
