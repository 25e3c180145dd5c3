#pragma once

#include <map>

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

/// What one program got on tests before, under the same checker, sandbox and limits, on this machine. A run
/// that ended well within one time limit stands for a run under another.
class ResultStore {
 public:
  /// `time` is the solution's own time limit, and `patience` how long it may run on past that.
  ResultStore(const PreparedProblem& prepared, const BuildPlan& plan, Duration time, double patience);

  std::optional<TestResult> find(const Test& test) const;
  /// Keeps all but JE and SKIP, which say nothing of the program.
  void add(const Test& test, const TestResult& result);
  void save() const;

 private:
  struct Entry {
    std::string timing;   ///< The time limit and the patience of the run.
    std::string session;  ///< Tells this process's results from those of earlier ones.
    std::string packed;
  };

  Cache& cache_;
  Duration time_;
  std::string timing_;
  Hash key_;
  std::map<std::string, Entry> results_;
  bool changed_ = false;
};

}  // namespace gavel
