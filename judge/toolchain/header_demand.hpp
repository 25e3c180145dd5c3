#pragma once

#include <map>
#include <mutex>
#include <string>

#include "judge/cache/cache.hpp"
#include "judge/toolchain/source.hpp"

namespace gavel {

/// Decides whether a header is worth precompiling, which costs as much as three compiles. Safe for many
/// threads.
class HeaderDemand {
 public:
  /// Counts a program that this command will build.
  void add(const SourceFiles& program) {
    const std::scoped_lock lock(mutex_);
    if (users_.size() == kMostHeaders) users_.clear();
    if (!program.system_headers.empty()) ++users_[program.system_headers.front()];
  }

  /// Returns true if several programs of this command use the header, or if an earlier command asked for it.
  /// `key` is that of the precompiled header.
  bool is_worth_it(const std::string& header, const Key& key, Cache& cache) {
    const std::scoped_lock lock(mutex_);
    if (users_[header] >= kUsersToPay) return true;
    const Hash mark = Key(key).add("wanted").hash();
    const auto [wanted_before, is_new] = marks_.emplace(mark, cache.recall(mark).has_value());
    if (is_new) cache.remember(mark, {});
    return wanted_before->second;
  }

 private:
  static constexpr std::size_t kUsersToPay = 3;
  /// Keeps the counts from growing without end in a process that runs for long.
  static constexpr std::size_t kMostHeaders = 10'000;

  std::mutex mutex_;
  std::map<std::string, std::size_t> users_;
  std::map<Hash, bool> marks_;
};

}  // namespace gavel
