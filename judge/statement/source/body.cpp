#include "judge/statement/source/body.hpp"

#include <algorithm>
#include <utility>

#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/word_list.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/body_builder.hpp"
#include "judge/statement/source/constraints.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"
#include "judge/statement/source/table.hpp"
#include "judge/system/files.hpp"

namespace gavel::statement {
namespace {

constexpr Bytes kLargestStatement = mib(1);
constexpr Bytes kLargestPicture = mib(32);

/// The extension that fits a picture's bytes; empty if they are no picture.
std::string kind_of_picture(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return ".png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return ".jpg";
  if (bytes.starts_with("%PDF")) return ".pdf";
  if (bytes.starts_with("GIF8")) return ".gif";
  if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") return ".webp";
  return infer::has(bytes.substr(0, 4096), R"(<svg[\s>])") ? ".svg" : "";
}

/// `source` without the bytes that are not text. The first of them is a fault.
std::string only_text(std::string_view source, BodyBuilder& builder) {
  std::string text;
  for (std::size_t at = 0; at < source.size();) {
    const auto [code, size] = detail::first_character(source.substr(at));
    if (size > 0 && (code >= 0x20 || code == '\n' || code == '\t')) {
      text += source.substr(at, size);
    } else if (code == '\r' || code == '\f') {
      text += '\n';
    } else if (builder.body.faults.empty()) {
      builder.fault(line_at(source, at),
                    "the byte " + printable(source.substr(at, 1)) + " is not text in UTF-8",
                    "save the statement as UTF-8");
    }
    at += std::max<std::size_t>(size, 1);
  }
  return text;
}

}  // namespace

BodyBuilder::BodyBuilder(const Problem& problem, const StatementText& text, std::string prefix)
    : problem(problem), text(text), body{text.file.lexically_normal()}, prefix_(std::move(prefix)) {}

void BodyBuilder::fault(std::size_t line, const std::string& message, const std::string& hint) {
  body.faults.push_back({{body.file, line}, message, hint});
}

void BodyBuilder::warn(std::size_t line, const std::string& message, const std::string& hint) {
  body.warnings.push_back({{body.file, line}, message, hint});
}

std::string BodyBuilder::mark(const std::string& words, std::size_t line) {
  body.has_generated_parts = true;
  if (words == "sample" || words == "samples")
    return {'\n', '\n', words == "sample" ? kNextSample : kRemainingSamples, '\n', '\n'};
  if (words == "groups") {
    placed_groups_ = true;
    std::string table = table_of_groups(problem, text.language);
    if (table.empty()) fault(line, "the problem has no groups with points");
    return table;
  }
  if (words == "constraints") return constraints("", line);
  if (const auto bounds = infer::search(words, R"(^bounds +(\S+)$)")) return constraints((*bounds)[1], line);
  const std::string near = suggestion(words, {"sample", "samples", "groups", "constraints", "bounds NAME"});
  fault(line, "unknown mark {{" + printable(words, 40) + "}}", near);
  return latex_text("{{" + words + "}}");
}

std::string BodyBuilder::constraints(const std::string& variable, std::size_t line) {
  if (!problem.input) {
    fault(line, "constraints come from the description of the input, and there is none",
          "add 'input' to gavel.yaml");
    return "";
  }
  const Constraints all = constraints_of(*problem.input, text.language);
  if (variable.empty()) {
    std::string left_out;
    for (const std::string& rule : all.left_out) detail::join(left_out, "; ", rule);
    if (!left_out.empty())
      warn(line, "make sure that the text says what the list of constraints does not: " + left_out);
    return all.rules.empty() ? "" : all.list();
  }
  std::string latex = all.of(variable);
  Words known;
  for (const Constraints::Rule& rule : all.rules) {
    if (!rule.variable.empty() && !is_one_of(rule.variable, known)) known.push_back(rule.variable);
  }
  if (latex.empty())
    fault(line, "the description has no bounds for '" + printable(variable, 40) + "' that a formula can show",
          suggestion(variable, known));
  return latex;
}

std::optional<fs::path> BodyBuilder::file(const std::string& name, const Words& extensions,
                                          std::size_t line) {
  const std::string shown = "'" + printable(name, 80) + "'";
  if (infer::has(name, R"(^(?:[a-zA-Z][\w+.-]+:|//))")) {
    fault(line, shown + " is not a file of the problem", "save it beside the statement");
    return std::nullopt;
  }
  for (const std::string& extension : extensions) {
    const fs::path path = text.file.parent_path() / (name + extension);
    std::error_code failed;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), failed);
    if (!failed && !is_within(real, fs::canonical(problem.folder))) {
      fault(line, shown + " lies outside the problem's folder", "copy it into the folder");
      return std::nullopt;
    }
    if (!failed && fs::is_regular_file(real, failed)) return path.lexically_normal();
  }
  fault(line, "there is no file " + shown, "a name starts from the statement's own folder");
  return std::nullopt;
}

