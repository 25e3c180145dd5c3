#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace gavel::infer {

/// An expression or a condition, as a statement writes it or as the description will.
struct Formula {
  enum class Kind : std::uint8_t {
    number,    ///< `text` has its digits, or is a quoted letter.
    name,      ///< `text` with the subscript `index`.
    variable,  ///< A name that has been resolved. With an `index`, it is that one element.
    binary,    ///< `text` is the operator.
    negation,
    call,  ///< `text` is the function. Bars are a call of "abs".
    dots,
  };

  Kind kind = Kind::number;
  std::string text;
  std::string index;
  std::vector<Formula> parts;
  std::size_t variable = 0;

  bool is(Kind wanted, std::string_view wanted_text) const { return kind == wanted && text == wanted_text; }
  bool contains(const std::function<bool(const Formula&)>& test) const;
  bool contains(Kind wanted) const;
  bool has_variable(std::size_t wanted) const;
  bool is_constant() const {
    return !contains(Kind::name) && !contains(Kind::variable) && !contains(Kind::dots);
  }
};

/// Round numbers are written as powers of ten.
Formula number_formula(long double value);
Formula variable_formula(std::size_t variable);
Formula binary(Formula left, std::string op, Formula right);
Formula call(std::string function, std::vector<Formula> arguments);
Formula negated(Formula formula);
/// Constants are folded where that reads better.
Formula plus(Formula formula, long offset);

/// The least and the greatest value that something can take. Either may be infinite.
struct Interval {
  long double low;
  long double high;
};
Interval unbounded();

/// `of_leaf` is asked about each variable, and about each call that is no plain arithmetic.
Interval interval_of(const Formula& formula, const std::function<Interval(const Formula&)>& of_leaf = {});
/// The value of a constant formula.
long double value_of(const Formula& formula);

/// The formula in the input language. `of_variable` spells the variables.
std::string text_of(const Formula& formula,
                    const std::function<std::string(const Formula&)>& of_variable = {});

}  // namespace gavel::infer
