// Reads task.yaml, and finds out what kind of task it is.

#include "judge/formats/cms/cms.hpp"

#include <fmt/core.h>

#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/cms/programs.hpp"
#include "judge/formats/cms/reader.hpp"
#include "judge/formats/detection.hpp"
#include "judge/formats/named_files.hpp"
#include "judge/run/managed_dialogue.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::cms {
namespace {

/// Other tools have a task.yaml too, so the folder or the file must show more.
bool is_task(const fs::path& folder) {
  if (has_entry(folder / "task.yaml.orig")) return true;
  if (!has_entry(folder / "task.yaml")) return false;
  for (const char* name : {"gen/GEN", "gen/cases.gen", "input/input0.txt"}) {
    if (has_entry(folder / name)) return true;
  }
  return file_matches(folder / "task.yaml",
                      "^(nome_breve|n_input|token_mode|memlimit|infile|public_testcases) *:");
}

/// task-maker writes task.yaml anew each time, unless someone has taken its mark out.
Settings read_settings(const PackageFolder& package) {
  const bool is_original =
      package.has("task.yaml.orig") &&
      (!package.has("task.yaml") || file_matches(package.path("task.yaml"), "tm-allow-delete"));
  Settings settings{package.yaml(is_original ? "task.yaml.orig" : "task.yaml"), is_original};
  // CMS passes over the keys that it does not know, so only a near miss of one that matters is a mistake.
  const Words decisive{"time_limit", "memory_limit",          "infile",      "outfile",       "output_only",
                       "score_type", "score_type_parameters", "total_value", "num_processes", "user_io"};
  for (const yaml::Entry& entry : settings.map.entries()) {
    if (is_one_of(entry.key, decisive) || is_one_of(entry.key, {"title", "score_mode", "memlimit"})) continue;
    if (const std::string hint = suggestion(entry.key, decisive); hint.ends_with('?'))
      package.problem.errors.push_back({entry.place, "unknown key '" + entry.key + "'", hint});
  }
  return settings;
}

double limit_in(const yaml::Node& node, double least, double most, const char* unit) {
  const double value = node.number();
  if (value < least || value > most)
    throw UserError(node.place(), fmt::format("this is not a number of {} in {}..{}", unit, least, most));
  return value;
}

void read_task_limits(const yaml::Node& map, Problem& problem) {
  if (problem.output_only()) {
    // Contestants run their programs themselves, with no limits.
    problem.limits = defaults().tools;
    return;
  }
  note_missing_limits(problem, {map.place().file});
  if (const yaml::Node* time = find_any(map, {"time_limit", "timeout"}))
    state_time_limit(problem, scaled(std::chrono::seconds(1), limit_in(*time, 0.001, 3600, "seconds")));
  if (const yaml::Node* memory = find_any(map, {"memory_limit", "memlimit"}))
    state_memory_limit(problem, kib(static_cast<std::uint64_t>(1024 * limit_in(*memory, 1, 1e6, "MiB"))));
}

/// A key with no value means the standard stream, and a missing key the usual name.
void read_file_names(const Settings& settings, Problem& problem) {
  const auto name = [&](const char* key, const char* usual) -> std::string {
    const yaml::Node* node = settings.map.find(key);
    if (node == nullptr) return settings.is_original ? "" : usual;
    return node->kind() == yaml::Node::Kind::null ? "" : node->text();
  };
  problem.input_file = name("infile", "input.txt");
  problem.output_file = name("outfile", "output.txt");
  check_named_files(problem.input_file, problem.output_file, {settings.map.place().file});
}

InteractiveTask communication_task(const PackageFolder& package, const Settings& settings,
                                   const std::string& manager) {
  InteractiveTask task{task_tool(package, manager)};
  if (const yaml::Node* node = find_any(settings.map, {"num_processes"}))
    task.processes = node->integer(1, kMostManagedProcesses);
  task.solution_opens_pipes = !settings.is_original && !programs_named(package, "sol", {"stub"}).empty();
  if (const yaml::Node* node = find_any(settings.map, {"user_io"}))
    task.solution_opens_pipes = yaml::choice<std::size_t>(*node, {"std_io", "fifo_io"}) == 1;
  return task;
}

void read_kind_of_task(const PackageFolder& package, const Settings& settings) {
  Problem& problem = package.problem;
  if (const auto controller = find_program(package, {"check/controller", "cor/controller"})) {
    throw UserError({problem.folder / *controller},
                    "Gavel cannot run a controller, which starts the solution's processes itself");
  }
  const yaml::Node* output_only = find_any(settings.map, {"output_only"});
  if (output_only != nullptr && output_only->boolean()) {
    problem.task = OutputOnlyTask{};
  } else if (const auto manager = find_program(package, {"check/manager", "cor/manager"})) {
    problem.task = communication_task(package, settings, *manager);
    return;
  }
  read_file_names(settings, problem);
  problem.checker = Comparison{.spacing = Comparison::Spacing::lines};
  if (const auto checker = find_program(package, {"check/checker", "cor/correttore"})) {
    problem.checker = task_tool(package, *checker);
  } else {
    for (const char* folder : {"check", "cor"}) {
      const Words others = package.programs(folder);
      if (others.empty()) continue;
      problem.caveats.push_back(
          {{problem.folder / folder / others[0]},
           "this is not taken for the checker, so outputs are compared with the answers",
           "a checker is check/checker.* or cor/correttore.*"});
    }
  }
  for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
    if (const yaml::Node* node = find_any(settings.map, {key}); node != nullptr && !node->text().empty())
      problem.caveats.push_back(
          {node->place(), "outputs cannot be handed in for these tests; the program is run on them"});
  }
}

