#pragma once

#include "judge/run/warm/runtime/cases.hpp"

namespace gavel::warm {

// Each of these returns once for every case, with the process as it was at the call, and gives the case's
// argument. The case ends when the program exits.

/// Restores the memory of this one process between cases.
const char* serve_from_snapshot(const Cases& cases);

/// Ends the case, if a snapshot is being served, or else the process.
[[noreturn]] void exit_process(int status);

/// Does what the `brk` system call does, in a way that a snapshot can undo if one is being served.
char* move_break(char* wanted);

/// Forks for each case.
const char* serve_by_forking(Cases& cases);

/// Takes over the process's descriptors and serves in the run mode that Gavel asked for.
inline const char* serve() {
  Cases cases{};
  cases.open();
  return cases.mode() == RunMode::snapshot ? serve_from_snapshot(cases) : serve_by_forking(cases);
}

}  // namespace gavel::warm
