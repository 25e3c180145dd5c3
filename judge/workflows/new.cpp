#include "judge/workflows/new.hpp"

#include "judge/problem/gavel_yaml.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {

std::vector<fs::path> write_new_problem(const fs::path& folder, const std::vector<std::string>& templates) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw UserError({folder}, "this is there already, and nothing was written", "choose another name");
  }
  for (const std::string& name : templates) {
    const fs::path source = installed("share/gavel/templates") / name;
    for (const fs::path& file : files_below(source)) {
      std::string text(read_file(file).view());
      if (file.filename() == kProblemFile) {
        text.insert(0, "# yaml-language-server: $schema=" +
                           installed("share/gavel/gavel.schema.json").string() + "\n");
      }
      write_file(folder / file.lexically_relative(source), text);
    }
  }
  return files_below(folder);
}

}  // namespace gavel
