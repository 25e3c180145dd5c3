// The students of a class by the problems of an assignment.

/** @typedef {{grid: Grid, row: Row}} HandIn */

/** @type {(problem: Problem) => Grid} */
const gridOf = (problem) => /** @type {Grid} */ (report.sections[problem.section]);

/**
 * What a student had judged for each problem, if anything.
 * @type {(book: Gradebook, student: Student) => (HandIn | undefined)[]}
 */
const handInsOf = (book, student) =>
  student.marks.map(({ row }, column) => {
    const grid = gridOf(book.problems[column]);
    return row === null ? undefined : { grid, row: rowsOf(grid)[row] };
  });

/** @type {(book: Gradebook, student: Student) => string[]} */
const verdictsOf = (book, student) => handInsOf(book, student).flatMap((one) => one?.row.verdict ?? []);

/** @type {(book: Gradebook, student: Student) => HTMLElement} */
function studentCell(book, student) {
  const handIns = handInsOf(book, student).filter(Boolean);
  const first = handIns.find((one) => one?.row.verdict !== "AC") ?? handIns[0];
  const name = first
    ? link(placeOf(book, first.grid, first.row), { tabindex: -1 }, student.name)
    : html("span", {}, student.name);
  return html("th", { scope: "row", class: "name" }, name);
}

/** @type {(book: Gradebook, student: Student, column: number) => HTMLElement} */
function markCell(book, student, column) {
  const { cell, score, isLate } = student.marks[column];
  const handIn = handInsOf(book, student)[column];
  if (!handIn) return factCell(cell);
  const { grid, row } = handIn;
  const kind = isRejection(row.verdict) && score > 0 ? "partial" : row.verdict;
  const attributes = { class: `square ${kind}`, tabindex: -1, title: row.note || VERDICTS[row.verdict] };
  const mark = link(placeOf(book, grid, row), attributes, isLate && html("small", {}, "late "), cell[0]);
  return html("td", { class: "run mark-cell" }, mark);
}

/**
 * On a screen, a student's notes take one line until they are clicked.
 * @type {(student: Student) => HTMLElement}
 */
function foldedNotes({ notes }) {
  const folded = notes.length > 0 && html("details", {}, html("summary", { tabindex: -1 }, notes.join("; ")));
  return html("td", { class: "note" }, folded);
}

/** @type {(book: Gradebook, medium: "screen" | "paper") => Column<Student>[]} */
function gradebookColumns(book, medium) {
  /** @type {Column<Student>[]} */
  const marks = book.problems.map((problem, column) => ({
    ...amountColumn(problem.heading, (/** @type {Student} */ { marks: { [column]: mark } }) => [
      mark.row === null ? "" : mark.cell[0],
      mark.score,
    ]),
    cell: (student) => markCell(book, student, column),
  }));
  /** @type {Column<Student>} */
  const ids = {
    ...wordsColumn("ID", (/** @type {Student} */ student) => student.id),
    cell: (student) => html("td", { class: "faint" }, student.id),
  };
  const notes = wordsColumn("Notes", (/** @type {Student} */ student) => student.notes.join("; "));
  if (medium === "screen") Object.assign(notes, { kind: "rest", cell: foldedNotes });
  return [
    {
      title: "Student",
      kind: "name",
      compare: (a, b) => compareNames(a.name, b.name),
      cell: (student) => studentCell(book, student),
    },
    ...(book.students.some((student) => student.id) ? [ids] : []),
    ...marks,
    amountColumn("Total", (student) => student.total),
    ...(book.students.some((student) => student.notes.length > 0) ? [notes] : []),
  ];
}

/** @type {(book: Gradebook) => HTMLElement} */
function problemTable(book) {
  const rows = book.problems.map((problem) => {
    const grid = gridOf(problem);
    const [worst] = mostFailed(grid);
    return [
      html("td", {}, link({ view: grid.id }, {}, problem.heading)),
      html("td", { class: "number" }, problem.best),
      html("td", {}, grid.conclusion[0]),
      html("td", { class: "words" }, worst && failureText(grid, worst)),
    ];
  });
  return plainTable(["Problem", "Best score", "Result", "Test failed most"], rows);
}

/**
 * What the dialog of a submission adds: its student's other problems, and the notes.
 * @type {(book: Gradebook, view: Section, row: Row) => Child[]}
 */
function studentParts(book, view, row) {
  const student = book.students.find((one) => handInsOf(book, one).some((handIn) => handIn?.row === row));
  if (!student) return [];
  const tabs = handInsOf(book, student).map((handIn, column) => {
    const { heading } = book.problems[column];
    if (!handIn) return html("span", { class: "faint" }, heading, " –");
    const attributes = { title: heading, "aria-current": String(handIn.row === row) };
    return link(placeOf(view, handIn.grid, handIn.row), attributes, heading, " ", badge(handIn.row.verdict));
  });
  return [html("nav", { class: "tabs screen" }, tabs), student.notes.length > 0 && caveatBox(student.notes.join("; "))];
}

/** @type {(book: Gradebook) => SectionView} */
function gradebookSection(book) {
  const columns = gradebookColumns(book, "screen");
  const students = [...book.students].sort((a, b) => compareNames(a.name, b.name));
  /** @type {(student: Student) => [string, string[]]} */
  const searched = (student) => [`${student.name} ${student.id}`, verdictsOf(book, student)];
  const view = new TableView(students, searched, { columns }, gradebookColumns(book, "paper"));
  /** @type {(student: Student) => boolean} */
  const passesAll = (student) => handInsOf(book, student).every((one) => one?.row.verdict === "AC");
  /** @type {(mark: Mark) => boolean} */
  const lacksFile = ({ cell }) => cell[0] === "-";
  const chips = [
    view.countChip(badge("AC"), "on every problem", passesAll),
    ...Object.keys(VERDICTS)
      .filter((verdict) => verdict !== "AC")
      .map((verdict) =>
        view.countChip(badge(verdict), "on some problem", (one) => verdictsOf(book, one).includes(verdict)),
      ),
    view.countChip("", "with a problem missing", (one) => one.handedIn && one.marks.some(lacksFile)),
    view.countChip("", "not settled", (one) => !one.isSettled),
    view.countChip("", "with nothing handed in", (one) => !one.handedIn),
    view.countChip("", "late", (one) => one.marks.some(({ isLate }) => isLate)),
    view.countChip("", "with notes", (one) => one.notes.length > 0),
  ];
  const legend = "- no file, ? no score could be given. A name opens the first failure, and a score that problem.";
  return {
    parts: [
      book.unsettled && caveatBox(book.unsettled),
      problemTable(book),
      html("div", { class: "chips" }, chips),
      ...view.parts(),
      html("p", { class: "aside screen" }, legend),
    ],
    listed: (grid) =>
      view.matching.flatMap((student) => handInsOf(book, student).find((one) => one?.grid === grid)?.row ?? []),
  };
}
