// Reads the subtasks and cases that a configuration lists.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <utility>

#include "checkers/number.hpp"
#include "checkers/pieces.hpp"
#include "checkers/suggestion.hpp"
#include "judge/formats/hydro/subtasks.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel::hydro {
namespace {

/// A number with one of `units`, which are single letters in either case, times that unit's size.
double amount_of(const yaml::Node& node, const Regex& form, const std::map<std::string, double>& units,
                 const char* example) {
  std::optional<Regex::Groups> parts = form.match(node.text());
  if (!parts)
    throw UserError(node.place(), "Hydro cannot read this limit", std::string("write it like ") + example);
  std::string& unit = (*parts)["unit"];
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
  const double amount = parse_real(parts->at("number")).value_or(HUGE_VAL) * units.at(unit);
  if (amount > 1e7) throw UserError(node.place(), "this limit is too large");
  return amount;
}

Duration milliseconds(double count) { return scaled(std::chrono::milliseconds(1), count); }

/// A number alone is one of milliseconds.
Duration time_in(const yaml::Node& node) {
  static const Regex form(R"((?i)(?<number>\d+(\.\d*)?)((?<unit>[mu])s?|(?<seconds>s))?$)");
  double count = amount_of(node, form, {{"", 1}, {"m", 1}, {"u", 0.001}}, "1s or 500ms");
  if (form.match(node.text())->contains("seconds")) count *= 1000;
  if (count > 3.6e6 || (count > 0 && count < 1))
    throw UserError(node.place(), "a time limit must lie in 1 ms..1 h");
  return milliseconds(std::floor(count));
}

/// A number alone is one of mebibytes.
Bytes memory_in(const yaml::Node& node) {
  static const Regex form(R"((?i)(?<number>\d+(\.\d*)?)((?<unit>[kmg])b?)?$)");
  const double count =
      amount_of(node, form, {{"", 1}, {"k", 1.0 / 1024}, {"m", 1}, {"g", 1024}}, "256m or 1g");
  return mib(static_cast<std::uint64_t>(std::ceil(count)));
}

std::vector<Case> cases_in(const yaml::Node& map, const PackageFolder& package) {
  std::vector<Case> cases;
  const yaml::Node* list = find_any(map, {"cases"});
  if (list == nullptr) return cases;
  for (const yaml::Node& node : list->items()) {
    package.check_keys(node, {"input", "output", "time", "memory", "score", "id"});
    Case& one = cases.emplace_back(Case{stated_in(node)});
    if (const yaml::Node* name = find_any(node, {"input"})) one.input = name->text();
    if (const yaml::Node* name = find_any(node, {"output"})) one.answer = name->text();
  }
  return cases;
}

Group::Rule rule_in(const yaml::Node& node) {
  if (node.text() == "min") return Group::Rule::min;
  if (node.text() == "max") return Group::Rule::max;
  if (node.text() == "sum") return Group::Rule::sum;
  throw UserError(node.place(), "unknown type '" + node.text() + "'",
                  suggestion(node.text(), Words{"min", "max", "sum"}));
}

}  // namespace

fs::path DataFolder::name_of(const std::string& written) const {
  const fs::path flat = name / fs::path(written).filename();
  const bool is_flat = std::ranges::count(written, '/') == 1 && package.has(flat);
  return is_flat ? flat : name / written;
}

Stated stated_in(const yaml::Node& map) {
  Stated stated{map.place()};
  if (const yaml::Node* node = find_any(map, {"id"})) stated.id = node->integer(0, 1'000'000'000);
  if (const yaml::Node* node = find_any(map, {"score"})) {
    stated.score = node->number();
    if (stated.score < 0 || stated.score > 1e9) throw UserError(node->place(), "a score must lie in 0..1e9");
  }
  if (const yaml::Node* node = find_any(map, {"time"})) stated.time = time_in(*node);
  if (const yaml::Node* node = find_any(map, {"memory"})) stated.memory = memory_in(*node);
  return stated;
}

std::vector<Subtask> listed_subtasks(const yaml::Node& root, const PackageFolder& package) {
  if (std::vector<Case> cases = cases_in(root, package); !cases.empty()) {
    package.note_unused_keys(root, {"subtasks"}, "Hydro takes 'cases' in its place");
    return {{{root.at("cases").place()}, Group::Rule::sum, std::move(cases)}};
  }
  std::vector<Subtask> subtasks;
  const yaml::Node* list = find_any(root, {"subtasks"});
  if (list == nullptr) return subtasks;
  for (const yaml::Node& node : list->items()) {
    package.check_keys(node, {"id", "type", "score", "time", "memory", "if", "cases"});
    Subtask& subtask = subtasks.emplace_back(Subtask{stated_in(node)});
    subtask.cases = cases_in(node, package);
    if (const yaml::Node* type = find_any(node, {"type"})) subtask.rule = rule_in(*type);
    if (const yaml::Node* ids = find_any(node, {"if"})) subtask.dependencies = ids->items();
  }
  return subtasks;
}

std::vector<Subtask> subtasks_of_ini(const fs::path& file) {
  static const Regex form(
      R"((?<input>[^|]+)\|(?<answer>[^|]+)\|(?<seconds>\d{1,3}(\.\d*)?)\|(?<score>\d{1,9})(\|(?<kib>\d{1,9})?)?\s*$)");
  const Blob text = read_text(file);
  detail::Pieces lines = detail::Pieces::lines(text.view());
  const double count = first_number(lines.next().value_or("")).value_or(0);
  std::vector<Subtask> subtasks;
  while (static_cast<double>(subtasks.size()) < count) {
    const Place place{file, subtasks.size() + 2};
    std::optional<Regex::Groups> parts = form.match(lines.next().value_or(""));
    if (!parts)
      throw UserError(place, "a case is missing here", "write INPUT|OUTPUT|SECONDS|SCORE|KIBIBYTES");
    const auto number = [&](const char* name) { return parse_real((*parts)[name]).value_or(0); };
    subtasks.push_back({{place,
                         {},
                         number("score"),
                         milliseconds(1000 * number("seconds")),
                         mib(static_cast<std::uint64_t>(number("kib") / 1024))},
                        Group::Rule::min,
                        {{{place}, parts->at("input"), parts->at("answer")}}});
  }
  return subtasks;
}

}  // namespace gavel::hydro
