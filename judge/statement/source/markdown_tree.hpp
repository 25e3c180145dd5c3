#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string_view>

namespace gavel::statement {

using MarkdownTree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

/// Parses GitHub's Markdown, with tables, footnotes and struck text. A formula between dollar signs, a mark
/// such as `{{samples}}` and a picture's `{width=50%}` each become a custom inline node, whose `on_enter` is
/// its whole text.
MarkdownTree parse_markdown(std::string_view source);

}  // namespace gavel::statement
