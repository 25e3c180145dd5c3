#pragma once

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::yaml {

/// The enumerator whose position among `names` is that of the node's text.
template <typename Enum>
Enum choice(const Node& node, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, node.text());
  if (found == names.end()) {
    throw UserError(node.place(), "unknown value '" + node.text() + "'", suggestion(node.text(), names));
  }
  return static_cast<Enum>(found - names.begin());
}

}  // namespace gavel::yaml
