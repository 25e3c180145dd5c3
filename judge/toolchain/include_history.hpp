#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/toolchain/language.hpp"

namespace gavel {

/// Headers of the C++ standard library. They mean the same in any order and however often they are included,
/// so a program may use a precompiled set that holds any part of those that it begins with.
using HeaderSet = std::set<std::string>;

/// Those at the front of `includes` that are the standard's.
HeaderSet standard_headers_leading(const Words& includes);

/// The headers that recent programs began with, and the sets that have been precompiled. From those it tells
/// which set is worth making next.
class IncludeHistory {
 public:
  /// Reads what `fields` gave.
  explicit IncludeHistory(const Words& stored = {});
  Words fields() const;

  /// The precompiled set that saves a program the most. All its headers are among the program's.
  std::optional<HeaderSet> best_for(const HeaderSet& program) const;

  /// Notes a program. If some part of its headers would have saved the recent programs as much as `compiles`
  /// compiles of that part take, returns that set, and forgets those programs.
  std::optional<HeaderSet> add_program(const HeaderSet& program, std::size_t compiles);

  void add_precompiled(const HeaderSet& set);
  void remove_precompiled(const HeaderSet& set);

 private:
  std::vector<HeaderSet> programs_;
  std::vector<HeaderSet> precompiled_;
};

}  // namespace gavel
