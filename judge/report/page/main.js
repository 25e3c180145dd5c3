// Draws the page.

/** @type {(section: Grid | Growth | Mutants) => Child[]} */
function sectionParts(section) {
  if (section.kind === "grid") return gridSection(section);
  return section.kind === "growth" ? growthSection(section) : mutantsSection(section);
}

/** @type {{title: string, sections: (Grid | Growth | Mutants)[]}} */
const report = attached("report");
document.title = `${report.title}: ${report.sections.map((section) => section.name).join(", ")}`;
for (const section of report.sections) {
  const heading = html("h1", {}, html("small", {}, report.title), " ", section.name);
  document.querySelector("main")?.append(html("section", {}, heading, sectionParts(section)));
}
