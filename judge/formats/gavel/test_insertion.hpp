#pragma once

#include <string>
#include <string_view>

namespace gavel {

/// The text of a gavel.yaml with `entry`, such as `big: {random: {n: max}}`, as the last of its tests. Every
/// byte that it had stays, comments and line ends too. `file` names it in a UserError. `comment` is one line,
/// and follows the entry unless the tests are written in braces.
std::string with_test_entry(std::string_view text, const std::string& file, const std::string& entry,
                            const std::string& comment = "");

}  // namespace gavel
