#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/comparison.hpp"

namespace gavel {

/// The rules that a name such as `tokens` or `float:1e-6` stands for; nullopt if no built-in checker has
/// that name. Throws UserError, with no place, for a bad tolerance.
std::optional<Comparison> parse_comparison(std::string_view name);

/// The rules of Kattis's default output validator when it is given `flags`. Throws UserError, with no place.
Comparison kattis_comparison(const std::vector<std::string>& flags);

/// The flags that make it follow `rules`; nullopt if none do. Only a BOM in the output may fare differently.
std::optional<std::vector<std::string>> kattis_flags(const Comparison& rules);

/// The built-in checkers, as a user would type them.
std::vector<std::string> comparison_names();

/// Whether `output` is right, and if not, where it first goes wrong.
CheckResult compare(const Comparison& rules, std::string_view output, std::string_view answer);

}  // namespace gavel
