// What `profile` and `mutate` found.

/** @type {(growth: Growth) => SectionView} */
function growthSection(growth) {
  const table = factTable(growth.table);
  table.querySelectorAll("td:first-child").forEach((symbol, index) => symbol.classList.add(`series-${index}`));
  return {
    parts: [
      ...growth.caveats.map(caveatBox),
      factList(`the largest ${growth.variable} is ${WHOLE.format(growth.largest)}`),
      table,
      html("div", { class: "columns" }, growthChart(growth, 0), growthChart(growth, 1)),
      aside("Symbols are measured, lines are fitted, and dashed lines are predicted. Both axes are logarithmic."),
    ],
  };
}

/** @type {(tag: "del" | "ins", line: ChangedLine) => HTMLElement} */
const changedLine = (tag, [start, changed, end]) =>
  html("td", { class: "code" }, html("code", {}, start, changed && html(tag, {}, changed), end));

/** @type {(changes: Change[]) => HTMLElement} */
function changeTable(changes) {
  const rows = changes.map(({ line, kind, before, after }) => [
    html("td", { class: "number" }, String(line)),
    html("td", {}, kind),
    changedLine("del", before),
    changedLine("ins", after),
  ]);
  return plainTable(["Line", "Change", "Reference", "Mutant"], rows);
}

/** @type {(gap: Gap) => HTMLElement} */
function gapPanel(gap) {
  const texts = gap.texts.map(([label, text]) => excerptPanel(label[0].toUpperCase() + label.slice(1), text));
  return html(
    "article",
    {},
    html("h2", {}, sentenceParts(gap.headline)),
    changeTable(gap.changes),
    gap.changes.length > 1 && factList(html("span", {}, "The first of them: ", verdictInWords(gap.verdict))),
    messageBox(gap.message),
    html("div", { class: "columns" }, texts),
    gap.flakiness && html("p", {}, sentenceParts(gap.flakiness)),
    aside(gap.saved),
  );
}

/** @type {(result: Mutants) => SectionView} */
const mutantsSection = (result) => ({
  parts: [
    ...result.caveats.map(caveatBox),
    result.untried && aside(result.untried),
    ...result.gaps.map(gapPanel),
    ...result.others.map(({ heading, changes }) =>
      html("article", {}, html("h2", {}, heading), changeTable(changes)),
    ),
  ],
});
