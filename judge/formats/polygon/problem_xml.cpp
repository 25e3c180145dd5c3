#include "judge/formats/polygon/problem_xml.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checkers/number.hpp"
#include "judge/system/files.hpp"

namespace gavel::polygon {

ProblemXml::ProblemXml(Problem& problem)
    : package(problem), problem(problem), file_(package.path("problem.xml")) {
  constexpr Bytes kLargest = mib(32);
  if (!fs::is_regular_file(file_)) throw UserError({file_}, "this is not a file");
  if (fs::file_size(file_) > kLargest.count)
    throw UserError({file_}, "the file is larger than " + to_text(kLargest));
  const Blob text = read_text(file_);
  for (std::size_t at = 0; (at = text.view().find('\n', at)) != std::string_view::npos;)
    line_starts_.push_back(++at);
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text.view().data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!parsed)
    throw UserError(place_at(parsed.offset),
                    std::string("this is not well-formed XML: ") + parsed.description());
}

Place ProblemXml::place_at(std::ptrdiff_t offset) const {
  const auto at = static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, offset));
  const std::size_t line = std::ranges::upper_bound(line_starts_, at) - line_starts_.begin();
  return {file_, line, at - line_starts_[line - 1] + 1};
}

Node ProblemXml::child(const Node& parent, const char* name) const {
  if (const Node node = parent.child(name)) return node;
  throw UserError(place(parent), std::string("<") + name + "> is missing here");
}

double ProblemXml::number(const Node& node, const std::string& text, double least, double most) const {
  const std::optional<double> value = parse_real(text);
  if (!value || *value < least || *value > most)
    throw UserError(place(node), fmt::format("'{}' is not a number in {}..{}", text, least, most));
  return *value;
}

double ProblemXml::points(const Node& node) const {
  return node.attribute("points") ? number(node, attribute(node, "points"), 0, 1e9) : 0;
}

}  // namespace gavel::polygon
