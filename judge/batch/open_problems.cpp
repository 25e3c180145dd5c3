#include "judge/batch/open_problems.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "judge/cache/layout.hpp"
#include "judge/formats/open.hpp"
#include "judge/system/files.hpp"

namespace gavel::batch {
namespace {

constexpr std::size_t kMostKeptProblems = 32;

/// Makes `key` change whenever a file at or below `path` does.
void add_file_states(const fs::path& path, Key& key) {
  std::error_code unreachable;
  for (const fs::path& file : fs::is_directory(path, unreachable) ? files_below(path) : std::vector{path}) {
    struct stat status {};
    key.add(file.native());
    if (::stat(file.c_str(), &status) == 0)
      key.add(status.st_ino).add(status.st_size).add(cache_layout::file_time(status.st_ctim));
  }
}

/// Covers the overrides that can differ between jobs.
Hash key_of_problem(const std::string& path, const ProblemOverrides& overrides) {
  Key key("open problem");
  key.add(path).add(overrides.time_limit.value_or(Duration()).count());
  for (const auto& size : {overrides.memory_limit, overrides.output_limit})
    key.add(size.value_or(Bytes()).count);
  key.add(overrides.checker.value_or(""));
  for (const std::string& named : {path, overrides.checker.value_or(""), overrides.interactor.value_or("")}) {
    if (!named.empty()) add_file_states(named, key);
  }
  return key.hash();
}

}  // namespace

std::shared_ptr<OpenProblems::Slot> OpenProblems::slot_for(const Hash& key) {
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(slots_, key, &Slot::key);
  if (known != slots_.end()) {
    slots_.splice(slots_.begin(), slots_, known);
  } else {
    if (slots_.size() == kMostKeptProblems) slots_.pop_back();
    slots_.emplace_front(std::make_shared<Slot>())->key = key;
  }
  return slots_.front();
}

OpenProblems::Opened OpenProblems::prepare(const std::string& path, const ProblemOverrides& overrides) {
  const Cache::Lease opening(runtime_.cache);
  Problem problem = with_overrides(path.empty() ? empty_problem() : open_problem(path), overrides);
  for (const Diagnostic& error : problem.errors) progress_.warn(error);
  for (const Diagnostic& caveat : problem.caveats) progress_.warn(caveat);
  auto prepared = std::make_unique<PreparedProblem>(runtime_, std::move(problem), progress_);
  prepared->checker();
  if (!path.empty()) prepared->tests();
  // Other jobs use the cache meanwhile, and a problem that needs nothing there must not depend on theirs.
  const bool needs_cache = !path.empty() || !tools_of(prepared->problem).empty();
  return {std::move(prepared), needs_cache ? opening.entries() : std::vector<Hash>()};
}

std::shared_ptr<const PreparedProblem> OpenProblems::open(const std::string& path,
                                                          const ProblemOverrides& overrides) {
  const Hash key = key_of_problem(path, overrides);
  while (true) {
    const std::shared_ptr<Slot> slot = slot_for(key);
    bool is_new = false;
    const Opened& opened = slot->opened.get([&] {
      is_new = true;
      return prepare(path, overrides);
    });
    if (is_new || runtime_.cache.has_all(opened.entries)) return {slot, opened.problem.get()};
    const std::scoped_lock lock(mutex_);
    slots_.remove(slot);
  }
}

void OpenProblems::clear() {
  const std::scoped_lock lock(mutex_);
  slots_.clear();
}

}  // namespace gavel::batch
