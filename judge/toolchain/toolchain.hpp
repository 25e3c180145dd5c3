#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/cache/dependency_records.hpp"
#include "judge/run/runner.hpp"
#include "judge/toolchain/header_demand.hpp"
#include "judge/toolchain/program.hpp"

namespace gavel {

/// The languages and compilers of this machine, which all the problems of a process share. Safe for many
/// threads.
class Toolchain {
 public:
  Toolchain(Cache& cache, Runner& runner)
      : cache_(cache), runner_(runner), languages_(load_languages()), dependencies_(cache) {}

  /// The languages as they are configured, before any problem's choices.
  const std::vector<Language>& languages() const { return languages_; }
  Sandbox sandbox() const { return runner_.sandbox(); }
  const Cache& cache() const { return cache_; }
  Runner& runner() { return runner_; }

  /// Counts a program that will be compiled, so that the headers that are in demand get precompiled.
  void expect(const SourceFiles& program) { demand_.add(program); }

  /// Extends the key of a program's own files and flags to the headers and modules that it uses.
  DependencyRecords::Version version_of(const Hash& known) { return dependencies_.current(known); }

  /// Compiles in the sandbox, or finds the result in the cache. A compiler that fails through the machine's
  /// fault is an exception, and not a compile error. So is a request on `stop`.
  Program compile(const BuildPlan& plan, const std::stop_token& stop = {});
  /// Like `compile`, but it always runs the compiler.
  Program make(const BuildPlan& plan, const std::stop_token& stop = {});
  /// Whether the compiler succeeds with these flags added. Nothing is kept.
  bool accepts(const BuildPlan& plan, const Words& more_flags);

 private:
  /// One build, which only one thread works on at a time.
  struct Build {
    std::mutex mutex;
    std::optional<std::string> errors;  ///< Kept here, since the cache holds only what did compile.
  };

  std::shared_ptr<Build> build_for(const Hash& key);
  std::filesystem::path prepared_folder(const BuildPlan& plan, const std::stop_token& stop);
  RunResult run_compiler(const BuildPlan& plan, const Words& words, const Placeholders& more,
                         std::vector<NamedBlob> files, const Words& readable, const std::stop_token& stop);

  Cache& cache_;
  Runner& runner_;
  std::vector<Language> languages_;
  HeaderDemand demand_;
  DependencyRecords dependencies_;
  std::mutex builds_mutex_;
  std::map<Hash, std::shared_ptr<Build>> builds_;
  std::uint64_t builds_epoch_ = 0;
};

}  // namespace gavel
