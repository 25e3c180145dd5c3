#pragma once

#include <string>
#include <string_view>

namespace gavel::infer {

/// What the module "html" exports. It appends the text of a page to `text`, with formulas as LaTeX and with
/// headings and code as in Markdown. It returns false if the page is nested too deeply to be read.
extern "C" bool gavel_read_html(std::string_view page, std::string& text);

}  // namespace gavel::infer
