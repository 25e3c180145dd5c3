#include "judge/infer/text/matching.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace gavel::infer {

std::optional<Match> search(std::string_view text, std::string_view pattern, std::size_t from) {
  thread_local std::map<std::string, Regex, std::less<>> known;
  auto found = known.find(pattern);
  if (found == known.end()) found = known.emplace(pattern, Regex(std::string(pattern))).first;
  return found->second.search(text, from);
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

bool has(std::string_view text, std::string_view pattern) { return search(text, pattern).has_value(); }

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
