#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>

#include "checkers/tokens.hpp"

namespace gavel::detail {

/// Goes through the pieces of a text that lie between separators. The text must outlive it.
class Pieces {
 public:
  /// What becomes of pieces that are empty or, under `blank_skipped`, hold only white space.
  enum class Empty : unsigned char { kept, skipped, blank_skipped };

  Pieces(std::string_view text, std::string_view separators, Empty empty)
      : rest_(text), separators_(separators), empty_(empty) {}

  static Pieces tokens(std::string_view text) { return {text, " \t\n\v\f\r", Empty::skipped}; }

  /// The lines of a text, whether or not the last one ends in LF.
  static Pieces lines(std::string_view text) {
    if (!text.empty() && text.back() == '\n') text.remove_suffix(1);
    return {text, "\n", Empty::kept};
  }

  std::optional<std::string_view> next() {
    while (!is_done_) {
      const std::size_t size =
          std::find_first_of(rest_.begin(), rest_.end(), separators_.begin(), separators_.end()) -
          rest_.begin();
      const std::string_view piece = rest_.substr(0, size);
      is_done_ = size == rest_.size();
      if (!is_done_) rest_.remove_prefix(size + 1);
      const std::string_view content = empty_ == Empty::blank_skipped ? without_trailing_space(piece) : piece;
      if (empty_ == Empty::kept || !content.empty()) return piece;
    }
    return std::nullopt;
  }

  /// How many are left.
  std::size_t count() const {
    std::size_t count = 0;
    for (Pieces copy = *this; copy.next();) ++count;
    return count;
  }

 private:
  std::string_view rest_;
  std::string_view separators_;
  Empty empty_;
  bool is_done_ = false;
};

/// Whether the two have as many pieces, and each pair of them is the `same`.
template <class Same = std::equal_to<>>
bool pairs_match(Pieces got, Pieces wanted, const Same& same = {}) {
  for (;;) {
    const std::optional<std::string_view> one = got.next();
    const std::optional<std::string_view> other = wanted.next();
    if (!one || !other) return !one && !other;
    if (!same(*one, *other)) return false;
  }
}

}  // namespace gavel::detail
