#include "judge/workflows/contestant/failing_case.hpp"

#include <strings.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <vector>

#include "checkers/tokens.hpp"

namespace gavel {
namespace {

/// A line that is not blank.
struct CaseLine {
  std::size_t number = 0;
  std::string_view text;
};
using CaseLines = std::vector<CaseLine>;

/// The index of each case's first line, and then the number of lines.
using CaseStarts = std::vector<std::size_t>;

CaseLines filled_lines(std::string_view text) {
  CaseLines lines;
  for (TokenReader reader(text); reader.skip_space();) {
    const std::size_t number = reader.line();
    lines.push_back({number, without_trailing_space(reader.next_line())});
  }
  return lines;
}

std::optional<std::int64_t> count_in(std::string_view token) {
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
  if (error != std::errc() || end != token.data() + token.size() || value < 0) return std::nullopt;
  return value;
}

std::size_t tokens_on(const CaseLine& line) {
  std::size_t count = 0;
  for (TokenReader reader(line.text); !reader.next().empty();) ++count;
  return count;
}

/// A case is a first line, then as many lines as some of that line's first three values add up to, and then a
/// fixed number more. That covers arrays, grids, trees (n, then one line fewer), graphs and queries.
struct CaseLayout {
  unsigned counted_values = 0;  ///< A bit for each value that counts lines.
  std::int64_t more_lines = 0;
};

std::optional<CaseStarts> split_input(const CaseLines& lines, std::size_t cases, const CaseLayout& layout) {
  CaseStarts starts{1};
  while (starts.size() <= cases) {
    if (starts.back() >= lines.size()) return std::nullopt;
    std::int64_t size = 1 + layout.more_lines;
    TokenReader values(lines[starts.back()].text);
    for (unsigned bits = layout.counted_values; bits != 0; bits >>= 1U) {
      const std::optional<std::int64_t> value = count_in(values.next());
      if ((bits & 1U) == 0) continue;
      if (!value) return std::nullopt;
      size += *value;
    }
    if (size < 1) return std::nullopt;
    starts.push_back(starts.back() + size);
  }
  if (starts.back() != lines.size()) return std::nullopt;
  // Cases begin alike, unless each is one line.
  const auto is_like_first = [&](std::size_t start) {
    return tokens_on(lines[start]) == tokens_on(lines[1]);
  };
  if (lines.size() > cases + 1 && !std::all_of(starts.begin(), starts.end() - 1, is_like_first))
    return std::nullopt;
  return starts;
}

bool heads_an_answer(const CaseLine& line) {
  constexpr std::array kWords{"yes", "no", "possible", "impossible", "case", "scenario"};
  const std::string word(TokenReader(line.text.substr(0, 12)).next());
  return std::ranges::any_of(kWords, [&](const char* one) { return ::strcasecmp(word.c_str(), one) == 0; });
}

std::optional<CaseStarts> split_answer(const CaseLines& lines, std::size_t cases) {
  CaseStarts starts;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines.size() == cases || heads_an_answer(lines[index])) starts.push_back(index);
  }
  // With two lines for each case, the first is a count or a value, and the second a list.
  if (starts.empty() && lines.size() == 2 * cases &&
      std::ranges::any_of(lines, [](const CaseLine& line) { return tokens_on(line) > 1; })) {
    for (std::size_t index = 0; index < lines.size() && tokens_on(lines[index]) == 1; index += 2)
      starts.push_back(index);
  }
  if (starts.size() != cases || starts[0] != 0) return std::nullopt;
  starts.push_back(lines.size());
  return starts;
}

LineRange range_of_case(const CaseLines& lines, const CaseStarts& starts, std::size_t index) {
  return {lines[starts[index]].number, lines[starts[index + 1] - 1].number};
}

}  // namespace

std::optional<FailingCase> find_failing_case(std::string_view input, std::string_view answer,
                                             std::size_t line) {
  const std::size_t cases = count_in(without_trailing_space(TokenReader(input).next_line())).value_or(0);
  if (cases < 2) return std::nullopt;
  const CaseLines answer_lines = filled_lines(answer);
  const std::optional<CaseStarts> answers = split_answer(answer_lines, cases);
  if (!answers || line > answer_lines.back().number) return std::nullopt;
  std::size_t index = 0;
  while (range_of_case(answer_lines, *answers, index).last < line) ++index;

  const CaseLines input_lines = filled_lines(input);
  std::optional<LineRange> found;
  for (unsigned values = 0; values < 8; ++values) {
    for (std::int64_t more = -1; more <= 4; ++more) {
      const std::optional<CaseStarts> starts = split_input(input_lines, cases, {values, more});
      if (!starts) continue;
      const LineRange range = range_of_case(input_lines, *starts, index);
      if (found && *found != range) return std::nullopt;
      found = range;
    }
  }
  if (!found) return std::nullopt;
  return FailingCase{index + 1, cases, *found, range_of_case(answer_lines, *answers, index)};
}

}  // namespace gavel
