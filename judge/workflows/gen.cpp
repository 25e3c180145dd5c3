#include "judge/workflows/gen.hpp"

#include <set>

#include "judge/grading/scoring.hpp"
#include "judge/system/files.hpp"
#include "judge/system/new_files.hpp"
#include "judge/workflows/reproducibility.hpp"

namespace gavel {
namespace {

/// A file that is to be written.
struct OutputFile {
  enum class State : std::uint8_t { missing, up_to_date, outdated };

  std::string name;
  const TestFile* content = nullptr;
  State state = State::missing;
};

/// The folder that gets the tests, and the cache's memory of what Gavel wrote there.
class Destination {
 public:
  Destination(Cache& cache, fs::path folder)
      : cache_(cache), folder_(std::move(folder)), real_(fs::weakly_canonical(fs::absolute(folder_))) {}

  /// Throws UserError if another file is there that Gavel may not replace.
  OutputFile::State state_of(const OutputFile& target) const {
    const fs::path file = (folder_ / target.name).lexically_normal();
    const fs::file_status status = fs::symlink_status(file);
    if (!fs::exists(status)) return OutputFile::State::missing;
    const Hash present = fs::is_regular_file(file) ? hash_of(read_file(file).view()) : Hash();
    if (present == target.content->hash) return OutputFile::State::up_to_date;
    if (fs::is_regular_file(status) && cache_.recall(receipt(target.name, present)))
      return OutputFile::State::outdated;
    throw UserError(
        {file}, "this is not a file that Gavel wrote, or it has been changed since, so nothing was written",
        "remove it, or choose another folder");
  }

  /// Lets a later run replace the file, as long as it has these bytes.
  void allow_replacing(const OutputFile& target) const {
    cache_.remember(receipt(target.name, target.content->hash), {});
  }

 private:
  Hash receipt(const std::string& name, const Hash& content) const {
    return Key("written").add((real_ / name).native()).add(content).hash();
  }

  Cache& cache_;
  fs::path folder_;
  fs::path real_;
};

void warn_of_leftovers(const PreparedProblem& prepared, const fs::path& folder,
                       const std::vector<OutputFile>& targets) {
  std::set<std::string> ours;
  for (const OutputFile& target : targets) ours.insert(target.name);
  for (const fs::path& file : glob(folder, "*.in")) {
    if (!ours.contains(file.filename()))
      prepared.progress.warn({{file}, "is not one of this problem's tests, and was left as it is"});
  }
}

}  // namespace

GenResult generate_tests(const PreparedProblem& prepared, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw UserError({folder}, "this is a file, not a folder");
  const TestSet& set = prepared.test_set();
  GenResult result{{}, set.faults};
  if (set.faults.empty()) result.faults = group_faults(prepared.problem, set.tests);
  if (!result.faults.empty()) return result;
  if (prepared.problem.lacks_validator) prepared.progress.warn(*prepared.problem.lacks_validator);
  for (const Diagnostic& error : set.errors) prepared.progress.warn(error);
  for (const Diagnostic& fault :
       unreproducible_generators(prepared, set.tests, Clock::now(), Repeat::smallest_test))
    prepared.progress.warn(fault);

  std::vector<OutputFile> targets;
  for (const Test& test : set.tests) {
    targets.push_back({test.name() + ".in", &test.input});
    targets.push_back({test.name() + ".ans", &test.answer});
    result.tests.push_back({test.name(), {test.input.size}, {test.answer.size}});
  }
  const Destination destination(prepared.runtime.cache, folder);
  prepared.runtime.cores.for_each(targets.size(), [&](std::size_t index) {
    OutputFile& target = targets[index];
    target.state = destination.state_of(target);
    if (target.state != OutputFile::State::up_to_date) destination.allow_replacing(target);
  });
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    result.tests[index].input_changed = targets[2 * index].state == OutputFile::State::outdated;
    result.tests[index].answer_changed = targets[2 * index + 1].state == OutputFile::State::outdated;
  }
  NewFiles files;
  for (const OutputFile& target : targets) {
    if (target.state == OutputFile::State::up_to_date) continue;
    files[target.name].bytes = [&] {
      prepared.progress.advance(1);
      return target.content->load(prepared.runtime.cache);
    };
  }
  prepared.progress.begin("writing", files.size());
  // The files are written together, since otherwise a failure could leave a new input beside an old answer.
  if (!files.empty()) write_files(folder, files, prepared.runtime.cores.size());
  warn_of_leftovers(prepared, folder, targets);
  return result;
}

}  // namespace gavel
