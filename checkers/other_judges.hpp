#pragma once

// The built-in checkers of DMOJ and Hydro, with their own ideas of a line, of white space and of a number.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/comparison.hpp"
#include "checkers/number.hpp"
#include "checkers/pieces.hpp"
#include "checkers/prompts.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"

namespace gavel::detail {

/// The numbers that follow a checker's name, as in "dmoj-linematches:1,2,2".
using Settings = std::vector<double>;

/// Gives nullopt unless all are numbers.
inline std::optional<Settings> settings_of(std::string_view written) {
  Settings settings;
  const std::size_t colon = written.find(':');
  if (colon == std::string_view::npos) return settings;
  Pieces pieces(written.substr(colon + 1), ",", Pieces::Empty::kept);
  while (const auto piece = pieces.next()) {
    const std::optional<double> number = parse_real(*piece);
    if (!number) return std::nullopt;
    settings.push_back(*number);
  }
  return settings;
}

inline double epsilon_of(const Settings& settings) {
  return std::pow(10.0, settings.empty() ? -6 : -std::trunc(settings[0]));
}

inline char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// What Python's `float` makes of a token. It takes underscores between digits, infinities and NaN.
inline std::optional<double> python_float(std::string_view token) {
  if (const std::optional<double> usual = parse_real(token)) return usual;
  std::string text;
  for (std::size_t at = 0; at < token.size(); ++at) {
    const bool between_digits =
        at > 0 && at + 1 < token.size() && is_digit(token[at - 1]) && is_digit(token[at + 1]);
    if (token[at] != '_' || !between_digits) text += lower_case(token[at]);
  }
  if (text.empty()) return std::nullopt;
  const double infinity = (text[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity();
  if (parse_decimal(text)) return parse_real(text).value_or(infinity);
  if (text[0] == '-' || text[0] == '+') text.erase(0, 1);
  if (text == "inf" || text == "infinity") return infinity;
  return text == "nan" ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

/// DMOJ ends a line at each CR and each LF.
inline Pieces dmoj_lines(std::string_view text, Pieces::Empty empty = Pieces::Empty::skipped) {
  return {text, "\r\n", empty};
}

inline bool same_tokens(std::string_view got, std::string_view wanted) {
  return got == wanted || pairs_match(Pieces::tokens(got), Pieces::tokens(wanted));
}

inline CheckResult dmoj_standard(std::string_view output, std::string_view answer, const Settings&) {
  return {output == answer || pairs_match(dmoj_lines(output, Pieces::Empty::blank_skipped),
                                          dmoj_lines(answer, Pieces::Empty::blank_skipped), same_tokens)};
}

inline CheckResult dmoj_easy(std::string_view output, std::string_view answer, const Settings&) {
  const auto counts = [](std::string_view text) {
    std::array<std::size_t, 256> seen{};
    for (const char c : text) seen[static_cast<unsigned char>(lower_case(c))] += is_space(c) ? 0 : 1;
    return seen;
  };
  if (counts(output) == counts(answer)) return {true};
  return {false, "the output does not have the same characters as the answer"};
}

inline bool is_near_by_either(double got, double wanted, double epsilon) {
  return std::abs(got - wanted) <= epsilon ||
         (std::abs(wanted) >= epsilon && std::abs(1 - got / wanted) <= epsilon);
}
inline bool is_near_absolutely(double got, double wanted, double epsilon) {
  return std::abs(got - wanted) <= epsilon;
}
inline bool is_near_relatively(double got, double wanted, double epsilon) {
  const double one = wanted * (1 - epsilon);
  const double other = wanted * (1 + epsilon);
  return std::min(one, other) <= got && got <= std::max(one, other);
}

/// Its setting is the precision in decimals.
template <bool (*is_near)(double, double, double)>
CheckResult dmoj_floats(std::string_view output, std::string_view answer, const Settings& settings) {
  const double epsilon = epsilon_of(settings);
  const auto same_number = [&](std::string_view got, std::string_view wanted) {
    const std::optional<double> wanted_number = python_float(wanted);
    if (!wanted_number) return got == wanted;
    const std::optional<double> got_number = python_float(got);
    return got_number && is_near(*got_number, *wanted_number, epsilon);
  };
  return {
      pairs_match(dmoj_lines(output), dmoj_lines(answer), [&](std::string_view got, std::string_view wanted) {
        return pairs_match(Pieces::tokens(got), Pieces::tokens(wanted), same_number);
      })};
}

inline CheckResult dmoj_identical(std::string_view output, std::string_view answer, const Settings&) {
  return {output == answer};
}

/// With the setting 1, empty lines do not count.
inline CheckResult dmoj_rstripped(std::string_view output, std::string_view answer,
                                  const Settings& settings) {
  const auto empty = settings == Settings{1} ? Pieces::Empty::skipped : Pieces::Empty::kept;
  return {pairs_match(dmoj_lines(output, empty), dmoj_lines(answer, empty), [](auto got, auto wanted) {
    return without_trailing_space(got) == without_trailing_space(wanted);
  })};
}

/// Each right line earns an equal share or, with the setting 0, nothing.
inline CheckResult dmoj_linecount(std::string_view output, std::string_view answer,
                                  const Settings& settings) {
  const auto stripped = [](std::string_view line) {
    while (!line.empty() && is_space(line[0])) line.remove_prefix(1);
    return without_trailing_space(line);
  };
  const std::size_t lines = dmoj_lines(answer).count();
  if (dmoj_lines(output).count() > lines) return {false, "the output has more lines than the answer"};
  std::size_t right = 0;
  Pieces got = dmoj_lines(output);
  Pieces wanted = dmoj_lines(answer);
  while (const auto line = got.next())
    right += stripped(*line) == stripped(wanted.next().value_or("")) ? 1 : 0;
  if (right == lines) return {true};
  CheckResult result{false, "right lines: " + std::to_string(right) + " of " + std::to_string(lines)};
  if (settings != Settings{0}) result.share = static_cast<double>(right) / static_cast<double>(lines);
  return result;
}

/// Its settings are the weights of the lines.
template <bool needs_every_line>
CheckResult dmoj_linematches(std::string_view output, std::string_view answer, const Settings& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  CheckResult result;
  if (dmoj_lines(answer).count() != weights.size() || total <= 0) {
    result.message = "each line of the answer needs a weight, and their sum must be positive";
    result.blames_answer = true;
    return result;
  }
  if (needs_every_line && dmoj_lines(output).count() != weights.size())
    return {false, "the output does not have as many lines as the answer"};
  double earned = 0;
  Pieces got = dmoj_lines(output);
  Pieces wanted = dmoj_lines(answer);
  for (const double weight : weights) earned += got.next() == wanted.next() ? weight : 0;
  if (earned == total) return {true};
  result.share = earned / total;
  result.passes_with_share = earned > 0;
  return result;
}

/// Whether the pieces are the same but for their order and their spacing.
inline bool same_in_any_order(const Pieces& got, const Pieces& wanted) {
  const auto sorted = [](Pieces pieces) {
    std::vector<std::string> all;
    while (const auto piece = pieces.next()) {
      std::string& spaced = all.emplace_back();
      for (TokenReader tokens(*piece); tokens.skip_space();) spaced.append(tokens.next()).append(" ");
    }
    std::sort(all.begin(), all.end());
    return all;
  };
  return got.count() == wanted.count() && sorted(got) == sorted(wanted);
}

inline CheckResult dmoj_sorted(std::string_view output, std::string_view answer, const Settings&) {
  return {same_in_any_order(dmoj_lines(output), dmoj_lines(answer))};
}

inline CheckResult dmoj_unordered(std::string_view output, std::string_view answer, const Settings&) {
  return {same_in_any_order(Pieces::tokens(output), Pieces::tokens(answer))};
}

inline std::string_view without_trailing(std::string_view text, std::string_view bytes) {
  return text.substr(0, text.find_last_not_of(bytes) + 1);
}

/// Whether the lines are the same without the `forgiven` bytes at their ends.
inline bool same_lines(std::string_view output, std::string_view answer, std::string_view forgiven) {
  return output.empty() == answer.empty() &&
         pairs_match(Pieces::lines(output), Pieces::lines(answer), [&](auto got, auto wanted) {
           return without_trailing(got, forgiven) == without_trailing(wanted, forgiven);
         });
}

/// It drops empty lines at the end, but not those that hold a space.
inline CheckResult hydro_default(std::string_view output, std::string_view answer, const Settings&) {
  return {same_lines(without_trailing(output, "\r\n"), without_trailing(answer, "\r\n"), " \t\r")};
}

inline CheckResult hydro_strict(std::string_view output, std::string_view answer, const Settings&) {
  return {same_lines(output, answer, "\r")};
}

/// The checker of testlib that Hydro knows by this name: the answer's lines exactly, and then only white
/// space.
inline CheckResult testlib_fcmp(std::string_view output, std::string_view answer, const Settings&) {
  Pieces got = Pieces::lines(without_bom(output));
  Pieces wanted = Pieces::lines(without_trailing(answer, "\r\n"));
  while (const auto line = wanted.next()) {
    if (without_trailing(got.next().value_or(""), "\r") != without_trailing(*line, "\r")) return {false};
  }
  while (const auto line = got.next()) {
    if (!without_trailing_space(*line).empty()) return {false};
  }
  return {true};
}

struct OtherChecker {
  std::string_view name;
  CheckResult (*check)(std::string_view output, std::string_view answer, const Settings& settings);
  std::size_t fewest_settings = 0;
  std::size_t most_settings = 0;
};

inline constexpr OtherChecker other_checkers[] = {
    {"dmoj-standard", dmoj_standard},
    {"dmoj-easy", dmoj_easy},
    {"dmoj-floats", dmoj_floats<is_near_by_either>, 0, 1},
    {"dmoj-floatsabs", dmoj_floats<is_near_absolutely>, 0, 1},
    {"dmoj-floatsrel", dmoj_floats<is_near_relatively>, 0, 1},
    {"dmoj-identical", dmoj_identical},
    {"dmoj-rstripped", dmoj_rstripped, 0, 1},
    {"dmoj-linecount", dmoj_linecount, 0, 1},
    {"dmoj-linematches", dmoj_linematches<true>, 1, SIZE_MAX},
    {"dmoj-linematches-short", dmoj_linematches<false>, 1, SIZE_MAX},
    {"dmoj-sorted", dmoj_sorted},
    {"dmoj-unordered", dmoj_unordered},
    {"hydro-default", hydro_default},
    {"hydro-strict", hydro_strict},
    {"prompts", forgive_prompts, 0, 1},
    {"testlib-fcmp", testlib_fcmp},
};

/// The checker that `written` names, before any settings; null if there is none.
inline const OtherChecker* other_checker(std::string_view written) {
  for (const OtherChecker& checker : other_checkers) {
    if (checker.name == written.substr(0, written.find(':'))) return &checker;
  }
  return nullptr;
}

}  // namespace gavel::detail
