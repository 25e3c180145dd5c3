#pragma once

#include <string>

#include "judge/infer/rules/draft.hpp"

namespace gavel::infer {

/// The draft in the input language. What it lacks is filled in from the samples, and each such guess is named
/// in a comment on its line.
std::string write_description(const Draft& draft);

}  // namespace gavel::infer
