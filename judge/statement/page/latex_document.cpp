#include "judge/statement/page/latex_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "checkers/text.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/page/typesetter.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"

namespace gavel::statement {
namespace {

/// How many characters of a sample fit in the whole width of the page, in half of it, and in a turn of a
/// dialogue. preamble.tex has the widths themselves.
constexpr std::size_t kWholeWidth = 80;
constexpr std::size_t kHalfWidth = 38;
constexpr std::size_t kTurnWidth = 56;
/// A sample with more lines than this may be split between pages.
constexpr std::size_t kMostLinesTogether = 16;

/// Packages that are loaded only if the text shows a sign of them, since most documents can spare the time.
constexpr std::pair<std::string_view, std::string_view> kPackagesOnDemand[] = {
    {R"(\\tikz|tikzpicture|\\usetikzlibrary)",
     R"(\usepackage{tikz}\usetikzlibrary{arrows,arrows.meta,automata,calc,decorations.pathreplacing,patterns,)"
     R"(plotmarks,positioning,shapes})"},
    {R"(lstlisting|\\lst)", R"(\usepackage{listings}\lstset{basicstyle=\ttfamily})"},
    {R"(\\begin\{subfigure\})", R"(\usepackage{subcaption})"},
    {R"(\\subfigure\b)", R"(\usepackage{subfigure})"},
    {R"(\\begin\{(?:itemize|enumerate)\}\[)", R"(\usepackage[shortlabels]{enumitem})"},
    {R"(\\begin\{tabularx\})", R"(\usepackage{tabularx})"},
    {R"(\\epigraph\b)", R"(\usepackage{epigraph})"},
    {R"(\\bm\b)", R"(\usepackage{bm})"},
    {R"(\\xspace\b)", R"(\usepackage{xspace})"}};

/// The characters of the scripts that run from right to left or join their letters, which this layout would
/// garble.
bool needs_shaping(char32_t code) {
  return (code >= 0x590 && code < 0x10A0) || (code >= 0x1780 && code < 0x18B0) ||
         (code >= 0xFB1D && code < 0xFE00) || (code >= 0xFE70 && code < 0xFEFF);
}

/// How many bytes of `line` fit in `width` columns. A Chinese or Japanese character takes two.
std::size_t bytes_that_fit(std::string_view line, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t columns = 0; end < line.size();) {
    const auto [code, size] = detail::first_character(line.substr(end));
    columns += code >= 0x2E80 ? 2 : 1;
    if (columns > width) break;
    end += size;
  }
  return end;
}

/// A line of a sample as rows of at most `width` characters. Each but the last ends in an arrow.
Words rows_of(std::string_view line, std::size_t width) {
  Words rows;
  while (bytes_that_fit(line, width) < line.size()) {
    std::size_t end = bytes_that_fit(line, width - 2);
    if (const std::size_t space = line.rfind(' ', end - 1);
        space != std::string_view::npos && 2 * space > end)
      end = space + 1;
    rows.push_back(latex_code(line.substr(0, end)) + "\\gavelwrapped");
    line.remove_prefix(end);
  }
  rows.push_back(latex_code(line));
  return rows;
}

Words rows_of(const Words& lines, std::size_t width) {
  Words rows;
  for (const std::string& line : lines) {
    for (std::string& row : rows_of(line, width)) rows.push_back(std::move(row));
  }
  if (rows.empty()) rows.emplace_back();
  return rows;
}

/// `rows` with `top` above and `bottom` below. A page may end only in the middle of a long list.
std::string framed(const std::string& top, const Words& rows, const std::string& bottom) {
  std::string latex = top + "\n";
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const bool may_break = rows.size() > kMostLinesTogether && row >= 3 && row + 3 <= rows.size();
    latex += (may_break ? "\\penalty0 " : "") + rows[row] + "\n";
  }
  return latex + bottom + "\n";
}

