#include "judge/statement/source/markdown_inlines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "checkers/text.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"

namespace gavel::statement {
namespace {

/// Commands that reach files, or that change what later text means. A formula has no use for them.
constexpr std::string_view kCommandBeyondFormula =
    R"(\^\^|\\(?:(?:begin|end) *\{ *(?!(?:[a-zA-Z]?matrix|smallmatrix|cases|array|aligned|gathered|split)\})[^}]*\}?)"
    R"(|(?:begin|end)(?! *\{)[a-zA-Z]*|[a-zA-Z]*(?i:input|include|import|file|open[io]|write|csname|code|lua|special|command|environment)"
    R"(|package|verb|token|syntax|usename|makeat|xetex|pdf|expandafter)[a-zA-Z]*)"
    R"(|(?:[egx]?def|let|read|readline|font|href|url|lowercase|uppercase)(?![a-zA-Z])))";

bool is_in_table(cmark_node* block) {
  return block != nullptr && std::string_view(cmark_node_get_type_string(block)) == "table_cell";
}

std::string_view literal_of(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  return literal == nullptr ? "" : literal;
}

bool has_balanced_braces(std::string_view formula) {
  int depth = 0;
  for (std::size_t at = 0; at < formula.size() && depth >= 0; ++at) {
    depth += formula[at] == '{' ? 1 : formula[at] == '}' ? -1 : 0;
    if (formula[at] == '\\') ++at;
  }
  return depth == 0;
}

}  // namespace

std::string plain_text_of(cmark_node* node) {
  std::string text;
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(node), cmark_iter_free);
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    cmark_node* part = cmark_iter_get_node(walk.get());
    if (event != CMARK_EVENT_ENTER || literal_of(part).starts_with("<!--")) continue;
    const cmark_node_type type = cmark_node_get_type(part);
    text += !formula_or_mark(part).empty() ? infer::replaced(literal_of(part), R"([$\\{}])", "")
            : type == CMARK_NODE_SOFTBREAK ? " "
                                           : std::string(literal_of(part));
  }
  return text;
}

std::size_t InlineWriter::line_of(std::string_view part) const {
  const auto first = static_cast<std::size_t>(std::max(1, cmark_node_get_start_line(block_)));
  std::size_t start = 0;
  for (std::size_t line = 1; line < first; ++line) start = source_.find('\n', start) + 1;
  const std::size_t found = source_.find(part.substr(0, part.find('\n')), start);
  return found == std::string_view::npos ? first : line_at(source_, found);
}

std::string InlineWriter::write(cmark_node* block) {
  cmark_node* const outer = std::exchange(block_, block);
  std::string latex = run(cmark_node_first_child(block));
  block_ = outer;
  return latex;
}

std::string InlineWriter::run(cmark_node* first, const cmark_node* end) {
  if (depth_ == kDeepestMarkdown) {
    builder_.fault(line_of(""), fmt::format("this is nested more than {} deep", kDeepestMarkdown));
    return "";
  }
  ++depth_;
  std::string latex;
  for (cmark_node* node = first; node != end; node = cmark_node_next(node)) latex += one(node);
  --depth_;
  return latex;
}

/// Moves `node` on to the last of the nodes that it takes with it.
std::string InlineWriter::one(cmark_node*& node) {
  const auto inside = [&](const char* command) {
    return command + ("{" + run(cmark_node_first_child(node)) + "}");
  };
  switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT:
      return text(node);
    case CMARK_NODE_SOFTBREAK:
      return "\n";
    case CMARK_NODE_LINEBREAK:
      return "\\newline\n";
    case CMARK_NODE_CODE:
      return latex_code(literal_of(node));
    case CMARK_NODE_EMPH:
      return inside("\\emph");
    case CMARK_NODE_STRONG:
      return inside("\\textbf");
    case CMARK_NODE_HTML_INLINE:
      return formula_or_mark(node).empty() ? tag(node) : filled_in(std::string(literal_of(node)));
    case CMARK_NODE_LINK:
      return link(node);
    case CMARK_NODE_IMAGE:
      return image(node);
    case CMARK_NODE_FOOTNOTE_REFERENCE: {
      const std::string note = footnote_(std::stoul(std::string(literal_of(node))));
      // LaTeX loses a footnote that stands in a table or a heading.
      return cmark_node_get_type(block_) == CMARK_NODE_PARAGRAPH ? "\\footnote{" + note + "}"
                                                                 : " (" + note + ")";
    }
    default:
      return inside("\\sout");
  }
}

