// Reads problem.yaml, and the programs that it speaks of.

#include "judge/formats/kattis/reader.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::kattis {
namespace {

using Kind = yaml::Node::Kind;

/// What solutions get while the limit is still to be derived from them.
constexpr Duration kProvisionalLimit = std::chrono::seconds(30);

constexpr const char* kDomjudgeFile = "domjudge-problem.ini";

Version read_version(const yaml::Node& root) {
  const yaml::Node* node = find_any(root, {"problem_format_version"});
  if (node == nullptr) return Version::legacy;
  const auto index = yaml::choice<std::size_t>(
      *node, {"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09", "2025-09-draft", "draft"});
  return index < 2 ? Version::legacy : index < 4 ? Version::draft : Version::v2025;
}

/// Checks keys that differ between the legacy version and the later ones.
void check_keys(const PackageFolder& package, Version version, const yaml::Node& map, Words known,
                const Words& legacy, const Words& later) {
  const bool old = version == Version::legacy;
  known.insert(known.end(), (old ? legacy : later).begin(), (old ? legacy : later).end());
  package.check_keys(map, known, old ? later : legacy);
}

void check_folders(const PackageFolder& package) {
  const Words known{"data",
                    "submissions",
                    "statement",
                    "problem_statement",
                    "solution",
                    "solutions",
                    "attachments",
                    "generators",
                    "include",
                    "graders",
                    "input_validators",
                    "input_format_validators",
                    "output_validator",
                    "output_validators",
                    "answer_validators",
                    "static_validator",
                    "input_visualizer",
                    "output_visualizer",
                    "visualizer",
                    "visualizers",
                    "problem_slide"};
  for (const std::string& name : package.entries(".")) {
    if (fs::is_directory(package.problem.folder / name) && !is_one_of(name, known))
      package.check_spelling(name, known);
  }
  if (package.has("answer_validators"))
    package.problem.unchecked.push_back(
        {{package.path("answer_validators")}, "Gavel does not run programs of this kind"});
  if (package.has("static_validator")) {
    package.problem.caveats.push_back(
        {{package.path("static_validator")},
         "Gavel does not run programs of this kind, so no submission is held to it"});
  }
}

void read_name(const yaml::Node& root, Problem& problem) {
  const yaml::Node* name = find_any(root, {"name"});
  if (name != nullptr && name->kind() == Kind::map && !name->entries().empty())
    name = name->find("en") != nullptr ? name->find("en") : &name->entries().front().value;
  if (name != nullptr && name->kind() == Kind::scalar) problem.name = name->text();
}

void read_constants(const yaml::Node& map, std::map<std::string, std::string>& constants) {
  for (const auto& [name, place, value] : map.entries()) {
    const bool has_variants = value.kind() == Kind::map;
    constants[name] = constants[name + ".value"] = (has_variants ? value.at("value") : value).text();
    if (!has_variants) continue;
    for (const yaml::Entry& variant : value.entries())
      constants[name + "." + variant.key] = variant.value.text();
  }
}

/// The words of `type` and `validation` together.
Words read_kinds(const yaml::Node& root) {
  Words kinds;
  const auto read = [&](const char* key, const Words& known) {
    const yaml::Node* node = find_any(root, {key});
    for (const std::string& word : node == nullptr ? Words() : words_of(*node)) {
      if (!is_one_of(word, known))
        throw UserError(node->place(), "unknown value '" + word + "'", suggestion(word, known));
      kinds.push_back(word);
    }
  };
  read("type", {"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"});
  read("validation", {"default", "custom", "interactive", "score", "multi-pass"});
  return kinds;
}

/// The settings in DOMjudge's domjudge-problem.ini, if the package has one.
std::map<std::string, std::string> domjudge_settings(const PackageFolder& package) {
  std::map<std::string, std::string> settings;
  if (!package.has(kDomjudgeFile)) return settings;
  const Blob text = read_text(package.path(kDomjudgeFile));
  for (TokenReader lines(text.view()); !lines.rest().empty();) {
    std::string line(lines.next_line());
    std::ranges::replace(line, '=', ' ');
    if (const Words words = split_words(line); words.size() > 1) settings.emplace(words[0], words[1]);
  }
  return settings;
}

void note_domjudge_programs(const PackageFolder& package) {
  for (const auto& [key, value] : domjudge_settings(package)) {
    if (!is_one_of(key, {"special_compare", "special_compare_args", "special_run"}) || value.empty())
      continue;
    package.problem.caveats.push_back(
        {{package.path(kDomjudgeFile)}, "'" + key + "' has no effect here", "say it in problem.yaml"});
  }
}

/// The time limit in one of the files where DOMjudge and BAPCtools keep it.
std::optional<Duration> limit_beside(const PackageFolder& package) {
  if (package.has(".timelimit")) {
    const fs::path file = package.path(".timelimit");
    return parse_duration(TokenReader(read_text(file).view()).next(), {file, 1, 1});
  }
  const auto settings = domjudge_settings(package);
  if (!settings.contains("timelimit")) return std::nullopt;
  return parse_duration(settings.at("timelimit"), {package.path(kDomjudgeFile)});
}

void read_languages(const yaml::Node& root, Problem& problem) {
  problem.languages.same_time_for_all = true;
  problem.languages.for_solutions = {"pypy"};
  const yaml::Node* node = find_any(root, {"languages"});
  if (node == nullptr || words_of(*node) == Words{"all"}) return;
  for (const std::string& code : words_of(*node))
    std::ranges::copy(languages_for(code), std::back_inserter(problem.allowed_languages));
}

void read_limits(const PackageFolder& package, Version version, const yaml::Node& limits) {
  Problem& problem = package.problem;
  check_keys(package, version, limits,
             {"memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
              "validation_memory", "validation_output", "validation_passes"},
             {"time_multiplier", "time_safety_margin"},
             {"time_multipliers", "time_limit", "time_resolution"});
  const auto size = [&](const char* key, std::uint64_t usual) {
    const yaml::Node* node = find_any(limits, {key});
    return mib(node == nullptr ? usual : node->integer(1, 1 << 20));
  };
  problem.limits.memory = size("memory", 2048);
  problem.limits.output = size("output", 8);
  if (const auto* node = find_any(limits, {"code"})) problem.largest_code = kib(node->integer(1, 1 << 20));
  if (const auto* node = find_any(limits, {"validation_passes"}); node != nullptr && problem.passes() > 1)
    set_passes(problem, node->integer(2, 1000));

  Timing& timing =
      problem.timing.emplace(version == Version::legacy ? Timing{.room = 5, .margin = 2} : Timing());
  const auto factor = [](const yaml::Node& map, const char* key, double& value) {
    const yaml::Node* node = find_any(map, {key});
    if (node == nullptr) return;
    value = node->number();
    if (value < 1 || value > 1000) throw UserError(node->place(), "a multiplier must lie in 1..1000");
  };
  factor(limits, "time_multiplier", timing.room);
  factor(limits, "time_safety_margin", timing.margin);
  if (const auto* map = find_any(limits, {"time_multipliers"})) {
    package.check_keys(*map, {"ac_to_time_limit", "time_limit_to_tle"});
    factor(*map, "ac_to_time_limit", timing.room);
    factor(*map, "time_limit_to_tle", timing.margin);
  }
  if (const auto* node = find_any(limits, {"time_resolution"}))
    timing.step = parse_duration(node->text(), node->place());
  const yaml::Node* stated = find_any(limits, {"time_limit"});
  const auto limit =
      stated != nullptr ? parse_duration(stated->text(), stated->place()) : limit_beside(package);
  timing.derived = !limit;
  timing.strict = timing.derived && version == Version::v2025;
  problem.limits.cpu = limit.value_or(kProvisionalLimit);
}

void read_validators(const PackageFolder& package) {
  for (const fs::path folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path name : package.programs(folder)) {
      try {
        package.problem.validators.push_back(package.program(folder / name, "kattis"));
      } catch (const UserError& refusal) {
        // Verdicts do not depend on it, so the rest of the package can still be used.
        Diagnostic cause = refusal.diagnostic();
        cause.message += ", so the validator " + name.string() + " was not run";
        package.problem.unchecked.push_back(cause);
        package.problem.lacks_validator = cause;
      }
    }
  }
}

