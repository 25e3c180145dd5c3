#include "judge/formats/unused_files.hpp"

#include <algorithm>
#include <cctype>

#include "checkers/word_list.hpp"
#include "judge/formats/detection.hpp"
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
         file_matches(file, "[Tt]ime|[Mm]emory|[Cc]hecker|[Ss]ubtask|[Ss]core|points|cases|validation");
}

}  // namespace

void note_unused_judging_files(const fs::path& folder, std::vector<Diagnostic>& caveats) {
  for (const fs::path& file : glob(folder, "*.*")) {
    if (const fs::path name = name_in_lower_case(file); is_judging_program(name)) {
      const std::string option = name.stem() == "interactor" ? "--interactor " : "--checker ";
      caveats.push_back({{file},
                         "this program is not used, since a plain folder has only tests",
                         "to judge with it, give " + option + file.lexically_normal().string()});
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

}  // namespace gavel
