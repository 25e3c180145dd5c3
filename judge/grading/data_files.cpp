#include "judge/grading/data_files.hpp"

#include <algorithm>

#include "judge/toolchain/project.hpp"

namespace gavel {
namespace {

bool is_code_of(const BuildPlan& program, const NamedBlob& file) {
  return has_extension(file.name, program.language->extensions) || has_extension(file.name, {".h", ".hpp"});
}

}  // namespace

std::vector<NamedBlob> data_files_of(const Problem& problem, const BuildPlan& program) {
  const auto is_code = [&](const NamedBlob& file) { return is_code_of(program, file); };
  const std::vector<NamedBlob>& files = program.files.files;
  if (!problem.data_files_in_working_folder || std::ranges::all_of(files, is_code)) return {};
  return files;
}

std::vector<NamedBlob> files_for_checker(const Problem& problem, const BuildPlan& submission) {
  if (!problem.checker_sees_submission) return {};
  const std::vector<Additions::File>& added = problem.languages.additions.files_for(*submission.language);
  std::vector<NamedBlob> files = submission.files.files;
  std::erase_if(files, [&](const NamedBlob& file) {
    if (std::ranges::count(added, file.name, &Additions::File::name) > 0) return false;
    // A folder of the submission's could take the name of a file that the checker is to write.
    return !is_code_of(submission, file) ||
           std::filesystem::path(file.name).parent_path().string().find('.') != std::string::npos;
  });
  return files;
}

}  // namespace gavel
