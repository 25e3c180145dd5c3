#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "checkers/suggestion.hpp"
#include "generators/input/language/expression.hpp"
#include "generators/input/language/scanner.hpp"

namespace gavel::input {

/// An expression whose value is in units of 10^-decimals. The parser inserts every rescaling that is needed,
/// so evaluation deals only with integers.
struct Term {
  const Expr* expr = nullptr;
  int decimals = 0;
};

/// What a letter or a word compares as: its value if it is a whole number, its code if it is one character,
/// and otherwise a hash that no number in an input is likely to equal.
inline Int symbol_of(std::string_view word) {
  const std::string_view digits = word.substr(word.size() > 1 && word[0] == '-' ? 1 : 0);
  if (digits.size() < 19 && std::all_of(digits.begin(), digits.end(), is_digit)) {
    return std::stoll(std::string(word));
  }
  if (word.size() == 1) return word[0];
  std::uint64_t hash = 0;
  for (const char c : word) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return (Int{1} << 100) + hash;
}

/// Parses expressions. A subclass says what a name means.
class ExpressionParser {
 public:
  ExpressionParser(Scanner& scanner, ExprPool& pool) : scanner_(&scanner), pool_(pool) {}
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;
  virtual ~ExpressionParser() = default;

  Term expression() {
    const Scanner::Nesting nesting(*scanner_);
    const Term condition = disjunction();
    if (!scanner_->accept("?")) return condition;
    Term yes = expression();
    scanner_->expect(":");
    Term no = expression();
    align(yes, no);
    return {checked(pool_.make(Op::kChoose, condition.expr, yes.expr, no.expr)), yes.decimals};
  }

  /// Reads an expression that must be a whole number.
  const Expr* whole() {
    const std::size_t start = scanner_->here();
    return whole(expression(), start);
  }

  /// `term` in units of 10^-decimals, rounded up or down.
  const Expr* rescale(Term term, int decimals, bool up = false) {
    if (term.decimals == decimals) return term.expr;
    if (std::max(term.decimals, decimals) > kMostDigits) scanner_->fail("this has more than 38 decimals");
    if (term.decimals < decimals) return make(Op::kMultiply, term.expr, ten_to(decimals - term.decimals));
    const Expr* unit = ten_to(term.decimals - decimals);
    return make(Op::kDivide, pool_.plus(term.expr, up ? unit->value - 1 : 0), unit);
  }

 protected:
  /// Returns the value of `name`, which was read at `start`. It also reads any index or arguments that
  /// follow.
  virtual Term reference(const std::string& name, std::size_t start) = 0;

  /// What a quoted word compares as.
  virtual Int symbol(const std::string& word, std::size_t /*start*/) { return symbol_of(word); }

  /// Reads the name of a set, and returns the test of whether a value or a pair is in it.
  virtual Term member_of(Term /*first*/, Term /*second*/) { scanner_->fail("there are no sets here"); }

  /// If both terms name strings, replaces them by terms for the whole strings.
  virtual void compare_whole_strings(Term& /*a*/, Term& /*b*/) {}

  /// Reads `in S` or `not in S`, if that comes next.
  std::optional<Term> membership(Term first, Term second = {}) {
    const std::size_t start = scanner_->here();
    const bool absent = scanner_->accept_word("not");
    if (!scanner_->accept_word("in")) {
      scanner_->go_to(start);
      return std::nullopt;
    }
    const Term test = member_of(first, second);
    return absent ? Term{make(Op::kNot, test.expr)} : test;
  }

  /// Reads an upper bound. An `in S` that follows it speaks of the field, and is left unread.
  Term upper_bound() {
    in_upper_bound_ = true;
    const Term bound = expression();
    in_upper_bound_ = false;
    return bound;
  }

  Term comparison() {
    Term left = sum();
    if (const auto test = in_upper_bound_ ? std::nullopt : membership(left)) return *test;
    const Expr* all = nullptr;  // 1 <= a <= n chains as it does on paper
    while (true) {
      if (scanner_->sees("<<") || scanner_->sees(">>")) scanner_->fail("there are no shifts", "write 2^k");
      const std::string_view sign = first_of({"<=", ">=", "==", "!=", "<", ">"});
      if (sign.empty()) break;
      Term right = sum();
      if (sign == "==" || sign == "!=") compare_whole_strings(left, right);
      const Op op = sign[0] == '=' || sign[0] == '!' ? Op::kEqual
                    : sign.size() == 2               ? Op::kLessEqual
                                                     : Op::kLess;
      const Expr* test = (sign[0] == '>' ? combine(op, right, left) : combine(op, left, right)).expr;
      if (sign[0] == '!') test = make(Op::kNot, test);
      all = all == nullptr ? test : make(Op::kAnd, all, test);
      left = right;
    }
    if (scanner_->sees("=")) scanner_->fail("'=' does not compare", "write '=='");
    return all == nullptr ? left : Term{all};
  }

