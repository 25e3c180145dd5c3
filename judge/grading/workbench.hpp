#pragma once

#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// Hears how work is going. Its methods are called from any thread.
class Progress {
 public:
  virtual ~Progress() = default;

  /// A stage of `steps` steps begins, and the one before is over.
  virtual void begin(const std::string& stage, std::size_t steps) = 0;
  virtual void advance(std::size_t steps) = 0;
  /// Something that the user should know, and that does not stop the work.
  virtual void warn(const Diagnostic& warning) = 0;
};

/// A problem, and the means to work on it.
class Workbench {
  Problem problem_;

 public:
  /// Validators that cannot be run here move to the problem's `unchecked`.
  Workbench(Problem problem, Sandbox sandbox, std::size_t jobs, Progress& progress);

  /// Compiles side by side, so that no core waits for another's compiler later. Failures are left for
  /// whoever needs the program.
  void compile_ahead(const std::vector<Source>& sources);

  /// A solution as the problem has it run, within `limits`, in fresh processes or by the warm engine.
  Job solution_job(const Program& program, const Limits& limits) const;
  Job warm_solution_job(const Program& program, const Limits& limits);

  /// A generator, validator or checker. Throws UserError if it does not compile.
  Job tool_job(const Source& source);
  Job warm_tool_job(const Source& source);

  /// For a limit that was derived. Nothing may be running.
  void set_time_limit(Duration limit) { problem_.limits.cpu = limit; }

  const Problem& problem = problem_;
  const std::size_t jobs;
  Progress& progress;
  Cache cache;
  Runner runner;
  Toolchain toolchain;

 private:
  Job with_files(Job job, const Program& program) const;
};

/// The programs that making and checking the problem's tests takes.
std::vector<Source> tools_of(const Problem& problem);

}  // namespace gavel
