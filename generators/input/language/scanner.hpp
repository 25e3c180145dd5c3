#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "checkers/diagnostic.hpp"
#include "checkers/number.hpp"
#include "checkers/text.hpp"
#include "generators/input/language/grammar.hpp"
#include "generators/input/language/syntax_hints.hpp"

namespace gavel::input {

using detail::is_digit;
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_name_part(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// Quotes text from a description or an input for a message, with unsafe characters escaped.
inline std::string in_quotes(std::string_view text) { return "'" + printable(text, 48) + "'"; }

/// Reads the words and symbols of a description on demand, since what they mean depends on where they are.
/// Spaces and comments are skipped; line breaks are not.
class Scanner {
 public:
  static constexpr std::size_t kLongestText = 1 << 16;
  static constexpr int kDeepest = 50;

  /// Counts one level of nesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Scanner& scanner) : scanner_(scanner) {
      if (++scanner_.depth_ > kDeepest) scanner_.fail("this is nested more than 50 deep");
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --scanner_.depth_; }

   private:
    Scanner& scanner_;
  };

  Scanner(std::string_view text, Place origin) : text_(without_bom(text)), origin_(std::move(origin)) {
    if (text_.size() > kLongestText) fail_at(0, "this is longer than the limit of 64 KiB");
    const std::size_t first_return = text_.find('\r');
    if (first_return < text_.size() - 1 && text_[first_return + 1] != '\n')
      fail_at(first_return, "this line ends in a carriage return alone", "save it with LF line endings");
  }

  /// The offset of the next word or symbol.
  std::size_t here() {
    while (raw() == ' ' || raw() == '\t' || raw() == '\r') ++at_;
    if (raw() == '#') at_ = std::min(text_.find('\n', at_), text_.size());
    return at_;
  }

  void go_to(std::size_t offset) { at_ = offset; }
  bool at_end() { return here() == text_.size(); }
  char peek() {
    here();
    return raw();
  }

  /// A character at the present offset, with nothing skipped; '\0' past the end.
  char raw(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  char take() { return text_[at_++]; }

  bool sees(std::string_view symbol) { return text_.substr(here(), symbol.size()) == symbol; }

  bool accept(std::string_view symbol) {
    if (!sees(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  /// Like accept(), but it also takes the operator's printed forms, such as a sign pasted from a statement.
  bool accept_operator(std::string_view symbol) {
    static constexpr std::pair<std::string_view, std::string_view> kPrinted[] = {
        {"*", "\xC2\xB7"},      {"*", "\xE2\x8B\x85"},  {"*", "\xC3\x97"},     {"-", "\xE2\x88\x92"},
        {"<=", "\xE2\x89\xA4"}, {">=", "\xE2\x89\xA5"}, {"!=", "\xE2\x89\xA0"}};
    return accept(symbol) || std::any_of(std::begin(kPrinted), std::end(kPrinted), [&](const auto& printed) {
             return printed.first == symbol && accept(printed.second);
           });
  }

  void expect(std::string_view symbol, const std::string& hint = {}) {
    if (!accept(symbol)) expected(in_quotes(symbol), hint);
  }

  /// The name that comes next, or nothing. A name may have a second part, as in `g.u`.
  std::string_view peek_name() {
    std::size_t size = 0;
    if (!is_digit(peek())) {
      while (is_name_part(raw(size)) || (size > 0 && raw(size) == '.' && is_letter(raw(size + 1)))) ++size;
    }
    return text_.substr(at_, size);
  }

  bool accept_word(std::string_view word) { return peek_name() == word && accept(word); }

  std::string name(const std::string& what, const std::string& hint = {}) {
    const std::string_view word = peek_name();
    if (word.empty()) expected(what, hint);
    at_ += word.size();
    return std::string(word);
  }

  bool sees_quote() { return peek() == '"' || peek() == '\''; }

  /// The printable ASCII between two quotes. A backslash takes the next character as it is.
  std::string quoted() {
    const std::size_t start = here();
    const char quote = take();
    std::string text;
    while (raw() != quote) {
      if (raw() == '\\') ++at_;
      if (at_ >= text_.size() || raw() == '\n' || raw() == '\r') fail_at(start, "this quote is never closed");
      if (raw() < ' ' || raw() > '~') fail_at(at_, "only printable ASCII characters may be quoted");
      text += take();
    }
    ++at_;
    if (text.empty()) fail_at(start, "there is nothing between these quotes");
    return text;
  }

  /// Moves to the first of `stops` that is outside all brackets and quotes, or to the end of the line.
  void skip_to(std::string_view stops) {
    for (int depth = 0; !at_end() && peek() != '\n';) {
      if (depth == 0 && stops.find(raw()) != std::string_view::npos) return;
      if (sees_quote()) {
        quoted();
        continue;
      }
      const char c = take();
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    }
  }

  /// The text read since `start`.
  std::string since(std::size_t start) const {
    const std::string_view read = text_.substr(start, at_ - start);
    std::size_t end = 0;
    char quote = '\0';
    for (std::size_t i = 0; i < read.size() && (quote != '\0' || read[i] != '#'); ++i) {
      if (read[i] == '"' || read[i] == '\'')
        quote = quote == read[i] ? '\0' : quote != '\0' ? quote : read[i];
      if (static_cast<unsigned char>(read[i]) > ' ') end = i + 1;
    }
    return std::string(read.substr(0, end));
  }

  [[noreturn]] void fail_at(std::size_t offset, std::string message, std::string hint = {}) const {
    throw UserError(place_in(text_, origin_, offset), std::move(message), std::move(hint));
  }

  [[noreturn]] void fail(std::string message, std::string hint = {}) {
    fail_at(here(), std::move(message), std::move(hint));
  }

  [[noreturn]] void expected(const std::string& what, const std::string& hint = {}) {
    const std::string_view rest = text_.substr(here());
    const std::string found = rest.empty() || rest[0] == '\n'
                                  ? "the end of the line"
                                  : in_quotes(rest.substr(0, rest.find_first_of(" \t\r\n")));
    const std::string guessed = hint_for_text(at_ > 0 ? text_[at_ - 1] : ' ', rest);
    fail("expected " + what + ", found " + found, guessed.empty() ? hint : guessed);
  }

 private:
  std::string_view text_;
  Place origin_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace gavel::input
