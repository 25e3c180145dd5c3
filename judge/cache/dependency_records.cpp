#include "judge/cache/dependency_records.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// A record is the version's key and, once the work is done, the hash of the files' states and then their
/// names.
constexpr std::size_t kFirstFile = 2;

}  // namespace

DependencyRecords::FileState DependencyRecords::state_of(const std::string& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  // Installers set a file's time of change to that in the package. Its time of status change cannot be set.
  const cache_layout::FileTime changed = cache_layout::file_time(status.st_ctim);
  return {
      std::to_string(status.st_size) + " " + std::to_string(status.st_ino) + " " + std::to_string(changed),
      changed};
}

DependencyRecords::Version DependencyRecords::current(const Hash& known) {
  const std::scoped_lock lock(mutex_);
  if (const std::uint64_t epoch = cache_.epoch(); std::exchange(epoch_, epoch) != epoch) states_.clear();
  if (const auto fields = cache_.recall(known); fields && !fields->empty()) {
    Key states("states");
    for (std::size_t at = kFirstFile; at < fields->size(); ++at) {
      const auto [state, is_new] = states_.try_emplace((*fields)[at]);
      if (is_new) state->second = state_of(state->first);
      states.add(state->second.summary);
    }
    if (fields->size() < kFirstFile || (*fields)[1] == states.hash()) return {known, fields->front()};
  }
  Version version{known, Key(known).add(cache_layout::unique_name()).hash()};
  cache_.remember(known, {version.key});
  return version;
}

void DependencyRecords::record(const Version& version, std::vector<std::string> files,
                               cache_layout::FileTime start) {
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  const std::scoped_lock lock(mutex_);
  // A record that is complete stays, since results may have been stored that depend on the files as they
  // were.
  if (cache_.recall(version.known) != std::vector{version.key}) return;
  Key states("states");
  for (const std::string& file : files) {
    const FileState& state = states_[file] = state_of(file);
    const bool changed_meanwhile = state.changed > start && state.changed <= cache_layout::now();
    states.add(changed_meanwhile ? "unknown" : state.summary);
  }
  files.insert(files.begin(), {version.key, states.hash()});
  cache_.remember(version.known, files);
}

std::optional<std::vector<std::string>> DependencyRecords::files_of(const Version& version) const {
  const auto fields = cache_.recall(version.known);
  if (!fields || fields->size() < kFirstFile || fields->front() != version.key) return std::nullopt;
  return std::vector(fields->begin() + kFirstFile, fields->end());
}

}  // namespace gavel
