// Reads BAPCtools' generators/generators.yaml, with its names and seeds, so that the tests are the same.

#define OPENSSL_SUPPRESS_DEPRECATED
#include <fmt/core.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "checkers/number.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

using Kind = yaml::Node::Kind;

constexpr std::size_t kMostStressCalls = 12;

/// The SHA-512 of `text`, modulo 2^31.
std::uint64_t seed_of(const std::string& text) {
  SHA512_CTX state;
  std::array<unsigned char, SHA512_DIGEST_LENGTH> digest{};
  SHA512_Init(&state);
  SHA512_Update(&state, text.data(), text.size());
  SHA512_Final(digest.data(), &state);
  std::uint64_t seed = 0;
  for (const unsigned char byte : digest) seed = (seed << 8U | byte) % (1U << 31U);
  return seed;
}

void replace_all(std::string& text, const std::string& mark, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
    text.replace(at, mark.size(), value);
}

bool is_case(const yaml::Node& node) {
  if (node.kind() != Kind::map) return true;
  return find_any(node, {"copy", "generate", "input", "count", "in", "ans", "out", "interaction",
                         "in.statement", "in.download"}) != nullptr;
}

std::vector<std::int64_t> counts_of(const yaml::Node& rule) {
  const yaml::Node* node = rule.kind() == Kind::map ? find_any(rule, {"count"}) : nullptr;
  if (node == nullptr) return {1};
  std::vector<std::int64_t> counts;
  if (node->kind() == Kind::list) {
    for (const yaml::Node& item : node->items()) counts.push_back(item.integer(INT32_MIN, INT32_MAX));
    if (counts.empty() || counts.size() > 1000) throw UserError(node->place(), "list 1 to 1,000 counts");
    return counts;
  }
  const std::string& text = node->text();
  const std::size_t dots = text.find("..=");
  const auto first = dots == std::string::npos ? 1 : parse_integer<int>(text.substr(0, dots));
  const auto last = parse_integer<int>(dots == std::string::npos ? text : text.substr(dots + 3));
  if (!first || !last || *first > *last || std::int64_t{*last} - *first >= 1000)
    throw UserError(node->place(), "'" + text + "' is not a count of 1 to 1,000", "write it like 5 or 3..=7");
  for (std::int64_t count = *first; count <= *last; ++count) counts.push_back(count);
  return counts;
}

/// Puts the entries of a map in the order in which BAPCtools numbers them.
std::vector<yaml::Entry> in_order(std::vector<yaml::Entry> entries, bool is_root) {
  const Words top{"sample",        "secret",       "invalid_output",    "invalid_answer",
                  "invalid_input", "valid_output", "testing_tool_test", "fuzz"};
  std::ranges::sort(entries, {}, [&](const yaml::Entry& entry) {
    return std::pair(is_root ? std::ranges::find(top, entry.key) - top.begin() : 0, entry.key);
  });
  return entries;
}

/// What a folder holds, in order, and whether it is numbered.
std::pair<std::vector<yaml::Entry>, bool> children_of(const yaml::Node& folder, bool is_root = false) {
  const yaml::Node* data = find_any(folder, {"data"});
  if (data == nullptr) return {};
  if (data->kind() != Kind::list) return {in_order(data->entries(), is_root), false};
  std::vector<yaml::Entry> children;
  for (const yaml::Node& item : data->items())
    std::ranges::copy(item.entries(), std::back_inserter(children));
  return {children, true};
}

std::size_t numbered_cases(const yaml::Node& folder) {
  const auto [children, numbered] = children_of(folder);
  std::size_t total = 0;
  for (const yaml::Entry& child : children)
    total += !is_case(child.value) ? numbered_cases(child.value)
             : numbered            ? counts_of(child.value).size()
                                   : 0;
  return total;
}

std::string numbered_name(const std::string& key, std::size_t number, std::size_t total) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), key.empty() ? "" : "-", key);
}

