#include "judge/formats/companion/cph.hpp"

#include <algorithm>
#include <string>

#include "checkers/tokens.hpp"
#include "judge/formats/companion/message.hpp"
#include "judge/system/files.hpp"

namespace gavel::companion {
namespace {

/// The hash in a name is the MD5 of the path that the solution had, so a folder that was moved may hold
/// several files for one solution. The newest comes first.
std::vector<fs::path> prob_files_of(const fs::path& solution) {
  constexpr std::size_t kHashAndExtension = 32 + 5;
  const std::string start = "." + solution.filename().string() + "_";
  std::vector<fs::path> files;
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(solution.parent_path() / ".cph", none)) {
    const std::string name = file.filename();
    if (name.starts_with(start) && name.size() == start.size() + kHashAndExtension && name.ends_with(".prob"))
      files.push_back(file);
  }
  std::ranges::sort(files, std::greater(),
                    [&](const fs::path& file) { return std::pair(fs::last_write_time(file, none), file); });
  return files;
}

Problem problem_from(const Message& message, const fs::path& file, const fs::path& folder) {
  Problem problem = empty_problem(folder.empty() ? "." : folder);
  problem.name = message.name;
  problem.limits.cpu = message.time_limit.value_or(problem.limits.cpu);
  problem.limits.memory = message.memory_limit.value_or(problem.limits.memory);
  problem.input_file = message.input_file;
  problem.output_file = message.output_file;
  for (const std::string& note : message.notes) problem.caveats.push_back({{file}, note});
  if (message.interactive) {
    problem.caveats.push_back({{file},
                               "this problem is interactive, and its samples show just one dialogue",
                               "give --interactor, or play by hand with 'gavel run'"});
  }
  for (std::size_t index = 0; index < message.samples.size(); ++index) {
    const Sample& sample = message.samples[index];
    const bool has_answer = !without_trailing_space(sample.output).empty();
    // CPH adds an empty test for the user to fill in.
    if (!has_answer && without_trailing_space(sample.input).empty()) continue;
    TestSpec test{.name = "cph-" + std::to_string(index + 1),
                  .place = {file},
                  .input = LiteralInput{sample.input},
                  .sample = true};
    if (has_answer) test.answer_text = sample.output;
    problem.tests.push_back(std::move(test));
  }
  return problem;
}

}  // namespace

std::optional<Problem> read_cph_problem(const fs::path& solution) {
  const std::vector<fs::path> files = prob_files_of(solution);
  std::optional<Problem> newest;
  for (const fs::path& file : files) {
    const Message message = parse_message(read_unless_utf16(file).view(), {file});
    std::error_code gone;
    if (fs::equivalent(message.source_path, solution, gone))
      return problem_from(message, file, solution.parent_path());
    if (!newest) newest = problem_from(message, file, solution.parent_path());
  }
  if (newest && files.size() > 1)
    newest->caveats.push_back(
        {{files[0]},
         "CPH has " + counted(files.size(), "file") + " for this solution, and this is the newest"});
  return newest;
}

}  // namespace gavel::companion
