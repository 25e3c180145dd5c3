// What `profile` and `mutate` found.

/** @type {(growth: Growth, curve: Curve) => string} */
function growthText(growth, curve) {
  if (curve.factor > 0) return `${curve.factor.toFixed(2)}^${growth.variable}`;
  return curve.exponent === 0 ? "too little to measure" : `${growth.variable}^${curve.exponent.toFixed(2)}`;
}

/** @type {(growth: Growth) => Child[]} */
function growthSection(growth) {
  const at = `at ${growth.variable} = ${WHOLE.format(growth.largest)}`;
  const rows = growth.curves.map((curve, index) => [
    html("span", {}, html("span", seriesStyle(index), SYMBOLS[index % SYMBOLS.length]), " ", curve.name),
    growthText(growth, curve),
    ...COSTS.map((cost) => {
      if (curve.cutShort) return "unknown";
      const value = curve[cost.key] ?? Infinity;
      const limit = growth.limits[cost.key];
      if (value > limit * 1e6) return "far over the limit";
      return cost.text(value) + (value > limit ? ", over the limit" : "");
    }),
    curve.cutShort ? `unknown beyond ${WHOLE.format(curve.fitting)}` : WHOLE.format(curve.fitting),
  ]);
  return [
    messageBox(growth.caveats.join("\n")),
    plainTable(
      ["Input", "Time grows as", `Time ${at}`, `Memory ${at}`, `Largest ${growth.variable} that fits`],
      rows,
    ),
    ...growth.curves.map((curve) => messageBox(curve.failure && `${curve.name}: ${curve.failure}`)),
    html(
      "div",
      { class: "columns" },
      COSTS.map((cost) => growthChart(growth, cost)),
    ),
    html("p", { class: "faint" }, "Symbols are measured and lines are fitted. Both axes are logarithmic."),
  ];
}

/** @type {(changes: Change[]) => HTMLElement} */
function changeTable(changes) {
  const rows = changes.map(({ line, kind, before, after }) => [
    String(line),
    kind,
    html("code", {}, before),
    html("code", {}, after),
  ]);
  return plainTable(["Line", "Change", "Reference", "Mutant"], rows);
}

/** @type {(gap: Gap, index: number) => HTMLElement} */
function gapPanel(gap, index) {
  const texts = [
    excerptPanel("Expected output", gap.answer),
    excerptPanel("The mutant's output", gap.output),
  ];
  return html(
    "article",
    {},
    html("h2", {}, `Gap ${index + 1}`),
    factList(
      verdictInWords(gap.verdict),
      gap.file,
      gap.failures < gap.runs && `flaky: it failed in ${gap.failures} of ${gap.runs} fresh runs`,
    ),
    changeTable(gap.changes),
    messageBox(gap.message),
    excerptPanel("Input", gap.input),
    html("div", { class: "columns" }, texts),
  );
}

/** @type {(result: Mutants) => Child[]} */
function mutantsSection(result) {
  const heading = result.searched
    ? "with no difference found"
    : "that were not examined, for lack of a way to make inputs";
  const others = [html("h2", {}, `Survivors ${heading}`), changeTable(result.undistinguished)];
  const unjudged = [html("h2", {}, "Mutants on which the checker failed"), changeTable(result.unjudged)];
  const inconclusive = result.gaps.length === 0 && !result.conclusive;
  return [
    messageBox(result.caveats.join("\n")),
    factList(
      counted(result.mutants, "mutant"),
      `${WHOLE.format(result.killed)} killed by the ${counted(result.tests, "test")}`,
      html("strong", {}, inconclusive ? "Inconclusive" : `${counted(result.gaps.length, "gap")} in the tests`),
    ),
    ...result.gaps.map(gapPanel),
    result.undistinguished.length > 0 && html("article", {}, others),
    result.unjudged.length > 0 && html("article", {}, unjudged),
  ];
}
