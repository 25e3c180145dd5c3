#pragma once

#include <functional>
#include <string_view>

#include "judge/toolchain/lexer.hpp"
#include "judge/toolchain/program.hpp"

namespace gavel {

/// Is given a lexeme and those on either side of it.
using LexemeTest = std::function<bool(const Lexeme& before, const Lexeme& lexeme, const Lexeme& after)>;

/// Whether a lexeme of the program holds `text`, and passes `test` if that is given. Comments and docstrings
/// do not count, and neither does a file whose name is `except`.
bool code_has(const BuildPlan& program, std::string_view text, const LexemeTest& test = {},
              std::string_view except = {});

/// Whether the program includes a header whose path ends in `name`.
bool includes_header(const BuildPlan& program, std::string_view name);

}  // namespace gavel
