#include "judge/formats/gavel/test_insertion.hpp"

#include <algorithm>
#include <vector>

#include "checkers/text.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// Each with its line end.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The last of `lines` that belongs to a block whose key is indented by `outer`, and whose entries by
/// `inner`. A comment after the block speaks of what follows, but a deeper one may be a row of a grid.
std::string_view last_line_of_block(const std::vector<std::string_view>& lines, std::size_t first,
                                    std::size_t outer, std::size_t inner) {
  std::string_view last = lines[first];
  for (std::size_t at = first + 1; at < lines.size(); ++at) {
    const std::size_t indent = lines[at].find_first_not_of(kBlanks);
    if (indent == std::string_view::npos || (lines[at][indent] == '#' && indent <= inner)) continue;
    if (indent <= outer) break;
    last = lines[at];
  }
  return last;
}

std::size_t indent_of(std::string_view line) { return line.find_first_not_of(' '); }

}  // namespace

std::string with_test_entry(std::string_view text, const std::string& file, const std::string& entry,
                            const std::string& comment) {
  const std::string commented = comment.empty() ? entry : entry + "  # " + comment;
  const std::string_view body = without_bom(text);
  const std::vector<std::string_view> lines = lines_of(body);
  const std::string newline = body.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  const auto inserted = [&](const char* where, const std::string& more) {
    return std::string(text).insert(where - text.data(), more);
  };
  const auto after = [&](std::string_view line, const std::string& more) {
    return inserted(line.end(), (line.empty() || line.ends_with('\n') ? "" : newline) + more + newline);
  };

  const yaml::Node root = yaml::parse(body, file);
  const auto tests = std::ranges::find(root.entries(), "tests", &yaml::Entry::key);
  if (tests == root.entries().end()) return after(body, "tests:" + newline + "  " + commented);
  const std::vector<yaml::Entry>& entries = tests->value.entries();
  const Place& start = tests->value.place();
  const char* opening = lines.at(start.line - 1).data() + start.column - 1;
  // Where a map in braces ends is not known, so there the entry comes first.
  if (*opening == '{') return inserted(opening + 1, entry + (entries.empty() ? "" : ", "));
  const std::size_t outer = indent_of(lines.at(tests->place.line - 1));
  const std::size_t inner = entries.empty() ? outer + 2 : indent_of(lines.at(entries[0].place.line - 1));
  return after(last_line_of_block(lines, tests->place.line - 1, outer, inner),
               std::string(inner, ' ') + commented);
}

}  // namespace gavel
