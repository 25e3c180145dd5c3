#pragma once

#include <optional>
#include <string>

#include "judge/grading/workbench.hpp"

namespace gavel {

/// Whether `validator`, which reads the input from standard input, accepted it.
inline bool validator_accepts(const Source& validator, const Usage& run) {
  constexpr int kKattisValid = 42;
  return run.ending == Ending::exited &&
         (run.code == kKattisValid || (run.code == 0 && validator.protocol != Protocol::kattis));
}

/// What `validator` is given on a test with these options.
Words validator_arguments(const Source& validator, const TestOptions& options);

/// The first objection of the problem's validator programs to `input`, which `name` names. With no `options`,
/// the problem's usual ones apply.
std::optional<Diagnostic> ask_validators(Workbench& bench, const Blob& input, const std::string& name,
                                         const TestOptions* options = nullptr);

/// The first objection of the description, or else of the validator programs.
std::optional<Diagnostic> validate_input(Workbench& bench, const Blob& input, const std::string& name,
                                         const TestOptions* options = nullptr);

}  // namespace gavel
