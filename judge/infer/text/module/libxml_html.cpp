#include <libxml/HTMLparser.h>

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "judge/infer/text/html.hpp"

namespace gavel::infer {
namespace {

std::string_view view_of(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool attribute_has(const xmlNode& node, std::string_view name, std::string_view part) {
  for (const xmlAttr* attribute = node.properties; attribute != nullptr; attribute = attribute->next) {
    if (view_of(attribute->name) == name && attribute->children != nullptr)
      return view_of(attribute->children->content).find(part) != std::string_view::npos;
  }
  return false;
}

bool is_tag(const xmlNode& node, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, view_of(node.name)) != names.end();
}

class PageWriter {
 public:
  PageWriter(std::string& text, bool has_english) : text_(text), has_english_(has_english) {}

  void write_children(const xmlNode& parent) {
    for (const xmlNode* node = parent.children; node != nullptr; node = node->next) {
      if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)
        text_ += view_of(node->content);
      if (node->type == XML_ELEMENT_NODE && !is_left_out(*node)) write_element(*node);
    }
  }

 private:
  /// A saved page holds each formula several times. Only its LaTeX source is kept.
  bool is_left_out(const xmlNode& node) const {
    if (is_tag(node, {"script"})) return !attribute_has(node, "type", "math/tex");
    return is_tag(node, {"head", "style", "nav", "select", "textarea", "button", "mrow"}) ||
           attribute_has(node, "class", "MathJax") || attribute_has(node, "class", "katex-html") ||
           attribute_has(node, "class", "btn") || (has_english_ && attribute_has(node, "class", "lang-ja"));
  }

  void write_between(std::string_view before, const xmlNode& node, std::string_view after) {
    text_ += before;
    write_children(node);
    text_ += after;
  }

  void write_element(const xmlNode& node) {
    if (is_tag(node, {"h1", "h2", "h3", "h4", "h5", "h6"}) || attribute_has(node, "class", "section-title")) {
      write_between("\n\n# ", node, "\n\n");
    } else if (is_tag(node, {"code", "tt", "kbd", "samp"}) || attribute_has(node, "class", "font-style-tt")) {
      const bool block = node.parent != nullptr && is_tag(*node.parent, {"pre"});
      write_between(block ? "" : "`", node, block ? "" : "`");
    } else if (is_tag(node, {"sub", "sup"})) {
      write_between(is_tag(node, {"sub"}) ? "_{" : "^{", node, "}");
    } else if (is_tag(node, {"p", "div", "li", "ul", "ol", "pre", "br", "tr", "section", "blockquote"})) {
      write_between("\n\n", node, "\n\n");
    } else if (is_tag(node, {"img"})) {
      text_ += "[picture]";
    } else {
      write_between("", node, is_tag(node, {"td", "th"}) ? " " : "");
    }
  }

  std::string& text_;
  bool has_english_;
};

}  // namespace

bool gavel_read_html(std::string_view page, std::string& text) {
  const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser(htmlNewParserCtxt(),
                                                                          htmlFreeParserCtxt);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlCtxtReadMemory(parser.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                         HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET),
      xmlFreeDoc);
  // The library reports a page that is nested past its limit in this way, having read only a part of it.
  if (!document || parser->disableSAX != 0) return false;
  PageWriter writer(text, page.find("lang-en") != std::string_view::npos);
  for (const xmlNode* root = xmlDocGetRootElement(document.get()); root != nullptr; root = root->next) {
    if (root->type == XML_ELEMENT_NODE) writer.write_children(*root);
  }
  return true;
}

}  // namespace gavel::infer
