#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/toolchain/header_demand.hpp"
#include "judge/toolchain/include_history.hpp"
#include "judge/toolchain/program.hpp"

namespace gavel {

struct PrecompiledHeader {
  Hash key;
  std::filesystem::path folder;  ///< It goes first among the include folders.
  Words libraries;               ///< The compiler does not report these for a program that uses it.
  Words flags;  ///< They have it read first, unless it is the program's first include anyway.
};

/// Finds the precompiled header for one program, and makes it if that pays. It holds only headers that the
/// program includes itself, so it never makes up for a missing include.
class HeaderChoice {
 public:
  /// Runs the language's `precompile` on one file.
  using Precompile = std::function<RunResult(const NamedBlob& source)>;

  HeaderChoice(const BuildPlan& plan, Cache& cache, DependencyRecords& dependencies, Precompile precompile)
      : plan_(plan), cache_(cache), dependencies_(dependencies), precompile_(std::move(precompile)) {}

  std::optional<PrecompiledHeader> choose(HeaderDemand& demand) const;

 private:
  /// One of the language's `precompiled`.
  std::optional<PrecompiledHeader> listed_header(const std::string& header, HeaderDemand& demand) const;
  /// A set of standard headers that this program shares with others.
  std::optional<PrecompiledHeader> shared_set(const HeaderSet& leading) const;
  void change_history(const std::function<void(IncludeHistory&)>& change) const;

  /// In these, `name` is the header that the compiler will take the precompiled `headers` for.
  Key key_for(const Words& headers, const std::string& name) const;
  std::optional<PrecompiledHeader> find(const Words& headers, const std::string& name) const;
  std::optional<PrecompiledHeader> make(const Words& headers, const std::string& name) const;

  const BuildPlan& plan_;
  Cache& cache_;
  DependencyRecords& dependencies_;
  Precompile precompile_;
};

}  // namespace gavel
