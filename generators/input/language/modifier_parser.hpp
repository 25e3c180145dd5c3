#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/requirement_parser.hpp"

namespace gavel::input {

/// Reads the words that may follow the bounds or the alphabet of a field, such as `distinct` and
/// `palindrome`.
class ModifierParser : public RequirementParser {
 public:
  using RequirementParser::RequirementParser;

 protected:
  static std::vector<std::string> type_names() {
    return {"int", "real", "string", "char", "word", "perm", "grid", "bigint", "parents"};
  }

  /// Whether a name comes next with a number after it, as when a value is declared without its type.
  bool sees_name_before_value() {
    const std::size_t start = scanner_->here();
    scanner_->accept(scanner_->peek_name());
    const bool sees = is_digit(scanner_->peek());
    scanner_->go_to(start);
    return sees;
  }

  void refuse_empty_bounds(const Field& field, std::size_t start) {
    for (const Expr* bound : {field.lower, field.upper}) {
      if (bound->is_constant() && magnitude(bound->value) >= power_of_ten(kMostDigits)) {
        scanner_->fail_at(start, "a value has at most 38 digits", "use 'bigint' for longer numbers");
      }
    }
    if (field.lower->is_constant() && field.upper->is_constant() && field.lower->value > field.upper->value) {
      scanner_->fail_at(start, "no value of " + in_quotes(field.text) + " lies in " + field.lower_text +
                                   ".." + field.upper_text);
    }
  }

  void modifier(Field& field) {
    const std::size_t start = scanner_->here();
    if (const auto test = membership({value_of(field, pool_.variable(&field)), field.decimals}))
      return add_membership(field, test->expr, start);
    if (sees_name_before_value() &&
        !is_one_of(scanner_->peek_name(), {"digits", "width", "diagonal", "each"}))
      scanner_->fail("a ',' is missing before " + in_quotes(scanner_->peek_name()));
    const std::string word = scanner_->name("");
    const bool rises = word == "sorted" || word == "increasing";
    const bool falls = word == "reversed" || word == "decreasing";
    const bool string = field.joined && field.scope == field.loop && field.rule.empty();
    const bool integer = field.type == Field::Type::kNumber && field.decimals == 0;
    const bool matrix = field.scope != field.loop;
    if (rises || falls || word == "distinct") {
      if (field.scope == nullptr)
        scanner_->fail_at(start, in_quotes(word) + " needs an array or a repeated value");
      if (word != "distinct" && field.order != Field::Order::kAny)
        scanner_->fail_at(start, "the order is given twice");
      if (word != "distinct") field.order = rises ? Field::Order::kRising : Field::Order::kFalling;
      if (word != "sorted" && word != "reversed") field.distinct = true;
    } else if (word == "prime" && integer) {
      prime(field, start);
    } else if (word == "digits" && integer) {
      digits(field, start);
    } else if (word == "each" && field.scope != nullptr && field.decimals == 0) {
      each(field, start);
    } else if (word == "cycle" && is_permutation(field)) {
      field.cycle = field.stored = true;
    } else if (word == "symmetric" && matrix) {
      symmetric(field, start);
    } else if (word == "diagonal" && matrix) {
      diagonal(field);
    } else if (word == "palindrome" && string) {
      palindrome(field);
    } else if (word == "balanced" && string && field.words.size() == 2) {
      balanced(field, start);
    } else {
      std::vector<std::string> known = {"distinct", "sorted", "reversed", "increasing", "decreasing"};
      if (integer) known.insert(known.end(), {"prime", "digits"});
      if (field.scope != nullptr) known.emplace_back("each");
      if (is_permutation(field)) known.emplace_back("cycle");
      if (matrix) known.insert(known.end(), {"symmetric", "diagonal"});
      if (string) known.emplace_back("palindrome");
      if (string && field.words.size() == 2) known.emplace_back("balanced");
      std::vector<std::string> openers = type_names();
      openers.insert(openers.end(), {"tree", "graph", "repeat", "require"});
      const bool opens = is_one_of(word, openers);
      scanner_->fail_at(start, in_quotes(word) + " cannot follow " + in_quotes(field.text),
                        opens ? "a ';' or a line break is missing before it" : hint_for_word(word, known));
    }
    if (field.fixed_if != nullptr && (field.distinct || field.times || field.order != Field::Order::kAny))
      scanner_->fail_at(start,
                        "a matrix with 'symmetric' or 'diagonal' takes no order, 'distinct' or 'each'");
  }

  /// Requires a field to be prime. Constant bounds are moved inwards to the nearest primes, so that a test
  /// can reach them.
  void prime(Field& field, std::size_t start) {
    const auto nearest = [&](const Expr* bound, int step) {
      if (!bound->is_constant() || bound->value > UINT64_MAX) return bound;
      Int value = step > 0 ? std::max<Int>(bound->value, 2) : bound->value;
      while (value > 1 && !is_prime(static_cast<std::uint64_t>(value))) value += step;
      return pool_.constant(value);
    };
    field.lower = nearest(field.lower, 1);
    field.upper = nearest(field.upper, -1);
    refuse_empty_bounds(field, start);
    add_check(pool_.make(Op::kPrime, pool_.variable(&field)), start, "prime(" + field.text + ")");
  }

  // Palindromes, balanced strings and big integers need no nodes of their own: each is expressed as bounds on
  // a letter in terms of the letters before it.

  const Expr* choose(const Expr* condition, const Expr* yes, Int no) {
    return pool_.make(Op::kChoose, condition, yes, pool_.constant(no));
  }

  const Expr* letter_at(Field& field, const Expr* index) {
    field.stored = true;
    return pool_.of_node(Op::kElement, &field, index);
  }

