#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string_view>

namespace gavel::statement {

using MarkdownTree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

/// Parses GitHub's Markdown, with tables, footnotes and struck text.
MarkdownTree parse_markdown(std::string_view source);

/// The whole text of a node that is a formula between dollar signs, a mark such as `{{samples}}`, or a
/// picture's
/// `{width=50%}`. It is empty for any other node.
std::string_view formula_or_mark(cmark_node* node);

}  // namespace gavel::statement
