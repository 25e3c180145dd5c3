#pragma once

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What a generator made: the input and, if it wrote one to a file, the answer.
struct Generated {
  Blob input;
  std::optional<Blob> answer;
  bool cleaned = false;  ///< Cleaning changed what it wrote as the input.
};

/// What a generator program writes for one seed, cleaned unless the problem has `exact_bytes`. Throws
/// UserError at `place` if it fails, or if it writes a file where it should print. A fault of the machine is
/// any other exception.
Generated run_generator(const PreparedProblem& prepared, const GeneratorCall& call, std::uint64_t seed,
                        const Place& place);

}  // namespace gavel
