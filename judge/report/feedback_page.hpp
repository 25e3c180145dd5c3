#pragma once

#include <string>

#include "judge/workflows/contest/feedback.hpp"

namespace gavel::report {

/// One student's page. It has no script, and needs no other file.
std::string feedback_page(const StudentFeedback& feedback);

}  // namespace gavel::report