std::optional<std::string> BodyBuilder::picture(const std::string& name, std::size_t line,
                                                const std::string& description) {
  const std::optional<fs::path> path = file(name, {"", ".pdf", ".png", ".jpg", ".jpeg"}, line);
  if (!path) return std::nullopt;
  std::vector<Picture>& pictures = body.pictures;
  if (const auto known = std::ranges::find(pictures, *path, &Picture::file); known != pictures.end())
    return known->name;
  const Blob bytes = read_file(*path);
  const std::string kind = kind_of_picture(bytes.view());
  if (kind.empty() || bytes.size() > kLargestPicture.count) {
    fault(line, "'" + printable(name, 80) +
                    (kind.empty() ? "' is not a picture in PNG, JPEG, PDF, SVG, GIF or WebP"
                                  : "' is larger than the limit of " + to_text(kLargestPicture)));
    return std::nullopt;
  }
  const std::string stem =
      prefix_ + infer::replaced(path->stem().string().substr(0, 60), "^-|[^A-Za-z0-9_-]+", "_");
  std::string plain = stem + kind;
  while (std::ranges::count(pictures, plain, &Picture::name) > 0) plain.insert(stem.size(), "_");
  pictures.push_back({plain, *path, bytes, description});
  return plain;
}

Body BodyBuilder::finish() {
  // The statement of another system's package has no marks, so it is likely to have a table of its own.
  const bool has_own_table = problem.imported && infer::has(body.latex, R"(\\begin\{(?:tabular|longtable))");
  if (const std::string table =
          placed_groups_ || has_own_table ? "" : table_of_groups(problem, text.language);
      !table.empty()) {
    const std::size_t samples =
        std::min(body.latex.find_first_of({kNextSample, kRemainingSamples}), body.latex.size());
    // If the samples open a section, the table goes before that.
    const auto opened =
        infer::search(std::string_view(body.latex).substr(0, samples), R"(\\section\*?\{[^\n]*\}\s*$)");
    const std::string scoring = heading(text.language, "scoring");
    const std::size_t own = body.latex.find(scoring.substr(1));
    if (own != std::string::npos) {
      body.latex.insert(own + scoring.size() - 1, table);
    } else {
      body.latex.insert(opened ? opened->begin : samples, scoring + table + "\n");
    }
  }
  if (body.title.empty()) body.title = text.title.empty() ? problem.name : text.title;
  if (body.latex_title.empty()) body.latex_title = latex_text(body.title);
  return std::move(body);
}

bool is_typeset(const StatementText& text) {
  return is_one_of(text.file.extension().native(), {".md", ".markdown", ".tex"});
}

std::string source_of(const StatementText& text) {
  const Blob bytes = read_text(text.file);
  return text.rewrite ? text.rewrite(bytes.view()) : std::string(bytes.view());
}

Body read_body(const Problem& problem, const StatementText& text, const std::string& prefix) {
  BodyBuilder builder(problem, text, prefix);
  const std::string source = source_of(text);
  if (source.size() > kLargestStatement.count) {
    builder.fault(0, "a statement may have at most " + to_text(kLargestStatement));
  } else if (!infer::has(source, R"(\S)")) {
    builder.fault(0, "the statement is empty");
  } else {
    (text.file.extension() == ".tex" ? read_latex : read_markdown)(only_text(source, builder), builder);
  }
  return builder.finish();
}

}  // namespace gavel::statement