std::string latex_of_files(const SampleRun& run, const std::string& input_heading,
                           const std::string& output_heading) {
  const Words input = visible_lines(run.input);
  const Words output = visible_lines(run.output);
  const auto is_narrow = [](const std::string& line) {
    return bytes_that_fit(line, kHalfWidth) == line.size();
  };
  if (std::ranges::all_of(input, is_narrow) && std::ranges::all_of(output, is_narrow)) {
    Words left = rows_of(input, kHalfWidth);
    Words right = rows_of(output, kHalfWidth);
    left.resize(std::max(left.size(), right.size()));
    right.resize(left.size());
    for (std::size_t row = 0; row < left.size(); ++row)
      left[row] = "\\gavelpair{" + left[row] + "}{" + right[row] + "}";
    return framed("\\gavelpairtop{" + input_heading + "}{" + output_heading + "}", left, "\\gavelpairbottom");
  }
  const auto whole = [](const std::string& title, const Words& lines) {
    Words rows = rows_of(lines, kWholeWidth);
    for (std::string& row : rows) row = "\\gavelwhole{" + row + "}";
    return framed("\\gavelwholetop{" + title + "}", rows, "\\gavelwholebottom");
  };
  return whole(input_heading, input) + whole(output_heading, output);
}

std::string latex_of_sample(const Sheet& sheet, std::size_t index) {
  std::string latex;
  for (std::size_t number = 0; number < sheet.samples[index].size(); ++number) {
    const SampleRun& run = sheet.samples[index][number];
    const auto title = [&](const char* key) { return latex_text(sample_heading(sheet, index, number, key)); };
    if (run.dialogue.empty()) {
      latex += latex_of_files(run, title("sample_input"), title("sample_output"));
      continue;
    }
    Words rows;
    for (const Turn& turn : run.dialogue) {
      const std::string command = turn.by_solution ? "\\gavelwritten{" : "\\gavelread{";
      for (const std::string& row : rows_of(visible_lines(turn.text), kTurnWidth))
        rows.push_back(command + row + "}");
      rows.back() += "\\gavelturnend";
    }
    latex += framed("\\gaveldialoguetop{" + latex_text(label(sheet.language, "reads")) + "}{" +
                        title("sample_dialogue") + "}{" + latex_text(label(sheet.language, "writes")) + "}",
                    rows, "\\gaveldialoguebottom");
  }
  return latex;
}

std::string latex_of_sheet(const Sheet& sheet, std::size_t index) {
  std::string limits;
  for (std::size_t at = 0; at < sheet.limits.size(); ++at) {
    detail::join(limits, at % 2 == 0 ? "\\\\\n" : "\\qquad\n",
                 "\\gavellimit{" + latex_text(sheet.limits[at].first) + "}{" +
                     latex_text(sheet.limits[at].second) + "}");
  }
  const std::string lead =
      sheet.letter.empty() ? "" : latex_text(label(sheet.language, "problem") + " " + sheet.letter);
  std::string latex = fmt::format("\n\\clearpage\\typeout{{{}{}}}\\begingroup\n", kSheetInLog, index);
  // The patterns for splitting words are those of English.
  if (!sheet.language.starts_with("en")) latex += "\\hyphenpenalty=10000\n";
  latex += "\\renewcommand{\\figurename}{" + latex_text(label(sheet.language, "figure")) + "}\n";
  latex +=
      fmt::format("\\gavelproblem{{{}}}{{{}}}{{{}}}{{{}}}\n", index, lead, sheet.body.latex_title, limits);
  latex += with_samples(sheet, [&](std::size_t sample) { return latex_of_sample(sheet, sample); });
  return latex + "\\gavelclear\\clearpage\\endgroup\n";
}

