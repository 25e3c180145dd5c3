#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "judge/system/regex.hpp"

/// Reads a problem's statement, and typesets it together with what the problem itself says.
namespace gavel::statement {

/// LaTeX that prints `text` as prose.
std::string latex_text(std::string_view text);

/// LaTeX that prints `text` in a typewriter font, with every space and each character as it is.
std::string latex_code(std::string_view text);

/// `formula` with LaTeX's commands in place of signs such as ≤.
std::string with_spelled_signs(std::string_view formula);

/// `text` with each match of `pattern` replaced by what `replacement` gives for its groups.
std::string rewritten(std::string_view text, std::string_view pattern,
                      const std::function<std::string(const RegexMatch&)>& replacement);

/// The start of a pattern, which makes it pass over the text that LaTeX prints as it stands. It has two
/// groups.
constexpr std::string_view kSkipVerbatim =
    R"((?s)(?:\\begin\{(verbatim|Verbatim|lstlisting)\}.*?\\end\{\1\}|\\verb\*?([^a-zA-Z\s]).*?\2)(*SKIP)(*F)|)";

/// The number of characters in UTF-8 text.
std::size_t characters_in(std::string_view text);

/// The line, counted from 1, that holds the byte at `offset`.
std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace gavel::statement
