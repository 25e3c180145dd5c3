#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/formats/polygon/problem_xml.hpp"

namespace gavel::polygon {

/// The programs of a package, with the languages and the resources that Polygon builds them with.
class Programs {
 public:
  /// Also tells the problem how submissions are built.
  explicit Programs(const ProblemXml& xml);

  /// The program whose <source> is a child of `owner`.
  Source solution(const Node& owner) const;
  Source tool(const Node& owner, const std::string& protocol = "") const;

  /// The generator that a test's command starts with; null if the package has none of that name.
  const Source* generator(const std::string& command);

 private:
  void read_resource(const Node& node);

  const ProblemXml& xml_;
  std::vector<std::filesystem::path> resources_;  ///< Those that are not for solutions alone.
  std::map<std::string, Node> executables_;
  std::map<std::string, Source> generators_;
};

}  // namespace gavel::polygon
