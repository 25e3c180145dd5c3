#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "judge/toolchain/language.hpp"

namespace gavel {

/// The language's `syntax` or, if it states none, the one that goes with its `imports`.
Syntax syntax_of(const Language& language);

struct Lexeme {
  enum class Kind : std::uint8_t {
    word,
    number,
    quoted,
    symbol,
    bracket,  ///< The `<` or `>` of a template.
    end,      ///< Of a line of Python, of a `#define`, or of the file.
  };

  Kind kind = Kind::end;
  std::string_view text;  ///< A part of the source.
  std::size_t depth = 0;  ///< The parentheses and square brackets that are open around it.
};

/// Splits a program roughly, without its comments and without directives other than `#define`. It never
/// fails. The first and the last lexeme are of the kind `end`.
std::vector<Lexeme> lex(std::string_view source, Syntax syntax);

/// The parts of `source` that are comments, in order. In C, so is what `#if 0` leaves out.
std::vector<std::string_view> comments_in(std::string_view source, Syntax syntax);

/// Whether `c` can be a part of a name or a keyword.
bool is_name_character(char c);

}  // namespace gavel
