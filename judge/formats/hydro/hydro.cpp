#include "judge/formats/hydro/hydro.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <utility>

#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/hydro/programs.hpp"
#include "judge/formats/unused_files.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"

namespace gavel::hydro {
namespace {

constexpr const char* kExportedData = "testdata";
constexpr std::array<const char*, 3> kConfigNames{"config.yaml", "config.yml", "config.ini"};

/// Many programs have a file of such a name, so only what its start says makes it Hydro's.
bool is_hydro_config(const fs::path& file) {
  if (std::error_code none; !fs::is_regular_file(file, none)) return false;
  static const Regex yaml_sign(
      R"((?sm).*?^(?:\{\s*)?["']?(?:(?:checker_type|checker|interactor|subtasks|cases|time|memory|filename|)"
      R"((?:user|judge)_extra_files|langs|(?:time|memory)_limit_rate|multi_pass))"
      R"(["']? *:|type["']? *: *["']?(?:default|interactive|submit_answer|objective|communication|remote_judge)\b))");
  static const Regex ini_sign(R"(\d+\s+[^|\n]+\|[^|\n]+\|)");
  std::string start(8192, '\0');
  start.resize(std::ifstream(file).read(start.data(), std::ssize(start)).gcount());
  return (file.extension() == ".ini" ? ini_sign : yaml_sign).match(without_bom(start)).has_value();
}

/// The folder that holds the test data, if this is a problem of Hydro's.
std::optional<fs::path> data_folder_in(const fs::path& folder) {
  std::error_code none;
  // Hydro's exports have a problem.yaml, as Kattis's packages do.
  if (fs::is_directory(folder / "data/secret", none)) return std::nullopt;
  for (const fs::path data : {"", kExportedData}) {
    if (std::ranges::any_of(kConfigNames,
                            [&](const char* name) { return is_hydro_config(folder / data / name); }))
      return data;
  }
  const bool is_export = has_entry(folder / "problem.yaml") && fs::is_directory(folder / kExportedData, none);
  return is_export ? std::optional<fs::path>(kExportedData) : std::nullopt;
}

void read_title_and_statement(const PackageFolder& package) {
  const yaml::Node about = package.yaml("problem.yaml");
  if (const yaml::Node* title = find_any(about, {"title"})) package.problem.name = title->text();
  std::vector<StatementText>& texts = package.problem.statement_texts;
  for (const auto& [name, language] :
       {std::pair{"problem_en.md", "en"}, {"problem.md", "en"}, {"problem_zh.md", "zh"}}) {
    if (package.has(name) && (texts.empty() || texts.back().language != language))
      texts.push_back({package.path(name), language});
  }
  if (!texts.empty()) package.problem.statement = {texts.front().file};
}

/// Returns whether the problem is interactive. Throws UserError for a type that Gavel does not judge.
bool read_type(const yaml::Node& root) {
  if (const yaml::Node* other = find_any(root, {"redirect"}))
    throw UserError(other->place(), "this problem takes its tests from another, on Hydro's server");
  const yaml::Node* type = find_any(root, {"type"});
  if (type == nullptr) return false;
  const Words judged{"default", "interactive"};
  if (is_one_of(type->text(), {"submit_answer", "objective", "communication", "remote_judge"}))
    throw UserError(type->place(),
                    "Gavel does not judge Hydro's problems of the type '" + type->text() + "'");
  if (!is_one_of(type->text(), judged))
    throw UserError(type->place(), "unknown type '" + type->text() + "'", suggestion(type->text(), judged));
  return type->text() == "interactive";
}

void read_task(const yaml::Node& root, const DataFolder& data) {
  Problem& problem = data.package.problem;
  const bool interactive = read_type(root);
  read_judging_program(root, interactive, data);
  if (const yaml::Node* name = find_any(root, {"filename"});
      name != nullptr && !name->text().empty() && !interactive) {
    problem.input_file = name->text() + ".in";
    problem.output_file = name->text() + ".out";
    check_named_files(problem.input_file, problem.output_file, name->place());
    problem.requires_files = true;
  }
  if (const yaml::Node* passes = find_any(root, {"multi_pass"}); passes != nullptr && passes->number() != 0) {
    if (!interactive && !std::holds_alternative<Source>(problem.checker))
      throw UserError(passes->place(), "nothing makes the input of the next pass", "add a checker program");
    set_passes(problem, passes->integer(2, 20));
  }
  if (const yaml::Node* validator = find_any(root, {"validator"})) {
    problem.unchecked.push_back({validator->place(), "Hydro runs this validator only on hacks",
                                 "to hold the tests to it, write 'validator' in gavel.yaml"});
  }
}

void read_hydro(Problem& problem, bool /*closed*/) {
  const PackageFolder package(problem);
  const DataFolder data{package, data_folder_in(problem.folder).value_or("")};
  read_title_and_statement(package);
  const bool has_yml = !package.has(data.name / "config.yaml") && package.has(data.name / "config.yml");
  const fs::path config = data.name / (has_yml ? "config.yml" : "config.yaml");
  const yaml::Node root = package.yaml(config);
  package.check_keys(root, {"type",
                            "subType",
                            "target",
                            "time",
                            "memory",
                            "filename",
                            "checker_type",
                            "checker",
                            "interactor",
                            "manager",
                            "validator",
                            "num_processes",
                            "user_extra_files",
                            "judge_extra_files",
                            "detail",
                            "answers",
                            "redirect",
                            "cases",
                            "subtasks",
                            "langs",
                            "multi_pass",
                            "time_limit_rate",
                            "memory_limit_rate",
                            "score",
                            "key"});
  package.note_unused_keys(root, {"score"}, "Hydro takes scores only from subtasks and cases");
  read_task(root, data);
  read_submission_rules(root, data);

  const fs::path ini = data.name / "config.ini";
  std::vector<Subtask> subtasks = !package.has(config) && package.has(ini)
                                      ? subtasks_of_ini(package.path(ini))
                                      : listed_subtasks(root, package);
  const bool lists_cases =
      !std::ranges::all_of(subtasks, [](const Subtask& subtask) { return subtask.cases.empty(); });
  if (!lists_cases) subtasks = subtasks_by_names(std::move(subtasks), data);
  if (subtasks.empty())
    throw UserError({package.path(data.name)}, "Hydro would find no cases here",
                    "list them in config.yaml, or name them like 1.in and 1.out");
  add_subtasks(std::move(subtasks), stated_in(root), data);
  if (lists_cases) note_unlisted_tests(folders_of_tests(problem), problem);
}

}  // namespace

ProblemFormat format() {
  return {.name = "Hydro",
          .detect = [](const fs::path& folder) { return data_folder_in(folder).has_value(); },
          .read = read_hydro,
          .resembles = "Kattis"};
}

}  // namespace gavel::hydro
