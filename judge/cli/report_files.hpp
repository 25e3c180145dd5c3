#pragma once

#include <functional>
#include <string>

#include "judge/cli/command.hpp"

/// The options that name a file to write results to.
namespace gavel::cli {

namespace options {
Option report();
Option junit();
Option csv();
}  // namespace options

/// Refuses, before the work and not after it, a file of these options that cannot or should not be written.
void check_report_files(const Arguments& arguments);

/// Writes what `make` returns to the file of `option`, if that is given. If that fails, it throws
/// std::system_error, and an earlier file stays as it was.
void write_report_file(const Arguments& arguments, const std::string& option,
                       const std::function<std::string()>& make);

}  // namespace gavel::cli
