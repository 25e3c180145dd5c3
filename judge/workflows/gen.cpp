#include "judge/workflows/gen.hpp"

#include <set>

#include "judge/grading/test_set.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

struct Target {
  fs::path path;
  const TestFile* content = nullptr;
  bool up_to_date = false;
};

/// The cache holds this key if Gavel once wrote these bytes to this place.
Hash receipt(const fs::path& file, const Hash& content) {
  return Key("written").add(fs::weakly_canonical(fs::absolute(file)).native()).add(content).hash();
}

void look_at(Target& target, const Cache& cache) {
  const fs::file_status status = fs::symlink_status(target.path);
  if (!fs::exists(status)) return;
  const Hash present = fs::is_regular_file(target.path) ? hash_of(read_file(target.path).view()) : Hash();
  target.up_to_date = present == target.content->hash;
  if (!target.up_to_date && !(fs::is_regular_file(status) && cache.recall(receipt(target.path, present)))) {
    throw UserError(
        {target.path},
        "this is not a file that Gavel wrote, or it has been changed since, so nothing was written",
        "remove it, or choose another folder");
  }
}

void warn_of_leftovers(Workbench& bench, const fs::path& folder, const std::vector<Target>& targets) {
  std::set<fs::path> ours;
  for (const Target& target : targets) ours.insert(target.path);
  for (const fs::path& file : glob(folder, "*.in")) {
    if (!ours.contains(file.lexically_normal()))
      bench.progress.warn({{file}, "is not one of this problem's tests, and was left as it is"});
  }
}

}  // namespace

GenResult generate_tests(Workbench& bench, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw UserError({folder}, "this is a file, not a folder");
  bench.compile_ahead(tools_of(bench.problem));
  const TestSet set = build_tests(bench, Checker(bench));
  GenResult result{{}, set.faults};
  if (!set.faults.empty()) return result;

  std::vector<Target> targets;
  for (const Test& test : set.tests) {
    targets.push_back({(folder / (test.name() + ".in")).lexically_normal(), &test.input});
    targets.push_back({(folder / (test.name() + ".ans")).lexically_normal(), &test.answer});
    result.tests.push_back({test.name(), {test.input.size}, {test.answer.size}});
  }
  parallel_for(targets.size(), bench.jobs, [&](std::size_t index) { look_at(targets[index], bench.cache); });
  bench.progress.begin("writing", targets.size());
  parallel_for(targets.size(), bench.jobs, [&](std::size_t index) {
    const Target& target = targets[index];
    if (!target.up_to_date) {
      bench.cache.remember(receipt(target.path, target.content->hash), {});
      replace_file(target.path, target.content->load(bench.cache).view());
    }
    bench.progress.advance(1);
  });
  warn_of_leftovers(bench, folder, targets);
  return result;
}

}  // namespace gavel
