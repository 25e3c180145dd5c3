#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace gavel {

/// One of Gavel's own files, such as "share/gavel/languages.yaml". The build tree is laid out like an
/// installation, so in both it lies beside the folder of the running program.
std::filesystem::path installed(const std::filesystem::path& relative);

/// An environment variable, unless it is missing or empty.
std::optional<std::string> environment(const char* name);

/// `$variable/gavel`, else `$HOME/fallback/gavel`, as the XDG specification has it.
std::optional<std::filesystem::path> user_folder(const char* variable, const char* fallback);

}  // namespace gavel
