#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/text.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::yaml {

struct Node::Data {
  Kind kind = Kind::null;
  Place place;
  std::string text;
  std::size_t text_line = 0;
  std::size_t text_column = 0;
  std::vector<Node> items;
  std::vector<Entry> entries;
};

/// A key or a value as messages show it.
inline std::string shown(std::string_view text) { return "'" + printable(text, 60) + "'"; }

}  // namespace gavel::yaml
