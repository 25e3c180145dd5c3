#include "judge/farm/packing_list.hpp"

#include <algorithm>
#include <set>

#include "judge/farm/shipping.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"

namespace gavel::farm {
namespace {

constexpr Bytes kLargestProblem = mib(4096);
constexpr std::size_t kMostFiles = 250'000;

/// Lists the files in a folder. Links are followed if they stay in it and make no loop.
class Walk {
 public:
  Walk(const fs::path& folder, const std::vector<fs::path>& left_out)
      : folder_(folder), top_(fs::canonical(folder)) {
    for (const fs::path& path : left_out) left_out_.insert(fs::weakly_canonical(fs::absolute(path)));
    enter(folder, top_);
  }

  std::vector<fs::path> files;

 private:
  void enter(const fs::path& folder, const fs::path& real) {
    if (!open_.insert(real).second) return;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
      const fs::path name = entry.path().filename();
      std::error_code broken;
      const fs::path target = entry.is_symlink() ? fs::canonical(entry, broken) : real / name;
      if (broken || name.native().starts_with('.') || name == kFindingsFolder) continue;
      if (!is_within(target, top_) || left_out_.contains(target)) continue;
      count(entry);
      if (entry.is_directory()) enter(entry, target);
      if (entry.is_regular_file()) files.push_back(entry);
    }
    open_.erase(real);
  }

  void count(const fs::directory_entry& entry) {
    size_ = size_ + Bytes{entry.is_regular_file() ? entry.file_size() : 0};
    if (size_ <= kLargestProblem && ++entries_ <= kMostFiles) return;
    throw UserError({folder_}, "a folder that goes to the farm may hold at most " + to_text(kLargestProblem) +
                                   " in " + counted(kMostFiles, "file"));
  }

  fs::path folder_;
  fs::path top_;
  std::set<fs::path> left_out_;
  std::set<fs::path> open_;
  Bytes size_;
  std::size_t entries_ = 0;
};

/// What a file's program includes. Its language need not be installed here.
std::vector<fs::path> included_files(const PreparedProblem& prepared, const Source& source) {
  std::vector<fs::path> files;
  try {
    const SourceFiles found =
        gather(source, prepared.builder.language_of(source), prepared.problem.languages.additions);
    const fs::path main_folder = fs::path(found.main).parent_path();
    for (const NamedBlob& file : found.files) {
      const fs::path path = source.path.parent_path() / fs::path(file.name).lexically_proximate(main_folder);
      if (fs::is_regular_file(path)) files.push_back(path);
    }
  } catch (const UserError&) {
    // The worker will say what is wrong.
  }
  return files;
}

std::vector<Source> programs_of(const Problem& problem) {
  std::vector<Source> programs = tools_of(problem);
  for (const auto& solution : {problem.reference, problem.naive}) {
    if (solution) programs.push_back(*solution);
  }
  for (const ExpectedSolution& solution : problem.solutions) programs.push_back(solution.source);
  for (const GeneratorCall& call : problem.stress) programs.push_back(call.source);
  return programs;
}

}  // namespace

std::vector<fs::path> files_of(const PreparedProblem& prepared, const Source& source) {
  if (fs::is_directory(source.path)) return own_files(source);
  std::vector<fs::path> files =
      source.reach.empty() ? std::vector<fs::path>() : included_files(prepared, source);
  files.push_back(source.path);
  return files;
}

std::vector<fs::path> problem_files(const PreparedProblem& prepared, const fs::path& folder,
                                    std::vector<fs::path> left_out) {
  std::set<fs::path> files;
  const auto add = [&](const std::vector<fs::path>& more) {
    for (const fs::path& file : more) files.insert(bundle_name(file));
  };
  left_out.push_back(prepared.runtime.cache.root());
  if (!folder.empty()) add(Walk(folder, left_out).files);
  for (const Source& program : programs_of(prepared.problem)) {
    add(files_of(prepared, program));
    add(program.companions);
  }
  for (const TestSpec& test : prepared.problem.tests) {
    const auto* input = std::get_if<FileInput>(&test.input);
    if (input != nullptr && !test.foreign) add({input->file, test.answer, test.expected});
  }
  files.erase(fs::path());
  return {files.begin(), files.end()};
}

}  // namespace gavel::farm
