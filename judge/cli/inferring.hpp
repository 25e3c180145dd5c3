#pragma once

#include <filesystem>

#include "judge/cli/searching.hpp"

namespace gavel::cli {

namespace options {
Option statement();
}  // namespace options

/// The problem that a lone solution is for: what CPH keeps for it, or else its tests in the current folder.
Problem samples_for(const std::filesystem::path& solution);

/// If nothing says what the target's inputs are but it has samples, gives it a description that is inferred
/// from those, and prints that on standard error. `ad_hoc` says that the problem was not read from a folder,
/// so the samples are looked for in the current one.
void infer_if_needed(const Arguments& arguments, bool ad_hoc, Target& target);

}  // namespace gavel::cli
