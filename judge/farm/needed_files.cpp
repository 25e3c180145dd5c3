#include "judge/farm/needed_files.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "judge/farm/file_transfer.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"

namespace gavel::farm {
namespace {

constexpr Bytes kLargestProblem = mib(4096);
constexpr std::size_t kMostFiles = 250'000;

/// Lists the files in a folder. A link is followed if it stays in the folder and makes no loop. The problem's
/// settings are taken wherever they lead, since without them a worker would open the folder as plain tests.
class FolderWalk {
 public:
  FolderWalk(const fs::path& folder, const std::vector<fs::path>& left_out)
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
      if (left_out_.contains(target) || !(is_within(target, top_) || entry.path() == folder_ / kProblemFile))
        continue;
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

/// The files that a program of one file includes. Its language need not be installed here.
std::vector<fs::path> included_files(const PreparedProblem& prepared, const Source& source) {
  std::vector<fs::path> files;
  const SourceFiles found =
      gather(source, prepared.builder.language_of(source), prepared.problem.languages.additions);
  const fs::path main_folder = fs::path(found.main).parent_path();
  for (const NamedBlob& file : found.files) {
    const fs::path path = source.path.parent_path() / fs::path(file.name).lexically_proximate(main_folder);
    if (fs::is_regular_file(path)) files.push_back(path);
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
  const bool is_folder = fs::is_directory(source.path);
  std::vector<fs::path> files = is_folder ? own_files(source) : std::vector{source.path};
  if (!is_folder && !source.include_root.empty() && !holds_outputs(prepared.problem, source.path))
    std::ranges::move(included_files(prepared, source), std::back_inserter(files));
  files.insert(files.end(), source.companions.begin(), source.companions.end());
  files.insert(files.end(), source.amendments.headers.begin(), source.amendments.headers.end());
  return files;
}

std::vector<fs::path> problem_files(const PreparedProblem& prepared, const fs::path& folder,
                                    std::vector<fs::path> left_out) {
  std::set<fs::path> files;
  const auto add = [&](const std::vector<fs::path>& more) { files.insert(more.begin(), more.end()); };
  left_out.push_back(prepared.runtime.cache.root());
  if (!folder.empty()) add(FolderWalk(folder, left_out).files);
  add({prepared.problem.shared_settings});
  for (const Source& program : programs_of(prepared.problem)) {
    try {
      add(files_of(prepared, program));
    } catch (const UserError&) {
      // The client has built every program that grading needs. This one only has to be there.
      add({program.path});
    }
  }
  for (const auto& [language, added] : prepared.problem.languages.additions.files) {
    for (const Additions::File& file : added) add({file.path});
  }
  for (const TestSpec& test : prepared.problem.tests) {
    const auto* input = std::get_if<FileInput>(&test.input);
    if (input != nullptr && !test.external) add({input->file, test.answer, test.expected});
    if (!test.options.files.empty()) add(files_below(test.options.files));
  }
  files.erase(fs::path());
  // One file may have been named in several ways, and would then be read and hashed several times.
  std::set<std::string> names;
  std::vector<fs::path> distinct;
  for (const fs::path& file : files) {
    if (names.insert(client_path(file)).second) distinct.push_back(file);
  }
  return distinct;
}

}  // namespace gavel::farm