std::vector<Source> output_validators(const PackageFolder& package) {
  const Words inside = package.programs("output_validator");
  if (!inside.empty() && !package.programs("output_validators").empty()) {
    package.problem.caveats.push_back(
        {{package.path("output_validators")}, "these are not used, since the package has output_validator/"});
  }
  if (inside.size() == 1 && fs::is_directory(package.path("output_validator/" + inside[0])))
    return {package.program("output_validator/" + inside[0], "kattis")};
  if (!inside.empty()) return {package.program("output_validator", "kattis")};
  std::vector<Source> programs;
  for (const std::string& name : package.programs("output_validators"))
    programs.push_back(package.program("output_validators/" + name, "kattis"));
  return programs;
}

void read_checker(const PackageFolder& package, const Words& kinds, Metadata& metadata) {
  Problem& problem = package.problem;
  const bool interactive = is_one_of("interactive", kinds);
  const bool custom = is_one_of("custom", kinds) || interactive || problem.passes() > 1;
  const std::vector<Source> programs = output_validators(package);
  if (programs.empty()) {
    if (custom)
      throw UserError({package.path("problem.yaml")},
                      "this kind of problem needs an output validator, and the package has none");
    return;
  }
  if (metadata.version == Version::legacy && !custom) {
    problem.errors.push_back({{programs[0].path},
                              "this output validator is not used",
                              "write 'validation: custom' in problem.yaml"});
    return;
  }
  metadata.default_checker = false;
  if (interactive && programs.size() > 1)
    throw UserError({programs[1].path}, "an interactive problem can have only one output validator");
  if (interactive) {
    problem.task = InteractiveTask{programs[0], problem.passes()};
  } else {
    problem.checker = programs[0];
    problem.more_checkers.assign(programs.begin() + 1, programs.end());
  }
}

