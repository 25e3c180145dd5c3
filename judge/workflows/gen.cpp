#include "judge/workflows/gen.hpp"

#include <set>

#include "judge/grading/prepared_problem.hpp"
#include "judge/system/files.hpp"
#include "judge/system/new_files.hpp"

namespace gavel {
namespace {

struct Target {
  std::string name;
  const TestFile* content = nullptr;
  bool up_to_date = false;
};

/// The folder that gets the tests, and the cache's memory of what Gavel wrote there.
class Destination {
 public:
  Destination(Cache& cache, fs::path folder)
      : cache_(cache), folder_(std::move(folder)), real_(fs::weakly_canonical(fs::absolute(folder_))) {}

  /// Throws UserError if another file is there that Gavel may not replace.
  bool holds(const Target& target) const {
    const fs::path file = (folder_ / target.name).lexically_normal();
    const fs::file_status status = fs::symlink_status(file);
    if (!fs::exists(status)) return false;
    const Hash present = fs::is_regular_file(file) ? hash_of(read_file(file).view()) : Hash();
    if (present == target.content->hash) return true;
    if (fs::is_regular_file(status) && cache_.recall(receipt(target.name, present))) return false;
    throw UserError(
        {file}, "this is not a file that Gavel wrote, or it has been changed since, so nothing was written",
        "remove it, or choose another folder");
  }

  /// Lets a later run replace the file, as long as it has these bytes.
  void allow_replacing(const Target& target) const {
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
                       const std::vector<Target>& targets) {
  std::set<std::string> ours;
  for (const Target& target : targets) ours.insert(target.name);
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
  if (!set.faults.empty()) return result;

  std::vector<Target> targets;
  for (const Test& test : set.tests) {
    targets.push_back({test.name() + ".in", &test.input});
    targets.push_back({test.name() + ".ans", &test.answer});
    result.tests.push_back({test.name(), {test.input.size}, {test.answer.size}});
  }
  const Destination destination(prepared.runtime.cache, folder);
  prepared.runtime.cores.for_each(targets.size(), [&](std::size_t index) {
    Target& target = targets[index];
    target.up_to_date = destination.holds(target);
    if (!target.up_to_date) destination.allow_replacing(target);
  });
  NewFiles files;
  for (const Target& target : targets) {
    if (target.up_to_date) continue;
    files[target.name].bytes = [&] {
      prepared.progress.advance(1);
      return target.content->load(prepared.runtime.cache);
    };
  }
  prepared.progress.begin("writing", files.size());
  // Written one by one, a failure could leave a new input beside an old answer.
  if (!files.empty()) write_files(folder, files, prepared.runtime.cores.size());
  warn_of_leftovers(prepared, folder, targets);
  return result;
}

}  // namespace gavel
