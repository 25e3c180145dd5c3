#pragma once

#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel::farm {

/// A hash of what the problem does with a submission on these tests: the checkers, the files that it adds and
/// the options of each test. It does not depend on the machine or on where the problem lies, so a worker can
/// tell whether it has opened the problem that the client meant.
Hash rules_hash(const PreparedProblem& prepared, const std::vector<Test>& tests);

}  // namespace gavel::farm
