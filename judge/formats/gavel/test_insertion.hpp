#pragma once

#include <string>
#include <string_view>

namespace gavel {

/// The text of a gavel.yaml with `entry`, such as `big: {random: {n: max}}`, as the last of its tests. Every
/// byte that it had stays, comments and line ends too. `file` names it in a UserError.
std::string with_test_entry(std::string_view text, const std::string& file, const std::string& entry);

}  // namespace gavel
