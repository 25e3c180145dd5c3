#include "judge/infer/text/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>

namespace gavel::infer {
namespace {

struct CompiledPattern {
  std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code{nullptr, pcre2_code_free};
  std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data{nullptr, pcre2_match_data_free};
};

const CompiledPattern& compiled(std::string_view pattern) {
  thread_local std::map<std::string, CompiledPattern, std::less<>> known;
  if (const auto found = known.find(pattern); found != known.end()) return found->second;
  int error = 0;
  PCRE2_SIZE place = 0;
  CompiledPattern made;
  made.code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(), 0, &error,
                                &place, nullptr));
  if (!made.code) throw std::logic_error("a regular expression is malformed: " + std::string(pattern));
  made.data.reset(pcre2_match_data_create_from_pattern(made.code.get(), nullptr));
  return known.emplace(pattern, std::move(made)).first->second;
}

/// The number of groups that are set. A text on which the matcher gives up counts as having no match.
int run_pattern(const CompiledPattern& pattern, std::string_view text, std::size_t from) {
  if (from > text.size()) return 0;
  const char* const bytes = text.empty() ? "" : text.data();
  return std::max(0, pcre2_match(pattern.code.get(), reinterpret_cast<PCRE2_SPTR>(bytes), text.size(), from,
                                 0, pattern.data.get(), nullptr));
}

}  // namespace

std::optional<Match> search(std::string_view text, std::string_view pattern, std::size_t from) {
  const CompiledPattern& code = compiled(pattern);
  const auto set = static_cast<std::size_t>(run_pattern(code, text, from));
  if (set == 0) return std::nullopt;
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(code.data.get());
  Match match{offsets[0], offsets[1], std::vector<std::string>(pcre2_get_ovector_count(code.data.get()))};
  for (std::size_t group = 0; group < set; ++group) {
    if (offsets[2 * group] != PCRE2_UNSET)
      match.groups[group] = text.substr(offsets[2 * group], offsets[2 * group + 1] - offsets[2 * group]);
  }
  return match;
}

std::vector<Match> search_all(std::string_view text, std::string_view pattern) {
  std::vector<Match> all;
  std::size_t from = 0;
  while (std::optional<Match> match = search(text, pattern, from)) {
    from = std::max(match->end, match->begin + 1);
    all.push_back(std::move(*match));
  }
  return all;
}

bool has(std::string_view text, std::string_view pattern) {
  return run_pattern(compiled(pattern), text, 0) > 0;
}

std::string replaced(std::string_view text, std::string_view pattern, std::string_view replacement) {
  std::string result;
  std::size_t copied = 0;
  for (const Match& match : search_all(text, pattern)) {
    result += text.substr(copied, match.begin - copied);
    for (std::size_t at = 0; at < replacement.size(); ++at) {
      if (replacement[at] == '$') {
        result += match[replacement[++at] - '0'];
      } else {
        result += replacement[at];
      }
    }
    copied = match.end;
  }
  return result += text.substr(copied);
}

}  // namespace gavel::infer
