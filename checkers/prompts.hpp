#pragma once

// The checker `prompts`, for beginners' programs that ask for their input and label their output. What it
// forgives never holds a second answer, so an output that lists candidates is wrong for all of them.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/comparison.hpp"
#include "checkers/number.hpp"
#include "checkers/pieces.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "checkers/tolerance.hpp"

namespace gavel::detail {

/// Any byte outside ASCII counts as one.
inline bool is_prompt_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// Whether the first `size` bytes of `line` end as a prompt or a label does: in ':', '?', '=', '>' or the
/// word "is". The colon of 12:30 ends nothing.
inline bool ends_prompt_at(std::string_view line, std::size_t size) {
  const char last = line[size - 1];
  const char before = size > 1 ? line[size - 2] : ' ';
  const char next = size < line.size() ? line[size] : ' ';
  if (last == ':') return !is_digit(before) || !is_digit(next);
  if (last == 's') return before == 'i' && (size == 2 || is_space(line[size - 3])) && is_space(next);
  return last == '?' || last == '=' || last == '>';
}

inline std::string_view after_last_prompt(std::string_view line) {
  std::size_t size = line.size();
  while (size > 0 && !ends_prompt_at(line, size)) --size;
  return line.substr(size);
}

/// Takes the next number off `text`; empty if there is none. Digits that touch a letter, as in "2nd", are
/// part of a word. "nan" and "inf" are what a program prints for a number, so they count as such.
inline std::string_view take_loose_number(std::string_view& text) {
  const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : ' '; };
  while (!text.empty()) {
    std::size_t end = at(0) == '-' ? 1 : 0;
    if (at(end) == '.' && is_digit(at(end + 1))) ++end;
    const auto goes_on = [&] {
      const bool is_exponent_sign = end > 1 && (at(end) == '-' || at(end) == '+') &&
                                    (at(end - 1) | ' ') == 'e' && is_digit(at(end - 2));
      return is_digit(at(end)) || is_prompt_letter(at(end)) ||
             (end > 0 && is_digit(at(end + 1)) &&
              (is_exponent_sign || (at(end) == '.' && is_digit(at(end - 1)))));
    };
    while (goes_on()) ++end;
    const std::string_view word = text.substr(0, std::max<std::size_t>(end, 1));
    text.remove_prefix(word.size());
    const std::string_view bare = word.substr(word[0] == '-' ? 1 : 0);
    if (parse_decimal(word) || bare == "nan" || bare == "NaN" || bare == "inf" || bare == "Infinity")
      return word;
  }
  return {};
}

/// With a tolerance, numbers are compared by value, as `float` does.
inline bool is_wanted_token(std::string_view got, std::string_view wanted, std::optional<double> tolerance) {
  if (got == wanted) return true;
  const std::optional<Decimal> number = tolerance ? parse_decimal(got) : std::nullopt;
  const std::optional<Decimal> expected = number ? parse_decimal(wanted) : std::nullopt;
  return expected && !(number->written_as_integer && expected->written_as_integer) &&
         within(*number, *expected, {*tolerance, *tolerance});
}

inline std::string shown_in_message(std::string_view text) { return "'" + printable(text, 40) + "'"; }

/// Why the output's numbers are not the answer's; empty if they are. Those in prompts never count if it
/// `skips_prompts`, and otherwise only on a line that goes on to a number, as "min: 1 max: 5" does.
inline std::string fault_in_numbers(std::string_view output, std::string_view answer, bool skips_prompts,
                                    std::optional<double> tolerance) {
  TokenReader wanted(answer);
  for (TokenReader lines(output); !lines.rest().empty();) {
    const std::string place = "line " + std::to_string(lines.line()) + ": ";
    std::string_view line = lines.next_line();
    if (std::string_view tail = after_last_prompt(line); skips_prompts || take_loose_number(tail).empty())
      line = after_last_prompt(line);
    for (std::string_view got; !(got = take_loose_number(line)).empty();) {
      const std::string_view next = wanted.next();
      if (next.empty()) return place + "expected no more numbers, got " + shown_in_message(got);
      if (!is_wanted_token(got, next, tolerance))
        return place + "expected " + shown_in_message(next) + ", got " + shown_in_message(got);
    }
  }
  return wanted.skip_space()
             ? "expected the number " + shown_in_message(wanted.next()) + ", got no more numbers"
             : "";
}

