#pragma once

#include <cstdint>
#include <string_view>

#include "judge/system/units.hpp"

namespace gavel {

/// What one run may use. All of it is enforced while the program runs.
struct Limits {
  Duration cpu = std::chrono::seconds(1);  ///< Over all threads and processes.
  Bytes memory = mib(256);                 ///< Peak memory of its own; the stack may take all of it.
  Bytes output = mib(64);                  ///< Standard output, or the named output file.
  Bytes folder = mib(64);  ///< Room in the working folder, on top of `output` and the files put there.
  Duration grace{};        ///< Added to the wall-clock cap of a program that waits for another.

  /// A program may finish a little late, so that a near miss can be told from a clear one.
  Duration kill_after() const { return scaled(cpu, 1.3); }
  /// The wall-clock cap, for programs that sleep or wait. Time spent waiting for a core does not count.
  Duration wall() const { return 2 * cpu + std::chrono::seconds(1) + grace; }
  /// The most that a program may write to its working folder, and so to any one file.
  Bytes writable() const { return folder + output; }
};

/// Threads and processes that a run may have at one time.
constexpr int kMostTasks = 256;

/// At the start of an argument, this stands for the absolute path of the run's working folder.
constexpr std::string_view kWorkingFolderMark = "{gavel working folder}";

/// How a run ended. Where several apply, a broken limit comes before the signal that it caused.
enum class Ending : std::uint8_t {
  exited,       ///< With the status in `code`.
  signalled,    ///< By the signal in `code`.
  thread_died,  ///< It exited with status 0 and no output, after an uncaught exception in a thread.
  late,         ///< It finished, but over the CPU limit.
  out_of_time,  ///< Killed for its CPU time.
  idle,         ///< Killed at the wall-clock cap.
  starved,      ///< Killed far past the wall-clock cap, having got little CPU on a busy machine.
  host_limit,   ///< It failed at a limit that Gavel itself was started under; `code` is ulimit's option.
  out_of_memory,
  too_much_output,
  too_many_tasks,
  folder_full,
  stopped,             ///< Gavel no longer wanted it.
  disk_full,           ///< The disk under the working folder had less room than the limits allow.
  host_out_of_memory,  ///< The kernel killed it, within its limits, because the machine had no memory left.
  files_vanished,      ///< Its own files or its toolchain were deleted or replaced.
};

/// How a run ended and what it used.
struct Usage {
  Ending ending = Ending::exited;
  int code = 0;
  Duration cpu{};
  Duration wall{};
  Bytes memory;
  bool contended = false;  ///< It reached the wall-clock cap while cores were scarce.

  bool succeeded() const { return ending == Ending::exited && code == 0; }
  /// It ended by itself with an error, and not because Gavel killed it.
  bool crashed() const {
    return ending == Ending::signalled || ending == Ending::thread_died ||
           (ending == Ending::exited && code != 0);
  }
  /// The machine is to blame for the ending, so the run says nothing about the program. Ask this first:
  /// `timed_out` is true for a starved run too.
  bool machine_fault() const {
    return ending == Ending::starved || ending == Ending::host_limit || ending == Ending::disk_full ||
           ending == Ending::host_out_of_memory || ending == Ending::files_vanished;
  }
  bool timed_out() const {
    return ending == Ending::late || ending == Ending::out_of_time || ending == Ending::idle ||
           ending == Ending::starved;
  }
};

}  // namespace gavel
