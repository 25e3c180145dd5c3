#include "judge/search/hack/thresholds.hpp"

#include <algorithm>

#include "judge/search/compare/own_source.hpp"
#include "judge/search/learn/source_constants.hpp"

namespace gavel {
namespace {

/// Smaller numbers are all met among the small inputs.
constexpr input::Int kLeastThreshold = 8;
constexpr std::size_t kMostThresholds = 20;

}  // namespace

std::vector<std::int64_t> thresholds_in(const Program& solution, const Program* reference) {
  const std::string_view known = reference == nullptr ? "" : own_text(*reference->plan);
  std::vector<std::int64_t> numbers;
  for (const auto& [value, line] : numbers_in(solution)) {
    if (value >= kLeastThreshold && value <= INT64_MAX && numbers.size() < kMostThresholds &&
        known.find(line) == std::string_view::npos && std::ranges::count(numbers, value) == 0)
      numbers.push_back(static_cast<std::int64_t>(value));
  }
  return numbers;
}

}  // namespace gavel
