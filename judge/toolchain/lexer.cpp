#include "judge/toolchain/lexer.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <utility>

namespace gavel {
namespace {

using Kind = Lexeme::Kind;

constexpr std::array<std::string_view, 28> kLongSymbols{
    "<=>", "<<=", ">>=", "//=", "**=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
    "--",  "+=",  "-=",  "*=",  "/=",  "%=", "&=", "|=", "^=", "->", "::", "//", "**", ":="};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c < 0; }

class Lexer {
 public:
  Lexer(std::string_view source, Syntax syntax) : rest_(source), python_(syntax == Syntax::python) {}

  std::vector<Lexeme> run() {
    take(Kind::end, 0);
    while (!rest_.empty()) {
      if (!skip_ignored()) read_lexeme();
    }
    take(Kind::end, 0);
    return std::move(found_);
  }

 private:
  /// The length up to and including the first `closing` from `start` on, or of all that is left.
  std::size_t through(std::string_view closing, std::size_t start, bool escapes) const {
    for (std::size_t at = start; at < rest_.size(); at += escapes && rest_[at] == '\\' ? 2 : 1) {
      if (rest_.substr(at).starts_with(closing)) return at + closing.size();
    }
    return rest_.size();
  }

  bool skip_ignored() {
    std::size_t length = 0;
    if (rest_.starts_with("#define") && !python_) {
      in_define_ = true;
      length = std::string_view("#define").size();
    } else if (rest_[0] == '#' ? !in_define_ : !python_ && rest_.starts_with("//")) {
      length = std::min(rest_.find('\n'), rest_.size());
    } else if (rest_.starts_with("/*") && !python_) {
      length = through("*/", 2, false);
    } else if (rest_[0] == '\\') {
      length = through("\n", 1, false);
    } else if (rest_[0] == '\n' && (std::exchange(in_define_, false) || (python_ && depth_ == 0))) {
      take(Kind::end, 1);
      return true;
    } else if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) {
      length = 1;
    }
    rest_.remove_prefix(length);
    return length > 0;
  }

  std::size_t number_length() const {
    std::size_t length = 1;
    for (; length < rest_.size(); ++length) {
      const char c = rest_[length];
      const bool exponent =
          (c == '-' || c == '+') && (rest_[length - 1] | ' ') == 'e' && (rest_[1] | ' ') != 'x';
      if (!is_word_part(c) && c != '.' && (c != '\'' || python_) && !exponent) break;
    }
    return length;
  }

  void read_lexeme() {
    const char c = rest_[0];
    if (!python_ && rest_.starts_with("R\"")) {
      const std::string_view mark = rest_.substr(2, rest_.find('(') - 2);
      take(Kind::quoted, through(")" + std::string(mark) + '"', 2, false));
    } else if (c == '"' || c == '\'') {
      const std::size_t quotes = python_ && rest_.starts_with(std::string(3, c)) ? 3 : 1;
      take(Kind::quoted, through(rest_.substr(0, quotes), quotes, true));
    } else if (is_digit(c) || (c == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
      take(Kind::number, number_length());
    } else if (is_word_part(c)) {
      take(Kind::word, std::ranges::find_if_not(rest_, is_word_part) - rest_.begin());
    } else {
      const auto* known =
          std::ranges::find_if(kLongSymbols, [&](auto symbol) { return rest_.starts_with(symbol); });
      if ((c == ')' || c == ']' || (python_ && c == '}')) && depth_ > 0) --depth_;
      take(Kind::symbol, known == kLongSymbols.end() ? 1 : known->size());
      if (c == '(' || c == '[' || (python_ && c == '{')) ++depth_;
    }
  }

  void take(Kind kind, std::size_t length) {
    found_.push_back({kind, rest_.substr(0, length), depth_});
    rest_.remove_prefix(length);
  }

  std::string_view rest_;
  bool python_;
  bool in_define_ = false;
  std::size_t depth_ = 0;
  std::vector<Lexeme> found_;
};

/// A `<` after a name opens a template if a `>` closes it before anything that no list of types has.
void mark_template(std::vector<Lexeme>& all, std::size_t opening) {
  constexpr std::array<std::string_view, 11> kInTypes{"::", ",", "*", "&", "(", ")", "[", "]", "+", "-", "."};
  std::vector<std::size_t> brackets;
  int open = 0;
  for (std::size_t at = opening; all[at].kind != Kind::end && all[at].depth >= all[opening].depth; ++at) {
    const std::string_view text = all[at].text;
    if (all[at].kind != Kind::symbol || std::ranges::count(kInTypes, text) != 0) continue;
    if (text != "<" && text != ">" && text != ">>") return;
    brackets.push_back(at);
    open += text == "<" ? 1 : -static_cast<int>(text.size());
    if (open > 0) continue;
    for (const std::size_t bracket : brackets) all[bracket].kind = Kind::bracket;
    return;
  }
}

}  // namespace

Syntax syntax_of(const Language& language) {
  return language.imports == Imports::python || language.name == "shell" ? Syntax::python : Syntax::c;
}

std::vector<Lexeme> lex(std::string_view source, Syntax syntax) {
  std::vector<Lexeme> all = Lexer(source, syntax).run();
  for (std::size_t at = 1; syntax == Syntax::c && at < all.size(); ++at) {
    if (all[at].kind == Kind::symbol && all[at].text == "<" && all[at - 1].kind == Kind::word)
      mark_template(all, at);
  }
  return all;
}

}  // namespace gavel
