#pragma once

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What a generator made: the input and, if it wrote one to a file, the answer.
struct Generated {
  Blob input;
  std::optional<Blob> answer;
};

/// What a generator program writes for one seed, as clean text. Throws UserError at `place` if it fails.
Generated run_generator(const PreparedProblem& prepared, const GeneratorCall& call, std::uint64_t seed,
                        const Place& place);

}  // namespace gavel
