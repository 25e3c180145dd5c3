#pragma once

#include <vector>

#include "judge/grading/checking/checker.hpp"
#include "judge/grading/progress.hpp"
#include "judge/grading/runtime.hpp"
#include "judge/grading/test_set.hpp"
#include "judge/problem/problem.hpp"

namespace gavel {

/// Whether a time limit that a package leaves to be derived from its solutions is worked out. A command that
/// times no solution need not wait for that.
enum class TimeLimit : bool { as_it_stands, derived };

/// A problem that is ready to be worked on. It never changes, and any number of threads may use it. Its
/// checker and its tests are made when they are first asked for, once.
class PreparedProblem {
 public:
  /// Validators that cannot be run here move to the problem's `unchecked`.
  PreparedProblem(Runtime& runtime, Problem problem, Progress& progress,
                  TimeLimit limit = TimeLimit::derived);

  /// Throws UserError if the checker or the interactor does not compile.
  const Checker& checker() const;

  /// The tests that could be made, and what is wrong with the others.
  const TestSet& test_set() const;

  /// The tests, fit to give verdicts and scores on. Throws UserError if one cannot be made, if a group has
  /// none, or if the checker accepts wrong outputs on them.
  const std::vector<Test>& tests() const;

  /// A test's data, read from disk.
  Trial trial(const Test& test) const;

  /// Compiles side by side, so that no core waits for another's compiler later. Failures are left for
  /// whoever needs the program.
  void compile_ahead(const std::vector<Source>& sources) const;

  /// A solution as the problem has it run, within `limits`, in fresh processes or by the warm engine.
  Job solution_job(const Program& program, const Limits& limits) const;
  Job warm_solution_job(const Program& program, const Limits& limits) const;

  /// A generator, validator or checker. Throws UserError if it does not compile.
  Job tool_job(const Source& source) const;
  Job warm_tool_job(const Source& source) const;

  Runtime& runtime;
  Progress& progress;
  const ProgramBuilder builder;
  const Problem problem;

 private:
  Job with_files(Job job, const Program& program) const;

  Lazy<Checker> checker_;
  Lazy<TestSet> test_set_;
  Lazy<bool> tests_are_fit_;
};

/// The programs that it takes to make the problem's tests and to check outputs.
std::vector<Source> tools_of(const Problem& problem);

}  // namespace gavel
