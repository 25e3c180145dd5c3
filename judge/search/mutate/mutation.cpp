#include "judge/search/mutate/mutation.hpp"

#include <algorithm>
#include <charconv>

#include "checkers/word_list.hpp"

namespace gavel {
namespace {

using Kind = Lexeme::Kind;

constexpr std::string_view kComparison = "comparison";
constexpr std::string_view kOffByOne = "off by one";
constexpr std::string_view kConstant = "constant";
constexpr std::string_view kOperator = "operator";
constexpr std::string_view kNarrower = "narrower type";
constexpr std::string_view kDropped = "dropped statement";

struct Swap {
  std::string_view from;
  std::string_view to;
  std::string_view kind;
};

/// Words and symbols that can be changed wherever they stand.
constexpr Swap kSwaps[] = {
    {"<", "<=", kComparison},
    {"<=", "<", kComparison},
    {">", ">=", kComparison},
    {">=", ">", kComparison},
    {"==", "!=", kComparison},
    {"!=", "==", kComparison},
    {"&&", "||", kOperator},
    {"||", "&&", kOperator},
    {"and", "or", kOperator},
    {"or", "and", kOperator},
    {"+=", "=", kOperator},
    {"-=", "+=", kOperator},
    {"true", "false", kConstant},
    {"false", "true", kConstant},
    {"True", "False", kConstant},
    {"False", "True", kConstant},
    {"LLONG_MAX", "INT_MAX", kConstant},
    {"LLONG_MIN", "INT_MIN", kConstant},
    {"INT_MIN", "0", kConstant},
    {"//", "/", kNarrower},
};

constexpr Swap kCalls[] = {
    {"min", "max", kOperator},
    {"max", "min", kOperator},
    {"abs", "", kOperator},
    {"lower_bound", "upper_bound", kOffByOne},
    {"upper_bound", "lower_bound", kOffByOne},
    {"bisect_left", "bisect_right", kOffByOne},
    {"bisect_right", "bisect_left", kOffByOne},
};

constexpr Swap kBounds[] = {{"<", "+ 1 <", kOffByOne},
                            {"<=", "- 1 <=", kOffByOne},
                            {">", "- 1 >", kOffByOne},
                            {">=", "+ 1 >=", kOffByOne}};

constexpr Swap kTypes[] = {
    {"int", "short", kNarrower},
    {"double", "float", kNarrower},
    {"ll", "int", kNarrower},
    {"ull", "unsigned", kNarrower},
    {"i64", "int", kNarrower},
    {"int64_t", "int32_t", kNarrower},
    {"uint64_t", "uint32_t", kNarrower},
    {"__int128", "long long", kNarrower},
    {"__int128_t", "int64_t", kNarrower},
};

class Mutator {
 public:
  Mutator(std::string_view source, Syntax syntax)
      : source_(source), python_(syntax == Syntax::python), all_(lex(source, syntax)) {}

  std::vector<Mutation> run() {
    for (at_ = 1; at_ + 1 < all_.size(); ++at_) {
      if (starts_statement() && is_boilerplate()) {
        at_ = std::max(at_, statement_end() - 1);
        continue;
      }
      if (starts_statement() && can_be_dropped())
        add(statement_end() - at_, python_ ? "pass" : "{}", kDropped);
      if (starts_statement() && is_one_of(text(), {"if", "elif"})) drop_condition();
      if (all_[at_].kind == Kind::number) change_number();
      if (all_[at_].kind == Kind::word || all_[at_].kind == Kind::symbol) change_operator();
      if (all_[at_].kind == Kind::word) python_ ? shorten_range() : narrow_type();
    }
    return std::move(found_);
  }

 private:
  const Lexeme& near(std::ptrdiff_t distance) const {
    const auto last = static_cast<std::ptrdiff_t>(all_.size()) - 1;
    return all_[std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(at_) + distance, 0, last)];
  }
  std::string_view text(std::ptrdiff_t distance = 0) const { return near(distance).text; }

