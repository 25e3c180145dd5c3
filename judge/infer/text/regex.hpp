#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Regular expressions in PCRE2's syntax, on bytes. Each pattern is compiled when a thread first uses it.
namespace gavel::infer {

struct Match {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<std::string> groups;  ///< The whole match comes first. A group that took no part is empty.

  const std::string& operator[](std::size_t group) const { return groups[group]; }
};

std::optional<Match> search(std::string_view text, std::string_view pattern, std::size_t from = 0);
std::vector<Match> search_all(std::string_view text, std::string_view pattern);
bool has(std::string_view text, std::string_view pattern);

/// `text` with each match replaced. In `replacement`, `$1` to `$9` stand for the groups.
std::string replaced(std::string_view text, std::string_view pattern, std::string_view replacement);

}  // namespace gavel::infer
