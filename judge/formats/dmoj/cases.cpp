#include "judge/formats/dmoj/cases.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "checkers/counting.hpp"
#include "checkers/number.hpp"
#include "judge/system/regex.hpp"

namespace gavel::dmoj {
namespace {

double points_in(const yaml::Node* node) {
  if (node == nullptr) return 1;
  const double points = node->number();
  if (points < 0 || points > 1e9) throw UserError(node->place(), "points must lie in 0..1e9");
  return points;
}

Case listed_case(const Scope& scope, const PackageFolder& package) {
  scope.check_keys(package, case_keys());
  Case one{scope};
  if (const yaml::Node* node = scope.find("in"))
    std::tie(one.input, one.input_place) = std::pair(node->text(), node->place());
  if (const yaml::Node* node = scope.find("out"))
    std::tie(one.answer, one.answer_place) = std::pair(node->text(), node->place());
  one.points = points_in(scope.find("points"));
  return one;
}

Item listed_batch(const Scope& scope, std::size_t number, const PackageFolder& package) {
  Words keys = case_keys();
  keys.emplace_back("batched");
  scope.check_keys(package, keys);
  Item batch{scope.own().place(), true};
  for (const yaml::Node& node : scope.own().at("batched").items()) {
    if (node.find("batched") != nullptr) throw UserError(node.place(), "a batch cannot hold another");
    batch.cases.push_back(listed_case(scope.with(node), package));
  }
  if (batch.cases.empty()) throw UserError(batch.place, "this batch has no cases");
  if (const yaml::Node* list = scope.find("dependencies")) {
    for (const yaml::Node& node : list->items()) {
      batch.dependencies.push_back(node.integer(1, kMostTests));
      if (batch.dependencies.back() >= number)
        throw UserError(node.place(),
                        "batch " + std::to_string(number) + " can depend only on earlier batches");
    }
  }
  return batch;
}

/// A batch's or a case's name in a file name. Words come before numbers, which are ordered by value.
using CaseLabel = std::tuple<bool, std::size_t, std::string>;

CaseLabel label_of(const std::string& text) {
  if (text.empty() || !std::ranges::all_of(text, detail::is_digit)) return {false, 0, text};
  const std::string_view digits = detail::without_leading_zeros(text);
  return {true, digits.size(), std::string(digits)};
}

/// A name has the extension or starts with it. Its last number is the case's, and one before that the
/// batch's.
std::string usual_case_pattern(const std::string& extension) {
  return "(?=" + extension + R"(|.*\.)" + extension +
         R"().*?(?:(?:^|\W)(?<batch>\d+)[^\d\s]+)?(?<case>\d+)[^\d\s]*$)";
}

/// Notes the files that look like tests and that the patterns leave out, or leave without their other half.
void note_unmatched_files(const Words& names, const std::vector<Item>& items, const Place& place,
                          Problem& problem) {
  std::set<std::string> used;
  Words halves;
  std::size_t cases = 0;
  for (const Item& item : items) {
    cases += item.cases.size();
    for (const Case& one : item.cases) {
      used.insert({one.input, one.answer});
      if (one.input.empty() != one.answer.empty()) halves.push_back(one.input + one.answer);
    }
  }
  Words unused = names;
  std::erase_if(unused,
                [&](const std::string& name) { return !name.ends_with(".in") || used.contains(name); });
  const auto note = [&](const Words& files, const std::string& before, const std::string& after) {
    if (files.empty()) return;
    const std::string others = files.size() > 1 ? " and " + counted(files.size() - 1, "other file") : "";
    problem.caveats.push_back({place, before + files[0] + others + after});
  };
  note(unused, "DMOJ's patterns find no case in ", " of the archive");
  // A problem may well have no answers at all, or no inputs.
  if (halves.size() < cases)
    note(halves, "the archive lacks the input or the answer that goes with ", ", so that counts as empty");
}

}  // namespace

const Words& case_keys() {
  static const Words keys{"in",
                          "out",
                          "points",
                          "checker",
                          "generator",
                          "generator_args",
                          "generator_in",
                          "binary_data",
                          "symlinks",
                          "dependencies",
                          "wall_time_factor",
                          "output_limit_length",
                          "output_prefix_length"};
  return keys;
}

std::vector<Item> listed_items(const yaml::Node& list, const Scope& root, const PackageFolder& package) {
  std::vector<Item> items;
  std::size_t batches = 0;
  for (const yaml::Node& node : list.items()) {
    const Scope scope = root.with(node);
    items.push_back(node.find("batched") != nullptr
                        ? listed_batch(scope, ++batches, package)
                        : Item{node.place(), false, {listed_case(scope, package)}});
  }
  return items;
}

std::vector<Item> matched_items(const Words& names, const Scope& root, const PackageFolder& package) {
  const yaml::Node* settings = root.find("test_cases");
  const Scope scope = settings == nullptr ? root : root.with(*settings);
  if (settings != nullptr) scope.check_keys(package, {"input_format", "output_format", "case_points"});
  const Place place = settings == nullptr ? root.at("archive").place() : settings->place();

  std::map<CaseLabel, std::map<CaseLabel, Case>> found;
  std::set<CaseLabel> batches;
  for (const auto& [key, extension, file] :
       {std::tuple{"input_format", "in", &Case::input}, std::tuple{"output_format", "out", &Case::answer}}) {
    const yaml::Node* stated = scope.find(key);
    const Place& at = stated == nullptr ? place : stated->place();
    const Regex pattern("(?i)" + (stated == nullptr ? usual_case_pattern(extension) : stated->text()), at);
    for (const std::string& name : names) {
      const std::optional<Regex::Groups> groups = pattern.match(name);
      if (!groups) continue;
      if (!groups->contains("case")) throw UserError(at, "the pattern finds no group 'case' in " + name);
      const CaseLabel label = label_of(groups->at("case"));
      const CaseLabel outer =
          groups->contains("batch") ? *batches.insert(label_of(groups->at("batch"))).first : label;
      Case& one = found[outer].try_emplace(label, Case{root, "", "", place, place}).first->second;
      if (!(one.*file).empty())
        throw UserError(at, "both " + one.*file + " and " + name + " would be the same case's file",
                        "list the cases, or write an '" + std::string(key) + "' that tells them apart");
      one.*file = name;
    }
  }

  const yaml::Node* points = scope.is_true("case_points") ? scope.find("case_points") : nullptr;
  if (points != nullptr && points->items().size() < found.size())
    throw UserError(points->place(),
                    "the archive has more batches and cases than this: " + std::to_string(found.size()));
  std::vector<Item> items;
  for (auto& [label, cases] : found) {
    const double worth = points_in(points == nullptr ? root.find("points") : &points->items()[items.size()]);
    Item& item = items.emplace_back(Item{place, batches.contains(label)});
    for (auto& entry : cases) item.cases.emplace_back(std::move(entry.second)).points = worth;
  }
  note_unmatched_files(names, items, place, package.problem);
  return items;
}

}  // namespace gavel::dmoj
