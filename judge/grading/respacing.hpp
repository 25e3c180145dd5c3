#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/input/language/description.hpp"

namespace gavel {

/// The tokens of `text` with the white space that `description` asks for. Gives nullopt if no white space
/// makes them valid, or if a large input has its line breaks wrong in very many places.
std::optional<std::string> respaced(const input::Description& description, std::string_view text);

}  // namespace gavel