/// What follows the name of a case that has a `count`. Consecutive numbers are padded.
std::string count_suffix(const yaml::Node& rule, const std::vector<std::int64_t>& counts,
                         std::int64_t count) {
  if (rule.kind() != Kind::map || find_any(rule, {"count"}) == nullptr) return "";
  const auto [least, most] = std::ranges::minmax(counts);
  const bool consecutive = most - least + 1 == std::ssize(counts);
  const std::size_t width = std::max(std::to_string(least).size(), std::to_string(most).size());
  return fmt::format("-{:0{}}", count, consecutive ? width : 1);
}

class RuleReader {
 public:
  RuleReader(const PackageFolder& package, const yaml::Node& root, const Data& stored)
      : package_(package), root_(root), stored_(stored), total_(numbered_cases(root)) {
    check_test_count(total_, root.place());
  }

  struct Inherited {
    std::string salt;
    unsigned tries = 1;
  };

  void read_folder(const yaml::Node& map, const fs::path& folder, Inherited inherited) {
    package_.check_keys(
        map, {"data", "include", "solution", "random_salt", "retries", "test_group.yaml", "testdata.yaml",
              "generators", "type", "visualizer", "gitignore_generated", "version"});
    inherit(map, inherited);
    if (!folder.empty()) note_own_solution(map);
    if (const auto* node = find_any(map, {"test_group.yaml", "testdata.yaml"}))
      made.settings.insert_or_assign(folder, *node);
    if (const auto* list = find_any(map, {"include"})) {
      for (const yaml::Node& key : list->one_or_many()) include(key, folder);
    }
    const auto [children, numbered] = children_of(map, folder.empty());
    const auto folders =
        std::ranges::count_if(children, [](const yaml::Entry& child) { return !is_case(child.value); });
    std::size_t next_folder = 0;
    for (const yaml::Entry& child : children) {
      if (child.key.find('/') != std::string::npos || child.key.starts_with('.') ||
          (child.key.empty() && !numbered))
        throw UserError(child.place, "'" + child.key + "' cannot name a test");
      const std::string key = child.key.ends_with(".in") ? fs::path(child.key).stem().string() : child.key;
      if (!is_case(child.value)) {
        const fs::path name = folder / (numbered ? numbered_name(key, ++next_folder, folders) : key);
        read_folder(child.value, name, inherited);
        keys_[key].push_back(name);
        continue;
      }
      const std::vector<std::int64_t> counts = counts_of(child.value);
      check_test_count(made.cases.size() + counts.size(), child.place);
      for (const std::int64_t count : counts) {
        const fs::path name = folder / ((numbered ? numbered_name(key, ++next_case_, total_) : key) +
                                        count_suffix(child.value, counts, count));
        // A name with no rule stands for a file that is in data/ already.
        if (child.value.kind() != Kind::null) read_case(child, name, count, inherited);
        keys_[key].push_back(name);
      }
    }
  }

  Data made;
  /// Why some cases cannot be made. That matters only if data/ lacks them.
  std::map<fs::path, Diagnostic> faults;
  /// The first place where a folder or a case names a solution of its own to write its answers.
  std::optional<Place> own_solution;
  std::optional<Place> match;  ///< The first place where a case has patterns that it should match.

 private:
  static void inherit(const yaml::Node& map, Inherited& inherited) {
    if (const auto* node = find_any(map, {"random_salt"})) inherited.salt = node->text();
    if (const auto* node = find_any(map, {"retries"})) inherited.tries = node->integer(1, 1000);
  }

  void note_own_solution(const yaml::Node& map) {
    if (const auto* node = find_any(map, {"solution"}); node != nullptr && !own_solution)
      own_solution = node->place();
  }

