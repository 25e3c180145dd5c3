// These types describe the data that html_judging.cpp and html_searching.cpp put in the page.
// Times are in milliseconds, and memory is in KiB.

/** @typedef {{time: number, memory: number}} Limits */

/**
 * A part of a text; null for an empty one. `marked` is where it first differs from another.
 * @typedef {[before: string, marked: ?string, after: string, line: number, offset: number, size: number,
 *            whole: number] | null} Excerpt
 */

/**
 * One submission on one test; null if it wrote the answer and there is nothing to say.
 * @typedef {[message: string, outputIsAnswer: boolean, output: Excerpt, answer: Excerpt, errors: Excerpt,
 *            transcript: Excerpt] | null} Run
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} language
 * @property {string} worker
 * @property {string} verdict
 * @property {number} score
 * @property {string} message
 * @property {string} gist The message in one line, if no test was run.
 * @property {[name: string, earned: number, points: number][]} groups
 * @property {Limits} limits For its language.
 * @property {string[]} verdicts
 * @property {number[]} times
 * @property {number[]} memories
 * @property {string} runs The id of a Run for each test.
 * @property {boolean} [asExpected] Only under `verify`.
 */

/**
 * @typedef {object} Grid
 * @property {"grid"} kind
 * @property {string} name
 * @property {Limits} limits
 * @property {string[]} tests
 * @property {string} files The id of an input and an answer for each test.
 * @property {string[]} rows The id of each Row.
 * @property {string[]} [errors] Only under `verify`.
 * @property {string[]} [warnings]
 * @property {string[]} [unchecked]
 */

/** @typedef {[size: number, time: number, memory: number]} Point */

/**
 * @typedef {object} Curve
 * @property {string} name
 * @property {Point[]} points
 * @property {Point[]} fitted
 * @property {number} exponent
 * @property {number} factor If not 0, each step of the size multiplies the time by this.
 * @property {?number} time At the largest size; null if it is beyond all numbers.
 * @property {?number} memory
 * @property {number} fitting The largest size within the limits.
 * @property {boolean} cutShort No valid input larger than `fitting` could be made.
 * @property {string} failure
 */

/**
 * @typedef {{kind: "growth", name: string, variable: string, largest: number, limits: Limits, curves: Curve[],
 *            caveats: string[]}} Growth
 */

/** @typedef {{line: number, kind: string, before: string, after: string}} Change */

/**
 * @typedef {{changes: Change[], verdict: string, message: string, file: string, input: Excerpt,
 *            answer: Excerpt, output: Excerpt, failures: number, runs: number}} Gap
 */

/**
 * @typedef {{kind: "mutants", name: string, tests: number, mutants: number, killed: number, gaps: Gap[],
 *            undistinguished: Change[], unjudged: Change[], searched: boolean, conclusive: boolean,
 *            caveats: string[]}} Mutants
 */

/**
 * The value that the page holds under an id.
 * @template T
 * @param {string} id
 * @returns {T}
 */
function attached(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/** @type {Record<string, string>} */
const VERDICTS = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RE: "run-time error",
  CE: "could not be built",
  JE: "the judge failed",
  SKIP: "not run",
};

/** @type {(values: number[]) => number} */
const highest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

/** @type {(milliseconds: number) => string} */
const timeText = (milliseconds) =>
  milliseconds < 1000
    ? `${SHORT.format(+milliseconds.toFixed(1))} ms`
    : `${SHORT.format(milliseconds / 1000)} s`;

/** @type {(kib: number) => string} */
const memoryText = (kib) =>
  kib < 1024 ? `${Math.round(kib)} KiB` : `${WHOLE.format(+(kib / 1024).toFixed(1))} MiB`;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${WHOLE.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @typedef {{key: "time" | "memory", title: string, of: (row: Row) => number[], text: (value: number) => string}} Cost */

/** @type {Cost[]} */
const COSTS = [
  { key: "time", title: "Time", of: (row) => row.times, text: timeText },
  { key: "memory", title: "Memory", of: (row) => row.memories, text: memoryText },
];
