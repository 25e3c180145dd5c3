// Reads a gavel.yaml. The tests, groups and solutions have files of their own.

#include <algorithm>

#include "judge/formats/gavel/common_settings.hpp"
#include "judge/formats/gavel/contest_yaml.hpp"
#include "judge/formats/gavel/gavel_yaml.hpp"
#include "judge/formats/gavel/score_entries.hpp"
#include "judge/formats/gavel/test_entries.hpp"
#include "judge/formats/statement_files.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::gavel_yaml {
namespace {

/// Unless they are listed, the files are statement.md and its translations, such as statement.de.md.
void read_statement_files(const yaml::Node* listed, const ProblemFolder& folder, Problem& problem) {
  std::vector<fs::path> files;
  for (const yaml::Node& file : listed != nullptr ? listed->one_or_many() : std::vector<yaml::Node>())
    files.push_back(folder.existing(file.text(), file.place()));
  if (listed == nullptr) {
    for (const char* pattern : {"statement.md", "statement.en.md", "statement.*.md"}) {
      for (const fs::path& file : glob(problem.folder, pattern)) {
        const bool is_text = file.filename() == "statement.md" || !language_in_name(file).empty();
        if (is_text && fs::exists(file) && std::ranges::count(files, file) == 0)
          files.push_back(folder.confined(file, {}));
      }
    }
    if (files.empty()) return;
  }
  problem.statement = files;
  find_statement_texts(files, problem);
}

void read_files(const yaml::Node& map, Problem& problem) {
  map.allow_only({"input", "output"});
  problem.input_file = problem.output_file = "";
  for (const yaml::Entry& entry : map.entries()) {
    if (entry.value.text().empty()) throw UserError(entry.value.place(), "'' is not a plain file name");
    (entry.key == "input" ? problem.input_file : problem.output_file) = entry.value.text();
    check_named_files(problem.input_file, problem.output_file, entry.value.place());
  }
}

input::Description read_description(const yaml::Node& node) {
  try {
    return input::parse(node.text(), node.text_place());
  } catch (const UserError& error) {
    Diagnostic cause = error.diagnostic();
    const bool may_be_folded = node.text().find_first_of("\n;") >= node.text().size() - 1;
    if (may_be_folded)
      cause.hint += std::string(cause.hint.empty() ? "" : "; ") +
                    "if it has several lines, write 'input: |' to keep them";
    throw UserError(cause);
  }
}

/// The files that `list` names, with all those of any folder that it names.
std::vector<Additions::File> read_added_files(const yaml::Node& list, const ProblemFolder& folder) {
  std::vector<Additions::File> added;
  for (const yaml::Node& node : list.one_or_many()) {
    const fs::path path = folder.existing(node.text(), node.place());
    for (const fs::path& file : fs::is_directory(path) ? files_below(path) : std::vector{path})
      added.push_back(
          {file == path ? file.filename() : file.lexically_relative(path), folder.confined(file, {})});
  }
  return added;
}

void read_additions(const yaml::Node& root, const ProblemFolder& folder, Additions& additions) {
  const yaml::Node* grader = root.find("grader");
  if (const auto* map = root.find("include")) {
    if (grader != nullptr) throw UserError(map->place(), "a problem has either 'grader' or 'include'");
    for (const yaml::Entry& entry : map->entries())
      additions.files[entry.key == "default" ? "" : entry.key] = read_added_files(entry.value, folder);
  }
  if (grader == nullptr) return;
  additions.graders = true;
  additions.files = {{"", read_added_files(*grader, folder)}};
}

/// Reads the validators, the checker and the interactor, and how they are called.
void read_judging_programs(const yaml::Node& root, const ProblemFolder& folder, Problem& problem) {
  std::string protocol;
  if (const auto* node = root.find("protocol")) {
    Words names{"auto"};
    for (const Protocol& known : all_protocols()) names.push_back(known.name);
    if (const auto index = yaml::choice<std::size_t>(*node, names); index > 0) protocol = names[index];
  }
  const auto program = [&](const yaml::Node& node) {
    Source source = folder.program(node.text(), node.place());
    source.protocol = protocol;
    return source;
  };
  if (const auto* node = root.find("validator"))
    std::ranges::transform(node->one_or_many(), std::back_inserter(problem.validators), program);
  if (const auto* node = root.find("checker")) {
    set_checker(problem, folder.checker(node->text(), node->place()));
    if (auto* source = std::get_if<Source>(&problem.checker)) source->protocol = protocol;
  }
  if (const auto* node = root.find("interactor"))
    problem.task = InteractiveTask{program(*node), problem.passes(), problem.log_is_next_input()};
  if (const auto* node = root.find("trust_checker")) problem.trusts_checker = node->boolean();
  if (const auto* node = root.find("checker_points"))
    problem.points_scale = yaml::choice<PointsScale>(*node, {"fraction", "percent", "absolute"});
  for (TestOptions* options : all_options(problem)) read_test_options(root, *options);

  const bool has_program = std::holds_alternative<Source>(problem.checker);
  if (const auto* node = root.find("checker"); node != nullptr && problem.interactor() && !has_program)
    throw UserError(node->place(), "a built-in checker has nothing to compare in an interactive problem",
                    "let the interactor decide");
  if (const auto* node = root.find("passes")) {
    set_passes(problem, node->integer(1, 1000));
    if (problem.passes() > 1 && !has_program && !problem.interactor())
      throw UserError(node->place(), "nothing makes the input of the next pass",
                      "add a 'checker' program or an 'interactor'");
  }
  if (const auto* node = root.find("output_only")) {
    if (node->boolean() && problem.is_interactive_or_multi_pass())
      throw UserError(node->place(), "an output-only problem cannot be interactive or have passes");
    if (node->boolean()) problem.task = OutputOnlyTask{};
    if (!node->boolean() && problem.output_only()) problem.task = BatchTask{};
  }
}

void note_unused_arguments(const yaml::Node& root, Problem& problem) {
  const auto has_arguments = [](const TestOptions* options) { return !options->checker_arguments.empty(); };
  if (std::holds_alternative<Comparison>(problem.checker) && !problem.interactor() &&
      std::ranges::any_of(all_options(problem), has_arguments)) {
    const yaml::Node* node = root.find("checker_args");
    problem.caveats.push_back({node != nullptr ? node->place() : Place{root.place().file},
                               "'checker_args' has no effect on a built-in checker",
                               "write its settings under 'checker', as in float:1e-6"});
  }
}

void read(Problem& problem, bool closed) {
  const ProblemFolder folder(problem.folder, closed);
  const yaml::Node root = folder.yaml(kProblemFile);
  root.allow_only({"name",         "statement",      "time_limit",       "memory_limit",
                   "output_limit", "standard",       "time_multipliers", "files",
                   "input",        "validator",      "validator_args",   "checker",
                   "checker_args", "checker_points", "protocol",         "interactor",
                   "passes",       "grader",         "include",          "prefer",
                   "output_only",  "reference",      "keep_answers",     "naive",
                   "solutions",    "tests",          "self_tests",       "stress",
                   "groups",       "trust_checker",  "exact_bytes",      "author",
                   "source",       "source_url",     "license",          "rights_owner",
                   "uuid",         "attachments"});
  const auto program = [&](const yaml::Node& node) { return folder.program(node.text(), node.place()); };

  if (const auto* node = root.find("name")) problem.name = node->text();
  read_statement_files(root.find("statement"), folder, problem);
  if (const auto* list = root.find("attachments")) {
    for (const Additions::File& file : read_added_files(*list, folder))
      problem.attachments.push_back(file.path);
  }
  read_common_settings(root, problem);
  if (const auto* node = root.find("files")) read_files(*node, problem);
  if (const auto* node = root.find("input")) {
    problem.input = read_description(*node);
    // A package's generators make full-size tests, which would only slow the search.
    problem.stress.clear();
  }
  read_judging_programs(root, folder, problem);
  read_additions(root, folder, problem.languages.additions);
  if (const auto* node = root.find("reference")) problem.reference = program(*node);
  if (const auto* node = root.find("keep_answers")) problem.keeps_answers = node->boolean();
  if (const auto* node = root.find("exact_bytes")) problem.exact_bytes = node->boolean();
  if (const auto* node = root.find("naive")) problem.naive = program(*node);
  if (const auto* node = root.find("tests")) read_test_entries(*node, problem, folder);
  if (problem.tests.empty()) {
    problem.tests = plain_tests(problem.folder, problem.caveats);
    for (TestSpec& test : problem.tests) {
      test.options = problem.usual;
      for (const fs::path& file : {std::get<FileInput>(test.input).file, test.answer})
        folder.confined(file, {});
    }
  }
  if (const auto* node = root.find("self_tests")) read_self_tests(*node, problem, folder);
  if (const auto* node = root.find("stress")) {
    for (const yaml::Node& call : node->items()) problem.stress.push_back(read_generator_call(call, folder));
  }
  if (const auto* node = root.find("groups")) read_groups(*node, problem);
  if (const auto* node = root.find("solutions"))
    std::ranges::move(read_solutions(*node, problem, folder), std::back_inserter(problem.solutions));
  note_unused_arguments(root, problem);
}

}  // namespace

ProblemFormat format() {
  return {.name = kProblemFile,
          .role = ProblemFormat::Role::settings,
          .detect = [](const fs::path& folder) { return has_entry(folder / kProblemFile); },
          .read = read,
          .writers = {{"gavel", "", write, nullptr, write_contest}},
          .misspellings = {"gavel.yml", "Gavel.yaml", "gavel.YAML", "gavel.yaml.txt"}};
}

}  // namespace gavel::gavel_yaml
