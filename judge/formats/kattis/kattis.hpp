#pragma once

#include "judge/formats/format.hpp"

/// Kattis's problem package format, which the ICPC uses, in its three versions.
namespace gavel::kattis {

ProblemFormat format();

}  // namespace gavel::kattis
