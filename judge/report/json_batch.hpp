#pragma once

#include <string>

#include "judge/batch/job_result.hpp"

namespace gavel::report {

/// One line of JSON.
std::string json(const batch::JobResult& job);

}  // namespace gavel::report
