#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/system/regex.hpp"

/// Searching with patterns that are given as text. Each is compiled when a thread first uses it.
namespace gavel::infer {

using Match = RegexMatch;

std::optional<Match> search(std::string_view text, std::string_view pattern, std::size_t from = 0);
std::vector<Match> search_all(std::string_view text, std::string_view pattern);
bool has(std::string_view text, std::string_view pattern);

/// `text` with each match replaced. In `replacement`, `$1` to `$9` stand for the groups.
std::string replaced(std::string_view text, std::string_view pattern, std::string_view replacement);

}  // namespace gavel::infer
