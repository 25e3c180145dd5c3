#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"

/// The wording of a wrong answer. A "piece" is a token, one byte of white space, or the empty end of a text,
/// and is always a view into that text.
namespace gavel::detail {

constexpr std::size_t longest_quote = 40;
constexpr std::string_view ellipsis = "\xE2\x80\xA6";

inline std::size_t offset_of(std::string_view piece, std::string_view text) {
  return static_cast<std::size_t>(piece.data() - text.data());
}

inline std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

inline std::string line_of(std::string_view piece, std::string_view text) {
  return "line " + std::to_string(1 + std::count(text.data(), piece.data(), '\n'));
}

/// A position such as "line 3, token 2", where tokens count from the start of the line.
inline std::string position_of(std::string_view piece, std::string_view text) {
  const std::size_t offset = offset_of(piece, text);
  const std::size_t start = line_start(text, offset);
  std::size_t token = 1;
  for (TokenReader before(text.substr(start, offset - start)); !before.next().empty();) ++token;
  return line_of(piece, text) + ", token " + std::to_string(token);
}

/// `text` in quotes, from the byte `from` on, with an ellipsis for each end that is left out.
inline std::string quote(std::string_view text, std::size_t from = 0) {
  for (int i = 0; i < 3 && from > 0 && continues_character(text[from]); ++i) --from;
  return "'" + std::string(from > 0 ? ellipsis : "") + printable(text.substr(from), longest_quote) + "'";
}

inline std::string name_of(std::string_view piece, std::size_t from) {
  if (piece.empty()) return "the end of the output";
  if (piece == "\n") return "the end of the line";
  return piece == " " ? "a space" : quote(piece, from);
}

/// The part of its line around `piece`, cut between tokens; empty if that would add nothing to the piece.
inline std::string surroundings(std::string_view piece, std::string_view text) {
  constexpr std::size_t reach = 20;
  const std::size_t start = line_start(text, offset_of(piece, text));
  const std::string_view line = text.substr(start, text.find('\n', start) - start);
  const std::size_t piece_start = offset_of(piece, line);
  const std::size_t piece_end = std::min(piece_start + piece.size(), line.size());
  std::size_t from = piece_start - std::min(piece_start, reach);
  std::size_t to = std::min(piece_end + reach, line.size());
  while (from > 0 && from < piece_start && !is_space(line[from - 1])) ++from;
  while (to < line.size() && to > piece_end && !is_space(line[to])) --to;
  const std::string_view shown = line.substr(from, to - from);
  if (piece.size() > longest_quote || shown.size() <= piece_end - piece_start) return "";
  return ", in '" + std::string(from > 0 ? ellipsis : "") + printable(shown, 2 * longest_quote) +
         std::string(to < line.size() ? ellipsis : "") + "'";
}

/// Describes the piece `got` of `output`, which stands where `expected` should. They agree on their first
/// `common` bytes; if that is more than a quote would show, both are quoted from just before the difference.
inline std::string describe_difference(std::string_view output, std::string_view got,
                                       std::string_view expected, std::size_t common) {
  const std::size_t from = common < longest_quote - 10 ? 0 : common - 10;
  const std::string wanted = "expected " + name_of(expected, from);
  if (got.empty() && without_trailing_space(output).empty()) return wanted + ", but the output is empty";
  // The end of the output is placed after its last token, where the missing one belongs.
  if (got.empty()) got = output.substr(without_trailing_space(output).size(), 0);
  return position_of(got, output) + (from > 0 ? ", character " + std::to_string(common + 1) : "") + ": " +
         wanted + ", got " + name_of(got, from) + surroundings(got, output);
}

}  // namespace gavel::detail
