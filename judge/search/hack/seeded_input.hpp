#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// A recipe or a generator call, with a seed: an input in a form that gavel.yaml can hold.
using SeededInput = std::variant<SampledInput, GeneratedInput>;

/// The different generator calls of the problem's tests that take a seed, and so can make further inputs.
std::vector<GeneratorCall> seeded_generator_calls(const Problem& problem);

/// The input's text. There is none if `description` rules it out, if it is larger than any test would be, or
/// if `stop` comes first. Validator programs are not asked.
std::optional<std::string> make_input(const PreparedProblem& prepared,
                                      const std::optional<input::Description>& description,
                                      const SeededInput& seeded, const input::StopCondition& stop);

/// The entry under `tests` that makes it, such as "{random: {n: max}, seed: 7}".
std::string entry_text(const SeededInput& seeded, const std::filesystem::path& problem_folder);

}  // namespace gavel
