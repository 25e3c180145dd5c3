#pragma once

#include <string_view>

#include "generators/input/language/description.hpp"

namespace gavel::input {

bool has_hidden_values(const Description& description);

/// Whether `data` passes validation only because the search for its hidden values gave up.
bool is_undecided(const Description& description, std::string_view data);

}  // namespace gavel::input
