#include "judge/toolchain/lexer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "generators/random.hpp"

namespace gavel::test {
namespace {

/// The numbers that the lexer finds in the code of `source`.
std::string numbers_in(std::string_view source, const std::string& language) {
  const std::vector<Language> all = load_languages();
  const auto found = std::ranges::find(all, language, &Language::id);
  const Syntax syntax =
      language == "shell" ? Syntax::shell : syntax_of(found == all.end() ? Language() : *found);
  std::string numbers;
  for (const Lexeme& lexeme : lex(source, syntax)) {
    if (lexeme.kind == Lexeme::Kind::number) numbers += lexeme.text;
  }
  return numbers;
}

TEST(Lexer, TellsCodeFromCommentsAndStringsInEveryLanguage) {
  // The digit 0 stands only in comments and strings.
  for (const auto& [language, source] : std::vector<std::pair<std::string, std::string>>{
           {"cpp",
            "#include <a> /* 0\n0 */\n1 // 0 \\\n0\n#if 0\n#if x\n#endif\n0\n#else\n2\n#endif\nR\"x(\")0)x\" "
            "3"},
           {"python", "1 # 0\n'''0\n0''' 2 // 3"},
           {"java", "1 /* 0 */ \"\"\"\n\" 0\n\"\"\" 2 '\"' // 0\n3"},
           {"kotlin", "1 /* /* 0 */ 0 */ \"\"\"0\\\"\"\" 2 // 0\n3"},
           {"rust", "&'a 1 // it's 0\n/* /* 0 */ 0 */ r#\"\" 0\"# #[x] 2 '\"' 3"},
           {"go", "1 `0\n\\` 2 /* 0 */ 3 // 0"},
           {"javascript", "#!/bin/node 0\nx = /'0/; 1 // ' 0\n`0\n0` + 2 / 3"},
           {"pascal", "1 { 0 } (* 0\n0 *) '\\' 2 // 0\n3"},
           {"shell", "[ $# = 1 ] # 0\necho '0\\' 2 a#b 3"},
           {"ruby", "1 # 0\n=begin\n0\n=end\n2 -- 0\n3 // 0"}})
    EXPECT_EQ(numbers_in(source, language), "123") << language;
}

TEST(Lexer, AnyTextIsSplitIntoPartsOfItInOrder) {
  constexpr std::string_view kAlphabet = "\"'`\\/*#{}()rR0 \n\r\xe9";
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string source;
    while (source.size() < static_cast<std::size_t>(round % 13))
      source += kAlphabet[random.below(kAlphabet.size())];
    const char* end = source.data();
    for (const Lexeme& lexeme : lex(source, static_cast<Syntax>(round % 10))) {
      ASSERT_GE(lexeme.text.data(), end) << source;
      end = lexeme.text.data() + lexeme.text.size();
    }
    ASSERT_EQ(end, source.data() + source.size()) << source;
  }
}

}  // namespace
}  // namespace gavel::test
