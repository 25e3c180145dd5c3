#pragma once

#include <string>
#include <string_view>

#include "checkers/comparison.hpp"

namespace gavel {

/// For an output that the built-in checker `rules` has rejected: a line break and a sentence that names
/// another checker, if that one would accept it. It is empty otherwise, and if `rules` is null.
std::string checker_hint(const Comparison* rules, std::string_view output, std::string_view answer);

}  // namespace gavel
