#include <algorithm>

#include "judge/formats/kattis/statement.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/body.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

/// Whether the file is written for this format, and needs nothing but the files that are copied with it.
bool can_be_copied(const Problem& problem, const StatementText& text, const statement::Body& body,
                   bool legacy) {
  const std::string source = statement::source_of(text);
  const auto is_copied = [&](const statement::Picture& picture) {
    return picture.file.parent_path() == body.file.parent_path() &&
           std::ranges::any_of(problem.statement,
                               [&](const fs::path& file) { return file.lexically_normal() == picture.file; });
  };
  if (body.has_generated_parts || source != read_text(text.file).view() ||
      !std::ranges::all_of(body.pictures, is_copied))
    return false;
  if (text.file.extension() == ".tex") return source.find("\\problemname") != std::string::npos;
  return !legacy && text.file.filename().native().starts_with("problem.") && text.file.stem().has_extension();
}

/// The format's tools add the limits and the samples themselves, after the text.
std::string package_latex(const statement::Body& body, const std::string& title, const std::string& folder,
                          ExportedFiles& out) {
  std::string latex = body.latex;
  std::erase_if(latex, [](char byte) {
    return byte == statement::kNextSample || byte == statement::kRemainingSamples;
  });
  for (const statement::Picture& picture : body.pictures) {
    if (infer::has(picture.name, R"(\.(?:png|jpg|pdf)$)")) {
      out.add(folder + picture.name, picture.bytes);
      continue;
    }
    out.note_loss("the picture " + picture.file.filename().string() +
                  ", which LaTeX cannot show: save it as PNG");
    latex = infer::replaced(latex, R"(\\includegraphics(?:\[[^\]]*\])?\{\Q)" + picture.name + R"(\E\})", "");
  }
  for (const Diagnostic& fault : body.faults) out.note_loss("a part of the statement: " + fault.text());
  const std::string name = title == body.title ? body.latex_title : statement::latex_text(title);
  const std::string plain =
      name == title ? "" : "%% plainproblemname: " + infer::replaced(title, R"(\s+)", " ") + "\n";
  // A heading that stood only above the samples has nothing left under it.
  latex = infer::replaced(latex, R"(\\section\*\{[^{}]*\}\s*\z)", "");
  return plain + "\\problemname{" + name + "}\n\n" + latex;
}

}  // namespace

std::map<std::string, std::string> write_statement(const Problem& problem, bool legacy, ExportedFiles& out) {
  const std::string folder = legacy ? "problem_statement/" : "statement/";
  if (problem.statement_texts.empty())
    out.note_loss("a statement, which the format requires: the problem has none");
  for (const fs::path& file : problem.statement) {
    if (std::ranges::count(problem.statement_texts, file, &StatementText::file) == 0)
      out.add(folder + file.filename().string(), read_file(file));
  }
  std::map<std::string, std::string> names;
  for (const StatementText& text : problem.statement_texts) {
    const bool is_main = names.empty();
    const std::string stem = folder + "problem." + text.language;
    std::string& name = names[text.language] = text.title.empty() ? problem.name : text.title;
    if (!statement::is_typeset(text)) {
      out.add(stem + text.file.extension().string(), read_file(text.file));
      continue;
    }
    const statement::Body body = statement::read_body(problem, text, is_main ? "" : text.language + "-");
    if (!is_main && text.title.empty()) name = body.title;
    if (can_be_copied(problem, text, body, legacy)) {
      out.add(stem + text.file.extension().string(), read_file(text.file));
    } else {
      out.add(stem + ".tex",
              package_latex(body, text.file.extension() == ".tex" ? body.title : name, folder, out));
    }
  }
  return names;
}

}  // namespace gavel::kattis
