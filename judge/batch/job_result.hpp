#pragma once

#include <cstddef>
#include <string>

#include "judge/grading/results.hpp"

namespace gavel::batch {

/// What one line of the input comes to.
struct JobResult {
  std::string id;  ///< As JSON.
  std::size_t line = 0;
  SubmissionResult result;
  bool refused =
      false;  ///< The line or its problem is at fault. The verdict is JE, and the message says why.
  bool has_outputs = false;
};

}  // namespace gavel::batch
