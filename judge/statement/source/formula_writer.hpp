#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/input/language/grammar.hpp"

namespace gavel::statement {

/// An expression of the input language as a formula in LaTeX.
struct WrittenFormula {
  std::string latex;
  /// The same without the brackets that round a quotient down, which an upper bound on an integer can spare.
  std::string unrounded;
  bool sums_cases = false;  ///< It has a sum of values that each test case has anew.
};

/// Writes `text`, which is a bound or a condition as the description spells it. Gives nullopt if a reader of
/// the input could not follow it, because it uses a counter, a set or a hidden value.
std::optional<WrittenFormula> write_formula(const input::Grammar& grammar, std::string_view text,
                                            const std::string& language);

/// What a statement calls a field, such as `a_{i}`. `indices` replaces its own indices, and may be empty.
std::string name_in_formula(const input::Grammar& grammar, const input::Field& field,
                            const std::optional<std::string>& indices = {});

/// The indices of a field, such as "i,j". A value that stands once in the input or in a test case has none.
std::string indices_of(const input::Field& field);

/// Words within a formula.
std::string words_in_formula(const std::string& words);

}  // namespace gavel::statement
