// A task's tests are the files in input/ and output/ if it has them all, since those are what CMS imports.
// Otherwise they are made as task-maker makes them.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checkers/word_list.hpp"
#include "judge/formats/cms/programs.hpp"
#include "judge/formats/cms/reader.hpp"
#include "judge/system/files.hpp"

namespace gavel::cms {
namespace {

/// `kind` is "input" or "output".
std::string stored_name(const std::string& kind, std::size_t number) {
  return fmt::format("{0}/{0}{1}.txt", kind, number);
}

std::size_t count_stored(const PackageFolder& package, const std::string& kind) {
  std::size_t count = 0;
  while (count <= kMostTests && package.has(stored_name(kind, count))) ++count;
  return count;
}

std::size_t count_tests(const PackageFolder& package, const Settings& settings, TestList& list) {
  const yaml::Node* stated = find_any(settings.map, {"n_input"});
  if (stated == nullptr) return list.tests.empty() ? count_stored(package, "input") : list.tests.size();
  const std::size_t count = stated->integer(1, kMostTests);
  if (list.tests.empty() || list.tests.size() == count) return count;
  if (!settings.states_scoring()) {
    throw UserError(stated->place(), fmt::format("this is {}, but {} lists {}", count,
                                                 fs::path(list.tests[0].place.file).filename().string(),
                                                 counted(list.tests.size(), "test")));
  }
  list = {};
  return count;
}

/// Makes the `input` of the tests that are not stored.
class InputSources {
 public:
  explicit InputSources(const PackageFolder& package) : package_(package) {}

  decltype(TestSpec::input) input_of(const ListedTest& test) {
    if (!test.copied.empty()) return FileInput{package_.file(test.copied, test.place)};
    const std::string& name = test.generator.empty() ? usual_generator(test.place) : test.generator;
    if (links_to_command(package_, name, "echo")) {
      std::string text;
      for (const std::string& argument : test.arguments) text += (text.empty() ? "" : " ") + argument;
      return LiteralInput{text + "\n"};
    }
    if (!generators_.contains(name)) generators_[name] = task_tool(package_, name, test.place);
    return GeneratedInput{{.source = generators_[name], .arguments = test.arguments, .appends_seed = false}};
  }

 private:
  const std::string& usual_generator(const Place& place) {
    if (!usual_) usual_ = find_program(package_, {"gen/generator", "gen/generatore"});
    if (usual_) return *usual_;
    throw UserError(place, "the task has no generator for this test, and input/ does not hold all the tests",
                    "a generator is gen/generator.* or gen/generatore.*");
  }

  const PackageFolder& package_;
  std::optional<std::string> usual_;
  std::map<std::string, Source> generators_;
};

/// Adds the validators to the problem, and returns the options for the tests of each subtask.
std::vector<TestOptions> read_validators(const PackageFolder& package, const TestList& list) {
  std::vector<Subtask> subtasks = list.subtasks;
  if (subtasks.empty()) subtasks.emplace_back();
  const std::string usual =
      list.names_its_programs ? "" : find_program(package, {"gen/validator", "gen/valida"}).value_or("");
  Words names;
  std::vector<TestOptions> options;
  for (Subtask& subtask : subtasks) {
    if (!list.names_its_programs) {
      subtask.validator = usual;
      subtask.validator_arguments = {kValidatedFile, std::to_string(options.size() + 1)};
    }
    const std::string& name = subtask.validator;
    if (!name.empty() && !is_one_of(name, names) && !links_to_command(package, name, "true")) {
      names.push_back(name);
      package.problem.validators.push_back(task_tool(package, name, subtask.place));
    }
    Words environment{"TM_SUBTASK=" + std::to_string(options.size())};
    if (!subtask.name.empty()) environment.push_back("TM_SUBTASK_NAME=" + subtask.name);
    options.push_back(
        {.validator_arguments = {{"", subtask.validator_arguments}}, .validator_environment = environment});
  }
  for (std::size_t number = 0; number < subtasks.size(); ++number) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (names[index] != subtasks[number].validator)
        options[number].unused_validators.push_back(package.problem.validators[index].path);
    }
  }
  return options;
}

void name_unused_inputs(const PackageFolder& package, std::size_t count) {
  Words names = package.entries("input");
  for (std::size_t number = 0; number < count; ++number)
    std::erase(names, fs::path(stored_name("input", number)).filename());
  if (names.empty()) return;
  package.problem.caveats.push_back(
      {{package.problem.folder / "input" / names[0]},
       fmt::format("the task has {}, from input0.txt on, so this file{} not used", counted(count, "test"),
                   names.size() == 1 ? " was" : " and " + counted(names.size() - 1, "other") + " were")});
}

}  // namespace

void read_tests(const PackageFolder& package, const Settings& settings, TestList& list) {
  Problem& problem = package.problem;
  const Place whole{settings.map.place().file};
  const std::size_t count = count_tests(package, settings, list);
  check_test_count(count, whole);
  if (count == 0)
    throw UserError(whole, "the task has no tests", "list them in gen/GEN, or put them in input/");
  const bool is_stored = list.tests.empty() || count_stored(package, "input") >= count;
  const bool has_answers = is_stored && count_stored(package, "output") >= count;
  if (is_stored) name_unused_inputs(package, count);
  const bool needs_answers = !problem.interactor() && !problem.reference;
  if (!is_stored && needs_answers) {
    throw UserError(whole,
                    "the task has no official solution, and input/ and output/ do not hold all the tests",
                    "an official solution is sol/solution.* or sol/soluzione.*");
  }

  const std::vector<TestOptions> options = read_validators(package, list);
  // As a rule the last subtask has no limits of its own.
  problem.usual = options.back();
  InputSources sources(package);
  for (std::size_t number = 0; number < count; ++number) {
    const ListedTest listed = list.tests.empty() ? ListedTest{whole} : list.tests[number];
    TestSpec& test = problem.tests.emplace_back(TestSpec{fmt::format("{:03}", number), listed.place});
    test.input = is_stored ? FileInput{package.file(stored_name("input", number), test.place)}
                           : sources.input_of(listed);
    if ((has_answers && !problem.interactor()) || needs_answers)
      test.answer = package.file(stored_name("output", number), test.place);
    test.sample = listed.copied.starts_with("testo/") || listed.copied.starts_with("statement/") ||
                  listed.copied.starts_with("att/");
    test.options = options[listed.subtask];
    test.options.validator_environment.push_back("TM_TESTCASE=" + std::to_string(number));
  }
}

}  // namespace gavel::cms
