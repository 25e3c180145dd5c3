#include "judge/workflows/new.hpp"

#include "judge/problem/problem.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/system/new_files.hpp"

namespace gavel {

std::vector<fs::path> write_new_problem(const fs::path& folder, const std::vector<std::string>& templates) {
  if (!is_vacant(folder)) {
    throw UserError({folder}, "this is there already, and nothing was written", "choose another name");
  }
  NewFiles files;
  for (const std::string& name : templates) {
    const fs::path source = installed("share/gavel/templates") / name;
    for (const fs::path& file : files_below(source)) {
      std::string text(read_file(file).view());
      if (file.filename() == kProblemFile) {
        text.insert(0, "# yaml-language-server: $schema=" +
                           installed("share/gavel/gavel.schema.json").string() + "\n");
      }
      files[file.lexically_relative(source)] = {[text] { return Blob(text); }};
    }
  }
  write_files(folder, files);
  return files_below(folder);
}

}  // namespace gavel
