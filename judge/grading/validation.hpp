#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Whether `validator`, which reads the input from standard input, accepted it.
inline bool validator_accepts(const Source& validator, const Usage& run) {
  return run.ending == Ending::exited &&
         std::ranges::count(protocol_named(validator.protocol).valid_input_statuses, run.code) > 0;
}

/// What `validator` is given on a test with these options.
Words validator_arguments(const Source& validator, const TestOptions& options);

/// The first objection of the problem's validator programs to `input`, which `name` names. With no `options`,
/// the problem's usual ones apply.
std::optional<Diagnostic> ask_validators(const PreparedProblem& prepared, const Blob& input,
                                         const std::string& name, const TestOptions* options = nullptr);

/// The first objection of the description, or else of the validator programs.
std::optional<Diagnostic> validate_input(const PreparedProblem& prepared, const Blob& input,
                                         const std::string& name, const TestOptions* options = nullptr);

}  // namespace gavel
