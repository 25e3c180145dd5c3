#include "judge/problem/pattern.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "checkers/diagnostic.hpp"

namespace gavel {
namespace {

bool covers_within(const std::string& pattern, const std::string& name, int& budget) {
  constexpr auto npos = std::string::npos;
  if (--budget < 0) throw UserError({}, "a pattern has more than 1,000 alternatives");
  const std::size_t close = pattern.find('}');
  const std::size_t open = close == npos ? npos : pattern.rfind('{', close);
  if (open == npos) return ::fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  for (std::size_t start = open + 1, end = 0; start <= close; start = end + 1) {
    end = std::min(pattern.find(',', start), close);
    const std::string choice = pattern.substr(start, end - start);
    if (covers_within(pattern.substr(0, open) + choice + pattern.substr(close + 1), name, budget))
      return true;
  }
  return false;
}

}  // namespace

bool covers(const std::string& pattern, const std::string& name) {
  int budget = 2000;
  return pattern.empty() || covers_within(pattern, name, budget);
}

}  // namespace gavel
