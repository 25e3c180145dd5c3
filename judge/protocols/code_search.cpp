#include "judge/protocols/code_search.hpp"

#include <algorithm>

namespace gavel {

bool code_has(const BuildPlan& program, std::string_view text, const LexemeTest& test,
              std::string_view except) {
  for (const NamedBlob& file : program.files.files) {
    const std::string_view source = file.bytes.view();
    if (source.find(text) == std::string_view::npos || std::filesystem::path(file.name).filename() == except)
      continue;
    const std::vector<Lexeme> lexemes = lex(source, syntax_of(*program.language));
    for (std::size_t at = 1; at + 1 < lexemes.size(); ++at) {
      const Lexeme& lexeme = lexemes[at];
      const bool is_docstring =
          lexeme.kind == Lexeme::Kind::quoted && lexemes[at - 1].kind == Lexeme::Kind::end &&
          lexemes[at + 1].kind == Lexeme::Kind::end && syntax_of(*program.language) == Syntax::python;
      if (is_docstring || lexeme.text.find(text) == std::string_view::npos) continue;
      if (!test || test(lexemes[at - 1], lexeme, lexemes[at + 1])) return true;
    }
  }
  return false;
}

bool includes_header(const BuildPlan& program, std::string_view name) {
  const auto is_it = [&](const std::string& path) { return path.ends_with(name); };
  return std::ranges::any_of(program.files.files, is_it, &NamedBlob::name) ||
         std::ranges::any_of(program.files.system_headers, is_it);
}

}  // namespace gavel
