#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// The name of the package format that `folder` is read in; empty if it is no package.
std::string package_format_of(const std::filesystem::path& folder);

/// The name of the format that `folder` is in, if Gavel knows of that format and does not read it. Such a
/// folder may hold what looks like plain tests, but its checker, limits and scoring would be left out. Empty
/// otherwise.
std::string unread_format_of(const std::filesystem::path& folder);

/// Throws UserError at `shown` if `folder` is in such a format, and nothing that Gavel reads describes it.
void refuse_unread_format(const std::filesystem::path& folder, const std::filesystem::path& shown);

/// Adds a caveat if the plain tests in `folder` are a part of a problem in another system's format.
void note_enclosing_problem(const std::filesystem::path& folder, std::vector<Diagnostic>& caveats);

/// The folders below `folder` that hold a problem in any known format, without searching inside those.
std::vector<std::filesystem::path> problems_below(const std::filesystem::path& folder);

/// Unpacks a zipped problem and returns its folder, which is often wrapped in others.
std::filesystem::path unpacked_problem(const std::filesystem::path& zip);

/// Whether `file` is a small file with a line that the extended regular expression `pattern` matches.
bool file_matches(const std::filesystem::path& file, const std::string& pattern);

}  // namespace gavel
