#pragma once

#include <string>
#include <vector>

namespace gavel::report {

/// Writes a warning to standard error, and keeps it for a web page, whose reader never saw the terminal.
void show_warning(const std::string& text);

/// Those that this process has shown, in order.
std::vector<std::string> shown_warnings();

}  // namespace gavel::report
