// Writes the blocks of a Markdown tree as LaTeX.

#include <cmark-gfm-core-extensions.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/markdown_inlines.hpp"
#include "judge/statement/source/table.hpp"

namespace gavel::statement {
namespace {

std::vector<cmark_node*> children_of(cmark_node* node) {
  std::vector<cmark_node*> children;
  for (cmark_node* child = cmark_node_first_child(node); child != nullptr; child = cmark_node_next(child))
    children.push_back(child);
  return children;
}

std::size_t first_line_of(cmark_node* node) {
  return static_cast<std::size_t>(cmark_node_get_start_line(node));
}

class BlockWriter {
 public:
  BlockWriter(std::string_view source, BodyBuilder& builder)
      : builder_(builder),
        tree_(parse_markdown(source)),
        inlines_(builder, source, [this](std::size_t number) { return footnote(number); }) {
    for (TokenReader lines(source); !lines.rest().empty();) lines_.push_back(lines.next_line());
  }

  void write() {
    std::vector<cmark_node*> blocks = children_of(tree_.get());
    for (cmark_node* node : blocks) {
      if (cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_DEFINITION) footnotes_.push_back(node);
    }
    take_title(blocks);
    for (cmark_node* node : blocks) {
      if (const int level = cmark_node_get_heading_level(node); level > 0)
        top_level_ = std::min(top_level_, level);
    }
    std::string& latex = builder_.body.latex;
    for (cmark_node* node : blocks) {
      const std::string next = block(node);
      // LaTeX puts an empty line above a formula that starts a paragraph.
      if (next.starts_with("\\[") && latex.ends_with("\n\n")) latex.pop_back();
      latex += next;
    }
  }

 private:
  /// A first heading is the title, unless it is one of several sections of the highest level.
  void take_title(std::vector<cmark_node*>& blocks) {
    const auto first = std::ranges::find_if(
        blocks, [](cmark_node* node) { return cmark_node_get_type(node) != CMARK_NODE_HTML_BLOCK; });
    if (first == blocks.end() || cmark_node_get_heading_level(*first) != 1) return;
    const std::string title = plain_text_of(*first);
    const auto peers = std::ranges::count(blocks, 1, cmark_node_get_heading_level);
    if (peers > 1 && builder_.problem.imported && title != builder_.problem.name) return;
    builder_.body.title = title;
    builder_.body.latex_title = inlines_.write(*first);
    blocks.erase(first);
  }

  std::string blocks_in(cmark_node* parent) {
    if (depth_ == kDeepestMarkdown) {
      builder_.fault(first_line_of(parent),
                     fmt::format("this is nested more than {} deep", kDeepestMarkdown));
      return "";
    }
    ++depth_;
    std::string latex;
    for (cmark_node* node : children_of(parent)) latex += block(node);
    --depth_;
    return latex;
  }

  std::string block(cmark_node* node) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_PARAGRAPH:
        return paragraph(node);
      case CMARK_NODE_HEADING:
        heading_ = plain_text_of(node);
        return (cmark_node_get_heading_level(node) <= top_level_ ? "\\section*{" : "\\subsection*{") +
               inlines_.write(node) + "}\n";
      case CMARK_NODE_BLOCK_QUOTE:
        return "\\begin{quote}\n" + blocks_in(node) + "\\end{quote}\n\n";
      case CMARK_NODE_LIST:
        return list(node);
      case CMARK_NODE_CODE_BLOCK:
        return code(node);
      case CMARK_NODE_HTML_BLOCK:
        return html(node);
      case CMARK_NODE_THEMATIC_BREAK:
        return "\\begin{center}\\rule{0.5\\textwidth}{0.4pt}\\end{center}\n\n";
      case CMARK_NODE_FOOTNOTE_DEFINITION:
        return "";
      default:
        return table(node);
    }
  }

  std::string paragraph(cmark_node* node) {
    const std::string latex = inlines_.write(node);
    if (latex.find("\\$\\$") != std::string::npos)
      builder_.fault(
          first_line_of(node), "this paragraph has a $$ that is not closed",
          "a formula cannot hold an empty line, or a line that starts as a list or a heading does");
    // Pictures that follow each other stand side by side.
    return infer::replaced(latex, R"(\\end\{center\}\s*\\begin\{center\}(?=\\includegraphics))", "\\quad ") +
           "\n\n";
  }

  std::string footnote(std::size_t number) {
    if (in_footnote_ || number == 0 || number > footnotes_.size()) {
      builder_.fault(0, "a footnote cannot have a footnote");
      return "";
    }
    in_footnote_ = true;
    const std::string latex = blocks_in(footnotes_[number - 1]);
    in_footnote_ = false;
    return infer::replaced(latex, R"(\s+$)", "");
  }

