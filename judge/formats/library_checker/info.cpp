#include "judge/formats/library_checker/info.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"

namespace gavel::library_checker {
namespace {

constexpr Bytes kLargestInfo = mib(1);

/// Library Checker sets no memory limit when it tests its solutions, and has no verdict for one.
std::vector<Verdict> verdicts_called(const std::string& name, const Place& place) {
  if (name == "AC") return {Verdict::AC};
  if (name == "WA") return {Verdict::WA, Verdict::OLE};
  if (name == "RE") return {Verdict::RE, Verdict::MLE};
  if (name == "TLE") return {Verdict::TLE};
  throw UserError(place, "unknown verdict '" + name + "'", "write WA, RE or TLE");
}

class InfoReader {
 public:
  explicit InfoReader(fs::path file) : file_(std::move(file)) {}

  Info read() {
    const toml::table root = parse();
    check_keys(root, {"title", "timelimit", "forum", "checker", "verifier", "tests", "solutions", "params"});
    info_.title = find<std::string>(root, "title", "a text").value_or("");
    info_.seconds = at<double>(root, "timelimit", "a number");
    if (!(info_.seconds >= 0.001 && info_.seconds <= 3600))
      throw UserError(place_of(root, "timelimit"), "the time limit must lie in 0.001..3600 seconds");
    info_.checker = {find<std::string>(root, "checker", "a text").value_or("checker.cpp"),
                     place_of(root, "checker")};
    info_.verifier = {find<std::string>(root, "verifier", "a text").value_or("verifier.cpp"),
                      place_of(root, "verifier")};
    for (const toml::table* table : tables(root, "tests")) read_series(*table);
    for (const toml::table* table : tables(root, "solutions")) read_solution(*table);
    if (const toml::node* params = root.get("params")) {
      if (!params->is_table()) throw UserError(place_of(root, "params"), "'params' must be a table");
      for (const auto& [key, value] : *params->as_table())
        info_.params_header += fmt::format("#define {} {}\n", key.str(), macro_for(value));
    }
    return std::move(info_);
  }

 private:
  toml::table parse() const {
    if (!fs::is_regular_file(file_)) throw UserError({file_}, "this is not a file");
    if (fs::file_size(file_) > kLargestInfo.count)
      throw UserError({file_}, "the file is larger than " + to_text(kLargestInfo));
    try {
      return toml::parse(read_text(file_).view());
    } catch (const toml::parse_error& error) {
      throw UserError(place(error.source()), "this is not TOML: " + std::string(error.description()));
    }
  }

  Place place(const toml::source_region& region) const {
    return {file_, region.begin.line, region.begin.column};
  }

  /// Where the key's value is or, if it has none, the table.
  Place place_of(const toml::table& table, const char* key) const {
    const toml::node* node = table.get(key);
    return place(node != nullptr ? node->source() : table.source());
  }

  template <class Value>
  std::optional<Value> find(const toml::table& table, const char* key, const char* kind) const {
    std::optional<Value> value = table[key].value<Value>();
    if (!value && table.contains(key))
      throw UserError(place_of(table, key), fmt::format("'{}' must be {}", key, kind));
    return value;
  }

  template <class Value>
  Value at(const toml::table& table, const char* key, const char* kind) const {
    if (const std::optional<Value> value = find<Value>(table, key, kind)) return *value;
    throw UserError(place_of(table, key), fmt::format("the key '{}' is missing here", key));
  }

  std::vector<const toml::table*> tables(const toml::table& root, const char* key) const {
    std::vector<const toml::table*> all;
    if (!root.contains(key)) return all;
    const toml::array* array = root[key].as_array();
    if (array == nullptr || !(array->empty() || array->is_array_of_tables()))
      throw UserError(place_of(root, key), fmt::format("write each of these as a table [[{}]]", key));
    for (const toml::node& node : *array) all.push_back(node.as_table());
    return all;
  }

  void check_keys(const toml::table& table, const std::vector<std::string>& known) {
    for (const auto& entry : table) {
      const std::string key(entry.first.str());
      if (!is_one_of(key, known))
        info_.unknown_keys.push_back(
            {place(entry.first.source()), "unknown key '" + key + "'", suggestion(key, known)});
    }
  }

  NamedFile file_in(const toml::table& table) const {
    return {at<std::string>(table, "name", "a text"), place_of(table, "name")};
  }

  void read_series(const toml::table& table) {
    check_keys(table, {"name", "number"});
    const auto number = at<std::int64_t>(table, "number", "a whole number");
    if (number < 0) throw UserError(place_of(table, "number"), "'number' cannot be negative");
    info_.tests.push_back({file_in(table), static_cast<std::size_t>(number)});
  }

  void read_solution(const toml::table& table) {
    check_keys(table, {"name", "expect", "allow_wa", "allow_re", "allow_tle", "function", "wrong"});
    const auto is_set = [&](const char* key) {
      return find<bool>(table, key, "true or false").value_or(false);
    };
    ListedSolution solution{.file = file_in(table), .is_function = is_set("function")};
    if (const std::string name = find<std::string>(table, "expect", "a text").value_or(""); !name.empty())
      solution.expected = verdicts_called(name, place_of(table, "expect"));
    for (const auto& [key, name] : {std::pair{"allow_wa", "WA"}, {"allow_re", "RE"}, {"allow_tle", "TLE"}}) {
      const std::vector<Verdict> more = is_set(key) ? verdicts_called(name, {}) : std::vector<Verdict>();
      solution.allowed.insert(solution.allowed.end(), more.begin(), more.end());
    }
    if (is_set("wrong"))
      info_.unknown_keys.push_back(
          {place_of(table, "wrong"), "Library Checker no longer reads 'wrong'", "write 'expect'"});
    info_.solutions.push_back(std::move(solution));
  }

  std::string macro_for(const toml::node& value) const {
    if (const auto* whole = value.as_integer()) return fmt::format("(long long){}", whole->get());
    if (const auto* text = value.as_string()) return '"' + text->get() + '"';
    const auto* real = value.as_floating_point();
    if (real == nullptr || !std::isfinite(real->get()))
      throw UserError(place(value.source()), "a parameter must be a number or a text");
    const std::string shortest = fmt::format("{}", real->get());
    return shortest.find_first_of(".e") == std::string::npos ? shortest + ".0" : shortest;
  }

  fs::path file_;
  Info info_;
};

}  // namespace

Info read_info(const fs::path& file) { return InfoReader(file).read(); }

}  // namespace gavel::library_checker
