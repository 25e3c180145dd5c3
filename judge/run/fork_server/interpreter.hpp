#pragma once

#include <string_view>

/// What the fork server does inside CPython, in the order of these functions.
namespace gavel::fork_server {

/// Takes over an interpreter that is about to open its script, and imports `modules`, a list that ends with
/// an empty name. Returns false if that fails, or if the version is not one that is known to work.
bool import_modules(const char* modules);

/// Loads forked_run.py from this descriptor, and closes that. The interpreter may be forked from then on.
bool prepare_for_forks(int python_part);

/// In a child: makes the interpreter look as if it had been started for this run. `texts` are those of a
/// Request. Returns false if it cannot.
bool adopt_run(std::string_view texts);

/// Runs the script, or the code after "-c", and ends the process as CPython would. `arguments` are the
/// program's, each with a NUL after it.
[[noreturn]] void run_program(const char* arguments);

}  // namespace gavel::fork_server