  void include(const yaml::Node& key, const fs::path& folder) {
    const auto known = keys_.find(key.text());
    std::vector<SelfTest> found;
    for (const fs::path& source : known != keys_.end() ? known->second : std::vector<fs::path>{key.text()}) {
      for (auto next = made.cases.lower_bound(source);
           next != made.cases.end() && is_within(next->first, source); ++next)
        found.push_back(next->second);
      // A name with no rule stands for a file in data/.
      if (!made.cases.contains(source) && stored_.cases.contains(source))
        found.push_back(stored_.cases.at(source));
      check_test_count(made.cases.size() + found.size(), key.place());
    }
    if (found.empty())
      throw UserError(key.place(), "no earlier test or folder is named '" + key.text() + "'");
    for (SelfTest& entry : found) {
      const fs::path name = folder / fs::path(entry.test.name).filename();
      if (const auto fault = faults.find(entry.test.name); fault != faults.end())
        faults[name] = fault->second;
      if (const auto own = made.settings.find(entry.test.name); own != made.settings.end())
        made.settings.insert_or_assign(name, own->second);
      entry.test.name = name;
      made.cases[name] = entry;
    }
  }

  void read_case(const yaml::Entry& rule, const fs::path& name, std::int64_t count, Inherited inherited) {
    SelfTest& entry = made.cases[name] = {{name, rule.place}};
    const yaml::Node& map = rule.value;
    try {
      if (map.kind() != Kind::map) return read_command(map, count, inherited, entry);
      package_.check_keys(map,
                          {"generate",      "input",       "copy",        "count", "match", "solution",
                           "random_salt",   "retries",     "visualizer",  "type",  "in",    "ans",
                           "out",           "yaml",        "interaction", "hint",  "desc",  "in.statement",
                           "ans.statement", "in.download", "ans.download"});
      inherit(map, inherited);
      note_own_solution(map);
      if (const auto* node = find_any(map, {"generate", "input"}))
        read_command(*node, count, inherited, entry);
      if (const auto* node = find_any(map, {"copy"}))
        read_copy(node->text(), node->place(), entry, find_any(map, {"generate", "input", "in"}) == nullptr);
      if (const auto text = literal(map, "in")) entry.test.input = LiteralInput{*text};
      if (const auto text = literal(map, "ans")) {
        entry.test.answer.clear();
        entry.test.answer_text = text;
      }
      if (const auto text = literal(map, "out")) entry.output = LiteralInput{*text};
      if (const auto* node = find_any(map, {"yaml"}); node != nullptr)
        made.settings.insert_or_assign(
            name, node->kind() == Kind::scalar ? yaml::parse(node->text(), node->place().file) : *node);
      if (const auto* node = find_any(map, {"match"}); node != nullptr && !match) match = node->place();
      // It only shows a dialogue in the statement.
      if (find_any(map, {"generate", "input", "copy", "in"}) == nullptr) made.cases.erase(name);
    } catch (const UserError& error) {
      faults[name] = error.diagnostic();
    }
  }

  static std::optional<std::string> literal(const yaml::Node& map, const char* key) {
    const yaml::Node* node = find_any(map, {key});
    if (node == nullptr || node->kind() != Kind::scalar) return std::nullopt;
    const std::string& text = node->text();
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
  }

  void read_copy(const std::string& written, const Place& place, SelfTest& entry, bool needs_input = true) {
    const std::string base =
        "generators/" + (written.ends_with(".in") ? written.substr(0, written.size() - 3) : written);
    if (needs_input || package_.has(base + ".in"))
      entry.test.input = FileInput{package_.file(base + ".in", place)};
    if (package_.has(base + ".yaml"))
      made.settings.insert_or_assign(entry.test.name, package_.yaml(base + ".yaml"));
    if (package_.has(base + ".ans")) entry.test.answer = package_.path(base + ".ans");
    if (package_.has(base + ".out")) entry.output = FileInput{package_.path(base + ".out")};
  }

