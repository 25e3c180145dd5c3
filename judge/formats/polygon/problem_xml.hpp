#pragma once

#include <pugixml.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "judge/formats/package_folder.hpp"

namespace gavel::polygon {

using Node = pugi::xml_node;

inline std::string attribute(const Node& node, const char* name) { return node.attribute(name).value(); }

/// A package's problem.xml. Whatever is wrong in it is a UserError with its line and column.
class ProblemXml {
 public:
  explicit ProblemXml(Problem& problem);

  Node root() const { return child(document_, "problem"); }
  Place place(const Node& node) const { return place_at(node.offset_debug() - 1); }

  /// A child that must be there.
  Node child(const Node& parent, const char* name) const;
  /// `text`, which `node` holds, as a number within the bounds.
  double number(const Node& node, const std::string& text, double least, double most) const;
  /// The `points` of a test or a group; 0 if it has none.
  double points(const Node& node) const;

  void note_caveat(const Node& node, const std::string& message) const {
    problem.caveats.push_back({place(node), message});
  }

  const PackageFolder package;
  Problem& problem;

 private:
  Place place_at(std::ptrdiff_t offset) const;

  std::filesystem::path file_;
  std::vector<std::size_t> line_starts_{0};
  pugi::xml_document document_;
};

}  // namespace gavel::polygon
