#include "judge/workflows/input_reach.hpp"

#include <algorithm>

namespace gavel {

void InputReach::add(std::string_view input) {
  if (!reached_.empty() && reached_.find('0') == std::string::npos) return;
  names_ = input::inspect(description_, input, "");
  add_reached(names_.reached());
}

void InputReach::add_reached(std::string_view reached) {
  reached_.resize(std::max(reached_.size(), reached.size()), '0');
  for (std::size_t at = 0; at < reached.size(); ++at) reached_[at] = std::max(reached_[at], reached[at]);
}

std::vector<std::string> InputReach::missing() const {
  std::vector<std::string> all;
  std::size_t at = 0;
  const auto add_unless_reached = [&](const std::string& text) {
    if (reached_[at++] == '0') all.push_back(text);
  };
  for (const input::BoundsReached& bound : names_.bounds) {
    add_unless_reached("reaches the lower bound of " + bound.variable + ", " + bound.lower);
    add_unless_reached("reaches the upper bound of " + bound.variable + ", " + bound.upper);
  }
  for (const input::KindReached& kind : names_.kinds)
    add_unless_reached("has a line of the kind " + kind.name);
  return all;
}

}  // namespace gavel
