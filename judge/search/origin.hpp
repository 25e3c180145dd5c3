#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <variant>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What makes an input, in a form that gavel.yaml can hold.
using Origin = std::variant<SampledInput, GeneratedInput>;

/// The input, or nullopt if the description rules it out, it is larger than any test would be, or `stop`
/// came first. Validator programs are not asked.
std::optional<std::string> make_input(const PreparedProblem& prepared, const Origin& origin,
                                      const std::stop_token& stop = {});

/// The entry under `tests` that makes it, such as "{random: {n: max}, seed: 7}".
std::string entry_text(const Origin& origin, const std::filesystem::path& problem_folder);

}  // namespace gavel
