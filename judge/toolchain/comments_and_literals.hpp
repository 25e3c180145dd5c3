#pragma once

#include <string_view>

#include "judge/toolchain/language.hpp"

/// The rules in which the lexer's syntaxes differ.
namespace gavel {

/// The length of the comment that starts at `source[at]`, or 0 if none does.
std::size_t comment_length(std::string_view source, std::size_t at, Syntax syntax);

/// The length of the string, character or regular expression that `text` starts with, or 0. A slash that
/// comes `after_operand` is a division.
std::size_t literal_length(std::string_view text, Syntax syntax, bool after_operand);

}  // namespace gavel
