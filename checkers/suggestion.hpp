#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// The number of insertions, deletions and replacements that turn `a` into `b`.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) row[j] = j;
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (a[i] == b[j] ? 0 : 1)});
      diagonal = row[j + 1];
      row[j + 1] = best;
    }
  }
  return row.back();
}

/// A hint for an unknown word: "did you mean 'x'?" if one of `known` is close, else the list of them.
[[gnu::cold]] inline std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const std::string* closest = nullptr;
  std::size_t distance = word.size() <= 2 ? 2 : std::max<std::size_t>(3, word.size() / 3 + 1);
  std::string all;
  for (const std::string& candidate : known) {
    detail::join(all, ", ", candidate);
    const std::size_t d = edit_distance(word.substr(0, 100), candidate);
    if (d < distance) {
      closest = &candidate;
      distance = d;
    }
  }
  if (all.empty()) return all;
  std::string hint(closest != nullptr ? std::string_view("did you mean '") : "use one of: ");
  detail::join(hint, "", closest != nullptr ? *closest : all);
  detail::join(hint, "", closest != nullptr ? "'?" : "");
  return hint;
}

}  // namespace gavel
