// These types describe the data that the html_*.cpp files put in the page. Whatever the terminal says too
// comes as finished text, so the scripts only lay it out.

/** @typedef {"plain" | "good" | "bad" | "doubtful" | "faint"} Tone */
/** @typedef {[lead: string, tone: Tone, rest: string]} Sentence */
/** @typedef {[text: string, tone: Tone, isNumber: boolean]} Cell */
/** @typedef {{cells: Cell[], note: string}[]} Table Its first row is the heading. */
/** @typedef {[text: string, value: number]} Amount The text is empty if there is no such amount. */
/** @typedef {[text: string, share: ?number]} Use How much of a limit a run used. */

/**
 * A part of a text; null for an empty one. `marked` is where it first differs from another.
 * @typedef {[before: string, marked: ?string, after: string, line: number, offset: number, size: number,
 *            whole: number] | null} Excerpt
 */

/**
 * @typedef {object} Evidence
 * @property {Excerpt} [output] It is left out if it is the answer, or if `lacksOutput`.
 * @property {boolean} [lacksOutput]
 * @property {Excerpt} [answer] The part around the first difference.
 * @property {Excerpt} [errors]
 * @property {Excerpt} [transcript]
 * @property {string} [recorded] The verdict of the second run that gave the transcript.
 * @property {number} [pass] The last that was run, in a multi-pass problem.
 * @property {Excerpt} [input] That of the last pass, unless it is the first.
 * @property {boolean} [stopped]
 */

/** @typedef {[time: Use, memory: Use, message: string, evidence: Evidence] | null} Run Null if it was skipped. */

/** @typedef {{input: Excerpt, answer: Excerpt, isCompared: boolean}} TestFiles */

/** @typedef {{name: string, size: string, text: ?string, isCut: boolean}} SourceFile */

/**
 * @typedef {{message: string, groups: [name: string, verdict: string, share: Cell][], sources: SourceFile[],
 *            runs: Run[]}} Details
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} key Its name in links, which no other row of the grid has. The page adds it.
 * @property {string} [file] In a contest, where `name` is the student's.
 * @property {string} language
 * @property {string} worker
 * @property {string} verdict
 * @property {string} [overall] What the score tree makes of it, if that is another verdict.
 * @property {Amount} score
 * @property {Amount} time
 * @property {Amount} memory
 * @property {string} note
 * @property {[outcome: Cell, earned: number][]} groups
 * @property {string[]} verdicts
 * @property {Record<number, [brief: string, words: string] | undefined>} credits Partial scores, by test.
 * @property {?number} failure The first test that it fails.
 * @property {string} details The id of its Details.
 * @property {string} [expected] Only under `verify`.
 * @property {boolean} [asExpected]
 */

/** @typedef {{id: string, title: string, name: string, conclusion: Sentence}} Heading */

/**
 * @typedef {object} GridData
 * @property {"grid"} kind
 * @property {string[]} facts
 * @property {boolean} isInteractive
 * @property {boolean} hasManager
 * @property {string[]} tests
 * @property {string[]} groups
 * @property {[time: Use[], memory: Use[]]} nearest For each test, the most that an accepted submission uses.
 * @property {string} files The id of the TestFiles of each test.
 * @property {string[]} rows The id of each Row.
 * @property {{remarks: Sentence[], byGroup: Table, margin: string, hasExtraTime: boolean}} [verified]
 */
/** @typedef {Heading & GridData} Grid */

/** @typedef {[size: number, milliseconds: number, kib: number, time?: string, memory?: string]} Point */
/** @typedef {{name: string, points: Point[], fitted: Point[], predicted: Point[]}} Curve */

/**
 * @typedef {Heading & {kind: "growth", caveats: string[], table: Table, variable: string, largest: number,
 *                      limits: [time: Amount, memory: Amount], curves: Curve[]}} Growth
 */

/** @typedef {[start: string, changed: string, end: string]} ChangedLine */
/** @typedef {{line: number, kind: string, before: ChangedLine, after: ChangedLine}} Change */

/**
 * @typedef {{headline: Sentence, changes: Change[], verdict: string, texts: [label: string, text: Excerpt][],
 *            message: string, flakiness: ?Sentence, saved: string}} Gap
 */

/**
 * @typedef {Heading & {kind: "mutants", caveats: string[], untried: string, gaps: Gap[],
 *                      others: {heading: string, changes: Change[]}[]}} Mutants
 */

/** @typedef {{section: number, heading: string, best: string}} Problem `section` is the place of its Grid. */

/**
 * What a student has on one problem. `row` is the place of the submission in the Grid, if one was judged.
 * @typedef {{row: ?number, cell: Cell, score: number, isLate: boolean}} Mark
 */

/**
 * @typedef {{name: string, id: string, handedIn: boolean, marks: Mark[], total: Amount, notes: string[],
 *            isSettled: boolean}} Student
 */
/** @typedef {Heading & {kind: "gradebook", unsettled: string, problems: Problem[], students: Student[]}} Gradebook */

/** @typedef {Heading & {kind: "overview", table: Table}} Overview A row for each of the sections after it. */

/** @typedef {Grid | Gradebook | Overview | Growth | Mutants} Section */

/**
 * The value that the page holds under an id.
 * @template T
 * @param {string} id
 * @returns {T}
 */
function attached(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/** @type {{sections: Section[], hasTabs: boolean, warnings: string[]}} */
const report = attached("report");

/**
 * Makes a function that gives each name back, and adds a number to one that it has seen before.
 * @type {() => (name: string) => string}
 */
function uniqueNames() {
  const taken = new Set();
  return (name) => {
    let unique = name;
    for (let number = 2; taken.has(unique); ++number) unique = `${name}~${number}`;
    taken.add(unique);
    return unique;
  };
}

const uniqueId = uniqueNames();
for (const section of report.sections) section.id = uniqueId(section.id);

/** @type {Map<Grid, Row[]>} */
const parsedRows = new Map();

/** @type {(grid: Grid) => Row[]} */
function rowsOf(grid) {
  const unique = uniqueNames();
  const rows =
    parsedRows.get(grid) ??
    grid.rows.map((id) => /** @type {Row} */ (attached(id))).map((row) => ({ ...row, key: unique(row.name) }));
  parsedRows.set(grid, rows);
  return rows;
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

/**
 * Whether a verdict is the submission's fault.
 * @type {(verdict: string) => boolean}
 */
const isRejection = (verdict) => verdict !== "AC" && verdict !== "SKIP" && verdict !== "JE";

/** @type {(row: Row) => boolean} */
const wasRun = (row) => row.verdicts.some((verdict) => verdict !== "SKIP");

/** @type {(row: Row) => boolean} */
const hasScores = (row) => wasRun(row) && row.verdict !== "JE";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${WHOLE.format(count)} ${noun}${count === 1 ? "" : "s"}`;
