#include "judge/formats/unused_files.hpp"

#include <algorithm>
#include <cctype>

#include "checkers/word_list.hpp"
#include "judge/archive/zip.hpp"
#include "judge/formats/detection.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/problem/test_file_names.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

fs::path name_in_lower_case(const fs::path& file) {
  std::string name = file.filename();
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

bool is_judging_program(const fs::path& name) {
  return is_one_of(name.extension().native(),
                   {".c", ".cc", ".cpp", ".py", ".java", ".pas", ".dpr", ".rs", ".go"}) &&
         is_one_of(name.stem().native(), {"check", "checker", "chk", "spj", "interactor"});
}

bool holds_judging_settings(const fs::path& file) {
  const fs::path name = name_in_lower_case(file);
  return is_one_of(name.stem().native(), {"config", "init", "problem", "task", "info", "data"}) &&
         is_one_of(name.extension().native(),
                   {".yaml", ".yml", ".toml", ".json", ".conf", ".cfg", ".ini", ".xml"}) &&
         file_matches(
             file, "[Tt]ime|[Mm]emory|[Cc]hecker|[Ss]ubtask|[Ss]core|points|cases|validat|limits|tolerance");
}

bool is_at(const Source* program, const fs::path& file) {
  std::error_code none;
  return program != nullptr && fs::equivalent(program->path, file, none);
}

bool is_zip_of_tests(const fs::path& file) {
  try {
    return is_zip(file) && std::ranges::any_of(names_in_zip(file), [](const std::string& name) {
             return read_test_file_name(name).role == TestFileName::Role::input;
           });
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace

void note_unused_judging_files(const fs::path& folder, Problem& problem) {
  std::vector<Diagnostic>& caveats = problem.caveats;
  for (const fs::path& file : glob(folder, "*.*")) {
    if (is_at(std::get_if<Source>(&problem.checker), file) || is_at(problem.interactor(), file)) continue;
    if (const fs::path name = name_in_lower_case(file); is_judging_program(name)) {
      const std::string option = name.stem() == "interactor" ? "--interactor " : "--checker ";
      caveats.push_back({{file},
                         "this program is not used, since a plain folder has only tests",
                         "to judge with it, give " + option + file.lexically_normal().string()});
    } else if (is_zip_of_tests(file)) {
      caveats.push_back({{file}, "the tests in this zip are not used", "unpack it, or give it to --tests"});
    } else if (holds_judging_settings(file)) {
      caveats.push_back({{file},
                         "these settings are not read, so the folder is judged as plain tests",
                         "check the file's name, or state the limits and the checker in a gavel.yaml"});
    }
  }
}

void note_unnamed_judging_programs(const fs::path& folder, const std::string& settings,
                                   std::vector<Diagnostic>& caveats) {
  for (const fs::path& file : glob(folder, "*.*")) {
    if (is_judging_program(name_in_lower_case(file)))
      caveats.push_back({{file}, "this program is not used, since " + settings + " does not name it"});
  }
}

void note_unlisted_tests(const std::set<fs::path>& folders, Problem& problem) {
  std::set<fs::path> listed;
  for (const TestSpec& test : problem.tests) {
    if (const auto* stored = std::get_if<FileInput>(&test.input))
      listed.insert(stored->file.lexically_normal());
    // A generated test may lie beside its stored answer.
    if (!test.answer.empty()) listed.insert(test.answer.lexically_normal());
  }
  std::vector<fs::path> unlisted;
  for (const fs::path& folder : folders) {
    for (const fs::path& file : glob(folder, "*")) {
      const TestFileName::Role role = read_test_file_name(file.filename()).role;
      if (listed.contains(file.lexically_normal()) ||
          (role != TestFileName::Role::input && role != TestFileName::Role::unmarked))
        continue;
      const fs::path answer = answer_beside(file).lexically_normal();
      if (!answer.empty() && !listed.contains(answer) && fs::is_regular_file(file)) unlisted.push_back(file);
    }
  }
  if (unlisted.empty()) return;
  const std::string others = unlisted.size() > 1 ? ", nor " + counted(unlisted.size() - 1, "other") : "";
  problem.caveats.push_back(
      {{as_in_zip(unlisted[0])}, "this looks like a test, but the package does not use it" + others});
}

std::set<fs::path> folders_of_tests(const Problem& problem) {
  std::set<fs::path> folders;
  for (const TestSpec& test : problem.tests) {
    if (const auto* stored = std::get_if<FileInput>(&test.input)) folders.insert(stored->file.parent_path());
  }
  return folders;
}

}  // namespace gavel
