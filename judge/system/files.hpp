#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "judge/system/blob.hpp"

namespace gavel {

namespace fs = std::filesystem;

/// A file's bytes. A file that cannot be read is a UserError that names it.
Blob read_file(const fs::path& file);

/// A file's bytes as they are. UTF-16 is a UserError.
Blob read_unless_utf16(const fs::path& file);

/// A text file's bytes without a BOM, with LF line ends and a final one. UTF-16 is a UserError.
Blob read_text(const fs::path& file);

/// `bytes` as `read_text` would give them; `name` is for the error.
Blob as_clean_text(Blob bytes, const std::string& name);

/// Writes a new `file`, and the folders above it. If that fails, what it held before is gone too.
void write_file(const fs::path& file, std::string_view bytes);

/// Replaces `file` in one step, so that nobody ever sees a part of it and a failure loses nothing.
void replace_file(const fs::path& file, std::string_view bytes);

/// `replace_file` for a name that the user gave, which may be a link, a pipe or a device.
void save_file(const fs::path& file, std::string_view bytes);

/// Writes `folder/STEM-N.EXTENSION` with the first N that is free, or that already holds these bytes.
fs::path write_numbered_file(const fs::path& folder, const std::string& stem, const std::string& extension,
                             std::string_view bytes);

/// The regular files below `folder`, at any depth, in order of name. Hidden files and folders are left out.
std::vector<fs::path> files_below(const fs::path& folder);

/// What `pattern` (with `*`, `?` and `[...]`) matches from `folder`, in order of name.
std::vector<fs::path> glob(const fs::path& folder, const std::string& pattern);

/// Whether `path` is `folder` or lies below it, going by the names alone.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace gavel