  /// Replaces `count` lexemes from the present one on.
  void add(std::size_t count, std::string_view replacement, std::string_view kind) {
    const std::string_view last = near(static_cast<std::ptrdiff_t>(count) - 1).text;
    found_.push_back({static_cast<std::size_t>(text().data() - source_.data()),
                      static_cast<std::size_t>(last.data() + last.size() - text().data()),
                      std::string(replacement), kind});
  }

  template <std::size_t N>
  void swap_by(const Swap (&table)[N]) {
    for (const Swap& swap : table) {
      if (swap.from == text()) add(1, swap.to, swap.kind);
    }
  }

  bool follows_operand() const {
    return is_one_of(text(-1), {")", "]"}) || near(-1).kind == Kind::number ||
           near(-1).kind == Kind::quoted ||
           (near(-1).kind == Kind::word &&
            !is_one_of(text(-1), {"return", "operator", "else", "in", "case"}));
  }

  void change_operator() {
    if (text(-1) == "operator" || (text() == "&&" && (text(-1) == "auto" || near(-1).kind == Kind::bracket)))
      return;
    swap_by(kSwaps);
    swap_by(kBounds);
    if (text(1) == "(" && text(2) != ")") swap_by(kCalls);
    if (!follows_operand()) return;
    if (is_one_of(text(), {"+", "-"})) add(1, text() == "+" ? "-" : "+", kOperator);
    if (text() == "%" && near(1).kind == Kind::word && !is_one_of(text(2), {"(", "[", ".", "::", "==", "!="}))
      add(2, "", kOperator);
  }

  void change_number() {
    std::string digits(text());
    std::erase_if(digits, [](char c) { return c == '\'' || c == '_'; });
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const std::string rest = digits.substr(end - digits.data());
    if (const std::size_t e = rest.find_first_of("eE"); e != std::string::npos && rest[0] != 'x') {
      const std::size_t exponent = digits.size() - rest.size() + e + 1;
      const int power = std::atoi(digits.c_str() + exponent);
      return add(1, digits.substr(0, exponent) + std::to_string(power / 2), kConstant);
    }
    if (error != std::errc() || rest.find_first_not_of("uUlL") != std::string::npos) return;
    add(1, std::to_string(value + 1) + rest, kConstant);
    if (value > 0) add(1, std::to_string(value - 1) + rest, kConstant);
    if (value >= 1000) add(1, std::to_string(value / 10) + rest, kConstant);
    if (rest.find_first_of("lL") != std::string::npos && is_one_of(text(1), {"*", "<<"}))
      add(1, std::to_string(value), kNarrower);
  }

  void narrow_type() {
    if (text(-1) == "long") return;
    if (text() == "long") {
      std::size_t words = 1;
      while (is_one_of(text(words), {"long", "int"})) ++words;
      return text(1) == "double" ? add(2, "double", kNarrower) : add(words, "int", kNarrower);
    }
    // The new name in a `typedef`, a `using` or a `#define` is left alone.
    const bool is_named = is_one_of(text(1), {";", "=", "long"}) && text(-1) != "=";
    if (!is_named && text(1) != "main" && text(1) != "argc" && text(-1) != "short") swap_by(kTypes);
  }

  /// range(n) loses its first value or its last, and range(a, b) its last.
  void shorten_range() {
    if (text() != "range" || text(1) != "(") return;
    std::size_t length = 2;
    std::size_t commas = 0;
    for (; near(length).depth > near(0).depth && near(length).kind != Kind::end; ++length)
      commas += text(length) == "," && near(length).depth == near(0).depth + 1 ? 1 : 0;
    const std::string call(text().data(), text(length).data());
    if (commas == 0) add(2, "range(1, ", kOffByOne);
    if (commas <= 1) add(length + 1, call + " - 1)", kOffByOne);
  }

