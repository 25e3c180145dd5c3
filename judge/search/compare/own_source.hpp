#pragma once

#include <cstddef>
#include <string_view>

#include "judge/toolchain/program.hpp"

namespace gavel {

/// The index among the plan's files of the one that the user named or, for a folder, of the one where the
/// program starts. With a grader the two differ, and the user's file may have been renamed.
std::size_t own_file(const BuildPlan& plan);

/// The text of that file.
std::string_view own_text(const BuildPlan& plan);

}  // namespace gavel
