#pragma once

#include "judge/formats/format.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Adds the typeset statement to `package`, with the other languages beside it, under the first of `names`
/// that can be made here. A name's extension says what it is. One that cannot be made is noted as a loss.
void add_typeset_statement(const PreparedProblem& prepared, const Words& names, Package& package);

/// Whether the file is a statement that contestants should get only typeset, since it has marks or comments.
bool is_for_typesetting_only(const Problem& problem, const std::filesystem::path& file);

}  // namespace gavel
