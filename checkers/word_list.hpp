#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <string_view>

namespace gavel {

/// Whether `word` is in `words`, which is any container of strings or a list such as {".h", ".hpp"}.
template <class List = std::initializer_list<std::string_view>>
bool is_one_of(std::string_view word, const List& words) {
  return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

}  // namespace gavel
