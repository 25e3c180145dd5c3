#pragma once

#include <string>
#include <string_view>

namespace gavel::infer {

/// A statement without its markup. Formulas are spelled `1 <= a_i <= 2*10^5`, and code stands in backticks.
struct PlainText {
  std::string text;
  bool restored_powers = false;  ///< Pasting had flattened its powers, so a 109 in a bound was read as 10^9.
};

/// Reads pasted text, Markdown, LaTeX or HTML. Throws UserError, in the file `name`, if it is past a limit.
PlainText without_markup(std::string_view source, const std::string& name);

}  // namespace gavel::infer
