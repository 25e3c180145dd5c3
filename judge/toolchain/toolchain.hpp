#pragma once

#include <string>
#include <vector>

#include "judge/cache/cache.hpp"
#include "judge/run/runner.hpp"
#include "judge/toolchain/header_demand.hpp"
#include "judge/toolchain/program.hpp"

namespace gavel {

/// The languages and compilers of this machine, which all the problems of a process share. Safe for many
/// threads.
class Toolchain {
 public:
  Toolchain(Cache& cache, Runner& runner) : cache_(cache), runner_(runner), languages_(load_languages()) {}

  /// The languages as they are configured, before any problem's choices.
  const std::vector<Language>& languages() const { return languages_; }
  Sandbox sandbox() const { return runner_.sandbox(); }

  /// Counts a program that will be compiled, so that the headers that are in demand get precompiled.
  void expect(const SourceFiles& program) { demand_.add(program); }

  /// Compiles in the sandbox, or finds the result in the cache.
  Program compile(const BuildPlan& plan);

 private:
  std::optional<std::filesystem::path> precompiled_header(const BuildPlan& plan);
  RunResult run_compiler(const BuildPlan& plan, const Words& words, const Placeholders& more,
                         std::vector<NamedBlob> files, const Words& readable);

  Cache& cache_;
  Runner& runner_;
  std::vector<Language> languages_;
  HeaderDemand demand_;
  Memo<Hash, Program> programs_;
};

}  // namespace gavel
