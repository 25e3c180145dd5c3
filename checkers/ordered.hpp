#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "checkers/comparison.hpp"
#include "checkers/difference.hpp"
#include "checkers/eight_bytes.hpp"
#include "checkers/number.hpp"
#include "checkers/tokens.hpp"
#include "checkers/tolerance.hpp"

namespace gavel::detail {

using Spacing = Comparison::Spacing;

/// `c` as it is compared.
inline char folded(char c, const Comparison& rules) {
  return rules.ignore_case && c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::size_t common_length(std::string_view a, std::string_view b, const Comparison& rules) {
  std::size_t size = 0;
  while (size < a.size() && size < b.size() && folded(a[size], rules) == folded(b[size], rules)) ++size;
  return size;
}

inline bool same_text(std::string_view a, std::string_view b, const Comparison& rules) {
  return a.size() == b.size() && (rules.ignore_case ? common_length(a, b, rules) == a.size() : a == b);
}

inline bool same_piece(std::string_view got, std::string_view expected, const Comparison& rules) {
  if (same_text(got, expected, rules)) return true;
  if (!rules.absolute_tolerance && !rules.relative_tolerance) return false;
  const std::optional<Decimal> a = parse_decimal(got);
  const std::optional<Decimal> b = parse_decimal(expected);
  if (!a || !b) return false;
  if (rules.exact_integers && a->written_as_integer && b->written_as_integer) {
    return a->whole == b->whole && (a->negative == b->negative || a->whole.empty());
  }
  return within(*a, *b, {rules.absolute_tolerance.value_or(0), rules.relative_tolerance.value_or(0)});
}

template <Spacing spacing>
bool is_ignored(char c) {
  return spacing != Spacing::exact && is_space(c) && (spacing == Spacing::free || c != '\n');
}

/// The next token, or the next byte of white space that counts; empty at the end.
template <Spacing spacing>
std::string_view next_piece(TokenReader& reader) {
  while (spacing != Spacing::free && !reader.rest().empty() && is_space(reader.rest()[0])) {
    const std::string_view space = reader.next_byte();
    if (!is_ignored<spacing>(space[0])) return space;
  }
  return reader.next();
}

/// Drops from both texts a run of whole pieces that are the same bytes in both. This is most of the work on
/// a large right output, and it splits no tokens: it stops only where the texts differ.
template <Spacing spacing>
void skip_identical_pieces(std::string_view& output, std::string_view& answer) {
  const char* a = output.data();
  const char* b = answer.data();
  const char* const a_end = a + output.size();
  const char* const b_end = b + answer.size();
  const char* aligned = a;  // where `a` last was at the start of a piece, and `b` with it
  while (a_end - a > 8 && b_end - b > 8) {
    const std::uint64_t different = eight_bytes::load(a) ^ eight_bytes::load(b);
    if (different == 0) {
      a += 8;
      b += 8;
      continue;
    }
    a += eight_bytes::first_set(different);
    b += eight_bytes::first_set(different);
    const bool between_tokens = (is_space(*a) && is_space(*b)) || a == aligned || is_space(a[-1]);
    if (!between_tokens || !(is_ignored<spacing>(*a) || is_ignored<spacing>(*b))) break;
    while (a != a_end && is_ignored<spacing>(*a)) ++a;
    while (b != b_end && is_ignored<spacing>(*b)) ++b;
    aligned = a;
  }
  for (; a != aligned && !is_space(a[-1]); --a) --b;
  output = {a, static_cast<std::size_t>(a_end - a)};
  answer = {b, static_cast<std::size_t>(b_end - b)};
}

template <Spacing spacing>
CheckResult compare_in_order(const Comparison& rules, std::string_view output, std::string_view answer) {
  std::string_view output_rest = output;
  skip_identical_pieces<spacing>(output_rest, answer);
  TokenReader output_reader(output_rest);
  TokenReader answer_reader(answer);
  while (true) {
    const std::string_view got = next_piece<spacing>(output_reader);
    const std::string_view expected = next_piece<spacing>(answer_reader);
    if (got.empty() && expected.empty()) return {true, {}};
    if (!same_piece(got, expected, rules)) {
      return {false, describe_difference(output, got, expected, common_length(got, expected, rules))};
    }
  }
}

}  // namespace gavel::detail