  void palindrome(Field& field) {
    const Expr* index = pool_.variable(field.loop);
    const Expr* mirror = pool_.make(Op::kSubtract, pool_.plus(field.loop->count, 1), index);
    const Expr* second_half = pool_.make(Op::kLess, mirror, index);
    field.lower = choose(second_half, letter_at(field, mirror), 0);
    field.upper = choose(second_half, letter_at(field, mirror), field.upper->value);
    field.rule = "it is not a palindrome";
  }

  void balanced(Field& field, std::size_t start) {
    const Expr* count = field.loop->count;
    const Expr* closed =
        pool_.variable(&add_aggregate(Op::kAdd, pool_.variable(&field), field, *field.parent));
    const Expr* opened = pool_.make(Op::kSubtract, pool_.plus(pool_.variable(field.loop), -1), closed);
    field.lower = pool_.make(Op::kLessEqual, count, pool_.make(Op::kMultiply, opened, 2));
    field.upper = pool_.make(Op::kLess, closed, opened);
    field.rule = "the brackets are not balanced";
    Check& even = builder_.make<Check>(start, "len(" + field.text + ") % 2 == 0");
    even.condition = pool_.make(Op::kNot, pool_.make(Op::kRemainder, count, 2));
    builder_.insert_after(field.loop, even);
  }

 private:
  void add_membership(const Field& field, const Expr* test, std::size_t start) {
    Check& check = builder_.make<Check>(start, field.text + " " + scanner_->since(start));
    check.condition = test;
    const bool whole_string = any_part(test, [](const Expr& part) { return part.op == Op::kTextOf; });
    builder_.insert_after(whole_string ? static_cast<const Node*>(field.loop) : &field, check);
  }

  static bool is_permutation(const Field& field) {
    return field.distinct && field.lower_text.empty() && field.words.empty() && field.scope == field.parent &&
           field.upper->op != Op::kExtreme;
  }

  /// Reads the rest of `each 2 times`, `each 0..3 times` or `each 1.. times`.
  void each(Field& field, std::size_t start) {
    if (field.parent != field.loop || varies_in(field.lower, *field.scope) ||
        varies_in(field.upper, *field.scope))
      scanner_->fail_at(start, "'each' needs a value in every repetition, with the same bounds in all");
    if (scanner_->peek_name() == "at" && find_visible("at") == nullptr)
      scanner_->fail("a number is needed here",
                     "'each 1.. times' is at least once, and 'each 0..2 times' at most twice");
    const Expr* least = whole();
    const Expr* most = least;
    if (scanner_->accept("..")) {
      const bool open = at_end_of_statement() || scanner_->sees(",") || scanner_->peek_name() == "times";
      most = open ? pool_.constant(power_of_ten(18)) : whole();
    }
    if (!scanner_->accept_word("times")) scanner_->accept_word("time");
    if (varies_in(least, *field.scope) || varies_in(most, *field.scope))
      scanner_->fail_at(start, "the number after 'each' must be the same for the whole array");
    field.times = {field.lower, field.upper, least, most};
  }

  void digits(Field& field, std::size_t start) {
    const Expr* count = whole();
    if (!count->is_constant() || count->value < 1 || count->value >= kMostDigits)
      scanner_->fail_at(start, "a number has 1 to 37 digits");
    field.digits = static_cast<int>(count->value);
    field.width = static_cast<std::size_t>(count->value);
    const Int most = power_of_ten(field.digits) - 1;
    if ((field.lower->is_constant() && field.lower->value < 0) ||
        (field.upper->is_constant() && field.upper->value > most))
      scanner_->fail_at(start, "a number of that many digits lies in 0.." + number_text(most));
    field.lower = pool_.make(Op::kMax, field.lower, Int{0});
    field.upper = pool_.make(Op::kMin, field.upper, most);
  }

  /// Makes the value of a field `value` wherever `condition` holds.
  void fix(Field& field, const Expr* condition, const Expr* value) {
    const bool first = field.fixed_if == nullptr;
    field.fixed_to = first ? value : pool_.make(Op::kChoose, condition, value, field.fixed_to);
    field.fixed_if = first ? condition : pool_.make(Op::kOr, condition, field.fixed_if);
  }

  void symmetric(Field& field, std::size_t start) {
    const Expr* row = pool_.variable(field.scope);
    const Expr* column = pool_.variable(field.loop);
    if (!same(field.scope->start, field.loop->start))
      scanner_->fail_at(start, "the rows and the columns of a symmetric matrix have the same indices");
    field.stored = true;
    fix(field, pool_.make(Op::kLess, column, row), pool_.of_node(Op::kElement, &field, column, row));
    if (same(field.scope->count, field.loop->count)) return;
    Check& square = builder_.make<Check>(start, field.text + " is square");
    square.condition = pool_.make(Op::kEqual, field.scope->count, field.loop->count);
    builder_.insert_after(field.scope, square);
  }

  void diagonal(Field& field) {
    const std::size_t start = scanner_->here();
    if (field.words.empty()) {
      const Term term = expression();
      if (term.decimals > field.decimals)
        scanner_->fail_at(start, in_quotes(field.text) + " has fewer decimals");
      field.diagonal = rescale(term, field.decimals);
    } else {
      std::string word = scanner_->sees_quote() ? scanner_->quoted() : "";
      while (is_name_part(scanner_->raw())) word += scanner_->take();
      const auto found = std::find(field.words.begin(), field.words.end(), word);
      if (found == field.words.end())
        scanner_->fail_at(start, field.text + " cannot be " + in_quotes(word), "add it to the alphabet");
      field.diagonal = pool_.constant(found - field.words.begin());
    }
    fix(field, pool_.make(Op::kEqual, pool_.variable(field.scope), pool_.variable(field.loop)),
        field.diagonal);
  }
};

}  // namespace gavel::input
