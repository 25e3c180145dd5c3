#pragma once

#include <span>
#include <string>
#include <string_view>

#include "generators/input/language/grammar.hpp"

/// For inputs that start with a line that has the number of cases, and hold nothing else but the cases.
namespace gavel::input {

/// The field that counts the cases, or null if the input has another layout. The rows of a list can look the
/// same, so only a program's answers can tell whether the cases are independent.
const Field* case_count(const Grammar& grammar);

/// One input with the cases of all of `inputs`. It need not be valid, since there may be too many.
std::string packed(std::span<const std::string_view> inputs);

}  // namespace gavel::input
