#pragma once

#include <filesystem>

#include "judge/cli/searching.hpp"
#include "judge/workflows/infer.hpp"

namespace gavel::cli {

namespace options {
Option statement();
}  // namespace options

/// The problem that a lone solution is for: what CPH keeps for it, or else its tests in the current folder.
Problem samples_for(const std::filesystem::path& solution);

/// Infers a description, and prints any warnings.
InferResult infer_and_warn(const Problem& problem, const InferOptions& options);

/// If nothing says what the target's inputs are but it has samples, gives it a description that is inferred
/// from those, and prints that on standard error. `ad_hoc` says that the problem was not read from a folder,
/// so the samples are looked for in the current one. Whatever describes the inputs, it hands a contestant's
/// samples to the search.
void infer_if_needed(const Arguments& arguments, bool ad_hoc, Target& target);

}  // namespace gavel::cli
