#pragma once

#include "judge/problem/problem.hpp"

namespace gavel {

/// For a system where a solution must use the files that the package names, and may not use the standard
/// streams instead. If the reference opens no file, it was evidently run in another way. Then both ways stay
/// open, with a caveat.
void require_named_files(Problem& problem);

}  // namespace gavel
