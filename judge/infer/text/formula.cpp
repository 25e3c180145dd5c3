#include "judge/infer/text/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

namespace gavel::infer {
namespace {

constexpr int kTightest = 9;

int precedence_of(const Formula& formula) {
  if (formula.kind == Formula::Kind::negation) return 6;
  if (formula.kind != Formula::Kind::binary) return kTightest;
  const std::string& op = formula.text;
  if (op == "^") return 7;
  if (op == "*" || op == "/" || op == "%") return 5;
  if (op == "+" || op == "-") return 4;
  return op == "||" ? 1 : op == "&&" ? 2 : 3;
}

/// The hull of an operation's results at the corners.
template <typename Operation>
Interval at_corners(const Interval& left, const Interval& right, Operation operation) {
  Interval hull{unbounded().high, unbounded().low};
  for (const long double x : {left.low, left.high}) {
    for (const long double y : {right.low, right.high}) {
      const long double value = operation(x, y);
      if (!std::isnan(value)) hull = {std::min(hull.low, value), std::max(hull.high, value)};
    }
  }
  return hull.low <= hull.high ? hull : unbounded();
}

Interval interval_of_operation(const std::string& op, const Interval& x, const Interval& y) {
  using Real = long double;
  if (op == "+") return {x.low + y.low, x.high + y.high};
  if (op == "-") return {x.low - y.high, x.high - y.low};
  if (op == "*") return at_corners(x, y, std::multiplies());
  if (op == "/" && y.low > 0) return at_corners(x, y, [](Real a, Real b) { return std::floor(a / b); });
  if (op == "^" && x.low >= 0)
    return at_corners(x, y, [](Real a, Real b) {
      return std::isinf(a + b) ? std::pow(a, b) : std::min(std::pow(a, b), std::numeric_limits<Real>::max());
    });
  if (op == "min") return {std::min(x.low, y.low), std::min(x.high, y.high)};
  if (op == "max") return {std::max(x.low, y.low), std::max(x.high, y.high)};
  return unbounded();
}

}  // namespace

bool Formula::contains(const std::function<bool(const Formula&)>& test) const {
  return test(*this) || std::ranges::any_of(parts, [&](const Formula& part) { return part.contains(test); });
}

bool Formula::contains(Kind wanted) const {
  return kind == wanted ||
         std::ranges::any_of(parts, [&](const Formula& part) { return part.contains(wanted); });
}

bool Formula::has_variable(std::size_t wanted) const {
  return contains(
      [&](const Formula& part) { return part.kind == Kind::variable && part.variable == wanted; });
}

Formula number_formula(long double value) {
  if (value < 0) return negated(number_formula(-value));
  const std::string digits = fmt::format("{:.0f}", value + 0);
  const std::size_t zeros = digits.size() - 1;
  if (zeros < 4 || digits.find_first_not_of('0', 1) != std::string::npos) return {.text = digits};
  Formula power = binary({.text = "10"}, "^", {.text = std::to_string(zeros)});
  return digits[0] == '1' ? power : binary({.text = digits.substr(0, 1)}, "*", std::move(power));
}

Formula variable_formula(std::size_t variable) {
  return {.kind = Formula::Kind::variable, .variable = variable};
}

Formula binary(Formula left, std::string op, Formula right) {
  Formula formula{Formula::Kind::binary, std::move(op)};
  formula.parts.push_back(std::move(left));
  formula.parts.push_back(std::move(right));
  return formula;
}

Formula call(std::string function, std::vector<Formula> arguments) {
  return {Formula::Kind::call, std::move(function), "", std::move(arguments)};
}

Formula negated(Formula formula) { return {Formula::Kind::negation, "", "", {std::move(formula)}}; }

Formula plus(Formula formula, long offset) {
  if (offset == 0) return formula;
  const auto is_small = [](const Formula& part) {
    return part.is_constant() && std::abs(value_of(part)) <= 1000 &&
           value_of(part) == std::floor(value_of(part));
  };
  if (is_small(formula)) return number_formula(value_of(formula) + offset);
  const bool adds = formula.is(Formula::Kind::binary, "+");
  if ((adds || formula.is(Formula::Kind::binary, "-")) && is_small(formula.parts[1]))
    return plus(formula.parts[0], offset + static_cast<long>(value_of(formula.parts[1])) * (adds ? 1 : -1));
  return binary(std::move(formula), offset > 0 ? "+" : "-", number_formula(std::abs(offset)));
}

Interval unbounded() {
  return {-std::numeric_limits<long double>::infinity(), std::numeric_limits<long double>::infinity()};
}

Interval interval_of(const Formula& formula, const std::function<Interval(const Formula&)>& of_leaf) {
  if (formula.kind == Formula::Kind::number) {
    const long double value = std::strtold(formula.text.c_str(), nullptr);
    return {value, value};
  }
  if (formula.kind == Formula::Kind::negation) {
    const Interval inner = interval_of(formula.parts[0], of_leaf);
    return {-inner.high, 0 - inner.low};
  }
  if (formula.parts.size() < 2) return of_leaf ? of_leaf(formula) : unbounded();
  Interval result = interval_of(formula.parts[0], of_leaf);
  for (std::size_t at = 1; at < formula.parts.size(); ++at)
    result = interval_of_operation(formula.text, result, interval_of(formula.parts[at], of_leaf));
  return result;
}

long double value_of(const Formula& formula) { return interval_of(formula).high; }

std::string text_of(const Formula& formula, const std::function<std::string(const Formula&)>& of_variable) {
  const auto part = [&](std::size_t at, int least) {
    const std::string text = text_of(formula.parts[at], of_variable);
    return precedence_of(formula.parts[at]) < least ? "(" + text + ")" : text;
  };
  const int own = precedence_of(formula);
  switch (formula.kind) {
    case Formula::Kind::variable:
      return of_variable ? of_variable(formula) : fmt::format("#{}[{}]", formula.variable, formula.index);
    case Formula::Kind::negation:
      return "-" + part(0, 5);
    case Formula::Kind::binary: {
      const std::string op = own <= 3 ? " " + formula.text + " " : formula.text;
      const bool to_the_right = formula.text == "^";
      return part(0, own + (to_the_right ? 1 : 0)) + op + part(1, own + (to_the_right ? 0 : 1));
    }
    case Formula::Kind::call: {
      std::string text = formula.text + "(";
      for (std::size_t at = 0; at < formula.parts.size(); ++at) text += (at == 0 ? "" : ", ") + part(at, 0);
      return text + ")";
    }
    default:
      return formula.text + formula.index;
  }
}

}  // namespace gavel::infer
