// What one submission did on one test.

/** @type {(grid: Grid, verdict: string, evidence: Evidence) => Child[]} */
function dialogueParts(grid, verdict, { transcript, recorded }) {
  if (!transcript && !recorded) {
    const why = grid.hasManager
      ? "The dialogue with a manager is never recorded."
      : `This one was not recorded. That takes a second run, which ${
          grid.verified ? "the first failure and quick tests get" : "only the first failure gets"
        }.`;
    return [panel("Dialogue", "", aside(why))];
  }
  const differs = recorded && recorded !== verdict;
  const extent = ["> solution, < interactor", extentOf(transcript ?? null)].filter(Boolean).join("; ");
  return [
    transcript ? excerptPanel("Dialogue", transcript, extent) : panel("Dialogue", "", aside("Nothing was written.")),
    differs
      ? html("p", { class: "doubtful" }, `This is the dialogue of a second run, which got ${recorded}.`)
      : aside("It was recorded in a second run. A program that uses chance may have written otherwise in the first."),
  ];
}

/** @type {(files: TestFiles, evidence: Evidence) => Child[]} */
function outputParts(files, evidence) {
  const { pass, lacksOutput, stopped } = evidence;
  const output = evidence.output === undefined ? files.answer : evidence.output;
  const title = pass ? `Output of pass ${pass}` : "Actual output";
  const extent = [stopped && "as far as it got", extentOf(output)].filter(Boolean).join("; ");
  const actual = lacksOutput ? panel(title, "", aside("There is none to show.")) : excerptPanel(title, output, extent);
  if (pass) return [actual, files.answer && excerptPanel("The jury's answer", files.answer)];
  const answer = evidence.answer ?? files.answer;
  const expected = excerptPanel(files.isCompared ? "Expected output" : "The jury's answer", answer);
  const marks = evidence.answer ? " The outline is only where the two first differ." : "";
  return [
    html("div", { class: files.isCompared ? "columns" : "columns uncompared" }, expected, actual),
    !files.isCompared && aside(`The checker may accept other outputs than the jury's.${marks}`),
  ];
}

/** @type {(grid: Grid, row: Row, details: Details, test: number) => HTMLElement} */
function runPanel(grid, row, details, test) {
  const files = /** @type {TestFiles[]} */ (attached(grid.files))[test];
  const verdict = row.verdicts[test];
  const run = details.runs[test];
  const isFirstFailure = test === row.failure && isRejection(verdict);
  const heading = html("h3", { class: "run-title" }, `Test ${grid.tests[test]}`);
  if (isFirstFailure) heading.append(html("small", {}, " the first failure"));
  const inputTitle = grid.isInteractive ? "The interactor's input" : "Input";
  const firstInput = excerptPanel(run?.[3].pass ? `${inputTitle} of pass 1` : inputTitle, files.input);
  if (!run)
    return html("div", { class: "run-panel" }, heading, factList(verdictInWords(verdict)), firstInput);

  const [time, memory, message, evidence] = run;
  const { pass, input, errors } = evidence;
  return html(
    "div",
    { class: "run-panel" },
    heading,
    factList(verdictInWords(verdict), row.credits[test]?.[1], time[0], memory[0]),
    messageBox(message),
    firstInput,
    input !== undefined && excerptPanel(`${inputTitle} of pass ${pass}`, input),
    grid.isInteractive ? dialogueParts(grid, verdict, evidence) : outputParts(files, evidence),
    // The middle of a long standard error is never read, so its size and its lines are not known.
    errors && excerptPanel("Standard error", errors, extentOf(errors) && "its end"),
  );
}
