#pragma once

#include <functional>
#include <optional>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Builds a solution for debugging, and has gdb run it on `input` or, if there is none, on Gavel's standard
/// input. gdb then stops in the solution's own code and has the terminal until the user leaves it. Neither is
/// in the sandbox, which forbids tracing. `on_start` is called when the build is done. Returns whether the
/// program last ended with status 0.
bool open_in_gdb(const PreparedProblem& prepared, Source solution, const std::optional<Blob>& input,
                 const TestOptions& options, const std::function<void()>& on_start);

}  // namespace gavel
