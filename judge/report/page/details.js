// The dialog that opens on a submission or on one of its runs.

/** @type {(title: string, ...parts: (Child | Child[])[]) => void} */
function openDialog(title, ...parts) {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  const close = button("Close", () => dialog.close());
  dialog.replaceChildren(html("header", {}, html("h2", { id: "dialog-title" }, title), close));
  fill(dialog, {}, parts);
  dialog.showModal();
  for (const mark of dialog.querySelectorAll("mark")) {
    const box = /** @type {HTMLElement} */ (mark.parentElement);
    box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  }
}

/** @type {(verdict: string) => HTMLElement} */
const verdictInWords = (verdict) => html("span", {}, badge(verdict), " ", VERDICTS[verdict]);

/** @type {(message: string) => Child} */
const messageBox = (message) => message && html("pre", { class: "message", tabindex: 0 }, message);

/** @type {(grid: Grid, row: Row, test: number) => void} */
function openRun(grid, row, test) {
  // The runs are the last part of the page to be read.
  if (document.readyState === "loading") return addEventListener("load", () => openRun(grid, row, test));
  const files = /** @type {{input: Excerpt, answer: Excerpt}[]} */ (attached(grid.files))[test];
  const run = /** @type {Run[]} */ (attached(row.runs))[test];
  const [message, outputIsAnswer, output, answer, errors, transcript] = run ?? [
    "",
    true,
    null,
    null,
    null,
    null,
  ];
  const ran = row.verdicts[test] !== "SKIP";
  const costs = COSTS.map(
    (cost) => ran && `${cost.text(cost.of(row)[test])} of ${cost.text(row.limits[cost.key])}`,
  );
  const outputs = [
    excerptPanel("Expected output", answer ?? files.answer),
    ran && excerptPanel("Actual output", outputIsAnswer ? files.answer : output),
  ];
  openDialog(
    `${row.name} on ${grid.tests[test]}`,
    factList(verdictInWords(row.verdicts[test]), ...costs, ran && row.worker && `timed by ${row.worker}`),
    messageBox(message),
    excerptPanel("Input", files.input),
    transcript ? excerptPanel("Transcript", transcript) : html("div", { class: "columns" }, outputs),
    errors && excerptPanel("Standard error", errors),
  );
}

/** @type {(row: Row) => boolean} */
const wasRun = (row) => row.verdicts.some((verdict) => verdict !== "SKIP");

/** @type {(grid: Grid, row: Row) => HTMLElement} */
function costCharts(grid, row) {
  const charts = COSTS.map((cost) => {
    const bars = grid.tests.map((name, test) => ({
      name,
      value: cost.of(row)[test],
      failed: row.verdicts[test] !== "AC",
    }));
    return barChart(
      `${cost.title} on each test; failed runs are hollow`,
      bars,
      row.limits[cost.key],
      cost.text,
    );
  });
  return html("div", { class: "columns" }, charts);
}

/** @type {(grid: Grid, row: Row) => void} */
function openSubmission(grid, row) {
  const groups = row.groups.map(([name, earned, points]) => [
    name,
    `${WHOLE.format(earned)} of ${WHOLE.format(points)}`,
  ]);
  openDialog(
    row.name,
    factList(
      verdictInWords(row.verdict),
      `score ${WHOLE.format(row.score)}`,
      row.language,
      row.worker && `timed by ${row.worker}`,
    ),
    messageBox(row.message),
    groups.length > 0 && plainTable(["Group", "Score"], groups),
    wasRun(row) && costCharts(grid, row),
  );
}
