#pragma once

#include <optional>
#include <string>

#include "judge/grading/workbench.hpp"

namespace gavel {

/// Whether a validator program, which reads the input from standard input, accepted it.
inline bool validator_accepts(const Usage& run) {
  constexpr int kKattisValid = 42;
  return run.ending == Ending::exited && (run.code == 0 || run.code == kKattisValid);
}

/// The first objection of the problem's validator programs to `input`, which `name` names.
std::optional<Diagnostic> ask_validators(Workbench& bench, const Blob& input, const std::string& name);

/// The first objection of the description, or else of the validator programs.
std::optional<Diagnostic> validate_input(Workbench& bench, const Blob& input, const std::string& name);

}  // namespace gavel
