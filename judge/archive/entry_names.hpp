#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gavel {

/// The path below a zip's top for each of its entries' `names`, in normal form; "." for the top itself.
///
/// Some Windows programs separate folders with backslashes. But in Big5, GBK and Shift-JIS that byte is also
/// the second half of many characters, and a zip does not say which code page it uses. A doubtful backslash
/// stays in the name, since taking it for a separator could put two people's files into one folder.
std::vector<std::filesystem::path> paths_of_entries(const std::vector<std::string>& names);

}  // namespace gavel
