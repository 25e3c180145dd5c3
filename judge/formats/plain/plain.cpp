#include "judge/formats/plain/plain.hpp"

#include <algorithm>
#include <cctype>

#include "checkers/word_list.hpp"
#include "judge/formats/detection.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"

namespace gavel::plain {
namespace {

/// Settings or a checker beside the tests were surely meant to decide verdicts, and nothing reads them.
void note_if_meant_for_judging(const fs::path& file, std::vector<Diagnostic>& caveats) {
  std::string lower = file.filename();
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  const std::string stem = fs::path(lower).stem();
  const std::string extension = fs::path(lower).extension();
  if (is_one_of(extension, {".c", ".cc", ".cpp", ".py", ".java", ".pas", ".dpr", ".rs", ".go"})) {
    const bool interacts = stem == "interactor";
    if (!interacts && !is_one_of(stem, {"check", "checker", "chk", "spj"})) return;
    caveats.push_back({{file},
                       "this program is not used, since a plain folder has only tests",
                       std::string("to judge with it, give ") + (interacts ? "--interactor " : "--checker ") +
                           file.lexically_normal().string()});
  } else if (is_one_of(stem, {"config", "init", "problem", "task", "info", "data"}) &&
             is_one_of(extension, {".yaml", ".yml", ".toml", ".json", ".conf", ".cfg", ".ini", ".xml"}) &&
             file_matches(file, "[Tt]ime|[Mm]emory|[Cc]hecker|[Ss]ubtask|[Ss]core|points|cases|validation")) {
    caveats.push_back({{file},
                       "these settings are not read, so the folder is judged as plain tests",
                       "check the file's name, or state the limits and the checker in a gavel.yaml"});
  }
}

void read_plain_folder(Problem& problem, bool /*closed*/) {
  problem.tests = plain_tests(problem.folder, problem.caveats);
  for (const fs::path& file : glob(problem.folder, "*.*")) note_if_meant_for_judging(file, problem.caveats);
}

}  // namespace

ProblemFormat format() {
  return {.name = "NAME.in files",
          .role = ProblemFormat::Role::bare_tests,
          // Only a walk through the whole folder tells, so that is left to the reader.
          .detect = [](const fs::path&) { return true; },
          .read = read_plain_folder};
}

}  // namespace gavel::plain