std::string latex_of_cover(const Document& document) {
  const auto said = [&](const char* key) { return "{" + latex_text(label(document.language, key)) + "}"; };
  std::string latex = "\\gavelcover{" + latex_text(document.contest) + "}{" + latex_text(document.date) +
                      "}" + said("problem") + said("time_limit") + said("memory_limit") + said("page") +
                      "{%\n";
  for (std::size_t index = 0; index < document.sheets.size(); ++index) {
    const Sheet& sheet = document.sheets[index];
    latex += fmt::format("\\gavelentry{{{}}}{{{}}}{{{}}}{{{}}}{{{}}}\n", index, latex_text(sheet.letter),
                         sheet.body.latex_title, sheet.time_limit, sheet.memory_limit);
  }
  return latex + "}\n";
}

/// Has the preamble find a font for each character beyond ASCII. `file` is named if one cannot be typeset.
void note_characters(std::string_view text, const std::filesystem::path& file, std::set<char32_t>& codes) {
  while (!text.empty()) {
    const auto [code, size] = detail::first_character(text);
    if (size > 0 && needs_shaping(code))
      throw UserError(
          {file},
          "the script of '" + std::string(text.substr(0, size)) + "' cannot be laid out for LaTeX or a PDF",
          "make an HTML page, and print that");
    // A combining accent must stay in the font of its letter.
    if (size > 1 && (code < 0x300 || code >= 0x370)) codes.insert(code);
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

/// Adds the sheet's pictures in forms that XeLaTeX takes, and corrects their names in `latex`.
void add_pictures(const Sheet& sheet, const std::string& folder, Runner& runner, std::string& latex,
                  LatexDocument& out) {
  for (const Picture& picture : sheet.body.pictures) {
    if (picture.name.ends_with(".gif") || picture.name.ends_with(".webp"))
      throw UserError({picture.file}, "LaTeX cannot show this kind of picture", "save it as PNG");
    if (!picture.name.ends_with(".svg")) {
      out.pictures.push_back({folder + picture.name, picture.bytes});
      continue;
    }
    const Typesetter converter(runner, "rsvg-convert", "librsvg2-bin", "an SVG picture in LaTeX");
    const RunResult result = converter.run({"--format=pdf"}, picture.bytes);
    if (!result.succeeded()) throw UserError({picture.file}, converter.failure(result));
    const std::string name = picture.name.substr(0, picture.name.size() - 4) + "-svg.pdf";
    latex = infer::replaced(latex, "\\{\\Q" + picture.name + "\\E\\}", "{" + name + "}");
    out.pictures.push_back({folder + name, result.output});
  }
}

}  // namespace

LatexDocument latex_document(const Document& document, const std::string& picture_folder, Runner& runner) {
  LatexDocument out;
  std::set<char32_t> codes;
  std::string pages = document.contest.empty() ? "" : latex_of_cover(document);
  for (std::size_t index = 0; index < document.sheets.size(); ++index) {
    const Sheet& sheet = document.sheets[index];
    std::string latex = latex_of_sheet(sheet, index);
    note_characters(latex, sheet.body.file, codes);
    add_pictures(sheet, picture_folder + "/", runner, latex, out);
    pages += latex;
  }
  note_characters(pages, {}, codes);
  out.text = "% Made by 'gavel statement'. Typeset it with xelatex, twice.\n\\documentclass[11pt," +
             document.paper + "paper]{article}\n" + template_named("preamble.tex");
  for (const auto& [sign, command] : kPackagesOnDemand) {
    if (infer::has(pages, sign)) out.text.append(command).append("\n");
  }
  if (document.only_drawings)
    out.text +=
        "\\usepackage[active,tightpage]{preview}\\PreviewEnvironment{tikzpicture}\n"
        "\\AddToHook{env/tikzpicture/before}{\\leavevmode}\n";
  out.text += "\\graphicspath{{" + picture_folder + "/}}\n\\gavelfooter{" + latex_text(document.contest) +
              "}\n\\begin{document}\n";
  for (const char32_t code : codes)
    out.text += fmt::format("\\gavelcharacter{{{:X}}}\n", static_cast<unsigned>(code));
  out.text += pages + "\\typeout{" + kEndInLog + "}\n\\end{document}\n";
  return out;
}

}  // namespace gavel::statement