  void read_command(const yaml::Node& node, std::int64_t count, const Inherited& inherited, SelfTest& entry) {
    std::string command(without_trailing_space(node.text()));
    command = with_constants(command.erase(0, command.find_first_not_of(" \t\n")),
                             package_.problem.languages.additions.constants);
    if (command.ends_with(".in") && command.find(' ') == std::string::npos)
      return read_copy(command, node.place(), entry);
    replace_all(command, "{count}", std::to_string(count));
    const std::uint64_t seed =
        seed_of(inherited.salt + (count == 1 ? "" : fmt::format(":{}", count - 1)) + command);
    replace_all(command, "{name}", "testcase");
    if (const std::size_t at = command.find("{seed:"); at != std::string::npos)
      command.replace(at, command.find('}', at) - at + 1, kSeedMark);
    const Words words = split_words(command, true);
    if (words.empty()) throw UserError(node.place(), "the command is empty");
    entry.test.input = GeneratedInput{{generator(words[0], node.place()),
                                       {words.begin() + 1, words.end()},
                                       false,
                                       "testcase.in",
                                       inherited.tries},
                                      seed};
  }

  const Source& generator(const std::string& name, const Place& place) {
    if (const auto known = generators_.find(name); known != generators_.end()) return known->second;
    const yaml::Node* lists = find_any(root_, {"generators"});
    const yaml::Node* files = lists != nullptr ? find_any(*lists, {name}) : nullptr;
    const Words names = files != nullptr ? words_of(*files) : Words{name};
    if (names.empty()) throw UserError(files->place(), "the list of files is empty");
    Source source = package_.program("generators/" + names[0], "", place);
    for (std::size_t index = 1; index < names.size(); ++index)
      source.companions.push_back(package_.file("generators/" + names[index], files->place()));
    return generators_[name] = source;
  }

  const PackageFolder& package_;
  const yaml::Node& root_;
  const Data& stored_;  ///< What data/ holds.
  std::size_t total_;
  std::size_t next_case_ = 0;
  std::map<std::string, std::vector<fs::path>> keys_;  ///< The cases and folders that each key has made.
  std::map<std::string, Source> generators_;
};

/// The first call of each generator that takes a seed is one that `stress` can make again and again.
void add_stress_calls(const Data& made, Problem& problem) {
  std::set<fs::path> seen;
  for (const auto& [name, entry] : made.cases) {
    const auto* how = std::get_if<GeneratedInput>(&entry.test.input);
    if (how == nullptr || *name.begin() != "secret" || problem.stress.size() == kMostStressCalls) continue;
    const auto seeded = [](const std::string& word) { return word.find(kSeedMark) != std::string::npos; };
    if (std::ranges::any_of(how->call.arguments, seeded) && seen.insert(how->call.source.path).second)
      problem.stress.push_back(how->call);
  }
}

}  // namespace

void read_generators(const PackageFolder& package, Data& data) {
  const yaml::Node root = package.yaml_as_written("generators/generators.yaml");
  RuleReader reader(package, root, data);
  reader.read_folder(root, "", {});
  if (const auto* node = find_any(root, {"solution"}))
    package.problem.reference = package.program(fs::path(node->text()).relative_path(), "", node->place());
  add_stress_calls(reader.made, package.problem);
  if (reader.match)
    package.problem.unchecked.push_back({*reader.match, "Gavel does not hold tests to 'match'"});
  data.settings.merge(reader.made.settings);

  // Versions of BAPCtools number tests differently, so a folder that is full already is taken as it is.
  const auto sizes = [](const Data& of) {
    std::map<fs::path, std::size_t> by_folder;
    for (const auto& entry : of.cases) ++by_folder[*entry.first.begin()];
    return by_folder;
  };
  auto present = sizes(data);
  auto wanted = sizes(reader.made);
  for (auto& [name, entry] : reader.made.cases) {
    const fs::path top = *name.begin();
    const bool known =
        is_one_of(top.native(), {"sample", "secret", "invalid_input", "invalid_output", "valid_output"});
    if (!known || present[top] >= wanted[top] || data.cases.contains(name)) continue;
    if (const auto fault = reader.faults.find(name); fault != reader.faults.end())
      throw UserError(fault->second);
    data.cases[name] = std::move(entry);
    if (const auto place = std::exchange(reader.own_solution, std::nullopt))
      package.problem.caveats.push_back(
          {*place, "this is not used: one solution writes all the missing answers"});
  }
}

}  // namespace gavel::kattis
