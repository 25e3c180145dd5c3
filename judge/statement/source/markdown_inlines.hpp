#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/statement/source/body_builder.hpp"
#include "judge/statement/source/markdown_tree.hpp"

namespace gavel::statement {

/// Writes the running text of a Markdown tree as LaTeX.
class InlineWriter {
 public:
  /// `footnote` gives the LaTeX of the footnote with a number.
  InlineWriter(BodyBuilder& builder, std::string_view source,
               std::function<std::string(std::size_t)> footnote)
      : builder_(builder), source_(source), footnote_(std::move(footnote)) {}

  /// The text of a paragraph, a heading or a table's cell.
  std::string write(cmark_node* block);

  /// A formula, with the checks that keep it from being anything more.
  std::string formula(std::string_view text, bool is_displayed, std::size_t line);

  /// The picture that an `<img>` tag names.
  std::string picture_of_tag(const std::string& tag, std::size_t line);

 private:
  /// The nodes from `first` up to `end`.
  std::string run(cmark_node* first, const cmark_node* end = nullptr);
  std::string one(cmark_node*& node);
  std::string text(cmark_node* node);
  /// A formula or a mark, given with its signs.
  std::string filled_in(const std::string& whole);
  std::string tag(cmark_node*& node);
  std::string link(cmark_node* node);
  std::string image(cmark_node*& node);
  std::string picture(const std::string& address, const std::string& description, const std::string& percent,
                      std::size_t line);
  /// The first line of the present block, or below it, that holds `part`.
  std::size_t line_of(std::string_view part) const;

  BodyBuilder& builder_;
  std::string_view source_;
  std::function<std::string(std::size_t)> footnote_;
  cmark_node* block_ = nullptr;
  int depth_ = 0;
};

/// The words of a node, without any markup.
std::string plain_text_of(cmark_node* node);

/// How deep lists, quotations and emphasis may nest.
constexpr int kDeepestMarkdown = 32;

}  // namespace gavel::statement
