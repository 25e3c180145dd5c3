#pragma once

#include <variant>

#include "judge/toolchain/source.hpp"

namespace gavel {

/// A solution reads the input and writes an output, which the checker then judges.
struct BatchTask {};

/// A submission may be the outputs themselves. A program is judged as in a batch task.
struct OutputOnlyTask {};

/// The checker may have the solution run again, on an input that the checker writes.
struct MultiPassTask {
  unsigned passes = 2;  ///< The most runs of a solution on one test.
};

/// An interactor talks to the solution and judges it. If the checker is a program, it then judges the
/// interactor's log.
struct InteractiveTask {
  Source interactor;
  unsigned passes = 1;  ///< The most runs of a solution on one test.
  /// Every pass is run, each on the log of the one before. Otherwise the interactor asks for each pass.
  bool log_is_next_input = false;
  bool takes_checker_arguments = true;  ///< The interactor is given those too.
  /// These two are for an interactor that is a manager, as `run_managed_dialogue` explains.
  unsigned processes = 1;
  bool solution_opens_pipes = false;
};

/// How a solution meets a test.
using Task = std::variant<BatchTask, OutputOnlyTask, MultiPassTask, InteractiveTask>;

}  // namespace gavel
