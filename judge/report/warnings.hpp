#pragma once

#include <string>
#include <vector>

namespace gavel::report {

/// Writes a warning to standard error, and keeps it for a web page, whose reader never saw the terminal.
void show_warning(const std::string& text);

/// Those that have been shown, in order.
std::vector<std::string> shown_warnings();

/// For a command that is run again in the same process.
void forget_warnings();

}  // namespace gavel::report