void read_task_statement(const PackageFolder& package) {
  for (const fs::path folder : {"statement", "testo"}) {
    for (const std::string stem : {"english", "statement", "testo", "italian"}) {
      for (const char* extension : {".tex", ".md"}) {
        const fs::path file = package.problem.folder / folder / (stem + extension);
        std::error_code unreachable;
        if (fs::is_symlink(file.parent_path(), unreachable) || fs::is_symlink(file, unreachable)) continue;
        if (!package.problem.statement.empty() || !fs::is_regular_file(file, unreachable)) continue;
        package.problem.statement = {file};
        package.problem.statement_texts = {{file, stem == "testo" || stem == "italian" ? "it" : "en"}};
      }
    }
  }
}

/// task-maker builds C++17 unless its user's environment says otherwise, and many older solutions are not
/// C++20. So that standard is kept only for a task whose own programs show it.
void choose_standard(const PackageFolder& package) {
  for (const std::string folder : {"sol", "gen", "check", "cor"}) {
    for (const fs::path name : package.programs(folder)) {
      if (name.extension() == ".cpp" &&
          file_matches(
              package.path(folder) / name,
              R"(^[^/]*(\b(ranges|views|numbers)::|\bspan<|operator *<=>|\b(ssize|popcount|erase_if|bit_width)\(|\.(contains|starts_with|ends_with)\())"))
        return;
    }
  }
  package.problem.languages.standards.push_back({"c++17", {package.problem.folder}});
}

void read_task(Problem& problem, bool /*closed*/) {
  const PackageFolder package(problem);
  const Settings settings = read_settings(package);
  const yaml::Node* name = settings.is_original ? nullptr : find_any(settings.map, {"name", "nome_breve"});
  const std::string task_name = name != nullptr ? name->text() : problem.name;
  const yaml::Node* title = find_any(settings.map, {"title", "nome"});
  problem.name = title != nullptr ? title->text() : task_name;
  problem.languages.same_time_for_all = true;
  problem.languages.additions.amendments = with_eval_defined();

  choose_standard(package);
  read_task_statement(package);
  read_kind_of_task(package, settings);
  read_task_limits(settings.map, problem);
  read_official_solution(package, task_name);
  if (!problem.output_only()) require_named_files(problem);
  TestList list = read_test_list(package);
  read_tests(package, settings, list);
  read_scoring(package, settings, list);
  read_expected_results(package);
}

}  // namespace

ProblemFormat format() { return {.name = "CMS", .detect = is_task, .read = read_task}; }

}  // namespace gavel::cms
