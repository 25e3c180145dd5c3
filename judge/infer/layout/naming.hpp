#pragma once

#include "judge/infer/layout/variables.hpp"
#include "judge/infer/text/mentions.hpp"

namespace gavel::infer {

/// Pairs the variables with the statement's mentions, in order, and gives them their names and types. Returns
/// how badly the two fit together.
double name_variables(Reading& reading, const Mentions& mentions);

/// The key of a count, by the statement's names. There is none if it has a variable with no name.
std::optional<CountKey> key_of_count(const Reading& reading, const Count& count);

/// Gives each variable a name that the input language takes: the statement's, or a customary one.
void choose_identifiers(Reading& reading);

}  // namespace gavel::infer
