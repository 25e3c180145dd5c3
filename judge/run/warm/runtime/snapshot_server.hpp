#pragma once

#include <csignal>

#include "judge/run/warm/runtime/address_space.hpp"
#include "judge/run/warm/runtime/cases.hpp"

// What the snapshot server shares with its emulation of system calls.
namespace gavel::warm {

/// All that must outlive a case. It lies in memory of its own, which the snapshot leaves out.
struct SnapshotServer {
  Cases cases;
  Context program;   ///< Where each case starts.
  Resources before;  ///< What the process had used when the case started.
  int status;
  volatile bool in_case;  ///< The program's code is running, so the timer may end the case.
  bool past_first_case;
  bool changed_descriptors;
  bool wrote_files;
  unsigned lent;  ///< A bit for the descriptor of each attachment that this case has opened.
  List<Span, 16> mapped_files;
  Snapshot snapshot;
  AddressSpace address_space;
  alignas(kPage) char stack[256 * 1024];
  alignas(kPage) char signal_stack[256 * 1024];
};

/// Null unless a snapshot is being served.
extern SnapshotServer* server;

// These two must be called on one of the runtime's own stacks, and never return to a signal handler.

/// Undoes the case that was running, and starts the one that is due.
[[noreturn]] void start_next_case(const Resources& now);
[[noreturn]] void end_case(Result result, int status = 0);

/// The kernel's form of `struct sigaction`.
struct SignalAction {
  void (*handler)(int, siginfo_t*, void*);
  unsigned long flags;
  void (*restorer)();
  std::uint64_t mask;
};

struct SystemCall {
  long number;
  long arguments[6];

  long perform() const {
    return sys(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
  }
  /// The first two arguments, as an address and a size.
  Span span() const {
    return {reinterpret_cast<char*>(arguments[0]), static_cast<std::size_t>(arguments[1])};
  }
};

/// Raises SIGSYS from now on for every system call that could leave something behind.
bool trap_system_calls();
/// Does a trapped call in a way that can be undone and returns its result, or else ends the case.
long emulate(const SystemCall& call);
/// Emulates `brk`.
char* move_case_break(char* wanted);

}  // namespace gavel::warm
