#pragma once

#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// How many of a generator program's tests are made a second time. Its smallest test is passed over if that
/// is large and the program does not seem to read the clock.
enum class Repeat : bool { smallest_test, every_test };

/// Runs generator programs again with the same seeds, and names each that gives other bytes. The tests were
/// made before `generated`. What has been repeated once is remembered in the cache.
std::vector<Diagnostic> unreproducible_generators(const PreparedProblem& prepared,
                                                  const std::vector<Test>& tests, Clock::time_point generated,
                                                  Repeat repeat);

}  // namespace gavel
