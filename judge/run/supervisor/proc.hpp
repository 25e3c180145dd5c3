// Reading /proc. Processes come and go, so whatever cannot be read counts as empty.

#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::supervisor::proc {

std::string folder_of(pid_t pid);
std::string read(const std::string& file);

/// The paths of all that a folder holds.
std::vector<std::string> entries(const std::string& folder);

/// The folders of a process's threads.
inline std::vector<std::string> threads_of(pid_t pid) { return entries(folder_of(pid) + "/task"); }

/// Every process below the supervisor. Orphans come to it, so that is all that the program has started.
std::vector<pid_t> descendants();

/// Removes from `text` all up to the next `separator`, and the separator too. Returns the part before it.
std::string_view take(std::string_view& text, char separator);

/// The number at the start of `text`, after any blanks.
std::uint64_t number(std::string_view text, int base = 10);

/// The number after `name` in the text of a `status` file.
std::uint64_t field(std::string_view status, std::string_view name);

/// The text of a `stat` file from the field with this number on, as proc(5) counts them. It must be 3 or
/// more.
std::string_view stat_from(std::string_view stat, int index);

}  // namespace gavel::supervisor::proc
