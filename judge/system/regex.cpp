#include "judge/system/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <cstdint>
#include <new>
#include <utility>

#include "checkers/text.hpp"

namespace gavel {
namespace {

PCRE2_SPTR pcre_bytes(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string pcre_error(int code) {
  std::array<PCRE2_UCHAR, 200> text{};
  pcre2_get_error_message(code, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

/// What PCRE2 returned for a text, and the start and the end of each group. Those last until the thread's
/// next match.
struct PcreOutcome {
  int code;
  const PCRE2_SIZE* bounds;
};

PcreOutcome pcre_match(const pcre2_code* code, std::uint32_t groups, std::string_view text, std::size_t from,
                       std::uint32_t options) {
  // The block also holds the matcher's stack, which is too costly to make for each match.
  thread_local std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(nullptr,
                                                                                   pcre2_match_data_free);
  if (!data || pcre2_get_ovector_count(data.get()) <= groups)
    data.reset(pcre2_match_data_create(groups + 1, nullptr));
  if (!data) throw std::bad_alloc();
  return {pcre2_match(code, pcre_bytes(text), text.size(), from, options, data.get(), nullptr),
          pcre2_get_ovector_pointer(data.get())};
}

}  // namespace

struct Regex::Compiled {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code;
  std::map<std::string, std::size_t> numbers;  ///< Of the named groups.
  std::uint32_t groups = 0;
};

Regex::Regex(const std::string& pattern, Place place) : place_(std::move(place)) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  Compiled made{
      {pcre2_compile(pcre_bytes(pattern), pattern.size(), 0, &error, &offset, nullptr), pcre2_code_free}};
  if (!made.code) throw UserError(place_, "this is not a regular expression: " + pcre_error(error));
  std::uint32_t count = 0;
  std::uint32_t size = 0;
  PCRE2_SPTR entry = nullptr;
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_CAPTURECOUNT, &made.groups);
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_NAMEENTRYSIZE, &size);
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
  // An entry is a group's number in two bytes, and then its name.
  for (; count > 0; --count, entry += size)
    made.numbers[reinterpret_cast<const char*>(entry + 2)] = entry[0] * 256 + entry[1];
  compiled_ = std::make_shared<const Compiled>(std::move(made));
}

std::optional<Regex::Groups> Regex::match(std::string_view text) const {
  const auto [found, bounds] = pcre_match(compiled_->code.get(), compiled_->groups, text, 0, PCRE2_ANCHORED);
  if (found == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (found < 0)
    throw UserError(place_,
                    "the pattern cannot be tried on '" + printable(text, 60) + "': " + pcre_error(found));
  Groups groups;
  for (const auto& [name, number] : compiled_->numbers) {
    if (bounds[2 * number] != PCRE2_UNSET)
      groups[name] = text.substr(bounds[2 * number], bounds[2 * number + 1] - bounds[2 * number]);
  }
  return groups;
}

std::optional<RegexMatch> Regex::search(std::string_view text, std::size_t from) const {
  if (from > text.size()) return std::nullopt;
  const auto [found, bounds] = pcre_match(compiled_->code.get(), compiled_->groups, text, from, 0);
  if (found <= 0) return std::nullopt;
  RegexMatch first{bounds[0], bounds[1], std::vector<std::string>(compiled_->groups + 1)};
  for (std::size_t group = 0; group < static_cast<std::size_t>(found); ++group) {
    if (bounds[2 * group] != PCRE2_UNSET)
      first.groups[group] = text.substr(bounds[2 * group], bounds[2 * group + 1] - bounds[2 * group]);
  }
  return first;
}

}  // namespace gavel
