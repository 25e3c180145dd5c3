#include "judge/workflows/submissions.hpp"

#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"

namespace gavel {

Source lone_submission(const fs::path& file) {
  ProblemFolder({}).existing(file, {});
  return {file, fs::canonical(file).parent_path()};
}

std::vector<Source> find_submissions(const std::vector<fs::path>& arguments) {
  std::vector<Source> sources;
  for (const fs::path& argument : arguments) {
    if (!fs::is_directory(argument)) {
      sources.push_back(lone_submission(argument));
      continue;
    }
    const std::vector<fs::path> entries = glob(argument, "*");
    if (entries.empty()) throw UserError({argument}, "this folder holds no submissions");
    // What lies beside one of these is another's work.
    for (const fs::path& entry : entries) sources.push_back({entry.lexically_normal()});
  }
  return sources;
}

}  // namespace gavel