  std::string list(cmark_node* node) {
    constexpr std::array kCounters{"enumi", "enumii", "enumiii", "enumiv"};
    const bool is_numbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST;
    const std::string kind = is_numbered ? "{enumerate}\n" : "{itemize}\n";
    if (lists_ == kCounters.size()) {
      builder_.fault(first_line_of(node), "lists can be nested only four deep");
      return "";
    }
    std::string latex = "\\begin" + kind;
    if (const int start = cmark_node_get_list_start(node); is_numbered && start != 1)
      latex += fmt::format("\\setcounter{{{}}}{{{}}}\n", kCounters.at(numbered_lists_), start - 1);
    ++lists_;
    numbered_lists_ += is_numbered ? 1 : 0;
    for (cmark_node* item : children_of(node))
      latex += "\\item{} " + infer::replaced(blocks_in(item), R"(\n+$)", "") + "\n";
    numbered_lists_ -= is_numbered ? 1 : 0;
    --lists_;
    return latex + "\\end" + kind + "\n";
  }

  std::string code(cmark_node* node) {
    const std::string text = cmark_node_get_literal(node);
    if (std::string_view(cmark_node_get_fence_info(node)) == "math")
      return inlines_.formula(infer::replaced(text, R"(\s+$)", ""), true, first_line_of(node)) + "\n\n";
    builder_.body.blocks.push_back({text, first_line_of(node), heading_});
    const std::string spaced = infer::replaced(text, "\t", "    ");
    if (!in_footnote_ && !infer::has(text, R"(\\end *\{verbatim\})"))
      return "\\begin{verbatim}\n" + spaced + "\\end{verbatim}\n\n";
    std::string latex;
    for (TokenReader lines(spaced); !lines.rest().empty();)
      detail::join(latex, "\\newline\n", latex_code(infer::replaced(lines.next_line(), "\n", "") + " "));
    return "\\begin{quote}\n" + latex + "\n\\end{quote}\n\n";
  }

  /// Comments are dropped, and pictures are taken out of the tags that centre them.
  std::string html(cmark_node* node) {
    std::string latex;
    const std::string rest = rewritten(cmark_node_get_literal(node),
                                       R"((?si)<!--.*?-->|(<img\s[^>]*>)|</?(?:center|div|p|br)\b[^>]*>|\s+)",
                                       [&](const RegexMatch& part) {
                                         if (!part[1].empty())
                                           latex += inlines_.picture_of_tag(part[1], first_line_of(node));
                                         return std::string();
                                       });
    if (rest.empty()) return latex + "\n\n";
    builder_.fault(first_line_of(node), "this HTML cannot be typeset",
                   "write it in Markdown, or between backticks if it is text");
    return latex + latex_text(infer::replaced(cmark_node_get_literal(node), R"((?s)<!--.*?(?:-->|$))", "")) +
           "\n\n";
  }

  std::string table(cmark_node* node) {
    const std::size_t columns = cmark_gfm_extensions_get_table_columns(node);
    std::string alignments;
    for (std::size_t column = 0; column < columns; ++column) {
      const auto letter = static_cast<char>(cmark_gfm_extensions_get_table_alignments(node)[column]);
      alignments += letter == 0 ? 'l' : letter;
    }
    std::vector<Words> rows;
    for (cmark_node* row : children_of(node)) {
      if (!rows.empty()) check_cells(first_line_of(row), columns);
      rows.emplace_back();
      for (cmark_node* cell : children_of(row)) rows.back().push_back(inlines_.write(cell));
    }
    return latex_table(rows, alignments) + "\n";
  }

  /// Markdown drops the cells that the header has no column for.
  void check_cells(std::size_t line, std::size_t columns) {
    const std::string row = infer::replaced(lines_.at(line - 1), R"(\\\||^[\s>]*\||\|\s*$)", "");
    if (const auto cells = static_cast<std::size_t>(std::ranges::count(row, '|')) + 1; cells > columns)
      builder_.fault(line, fmt::format("this row has {} cells, and the header has {}", cells, columns),
                     "within a cell, a bar is written \\|");
  }

  BodyBuilder& builder_;
  MarkdownTree tree_;
  InlineWriter inlines_;
  std::vector<std::string_view> lines_;
  std::vector<cmark_node*> footnotes_;
  std::string heading_;
  int top_level_ = 6;
  int depth_ = 0;
  std::size_t lists_ = 0;
  std::size_t numbered_lists_ = 0;
  bool in_footnote_ = false;
};

}  // namespace

void read_markdown(std::string_view source, BodyBuilder& builder) { BlockWriter(source, builder).write(); }

}  // namespace gavel::statement