  void drop_condition() {
    std::size_t length = 2;
    while (near(length).kind != Kind::end &&
           (near(length).depth > 0 || text(length) != (python_ ? ":" : ")")))
      ++length;
    add(length + 1, std::string(text()) + (python_ ? " True:" : " (1)"), "dropped condition");
  }

  bool starts_statement() const {
    if (near(0).depth > 0 || near(0).kind == Kind::end) return false;
    if (python_) return near(-1).kind == Kind::end || is_one_of(text(-1), {";", ":"});
    const bool after_condition = text(-1) == ")" && is_one_of(before_parentheses(), {"if", "for", "while"});
    return after_condition || is_one_of(text(-1), {";", "{", "}", "else"});
  }

  std::string_view before_parentheses() const {
    std::size_t opening = at_ - 2;
    while (opening > 1 && all_[opening].depth > 0) --opening;
    return all_[std::max<std::size_t>(opening, 1) - 1].text;
  }

  /// The index just past the statement, which in C includes its semicolon. For a statement that holds a
  /// block, it is the index of the opening brace.
  std::size_t statement_end() const {
    std::size_t end = at_;
    while (all_[end].kind != Kind::end &&
           (all_[end].depth > 0 || !is_one_of(all_[end].text, {";", "{", "}"})))
      ++end;
    return end + (!python_ && all_[end].text == ";" ? 1 : 0);
  }

  /// Whether the statement only sets up the streams or ends the program. A test gains nothing by noticing a
  /// change there.
  bool is_boilerplate() const {
    const auto sets_up = [](const Lexeme& one) {
      return is_one_of(one.text, {"sync_with_stdio", "__name__"});
    };
    const bool unties = is_one_of(text(2), {"tie"}) || is_one_of(text(4), {"tie"});
    return unties || (text() == "return" && text(1) == "0" && near(4).kind == Kind::end) ||
           std::any_of(all_.begin() + at_, all_.begin() + statement_end(), sets_up);
  }

  bool can_be_dropped() const {
    if (!python_ && all_[statement_end() - 1].text != ";") return false;
    if (is_one_of(text(), {"break", "continue", "++", "--"})) return true;
    if (text() == "return") return is_one_of(text(-1), {")", ":"});
    const std::ptrdiff_t name = text(1) == "::" ? 2 : 0;
    const std::string_view next = text(name + 1);
    const bool acts = is_one_of(next, {"(", "[", ".", "->", "++", "--", "<<"}) || next.ends_with('=') ||
                      (python_ && next == ",");
    return near(name).kind == Kind::word && acts &&
           !is_one_of(text(name),
                      {"if", "elif", "for", "while", "switch", "auto", "scanf", "assert", "static_assert"});
  }

  std::string_view source_;
  bool python_;
  std::vector<Lexeme> all_;
  std::size_t at_ = 0;
  std::vector<Mutation> found_;
};

/// The lines that offset..offset+length touches, as one line. Of a long one, only the part near `offset`.
std::string lines_around(std::string_view source, std::size_t offset, std::size_t length) {
  constexpr std::size_t kMostBefore = 80;
  std::size_t start = source.substr(0, offset).rfind('\n') + 1;
  std::string line;
  if (offset - start > kMostBefore) {
    start = offset - kMostBefore / 2;
    line = "...";
  }
  for (const char c : source.substr(start, source.find('\n', offset + length) - start)) {
    const bool blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
    if (!blank || (!line.empty() && line.back() != ' ')) line += blank ? ' ' : c;
  }
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

}  // namespace

std::string Mutation::applied_to(std::string_view source) const {
  return std::string(source).replace(offset, length, replacement);
}

Change Mutation::shown_in(std::string_view source) const {
  return {static_cast<std::size_t>(std::ranges::count(source.substr(0, offset), '\n')) + 1, std::string(kind),
          lines_around(source, offset, length), lines_around(applied_to(source), offset, replacement.size())};
}

std::vector<Mutation> find_mutations(std::string_view source, Syntax syntax) {
  return Mutator(source, syntax).run();
}

}  // namespace gavel
