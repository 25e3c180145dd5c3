#pragma once

#include "judge/formats/format.hpp"

namespace gavel::hydro {

/// A problem of the Hydro judge: its test data with a config.yaml, or an export that has those in testdata/.
ProblemFormat format();

}  // namespace gavel::hydro
