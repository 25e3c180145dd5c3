#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "judge/grading/prepared_problem.hpp"
#include "judge/problem/overrides.hpp"

namespace gavel::batch {

/// The problems of the latest jobs, so that jobs which share a problem or a checker prepare it once. Safe for
/// many threads.
class OpenProblems {
 public:
  OpenProblems(Runtime& runtime, Progress& progress) : runtime_(runtime), progress_(progress) {}

  /// The problem at `path` with its tests made or, for an empty path, one that has no tests. It is opened
  /// again if its files have changed or have left the cache. The caller must hold a lease on the cache.
  /// Throws UserError.
  std::shared_ptr<const PreparedProblem> open(const std::string& path, const ProblemOverrides& overrides);

  /// Has every problem opened anew.
  void clear();

 private:
  struct Opened {
    std::unique_ptr<PreparedProblem> problem;
    std::vector<Hash> entries;  ///< What it needs in the cache.
  };
  struct Slot {
    Hash key;
    Lazy<Opened> opened;
  };

  std::shared_ptr<Slot> slot_for(const Hash& key);
  Opened prepare(const std::string& path, const ProblemOverrides& overrides);

  Runtime& runtime_;
  Progress& progress_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Slot>> slots_;  ///< The one that was used last comes first.
};

}  // namespace gavel::batch