  Term combine(Op op, Term a, Term b) {
    if (op == Op::kMultiply) return {make(op, a.expr, b.expr), a.decimals + b.decimals};
    align(a, b);
    if (op == Op::kDivide) a.expr = rescale(a, 2 * a.decimals);
    return {make(op, a.expr, b.expr), op >= Op::kLess ? 0 : a.decimals};
  }

  bool accept_and() { return scanner_->accept("&&") || scanner_->accept_word("and"); }
  bool accept_or() { return scanner_->accept("||") || scanner_->accept_word("or"); }

  Term negation() {
    if (!scanner_->accept("!") && !scanner_->accept_word("not")) return comparison();
    const Scanner::Nesting nesting(*scanner_);
    return {make(Op::kNot, negation().expr)};
  }

  Scanner* scanner_;
  ExprPool& pool_;

 private:
  static constexpr std::size_t kLargest = 1000;

  bool in_upper_bound_ = false;

  std::string_view first_of(std::initializer_list<std::string_view> symbols) {
    for (const std::string_view symbol : symbols) {
      if (scanner_->accept_operator(symbol)) return symbol;
    }
    return {};
  }

  const Expr* checked(const Expr* expr) {
    if (expr->size > kLargest) scanner_->fail("this expression has more than 1000 parts");
    return expr;
  }

  /// Makes an operation. One on constants that has no result, such as 1/0, is reported at once.
  const Expr* make(Op op, const Expr* a, const Expr* b = nullptr) {
    const Expr* expr = checked(pool_.make(op, a, b));
    if (op > Op::kOr && !expr->is_constant() && a->is_constant() && (b == nullptr || b->is_constant())) {
      Int unused = 0;
      scanner_->fail(std::string("the expression before this has no value: ") +
                     apply(op, a->value, b == nullptr ? 0 : b->value, unused));
    }
    return expr;
  }

  const Expr* ten_to(int exponent) { return pool_.constant(power_of_ten(exponent)); }

  const Expr* whole(Term term, std::size_t start) {
    if (term.decimals != 0) scanner_->fail_at(start, "a whole number is needed here");
    return term.expr;
  }

  void align(Term& a, Term& b) {
    const int decimals = std::max(a.decimals, b.decimals);
    a = {rescale(a, decimals), decimals};
    b = {rescale(b, decimals), decimals};
  }

  Term disjunction() {
    Term term = conjunction();
    while (accept_or()) term = {make(Op::kOr, term.expr, conjunction().expr)};
    return term;
  }

  Term conjunction() {
    Term term = negation();
    while (accept_and()) term = {make(Op::kAnd, term.expr, negation().expr)};
    return term;
  }

  Term sum() {
    Term term = product();
    for (std::string_view sign; !(sign = first_of({"+", "-"})).empty();) {
      term = combine(sign == "+" ? Op::kAdd : Op::kSubtract, term, product());
    }
    return term;
  }

  Term product() {
    Term term = unary();
    for (std::string_view sign; !(sign = first_of({"**", "*", "/", "%"})).empty();) {
      if (sign == "**") scanner_->fail("'**' is not the power", "write '^'");
      term = combine(sign == "*" ? Op::kMultiply : sign == "/" ? Op::kDivide : Op::kRemainder, term, unary());
    }
    return term;
  }

  Term unary() {
    const Scanner::Nesting nesting(*scanner_);
    if (scanner_->accept_operator("-")) return combine(Op::kSubtract, {pool_.constant(0)}, unary());
    const std::size_t start = scanner_->here();
    const Term base = primary();
    if (!scanner_->accept("^")) return base;
    const Expr* exponent = whole(unary(), start);
    if (whole(base, start)->is_constant() && base.expr->value == 10 && exponent->is_constant() &&
        exponent->value < 0 && exponent->value >= -kMostDigits) {
      return {pool_.constant(1), static_cast<int>(-exponent->value)};
    }
    return {make(Op::kPower, base.expr, exponent)};
  }