void read_included_files(const PackageFolder& package) {
  for (const std::string& code : package.entries("include")) {
    const fs::path folder = package.whole("include/" + code);
    if (!fs::is_directory(folder)) continue;
    for (const std::string& id : code == "default" ? Words{""} : languages_for(code)) {
      for (const fs::path& file : files_below(folder))
        package.problem.languages.additions.files[id].push_back({file.lexically_relative(folder), file});
    }
  }
}

void read_statement(const PackageFolder& package) {
  std::vector<fs::path>& files = package.problem.statement;
  for (const fs::path folder : {"statement", "problem_statement"}) {
    for (const std::string& name : package.entries(folder)) {
      if (fs::is_regular_file(fs::symlink_status(package.path(folder) / name)))
        files.push_back(package.path(folder / name));
    }
  }
  for (const char* start : {"problem.", "problem.en."})
    std::stable_partition(files.begin(), files.end(),
                          [&](const fs::path& file) { return file.filename().native().starts_with(start); });
}

}  // namespace

Words languages_for(const std::string& code) {
  if (code == "python3" || code == "python3numpy") return {"python", "pypy"};
  if (code == "cgmp" || code == "cppgmp") return {code.substr(0, code.size() - 3)};
  return {code};
}

void read(Problem& problem) {
  const PackageFolder package(problem);
  const yaml::Node root = package.yaml("problem.yaml");
  Metadata metadata{read_version(root)};
  check_keys(package, metadata.version, root,
             {"problem_format_version", "type", "name", "uuid", "source", "license", "rights_owner", "limits",
              "keywords"},
             {"author", "source_url", "validation", "validator_flags", "grading"},
             {"version", "credits", "embargo_until", "languages", "allow_file_writing", "constants"});
  check_folders(package);
  note_domjudge_programs(package);
  read_name(root, problem);
  read_statement(package);
  if (const auto* map = find_any(root, {"constants"}))
    read_constants(*map, problem.languages.additions.constants);
  if (const auto* flags = find_any(root, {"validator_flags"})) metadata.checker_flags = words_of(*flags);
  if (const auto* grading = find_any(root, {"grading"})) {
    const Words obsolete{"custom_scoring", "on_reject", "accept_score", "reject_score", "range"};
    Words known = obsolete;
    known.insert(known.end(), {"objective", "show_test_data_groups"});
    package.check_keys(*grading, known);
    package.note_unused_keys(*grading, obsolete, "write it in data/testdata.yaml");
    if (const auto* node = find_any(*grading, {"objective"}))
      problem.scoring.less_is_better = yaml::choice<bool>(*node, {"max", "min"});
  }

  const Words kinds = read_kinds(root);
  metadata.scoring = is_one_of("scoring", kinds);
  metadata.checker_scores = is_one_of("score", kinds);
  if (is_one_of("submit-answer", kinds)) problem.task = OutputOnlyTask{};
  if (is_one_of("multi-pass", kinds)) problem.task = MultiPassTask{2};
  read_languages(root, problem);
  const yaml::Node* limits = root.find("limits");
  read_limits(package, metadata.version, limits != nullptr ? *limits : yaml::parse("", ""));
  read_validators(package);
  read_checker(package, kinds, metadata);
  read_included_files(package);
  read_data(package, metadata);
  read_submissions(package, metadata);
}

}  // namespace gavel::kattis
