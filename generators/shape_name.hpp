#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

/// A row of a table of shapes, such as kArrayShapes.
template <class Shape>
struct ShapeName {
  Shape shape;
  std::string_view name;
};

/// The shape with this name. `organ_pipe` is as good as `organ-pipe`.
template <class Shape, std::size_t N>
std::optional<Shape> find_shape(const ShapeName<Shape> (&table)[N], std::string_view name) {
  const auto same = [](char given, char known) { return (given == '_' ? '-' : given) == known; };
  for (const auto& row : table) {
    if (std::equal(name.begin(), name.end(), row.name.begin(), row.name.end(), same)) return row.shape;
  }
  return std::nullopt;
}

/// Every name in the table, for a hint.
template <class Shape, std::size_t N>
std::vector<std::string> shape_names(const ShapeName<Shape> (&table)[N]) {
  std::vector<std::string> names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace gavel
