#pragma once

#include "judge/grading/test_set.hpp"

namespace gavel {

/// Names the files of the tests that are used as they are stored and are not clean text. One that a validator
/// refuses for that is an error, as is one with a byte order mark. The others are caveats.
void note_unclean_files(const Cache& cache, TestSet& set);

}  // namespace gavel
