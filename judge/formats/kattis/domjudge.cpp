#include "judge/formats/kattis/domjudge.hpp"

#include <algorithm>
#include <map>

#include "checkers/builtin.hpp"
#include "checkers/tokens.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

/// What DOMjudge gives a problem that states no limit.
constexpr Duration kDomjudgeLimit = std::chrono::seconds(10);

struct IniValue {
  std::string text;
  Place place;
};

/// What follows the '=' of a line, without its quotes or its comment.
std::string ini_text(std::string_view written) {
  written.remove_prefix(std::min(written.size(), written.find_first_not_of(" \t")));
  if (written.starts_with('"') || written.starts_with('\''))
    return std::string(written.substr(1, written.find(written[0], 1) - 1));
  return std::string(
      without_trailing_space(written.substr(0, std::min(written.find(';'), written.find(" #")))));
}

/// The keys that have a value in domjudge-problem.ini. Of a repeated one the last counts.
std::map<std::string, IniValue> domjudge_settings(const PackageFolder& package) {
  std::map<std::string, IniValue> settings;
  if (!package.has(kDomjudgeFile)) return settings;
  const fs::path file = package.path(kDomjudgeFile);
  const Blob text = read_text(file);
  std::size_t number = 1;
  for (TokenReader lines(text.view()); !lines.rest().empty(); ++number) {
    const std::string_view line = lines.next_line();
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string key(TokenReader(line.substr(0, equals)).next());
    if (const std::string value = ini_text(line.substr(equals + 1)); !value.empty())
      settings[key] = {value, {file, number, 1}};
  }
  return settings;
}

}  // namespace

void read_domjudge_settings(const PackageFolder& package, Metadata& metadata) {
  for (const auto& [key, value] : domjudge_settings(package)) {
    if (key == "name") package.problem.name = value.text;
    const bool is_default = key == "special_" + value.text;
    if (!key.starts_with("special_") || is_default) continue;
    if (key == "special_compare" && value.text == "float") {
      // DOMjudge once came with a program of this name.
      metadata.checker_flags = {"float_tolerance", "1e-7"};
      continue;
    }
    package.problem.caveats.push_back(
        {value.place, "'" + key + "' has no effect here", "say it in problem.yaml"});
  }
}

std::optional<Duration> domjudge_time_limit(const PackageFolder& package, std::optional<Duration> stated) {
  const auto take = [&](std::string_view text, const Place& place) {
    const Duration limit = parse_duration(text, place);
    if (stated && *stated != limit)
      package.problem.caveats.push_back(
          {place, "this time limit is not used, since the package also states " + to_text(*stated)});
    if (!stated) stated = limit;
  };
  if (package.has(".timelimit")) {
    const fs::path file = package.path(".timelimit");
    take(TokenReader(read_text(file).view()).next(), {file, 1, 1});
  }
  const auto settings = domjudge_settings(package);
  if (settings.contains("timelimit")) take(settings.at("timelimit").text, settings.at("timelimit").place);
  if (!stated && package.has(kDomjudgeFile) && !package.has("submissions/accepted")) return kDomjudgeLimit;
  return stated;
}

bool has_loose_tests(const fs::path& folder) {
  return has_entry(folder / kDomjudgeFile) && !has_entry(folder / "data/secret") &&
         !has_entry(folder / "data/sample") && !glob(folder, "*.in").empty();
}

void read_loose_tests(const PackageFolder& package, const Metadata& metadata) {
  Problem& problem = package.problem;
  package.whole(".");
  problem.tests = plain_tests(problem.folder, problem.caveats);
  if (metadata.default_checker) problem.checker = kattis_comparison(metadata.checker_flags);
  for (TestOptions* options : all_options(problem))
    options->checker_arguments = metadata.default_checker ? Words() : metadata.checker_flags;
  if (package.has("submissions")) read_submissions(package, metadata);
}

}  // namespace gavel::kattis