std::string InlineWriter::filled_in(const std::string& whole) {
  const std::size_t sides = whole[0] == whole[1] ? 2 : 1;
  const std::string content = whole.substr(sides, whole.size() - 2 * sides);
  if (whole[0] == '$') return formula(content, sides == 2 && !is_in_table(block_), line_of(whole));
  if (sides == 1) return latex_text(whole);
  const std::string words = infer::replaced(content, "^ +| +$", "");
  if (infer::has(words, "^(?:samples?|groups|constraints)$") &&
      (depth_ > 1 || cmark_node_get_type(block_) != CMARK_NODE_PARAGRAPH ||
       cmark_node_get_type(cmark_node_parent(block_)) != CMARK_NODE_DOCUMENT)) {
    builder_.fault(line_of(whole), whole + " needs a paragraph of its own");
    return "";
  }
  return builder_.mark(words, line_of(whole));
}

std::string InlineWriter::text(cmark_node* node) {
  const std::string_view literal = literal_of(node);
  if (const auto command = infer::search(
          literal, R"(\\(?:[lg]eq?|neq|cdots?|l?dots|times|frac|sum|sqrt|text[a-z]*)(?![a-zA-Z]))"))
    builder_.fault(line_of((*command)[0]), (*command)[0] + " stands outside a formula",
                   "put a formula between dollar signs, and code between backticks");
  const bool follows_space = cmark_node_previous(node) == nullptr ||
                             cmark_node_get_type(cmark_node_previous(node)) == CMARK_NODE_SOFTBREAK;
  // LaTeX prints every straight quotation mark as a closing one.
  return latex_text(rewritten(literal, R"((?<![^\s(\[])(["'])(?!\s)|")", [&](const RegexMatch& quote) {
    const bool opens = !quote[1].empty() && (quote.begin > 0 || follows_space);
    return std::string(quote[0] == "'" ? (opens ? "‘" : "'") : opens ? "“" : "”");
  }));
}

std::string InlineWriter::formula(std::string_view text, bool is_displayed, std::size_t line) {
  std::string latex = with_spelled_signs(text);
  // These are MathJax's ways, which LaTeX does not take as they are.
  latex = infer::replaced(latex, R"((\\begin|\\end)\{(align|gather)\*?\})", "$1{$2ed}");
  latex = infer::replaced(latex, R"(\\(?:begin|end)\{equation\*?\})", "");
  latex = rewritten(latex, R"(\\[lg]t(?![a-zA-Z])|\\.|[%#]|\n\s*\n)", [](const RegexMatch& part) {
    const std::string& found = part[0];
    return found == "\\lt"     ? "<"
           : found == "\\gt"   ? ">"
           : found[0] == '\n'  ? "\n"
           : found.size() == 1 ? "\\" + found
                               : found;
  });
  const auto command = infer::search(latex, kCommandBeyondFormula);
  if (command || !has_balanced_braces(latex)) {
    builder_.fault(line, command ? "a formula cannot use " + printable((*command)[0], 40)
                                 : "the braces of the formula '" + printable(text, 60) + "' do not match");
    return latex_code(text);
  }
  if (infer::has(latex, R"(\\\\)") && !infer::has(latex, R"(\\begin|\\substack)"))
    latex = "\\begin{gathered}" + latex + "\\end{gathered}";
  return is_displayed ? "\\[" + latex + "\\]" : "\\(" + latex + "\\)";
}

