#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "checkers/c_tokens.hpp"
#include "checkers/comparison.hpp"
#include "checkers/difference.hpp"
#include "checkers/eight_bytes.hpp"
#include "checkers/number.hpp"
#include "checkers/tokens.hpp"
#include "checkers/tolerance.hpp"

namespace gavel::detail {

using Spacing = Comparison::Spacing;

/// `c` in lower case if the rules ignore case, and otherwise unchanged.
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

inline bool same_integer(const Decimal& a, const Decimal& b) {
  const std::string_view digits = without_leading_zeros(a.whole);
  return digits == without_leading_zeros(b.whole) && (a.negative == b.negative || digits.empty());
}

/// If the next tokens of both readers are numbers within the tolerance, consumes them and returns true.
inline bool pass_close_numbers(TokenReader& output, TokenReader& answer, const Comparison& rules) {
  std::string_view output_rest = output.rest();
  std::string_view answer_rest = answer.rest();
  Decimal got;
  Decimal expected;
  if (!take_decimal(output_rest, got) || !take_decimal(answer_rest, expected)) return false;
  if (!at_token_end(output_rest) || !at_token_end(answer_rest)) return false;
  const Tolerance tolerance{rules.absolute_tolerance.value_or(0), rules.relative_tolerance.value_or(0)};
  const bool integers = rules.exact_integers && got.written_as_integer && expected.written_as_integer;
  // Near the bound, rounding decides for a C program, so that case is left to `same_for_c`.
  const bool close = rules.c_tokens
                         ? roughly_within(estimate(got), estimate(expected), tolerance).value_or(false)
                     : integers ? same_integer(got, expected)
                                : within(got, expected, tolerance);
  if (!close) return false;
  output.pass_token(output_rest);
  answer.pass_token(answer_rest);
  return true;
}

/// Whether two pieces match under `Comparison::c_tokens`.
inline bool same_for_c(std::string_view got, std::string_view expected, const Comparison& rules) {
  if (at_token_end(got) || at_token_end(expected)) return false;
  const bool tolerant = rules.absolute_tolerance || rules.relative_tolerance;
  const std::optional<double> wanted = tolerant ? scanned_double(expected) : std::nullopt;
  if (!wanted) return same_text(before_nul(got), before_nul(expected), rules);
  const std::optional<double> value = scanned_double(got);
  if (!value) return false;
  const double error = __builtin_fabs(*wanted - *value);
  return error <= rules.absolute_tolerance.value_or(0) ||
         error <= rules.relative_tolerance.value_or(0) * __builtin_fabs(*wanted);
}

template <Spacing spacing>
bool is_ignored(char c) {
  return spacing != Spacing::exact && is_space(c) && (spacing == Spacing::free || c != '\n');
}

template <Spacing spacing>
void skip_ignored(TokenReader& reader) {
  if (spacing == Spacing::free) reader.skip_space();
  while (spacing == Spacing::lines && !reader.rest().empty() && is_ignored<spacing>(reader.rest()[0])) {
    reader.next_byte();
  }
}

/// The token or the byte of white space at which `reader` stands; empty at the end.
inline std::string_view next_piece(TokenReader& reader) {
  return at_token_end(reader.rest()) ? reader.next_byte() : reader.next();
}

constexpr std::ptrdiff_t block_size = 64;

/// Whether two blocks differ at most in the kind of their white space. Written for the vectoriser.
inline bool alike_blocks(const char* a, const char* b) {
  const auto plain = [](unsigned char c) -> unsigned char { return c >= '\t' && c <= '\r' ? ' ' : c; };
  unsigned char different = 0;
  for (std::ptrdiff_t i = 0; i < block_size; ++i) different |= plain(a[i]) ^ plain(b[i]);
  return different == 0;
}

/// Drops from both texts a run of whole pieces that are the same bytes in both. This is most of the work on
/// a large right output, and it splits no tokens: it stops only where the texts differ.
/// Neither text may end in white space that is ignored.
template <Spacing spacing>
void skip_identical_pieces(std::string_view& output, std::string_view& answer) {
  const char* a = output.data();
  const char* b = answer.data();
  const char* const a_end = a + output.size();
  const char* const b_end = b + answer.size();
  const char* aligned = a;  // where `a` last was at the start of a piece, and `b` with it
  for (unsigned stops = 0; a_end - a > 16 && b_end - b > 16;) {
    const std::uint64_t low = eight_bytes::load(a) ^ eight_bytes::load(b);
    const std::uint64_t high = eight_bytes::load(a + 8) ^ eight_bytes::load(b + 8);
    const std::size_t same = eight_bytes::zeros_before(low, high);
    a += same;
    b += same;
    if (same == 16) continue;
    if (!(is_ignored<spacing>(*a) && is_space(*b))) {
      const bool between_tokens = a == aligned || is_space(a[-1]) || (is_space(*a) && is_space(*b));
      if (!between_tokens || !(is_ignored<spacing>(*a) || is_ignored<spacing>(*b))) break;
    }
    while (is_ignored<spacing>(*a)) ++a;
    while (is_ignored<spacing>(*b)) ++b;
    aligned = a;
    // If one text has spaces where the other has line breaks, whole blocks can be skipped at once. That is
    // tried only at every 64th difference, so it costs little when it fails.
    if (spacing != Spacing::free || stops++ % 64 != 0) continue;
    for (; a_end - a > block_size && b_end - b > block_size && alike_blocks(a, b); a += block_size)
      b += block_size;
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
  const bool tolerant = rules.absolute_tolerance || rules.relative_tolerance;
  while (true) {
    skip_ignored<spacing>(output_reader);
    skip_ignored<spacing>(answer_reader);
    if (tolerant && pass_close_numbers(output_reader, answer_reader, rules)) continue;
    const std::string_view got = next_piece(output_reader);
    const std::string_view expected = next_piece(answer_reader);
    if (got.empty() && expected.empty()) return {true, {}};
    if (!same_text(got, expected, rules) && !(rules.c_tokens && same_for_c(got, expected, rules))) {
      return {false, describe_difference(output, got, expected, common_length(got, expected, rules))};
    }
  }
}

}  // namespace gavel::detail
