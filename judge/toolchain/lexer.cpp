#include "judge/toolchain/lexer.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <utility>

#include "judge/toolchain/comments_and_literals.hpp"

namespace gavel {
namespace {

using Kind = Lexeme::Kind;

constexpr std::array<std::string_view, 28> kLongSymbols{
    "<=>", "<<=", ">>=", "//=", "**=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
    "--",  "+=",  "-=",  "*=",  "/=",  "%=", "&=", "|=", "^=", "->", "::", "//", "**", ":="};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Lexer {
 public:
  Lexer(std::string_view source, Syntax syntax)
      : source_(source), rest_(source), syntax_(syntax), python_(syntax == Syntax::python) {
    take(Kind::end, 0);
    while (!rest_.empty()) {
      if (!skip_ignored()) read_lexeme();
    }
    take(Kind::end, 0);
  }

  std::vector<Lexeme> take_lexemes() { return std::move(found_); }
  std::vector<std::string_view> take_comments() { return std::move(comments_); }

 private:
  bool skip_ignored() {
    const std::size_t at = source_.size() - rest_.size();
    std::size_t length = comment_length(source_, at, syntax_);
    const bool is_c = syntax_ == Syntax::c;
    if (length > 0) {
      comments_.push_back(rest_.substr(0, length));
    } else if (is_c && rest_.starts_with("#define")) {
      in_define_ = true;
      length = std::string_view("#define").size();
    } else if (is_c && rest_[0] == '#' && !in_define_) {
      in_other_directive_ = true;
      length = 1;
    } else if (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) {
      length = rest_.find('\n') + 1;
    } else if (rest_[0] == '\n' && (std::exchange(in_define_, false) || (python_ && depth_ == 0))) {
      take(Kind::end, 1);
      return true;
    } else if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) {
      in_other_directive_ &= rest_[0] != '\n';
      length = 1;
    } else if (in_other_directive_) {
      length = rest_[0] == '"' ? literal_length(rest_, syntax_, false) : 1;
    } else if (rest_[0] == '\\') {
      length = std::min<std::size_t>(2, rest_.size());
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
      if (!is_name_character(c) && c != '.' && (c != '\'' || syntax_ != Syntax::c) && !exponent) break;
    }
    return length;
  }

  void read_lexeme() {
    const char c = rest_[0];
    const Lexeme& last = found_.back();
    const bool after_operand = last.kind == Kind::symbol ? last.text == ")" || last.text == "]"
                                                         : last.kind != Kind::end && last.text != "return";
    if (const std::size_t length = literal_length(rest_, syntax_, after_operand); length > 0) {
      take(Kind::quoted, length);
    } else if (is_digit(c) || (c == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
      take(Kind::number, number_length());
    } else if (is_name_character(c)) {
      take(Kind::word, std::ranges::find_if_not(rest_, is_name_character) - rest_.begin());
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

  std::string_view source_;
  std::string_view rest_;
  Syntax syntax_;
  bool python_;
  bool in_define_ = false;
  bool in_other_directive_ = false;
  std::size_t depth_ = 0;
  std::vector<Lexeme> found_;
  std::vector<std::string_view> comments_;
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
  if (language.syntax) return *language.syntax;
  if (language.imports == Imports::c) return Syntax::c;
  if (language.imports == Imports::python) return Syntax::python;
  return language.imports == Imports::java ? Syntax::java : Syntax::other;
}

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || (c & 0x80) != 0;
}

std::vector<std::string_view> comments_in(std::string_view source, Syntax syntax) {
  return Lexer(source, syntax).take_comments();
}

std::vector<Lexeme> lex(std::string_view source, Syntax syntax) {
  std::vector<Lexeme> all = Lexer(source, syntax).take_lexemes();
  for (std::size_t at = 1; syntax != Syntax::python && at < all.size(); ++at) {
    if (all[at].kind == Kind::symbol && all[at].text == "<" && all[at - 1].kind == Kind::word)
      mark_template(all, at);
  }
  return all;
}

}  // namespace gavel
