#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "judge/run/runner.hpp"
#include "judge/statement/page/document.hpp"

namespace gavel::statement {

struct HtmlBody {
  std::string title;
  std::string text;
};

/// Has pandoc turn a sheet's LaTeX into HTML, with MathML for formulas and with the pictures inside it.
/// `sample` gives the HTML of the sample at an index, and each `id` starts with `prefix`. Throws UserError if
/// pandoc is not installed, or if it would leave something out.
HtmlBody html_body(const Sheet& sheet, const std::string& prefix,
                   const std::function<std::string(std::size_t)>& sample, Runner& runner);

/// `text` as it must be written in HTML.
std::string html_text(std::string_view text);

}  // namespace gavel::statement
