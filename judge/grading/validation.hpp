#pragma once

#include <optional>
#include <string>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Whether `validator`, which reads the input from standard input, accepted it.
bool validator_accepts(const Source& validator, const Usage& run);

/// What `validator` is given on a test with these options.
Words validator_arguments(const Source& validator, const TestOptions& options);

/// The first objection of the problem's validator programs to `input`, which `name` names. With no `options`,
/// the problem's usual ones apply. A validator that breaks a limit, or that the machine fails to run, is an
/// exception and not an objection.
std::optional<Diagnostic> ask_validators(const PreparedProblem& prepared, const Blob& input,
                                         const std::string& name, const TestOptions* options = nullptr);

/// The first objection of the description, or else of the validator programs.
std::optional<Diagnostic> validate_input(const PreparedProblem& prepared, const Blob& input,
                                         const std::string& name, const TestOptions* options = nullptr);

}  // namespace gavel
