#include "judge/formats/regex.hpp"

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

}  // namespace

struct Regex::Compiled {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code;
  std::map<std::string, std::size_t> numbers;  ///< Of the named groups.
};

Regex::Regex(const std::string& pattern, Place place) : place_(std::move(place)) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  Compiled made{{pcre2_compile(pcre_bytes(pattern), pattern.size(), PCRE2_ANCHORED, &error, &offset, nullptr),
                 pcre2_code_free}};
  if (!made.code) throw UserError(place_, "this is not a regular expression: " + pcre_error(error));
  std::uint32_t count = 0;
  std::uint32_t size = 0;
  PCRE2_SPTR entry = nullptr;
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_NAMEENTRYSIZE, &size);
  pcre2_pattern_info(made.code.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
  // An entry is a group's number in two bytes, and then its name.
  for (; count > 0; --count, entry += size)
    made.numbers[reinterpret_cast<const char*>(entry + 2)] = entry[0] * 256 + entry[1];
  compiled_ = std::make_shared<const Compiled>(std::move(made));
}

std::optional<Regex::Groups> Regex::match(std::string_view text) const {
  const pcre2_code* code = compiled_->code.get();
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  if (!data) throw std::bad_alloc();
  const int found = pcre2_match(code, pcre_bytes(text), text.size(), 0, 0, data.get(), nullptr);
  if (found == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (found < 0)
    throw UserError(place_,
                    "the pattern cannot be tried on '" + printable(text, 60) + "': " + pcre_error(found));
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(data.get());
  Groups groups;
  for (const auto& [name, number] : compiled_->numbers) {
    if (bounds[2 * number] != PCRE2_UNSET)
      groups[name] = text.substr(bounds[2 * number], bounds[2 * number + 1] - bounds[2 * number]);
  }
  return groups;
}

}  // namespace gavel
