#pragma once

#include <cstddef>

#include "generators/input/sample/survey.hpp"
#include "generators/input/shrink/trials.hpp"

/// The passes of the shrinker that bring values nearer to zero. Each says whether it got anywhere.
namespace gavel::input {

/// Changes whole columns in ways that keep their order: to ranks, by a shift, by a division.
bool lower_columns(const Format& format, const Survey& survey, Trials& trials);

/// Makes all values as simple as they can be at once. Says whether every column then holds one value.
bool clear_all(const Format& format, const Survey& survey, Trials& trials);

/// Splits each column into `pieces` and makes each piece as simple as it can be.
bool clear_blocks(const Format& format, const Survey& survey, Trials& trials, std::size_t pieces);

/// Lowers equal values together, then single values, then pairs.
bool lower_values(const Format& format, const Survey& survey, Trials& trials);

}  // namespace gavel::input
