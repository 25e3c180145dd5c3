// Reads problem.yaml, and the programs that it speaks of.

#include "judge/formats/kattis/reader.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/kattis/credits.hpp"
#include "judge/formats/kattis/domjudge.hpp"
#include "judge/formats/kattis/statement.hpp"
#include "judge/formats/unused_files.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::kattis {
namespace {

using Kind = yaml::Node::Kind;

Version read_version(const yaml::Node& root) {
  const yaml::Node* node = find_any(root, {"problem_format_version"});
  if (node == nullptr) return Version::legacy;
  const auto index = yaml::choice<std::size_t>(
      *node, {"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09", "2025-09-draft", "draft"});
  return index < 2 ? Version::legacy : index < 4 ? Version::draft : Version::v2025;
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

void read_languages(const yaml::Node& root, Problem& problem) {
  build_as_there(problem.languages);
  const yaml::Node* node = find_any(root, {"languages"});
  if (node == nullptr || words_of(*node) == Words{"all"}) return;
  for (const std::string& code : words_of(*node))
    std::ranges::copy(languages_for(code), std::back_inserter(problem.allowed_languages));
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

void read_attachments(const PackageFolder& package) {
  const fs::path folder = package.problem.folder / "attachments";
  if (!fs::is_directory(fs::symlink_status(folder))) return;
  for (const fs::path& file : files_below(folder)) {
    if (is_within(fs::canonical(file), fs::canonical(package.problem.folder)))
      package.problem.attachments.push_back(file);
  }
}

}  // namespace

void check_keys(const PackageFolder& package, Version version, const yaml::Node& map, Words known,
                const Words& legacy, const Words& later) {
  const bool old = version == Version::legacy;
  known.insert(known.end(), (old ? legacy : later).begin(), (old ? legacy : later).end());
  check_keys(package, map, std::move(known), old ? later : legacy);
}

void check_keys(const PackageFolder& package, const yaml::Node& map, Words known,
                const Words& of_other_version) {
  for (const yaml::Entry& entry : map.entries()) {
    if (is_one_of(entry.key, known) || !is_one_of(entry.key, of_other_version)) continue;
    // The contest system would ignore the key or refuse it, so its verdicts may differ.
    const bool only_describes =
        is_one_of(entry.key, {"author", "source_url", "version", "credits", "embargo_until", "verified",
                              "comment", "hint", "description"});
    (only_describes ? package.problem.warnings : package.problem.caveats)
        .push_back({entry.place, "the key '" + entry.key + "' is not of this version of the format"});
    known.push_back(entry.key);
  }
  package.check_keys(map, known);
}

Words usable_names(const PackageFolder& package, const Metadata& metadata, const fs::path& folder,
                   Words names) {
  if (metadata.version != Version::v2025) return names;
  const auto is_allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.' || c == '-';
  };
  std::erase_if(names, [&](const std::string& name) {
    // The format has ".c++" for C++, although it allows no '+' in a name.
    if (name[0] != '-' && std::ranges::all_of(name.substr(0, name.rfind(".c++")), is_allowed)) return false;
    const fs::path path = package.problem.folder / folder / name;
    if (std::error_code none;
        *folder.begin() != "data" || name.ends_with(".in") || fs::is_directory(path, none))
      package.problem.caveats.push_back(
          {{path.lexically_normal()},
           "the format ignores whatever has such a name",
           "use only letters, digits, '_', '.' and '-', and do not start with '-'"});
    return true;
  });
  return names;
}

Words programs_in(const PackageFolder& package, const Metadata& metadata, const fs::path& folder) {
  for (const fs::path name : package.entries(folder)) {
    if (name.extension() == ".txt" && name.stem().has_extension())
      package.problem.unchecked.push_back(
          {{package.path(folder / name)}, "this is not read as a program", "drop the '.txt'"});
  }
  return usable_names(package, metadata, folder, package.programs(folder));
}

Words flags_of(const yaml::Node& node) {
  if (node.kind() == Kind::list) return words_of(node);
  Words words;
  for (TokenReader reader(node.text()); reader.skip_space();) words.emplace_back(reader.next());
  return words;
}

void build_as_there(LanguageChoices& languages) {
  languages.same_time_for_all = true;
  languages.time_multipliers.clear();
  languages.for_solutions = {"pypy"};
  languages.standards = {{"c++23"}};
}

Words languages_for(const std::string& code) {
  if (code == "python3" || code == "python3numpy") return {"python", "pypy"};
  if (code == "csharp") return {"dotnet", "csharp"};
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
             {"version", "credits", "embargo_until", "languages", "allow_file_writing", "constants",
              "verified", "comment", "ans_is_output"});
  check_folders(package);
  note_unlisted_tests({problem.folder}, problem);
  problem.exact_bytes = problem.expects_clean_text = problem.data_files_in_working_folder = true;
  problem.checker_sees_submission = metadata.version == Version::v2025;
  read_domjudge_settings(package, metadata);
  read_name(root, problem);
  read_credits(root, problem.credits);
  read_attachments(package);
  if (const auto* map = find_any(root, {"constants"}))
    read_constants(*map, problem.languages.additions.constants);
  read_statement(package, find_any(root, {"name"}));
  if (const auto* flags = find_any(root, {"validator_flags"})) metadata.checker_flags = flags_of(*flags);
  if (const auto* node = find_any(root, {"ans_is_output"})) metadata.answers_are_outputs = node->boolean();
  if (const auto* node = find_any(root, {"allow_file_writing"});
      node != nullptr && is_one_of(node->text(), {"false", "False", "no"}))
    problem.caveats.push_back(
        {node->place(), "this is not enforced: a submission may write in its own working folder"});
  if (const auto* grading = find_any(root, {"grading"})) {
    package.check_keys(*grading, {"objective", "show_test_data_groups", "custom_scoring", "on_reject",
                                  "accept_score", "reject_score", "range"});
    package.note_unused_keys(*grading, {"custom_scoring"}, "write 'validation: custom score'");
    metadata.grading = *grading;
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
  read_validators(package, kinds, metadata);
  read_included_files(package);
  if (has_loose_tests(problem.folder)) return read_loose_tests(package, metadata);
  read_data(package, metadata);
  read_submissions(package, metadata);
}

}  // namespace gavel::kattis