std::string InlineWriter::tag(cmark_node*& node) {
  static const std::map<std::string, std::string, std::less<>> commands{{"<b>", "\\textbf"},
                                                                        {"<strong>", "\\textbf"},
                                                                        {"<i>", "\\emph"},
                                                                        {"<em>", "\\emph"},
                                                                        {"<var>", "\\emph"},
                                                                        {"<u>", "\\underline"},
                                                                        {"<sub>", "\\textsubscript"},
                                                                        {"<sup>", "\\textsuperscript"},
                                                                        {"<code>", "\\texttt"},
                                                                        {"<tt>", "\\texttt"},
                                                                        {"<kbd>", "\\texttt"}};
  const std::string literal(literal_of(node));
  if (literal.starts_with("<!--")) return "";
  if (infer::has(literal, R"(^<br */?>$)")) return "\\mbox{}\\newline ";
  if (infer::has(literal, R"(^<img\s)")) return picture_of_tag(literal, line_of(literal));
  if (const auto command = commands.find(literal); command != commands.end()) {
    for (cmark_node* end = cmark_node_next(node); end != nullptr; end = cmark_node_next(end)) {
      if (cmark_node_get_type(end) != CMARK_NODE_HTML_INLINE || !formula_or_mark(end).empty()) continue;
      if (literal_of(end) != "</" + literal.substr(1)) break;
      const std::string inside = run(cmark_node_next(node), end);
      node = end;
      return command->second + "{" + inside + "}";
    }
  }
  // Any other is text, such as the <int> of vector<int>.
  if (literal.starts_with("</"))
    builder_.warn(line_of(literal), "the tag " + printable(literal, 40) + " is printed as text",
                  "use Markdown in place of HTML");
  return latex_text(literal);
}

std::string InlineWriter::link(cmark_node* node) {
  const std::string address = cmark_node_get_url(node);
  std::string words = run(cmark_node_first_child(node));
  if (!infer::has(address, "^(?i:https?://|mailto:)")) {
    builder_.warn(line_of(address),
                  "'" + printable(address, 60) + "' is not on the web, so only the link's text is shown");
    return words;
  }
  const std::string encoded = rewritten(address, R"([^\w:/?#@!&'()*+,;=.%-])", [](const RegexMatch& byte) {
    return fmt::format("%{:02X}", static_cast<unsigned char>(byte[0][0]));
  });
  return "\\href{" + infer::replaced(encoded, "[%#&]", "\\$0") + "}{" + words + "}";
}

std::string InlineWriter::image(cmark_node*& node) {
  const std::string address = cmark_node_get_url(node);
  const std::string description = plain_text_of(node);
  std::string percent;
  cmark_node* next = cmark_node_next(node);
  if (const auto width = infer::search(formula_or_mark(next), R"(^\{ *width *= *(\d+))")) {
    percent = (*width)[1];
    node = next;
  }
  return picture(address, description, percent, line_of(address));
}

std::string InlineWriter::picture_of_tag(const std::string& tag, std::size_t line) {
  const auto attribute = [&](const std::string& name) {
    const auto found = infer::search(tag, R"(\s)" + name + R"re(\s*=\s*(?|"([^"]*)"|'([^']*)'|([^\s>]+)))re");
    return found ? (*found)[1] : "";
  };
  const std::string width = attribute("width");
  return picture(attribute("src"), attribute("alt"), infer::has(width, R"(^\d+%$)") ? width : "", line);
}

std::string InlineWriter::picture(const std::string& address, const std::string& description,
                                  const std::string& percent, std::size_t line) {
  const std::string decoded = rewritten(address, "%(?!00)([0-9A-Fa-f]{2})", [](const RegexMatch& code) {
    return std::string(1, static_cast<char>(std::stoi(code[1], nullptr, 16)));
  });
  const std::optional<std::string> name = builder_.picture(decoded, line, description);
  if (!name) return latex_text(description);
  if (is_in_table(block_)) return "\\includegraphics[width=0.2\\textwidth]{" + *name + "}";
  const std::string size = percent.empty()
                               ? "width=0.6\\textwidth,height=0.3\\textheight"
                               : fmt::format("width={:.2f}\\textwidth,height=0.8\\textheight",
                                             std::clamp(std::stoi(percent.substr(0, 4)), 1, 100) / 100.0);
  return "\\begin{center}\\includegraphics[" + size + ",keepaspectratio]{" + *name + "}\\end{center}";
}

}  // namespace gavel::statement
