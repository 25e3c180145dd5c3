#include <algorithm>
#include <map>

#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/infer/text/mentions.hpp"

namespace gavel::infer {
namespace {

struct ShownName {
  NameAt name;
  bool starts_line = false;
  bool beside_dots = false;     ///< Dots follow it, on its line or on the next.
  bool on_dotted_line = false;  ///< Its line has dots, or names with no space between them.
};

std::vector<ShownName> names_shown(const std::vector<std::string>& lines) {
  std::vector<ShownName> shown;
  std::size_t line_start = 0;
  for (const std::string& line : lines) {
    // Commas keep a name "a" from being taken for the article.
    const std::string text = replaced(line, R"((?<=\b[aA]) )", ", ");
    const std::vector<NameAt> names = names_in(text);
    if (names.empty()) {
      for (std::size_t at = line_start; at < shown.size(); ++at) shown[at].beside_dots = true;
      continue;
    }
    line_start = shown.size();
    for (const NameAt& name : names) {
      const bool joined = name.end < text.size() && text.compare(name.end, name.base.size(), name.base) == 0;
      shown.push_back({name, name.begin == 0, joined || search(text, R"(\G[ ,]*\.\.)", name.end),
                       has(text, R"(\.\.|[}\d][A-Za-z])")});
    }
  }
  return shown;
}

/// The parts of a subscript: "N" and "M" for both `a_{N,M}` and `a_{NM}`.
std::vector<std::string> parts_of_index(const std::string& index) {
  std::vector<std::string> parts;
  const bool letters = has(index, R"(^(?:[A-Za-z][A-Za-z\d]|\d[A-Za-z\d])$)");
  if (letters && (has(index, R"(^[01]|^\D)") || has(index, R"(^(\d)\1$)")))
    return {index.substr(0, 1), index.substr(1)};
  for (const Match& part : search_all(index, R"((?:[^,{}]|\{[^{}]*\})+)")) parts.push_back(part[0]);
  return parts;
}

/// Notes the counts that the first and the last subscript of a family imply.
void note_counts(const std::string& first, const std::string& last, Mention& mention, Mentions& mentions) {
  const std::vector<std::string> from = parts_of_index(first);
  const std::vector<std::string> to = parts_of_index(last);
  mention.is_matrix = to.size() == 2 && from.size() == 2;
  for (std::size_t part = 0; part < std::min(from.size(), to.size()); ++part) {
    std::size_t at = 0;
    const std::optional<Formula> end = read_formula(to[part], at);
    if (!end || !has(from[part], R"(^\d$)")) continue;
    if (to.size() == 1) mention.first_index = from[part][0] - '0';
    const CountKey key = key_of_count(plus(*end, 1 - (from[part][0] - '0')));
    mentions.counts.insert(key);
    if (to.size() == 1) mention.count = key;
  }
}

}  // namespace

Mentions mentions_in_format(const std::vector<std::string>& lines) {
  const std::vector<ShownName> shown = names_shown(lines);
  std::map<std::string, std::vector<std::string>> families;
  for (const ShownName& one : shown) {
    if (one.beside_dots && !one.name.index.empty()) families[one.name.base];
  }
  // A subscript such as the s of x_s is part of a name, even if there is a family x too.
  const auto is_member = [&](const NameAt& name) {
    if (name.index.empty() || !families.contains(name.base)) return false;
    return !has(name.index, "^[a-hk-zA-Z]$") ||
           std::ranges::any_of(shown, [&](const ShownName& other) { return other.name.base == name.index; });
  };
  for (const ShownName& one : shown) {
    if (is_member(one.name)) families[one.name.base].push_back(one.name.index);
  }
  Mentions mentions;
  for (const ShownName& one : shown) {
    const NameAt& name = one.name;
    Mention mention{
        .base = name.base, .starts_line = one.starts_line, .weight = name.base.size() > 2 ? 0.5 : 2};
    if (is_member(name) || is_generic_index(name.index)) {
      const auto is_same = [&](const Mention& other) { return other.is_family && other.base == name.base; };
      // In a first row such as "x_{1,1} y_{1,1} x_{1,2} y_{1,2}", each name is a column.
      const bool is_column = !one.on_dotted_line && has(name.index, R"(^1,[2-9]$)");
      if (!is_column && std::ranges::any_of(mentions.values, is_same)) continue;
      mention.is_family = true;
      if (is_member(name)) note_counts(name.index, families[name.base].back(), mention, mentions);
      mention.is_matrix &= one.on_dotted_line;
    } else {
      mention.index = name.index;
    }
    if (!has(name.base, "(?i)^(?:query|case|test|testcase)$")) mentions.values.push_back(std::move(mention));
  }
  return mentions;
}

}  // namespace gavel::infer