/// Whether `got` is the answer's line `wanted`, but for spacing and for a '.' or a '!' after a letter.
inline bool is_wanted_line(std::string_view got, std::string_view wanted, std::optional<double> tolerance) {
  const auto same = [&](std::string_view a, std::string_view b) { return is_wanted_token(a, b, tolerance); };
  if (pairs_match(Pieces::tokens(got), Pieces::tokens(wanted), same)) return true;
  const std::size_t size = got.size();
  return size > 1 && (got[size - 1] == '.' || got[size - 1] == '!') && is_prompt_letter(got[size - 2]) &&
         pairs_match(Pieces::tokens(got.substr(0, size - 1)), Pieces::tokens(wanted), same);
}

/// Whether `line` is `wanted`, alone or after a prompt. The wanted line may have labels of its own.
inline bool ends_in_wanted_line(std::string_view line, std::string_view wanted,
                                std::optional<double> tolerance) {
  std::size_t tries = 1;
  for (std::size_t size = 1; size <= wanted.size(); ++size) tries += ends_prompt_at(wanted, size) ? 1 : 0;
  for (std::size_t size = line.size(); size > 0; --size) {
    if (ends_prompt_at(line, size) && --tries == 0) {
      if (is_wanted_line(line.substr(size), wanted, tolerance)) return true;
      break;
    }
  }
  return is_wanted_line(line, wanted, tolerance);
}

inline std::string_view next_filled_line(TokenReader& lines) {
  lines.skip_space();
  return without_trailing_space(lines.next_line());
}

/// Why the output's lines are not the answer's, each perhaps after a prompt; empty if they are.
inline std::string fault_in_lines(std::string_view output, std::string_view answer,
                                  std::optional<double> tolerance) {
  // Where an answer may be ">", a line that looks like a prompt may be a second answer.
  bool skips_prompt_lines = true;
  for (TokenReader lines(answer); lines.skip_space();) {
    const std::string_view line = next_filled_line(lines);
    skips_prompt_lines &= !ends_prompt_at(line, line.size());
  }
  TokenReader answer_lines(answer);
  std::string_view wanted = next_filled_line(answer_lines);
  for (TokenReader lines(output); lines.skip_space();) {
    const std::size_t number = lines.line();
    const std::string_view line = next_filled_line(lines);
    if (!wanted.empty() && ends_in_wanted_line(line, wanted, tolerance)) {
      wanted = next_filled_line(answer_lines);
    } else if (!skips_prompt_lines || !ends_prompt_at(line, line.size())) {
      return "line " + std::to_string(number) + ": expected " +
             (wanted.empty() ? "the end of the output" : shown_in_message(wanted)) + ", got " +
             shown_in_message(line) + "; a prompt must end in ':', '?', '=', '>' or 'is'";
    }
  }
  return wanted.empty() ? "" : "expected " + shown_in_message(wanted) + ", got the end of the output";
}

/// Its one setting, if it has any, is a tolerance.
inline CheckResult forgive_prompts(std::string_view output, std::string_view answer,
                                   const std::vector<double>& settings) {
  CheckResult result;
  const std::optional<double> tolerance = settings.empty() ? std::nullopt : std::optional(settings[0]);
  if (tolerance && (*tolerance < 0 || *tolerance >= 1)) {
    result.message = "the tolerance of 'prompts' must be at least 0 and less than 1";
    result.blames_answer = true;
    return result;
  }
  output = without_bom(output);
  result.accepted = pairs_match(Pieces::tokens(output), Pieces::tokens(answer));
  if (result.accepted) return result;
  TokenReader tokens(answer);
  bool has_only_numbers = tokens.skip_space();
  while (has_only_numbers && tokens.skip_space()) has_only_numbers = parse_decimal(tokens.next()).has_value();
  if (!has_only_numbers) {
    result.message = fault_in_lines(output, answer, tolerance);
  } else if (!fault_in_numbers(output, answer, false, tolerance).empty()) {
    result.message = fault_in_numbers(output, answer, true, tolerance);
  }
  result.accepted = result.message.empty();
  return result;
}

}  // namespace gavel::detail
