#include "judge/statement/source/markdown_tree.hpp"

#include <cmark-gfm-core-extensions.h>

#include <cstdint>
#include <mutex>
#include <string>

#include "judge/infer/text/matching.hpp"

namespace gavel::statement {
namespace {

constexpr int kLongestFormula = 8192;

/// The dollar signs of "5$ or 6$" and of "$5 and $6" are money.
constexpr std::string_view kFormulaOrMark =
    R"(\G(?:\$\$(?:[^$\\]|\\[\s\S]|\$(?!\$))++\$\$)"
    R"(|(?:(?<!\d)(?<!\d )\$|\$(?![\s.,;:)]))(?!\d[^$\\^_<=]*\s\$)(?:[^$\\`]|\\[\s\S])++\$(?!\d))"
    R"(|\{\{ *[A-Za-z][\w. ]*\}\}|(?<=\))\{ *width *= *\d+% *\}))";

cmark_node* match_formula_or_mark(cmark_syntax_extension* /*extension*/, cmark_parser* /*parser*/,
                                  cmark_node* /*parent*/, unsigned char character,
                                  cmark_inline_parser* inlines) {
  if (character != '$' && character != '{') return nullptr;
  const int start = cmark_inline_parser_get_offset(inlines);
  std::string text;
  for (int at = start - 2; at < start; ++at)
    text += at < 0 ? ' ' : static_cast<char>(cmark_inline_parser_peek_at(inlines, at));
  // The library has no call that gives the length of the text, but a NUL ends it.
  for (int at = start; at < start + kLongestFormula && cmark_inline_parser_peek_at(inlines, at) != 0; ++at)
    text += static_cast<char>(cmark_inline_parser_peek_at(inlines, at));
  const auto found = infer::search(text, kFormulaOrMark, 2);
  if (!found) return nullptr;
  cmark_inline_parser_set_offset(inlines, start + static_cast<int>((*found)[0].size()));
  // A table's cell drops any node of a custom type. A real tag is told from this one by its '<'.
  cmark_node* node = cmark_node_new(CMARK_NODE_HTML_INLINE);
  cmark_node_set_literal(node, (*found)[0].c_str());
  return node;
}

cmark_syntax_extension* new_formula_extension() {
  cmark_syntax_extension* extension = cmark_syntax_extension_new("formulas");
  cmark_llist* characters = nullptr;
  for (const char character : {'$', '{'}) {
    characters = cmark_llist_append(cmark_get_default_mem_allocator(), characters,
                                    reinterpret_cast<void*>(static_cast<std::uintptr_t>(character)));
  }
  cmark_syntax_extension_set_special_inline_chars(extension, characters);
  cmark_syntax_extension_set_match_inline_func(extension, match_formula_or_mark);
  return extension;
}

}  // namespace

std::string_view formula_or_mark(cmark_node* node) {
  if (cmark_node_get_type(node) != CMARK_NODE_HTML_INLINE) return {};
  const std::string_view literal = cmark_node_get_literal(node);
  return literal.starts_with('<') ? std::string_view() : literal;
}

MarkdownTree parse_markdown(std::string_view source) {
  // The library keeps the special characters of extensions in a global table.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  static cmark_syntax_extension* const formulas = new_formula_extension();
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE), cmark_parser_free);
  for (cmark_syntax_extension* extension :
       {formulas, cmark_find_syntax_extension("table"), cmark_find_syntax_extension("strikethrough")})
    cmark_parser_attach_syntax_extension(parser.get(), extension);
  cmark_parser_feed(parser.get(), source.data(), source.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

}  // namespace gavel::statement