  Term primary() {
    const std::size_t start = scanner_->here();
    if (is_digit(scanner_->peek())) return number();
    if (scanner_->sees_quote()) return {pool_.constant(symbol(scanner_->quoted(), start))};
    if (scanner_->accept("(")) return parenthesised();
    const std::string name = scanner_->name("a number or a name");
    return scanner_->sees("(") ? call(name, start) : reference(name, start);
  }

  Term parenthesised() {
    const bool outer = std::exchange(in_upper_bound_, false);
    const Term first = expression();
    const Term second = scanner_->accept(",") ? expression() : Term();
    scanner_->expect(")");
    in_upper_bound_ = outer;
    if (second.expr == nullptr) return first;
    const std::optional<Term> test = membership(first, second);
    if (!test) scanner_->expected("'in' and a set after this pair");
    return *test;
  }

  Term closed(Term term) {
    scanner_->expect(")");
    return term;
  }

  bool has_several_arguments() {
    const std::size_t start = scanner_->here();
    scanner_->take();
    scanner_->skip_to(",)");
    const bool several = scanner_->sees(",");
    scanner_->go_to(start);
    return several;
  }

  Term call(const std::string& name, std::size_t start) {
    const bool extreme = name == "min" || name == "max";
    if (name == "sum" || name == "count" || name == "len" || (extreme && !has_several_arguments())) {
      return reference(name, start);
    }
    scanner_->take();
    if (name == "sqrt" || name == "prime")
      return closed({make(name == "sqrt" ? Op::kSqrt : Op::kPrime, whole())});
    if (name == "bitand" || name == "bitor" || name == "xor") {
      const Expr* first = whole();
      scanner_->expect(",");
      return closed({make(name == "bitand"  ? Op::kBitAnd
                          : name == "bitor" ? Op::kBitOr
                                            : Op::kBitXor,
                          first, whole())});
    }
    if (name != "abs" && name != "gcd" && !extreme) {
      scanner_->fail_at(start, "unknown function " + in_quotes(name),
                        name.size() == 1
                            ? "to multiply, write " + name + "*(...)"
                            : suggestion(name, {"abs", "count", "gcd", "len", "max", "min", "prime", "sqrt",
                                                "sum", "bitand", "bitor", "xor"}));
    }
    Term term = expression();
    if (name == "abs") return closed({make(Op::kAbs, term.expr), term.decimals});
    scanner_->expect(",");
    do {
      term = combine(name == "gcd" ? Op::kGcd : name == "min" ? Op::kMin : Op::kMax, term, expression());
    } while (scanner_->accept(","));
    return closed(term);
  }

  /// Appends a run of digits to `value`, and returns how many there were.
  int digits(Int& value) {
    int count = 0;
    for (; is_digit(scanner_->raw()); ++count) {
      if (value >= power_of_ten(kMostDigits - 1)) scanner_->fail("this number has more than 38 digits");
      value = value * 10 + (scanner_->take() - '0');
      if (scanner_->raw() == '_' && is_digit(scanner_->raw(1))) scanner_->take();
    }
    return count;
  }

  /// Reads a number such as 12, 1_000, 0.5, 2e5 or 1e-6.
  Term number() {
    Int value = 0;
    Int decimals = 0;
    digits(value);
    if (scanner_->raw() == '.' && is_digit(scanner_->raw(1))) {
      scanner_->take();
      decimals = digits(value);
    }
    const bool tiny = scanner_->raw(1) == '-';
    if ((scanner_->raw() == 'e' || scanner_->raw() == 'E') && is_digit(scanner_->raw(tiny ? 2 : 1))) {
      scanner_->take();
      if (tiny) scanner_->take();
      Int exponent = 0;
      digits(exponent);
      decimals += tiny ? exponent : -exponent;
    }
    if (is_name_part(scanner_->raw()))
      scanner_->fail("a name follows a number directly", "write 2*n, not 2n");
    for (; decimals > 0 && decimals <= 2 * kMostDigits && value % 10 == 0; --decimals) value /= 10;
    if (magnitude(decimals) > kMostDigits) scanner_->fail("this number has more than 38 digits");
    if (decimals >= 0) return {pool_.constant(value), static_cast<int>(decimals)};
    return {make(Op::kMultiply, pool_.constant(value), ten_to(static_cast<int>(-decimals)))};
  }
};

}  // namespace gavel::input
