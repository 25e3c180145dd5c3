#pragma once

#include <filesystem>
#include <string>

#include "judge/cache/dependency_records.hpp"
#include "judge/run/job.hpp"
#include "judge/toolchain/source.hpp"
#include "judge/toolchain/tools.hpp"

namespace gavel {

/// A program that has been read but not yet compiled. That is enough to look its results up in the cache.
struct BuildPlan {
  std::filesystem::path path;  ///< As the user named it.
  const Language* language = nullptr;
  const Tools* tools = nullptr;
  SourceFiles files;
  Placeholders placeholders;
  RunSettings settings;
  DependencyRecords::Version
      build;                ///< Covers the sources, the libraries that they use, the flags and the compiler.
  Hash key;                 ///< Covers how it is run too.
  bool in_package = false;  ///< It belongs to another system's package, so it is unlikely to be edited.
  std::string standard;
  Words folders;  ///< The user's include folders that the sandbox shows it.
  /// The adaptations that its text calls for and, for a problem's own program, the language's guard.
  std::vector<const ProgramPatch*> patches;
  bool explains_errors = false;  ///< Someone will read a compile error, so its cause is worth looking for.

  /// A command of the language, with the replacements of the patches.
  Words patched(Words command) const;

  /// What the language gets where the problem says `stated`.
  Limits limits(Limits stated) const;

  /// A command line from languages.yaml, filled in for a run within `stated`.
  Command command(const Words& words, const Limits& stated, Placeholders more = {}) const;
};

/// The file in a compiled program's folder that holds the compiler's warnings, if it gave any.
constexpr const char* kWarningsFile = "gavel-warnings.txt";

/// A program that is ready to run, or the reason why it is not.
struct Program {
  const BuildPlan* plan = nullptr;
  std::filesystem::path folder;  ///< In the cache; empty if it did not compile.
  std::string errors;            ///< The compiler's message.

  bool compiled() const { return !folder.empty(); }

  /// What the compiler said although it succeeded.
  std::string warnings() const;

  /// How to run it within the problem's `stated` limits, in fresh processes.
  Job job(const Limits& stated) const;
};

}  // namespace gavel
