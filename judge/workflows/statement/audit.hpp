#pragma once

#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/statement/source/body.hpp"

namespace gavel {

/// A warning for each bound, limit, number of points and example that is typed in a statement and differs
/// from `problem`. `prepared` is that problem, or the same with its samples only.
std::vector<Diagnostic> audit_typed_text(const Problem& problem, const PreparedProblem& prepared,
                                         const StatementText& text, const statement::Body& body);

/// The same for each of the problem's statements, with whatever would keep one from being typeset.
std::vector<Diagnostic> audit_statements(const PreparedProblem& prepared);

}  // namespace gavel
