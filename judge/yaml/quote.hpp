#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel::yaml {

/// `text` in double quotes, on one line.
std::string quoted(std::string_view text);

/// A list of quoted texts, on one line.
std::string quoted_list(const std::vector<std::string>& texts);

}  // namespace gavel::yaml
