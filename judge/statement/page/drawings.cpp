#include "judge/statement/page/drawings.hpp"

#include <fmt/core.h>

#include "judge/infer/text/matching.hpp"
#include "judge/statement/page/pdf.hpp"
#include "judge/statement/page/typesetter.hpp"
#include "judge/statement/source/escaping.hpp"

namespace gavel::statement {
namespace {

/// It follows `kSkipVerbatim`, so its group is the third.
constexpr std::string_view kDrawing =
    R"((\\begin\{tikzpicture\}(?:[^\\]++|(?3)|\\(?!end\{tikzpicture\}))*+\\end\{tikzpicture\}))";

RunResult page_as_svg(const Blob& pdf, std::size_t page, Runner& runner) {
  const Typesetter converter(runner, "pdftocairo", "poppler-utils",
                             "a PDF picture or a drawing in a web page");
  return converter.run({"-svg", "-f", std::to_string(page), "-l", std::to_string(page), "-", "-"}, pdf);
}

}  // namespace

Sheet with_pictures_for_the_web(Sheet sheet, Runner& runner) {
  Body& body = sheet.body;
  const std::string pattern = std::string(kSkipVerbatim).append(kDrawing);
  if (infer::has(body.latex, pattern)) {
    // The whole statement is typeset, since a drawing may use any of its commands.
    const Blob pdf = pdf_of({.language = sheet.language, .only_drawings = true, .sheets = {sheet}}, runner);
    const Diagnostic unpaired{{body.file},
                              "a drawing that a command holds or repeats cannot be put on a web page"};
    std::size_t pages = 0;
    body.latex = rewritten(body.latex, pattern, [&](const RegexMatch&) {
      const RunResult svg = page_as_svg(pdf, ++pages, runner);
      if (!svg.succeeded()) throw UserError(unpaired);
      body.pictures.push_back({fmt::format("drawing.{}.svg", pages), body.file, svg.output});
      return "\\includegraphics{" + body.pictures.back().name + "}";
    });
    if (page_as_svg(pdf, pages + 1, runner).succeeded()) throw UserError(unpaired);
  }
  for (Picture& picture : body.pictures) {
    if (!picture.name.ends_with(".pdf")) continue;
    const RunResult svg = page_as_svg(picture.bytes, 1, runner);
    if (!svg.succeeded()) throw UserError({picture.file}, "pdftocairo cannot read this picture");
    body.latex =
        infer::replaced(body.latex, "\\{\\Q" + picture.name + "\\E\\}", "{" + picture.name + ".svg}");
    picture.name += ".svg";
    picture.bytes = svg.output;
  }
  return sheet;
}

}  // namespace gavel::statement
