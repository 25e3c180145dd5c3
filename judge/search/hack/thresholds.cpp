#include "judge/search/hack/thresholds.hpp"

#include <algorithm>
#include <cstdlib>

#include "judge/search/compare/own_source.hpp"
#include "judge/toolchain/lexer.hpp"

namespace gavel {
namespace {

/// Smaller numbers are all met among the small inputs.
constexpr double kLeastThreshold = 8;
constexpr std::size_t kMostThresholds = 20;

}  // namespace

std::vector<std::int64_t> thresholds_in(const Program& solution, const Program* reference) {
  const std::string_view source = own_text(*solution.plan);
  const std::string_view known = reference == nullptr ? "" : own_text(*reference->plan);
  std::vector<std::int64_t> numbers;
  for (const Lexeme& lexeme : lex(source, syntax_of(*solution.plan->language))) {
    std::string digits(lexeme.text);
    std::erase_if(digits, [](char c) { return c == '\'' || c == '_'; });
    const double value = lexeme.kind == Lexeme::Kind::number ? std::strtod(digits.c_str(), nullptr) : 0;
    if (value < kLeastThreshold || value > 9e18 || numbers.size() == kMostThresholds) continue;
    const std::size_t at = lexeme.text.data() - source.data();
    const std::size_t start = source.rfind('\n', at) + 1;
    const bool is_new =
        known.find(source.substr(start, source.find('\n', at) - start)) == std::string_view::npos;
    const auto number = static_cast<std::int64_t>(value);
    if (is_new && std::ranges::count(numbers, number) == 0) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace gavel
