#include "judge/statement/page/pdf.hpp"

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/page/latex_document.hpp"
#include "judge/statement/page/typesetter.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/system/files.hpp"

namespace gavel::statement {
namespace {

/// The paper has 68 points beside the text, and a printer cannot reach all of them.
constexpr double kMostOverflow = 50;

/// Reads what XeLaTeX has said of a document.
class TexLog {
 public:
  TexLog(const Document& document, Blob log) : document_(document), log_(std::move(log)) {}

  /// Throws the first error, if there is one.
  void check_errors() const {
    const auto error = infer::search(log_.view(), R"((?m)^! (.*)$)");
    if (!error) return;
    // TeX shows the text up to the point at which it stopped, innermost first.
    const auto inner = infer::search(log_.view(), R"(\G\n(?:.*?)(\\[a-zA-Z]+) ?\n)", error->end);
    const auto outer = infer::search(log_.view(), R"((?m)^l\.\d+ (?:\.\.\.)?(.*?) *$)", error->end);
    const std::string message = infer::replaced((*error)[1], R"(^LaTeX Error: |\.$)", "");
    if (inner && message == "Undefined control sequence")
      throw UserError(place_of(error->begin, (*inner)[1]), "LaTeX has no command " + (*inner)[1]);
    const std::string near = outer ? (*outer)[1] : "";
    throw UserError(place_of(error->begin, near),
                    "LaTeX cannot typeset this: " + printable(message, 200) +
                        (near.empty() ? "" : ", after '" + printable(near, 80) + "'"));
  }

  /// Throws if the pages lack something that the document has.
  void check_pages() const {
    const std::string_view log = log_.view();
    if (!infer::has(log, std::string("(?m)^") + kEndInLog + "$"))
      throw UserError(place_of(log.size(), ""), "this statement ends the document before its time");
    if (const auto lost =
            infer::search(log, R"(Missing character: There is no (.+?) (?:\(.*?\) )?in font (?!nullfont))")) {
      throw UserError(place_of(lost->begin, (*lost)[1]),
                      "no font here has the character '" + printable((*lost)[1]) + "'",
                      "the fonts that are tried are in Debian's fonts-cmu, fonts-dejavu-core, fonts-noto-cjk "
                      "and fonts-symbola");
    }
    for (const RegexMatch& box :
         infer::search_all(log, R"(Overfull \\[hv]box \(([\d.]+)pt too (wide|high)\).*\n(.*))")) {
      if (std::stod(box[1]) <= kMostOverflow) continue;
      // The log shows the box's words after the name of their font.
      const auto words = infer::search(box[3], R"(/[\d.]+ ([^\\\[$]{4,40}))");
      const std::string near = words ? (*words)[1] : "";
      throw UserError(place_of(box.begin, near),
                      "something is too " + box[2] + " for the page" +
                          (near.empty() ? "" : ", at '" + printable(near) + "'"),
                      "split the line, the formula or the table, or make the picture smaller");
    }
    if (document_.only_drawings) return;
    if (const auto open = infer::search(log, R"(Reference `(.*?)' on page \d+ undefined)"))
      throw UserError(place_of(open->begin, "{" + (*open)[1] + "}"),
                      "nothing has the label '" + printable((*open)[1]) + "'");
    if (const auto lost = infer::search(log, R"(Float too large for page|Float\(s\) lost)"))
      throw UserError(place_of(lost->begin, ""), "a figure is too large for the page", "make it smaller");
  }

 private:
  /// The statement that was being read at an offset of the log, and its line that has the end of `text`.
  Place place_of(std::size_t offset, const std::string& text) const {
    const auto starts = infer::search_all(log_.view().substr(0, offset),
                                          std::string("(?m)^") + kSheetInLog + R"((\d{1,4})$)");
    if (starts.empty()) return {};
    const fs::path& file = document_.sheets.at(std::stoul(starts.back()[1])).body.file;
    const Blob source = read_text(file);
    for (std::string_view end = text; end.size() >= std::min<std::size_t>(text.size(), 8) && !end.empty();
         end.remove_prefix(1)) {
      if (const std::size_t found = source.view().find(end); found != std::string_view::npos)
        return {file, line_at(source.view(), found)};
    }
    return {file};
  }

  const Document& document_;

  Blob log_;
};

}  // namespace

Blob pdf_of(const Document& document, Runner& runner) {
  const Typesetter xelatex(runner, "xelatex", "texlive-xetex", "a PDF");
  const LatexDocument latex = latex_document(document, "pictures", runner);
  std::vector<NamedBlob> files = latex.pictures;
  files.push_back({"statement.tex", Blob(latex.text)});
  const auto typeset = [&](Words arguments) {
    arguments.insert(arguments.end(),
                     {"-no-shell-escape", "-interaction=batchmode", "-halt-on-error", "statement.tex"});
    RunResult result = xelatex.run(arguments, {}, files);
    TexLog(document, file_of(result, "statement.log")).check_errors();
    if (!result.succeeded())
      throw UserError({document.sheets.size() == 1 ? document.sheets[0].body.file : ""},
                      xelatex.failure(result));
    return result;
  };
  // A first run finds the numbers of pages and figures, and the widths of long tables.
  if (!document.contest.empty() ||
      (!document.only_drawings && infer::has(document.sheets[0].body.latex, R"(ref\{|longtable)")))
    files.push_back({"statement.aux", file_of(typeset({"-no-pdf"}), "statement.aux")});
  const RunResult result = typeset({});
  TexLog(document, file_of(result, "statement.log")).check_pages();
  return file_of(result, "statement.pdf");
}

}  // namespace gavel::statement
