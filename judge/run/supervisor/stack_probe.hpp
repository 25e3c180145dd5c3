#pragma once

#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <string>

#include "judge/run/supervisor/layers.hpp"
#include "judge/run/supervisor/proc.hpp"
#include "judge/system/units.hpp"

// One large local array takes a program past `ulimit -s` without touching the pages in between, so its crash
// looks like any other. Only a tracer can see where the stack pointer was.

namespace gavel::supervisor {

/// Makes the calling process stop for the supervisor at each signal. It does nothing where tracing is denied.
inline void ask_to_be_traced(const Layers& layers) {
  ::syscall(SYS_ptrace, PTRACE_TRACEME, 0, 0, 0, layers.filter_key);
}

/// Resumes a traced program that has stopped for a signal. If that is SIGSEGV, returns how deep its stack
/// was.
inline Bytes resume_traced(pid_t program, const Layers& layers) {
  siginfo_t stop{};
  if (::waitid(P_PID, program, &stop, WSTOPPED | WNOHANG) != 0 || stop.si_pid == 0) return {};
  Bytes depth;
  if (stop.si_status == SIGSEGV) {
    constexpr int kStackStart = 28;
    const std::string folder = proc::folder_of(program);
    const Bytes start{proc::number(proc::stat_from(proc::read(folder + "/stat"), kStackStart))};
    // Outside a system call, this file holds "-1 0xSTACK_POINTER 0xPROGRAM_COUNTER".
    const std::string registers = proc::read(folder + "/syscall");
    if (std::string_view rest = registers; proc::take(rest, 'x') == "-1 0")
      depth = start.beyond(Bytes{proc::number(rest, 16)});
  }
  // SIGTRAP comes from being traced through `execve`, and is not the program's.
  ::syscall(SYS_ptrace, PTRACE_CONT, program, 0, stop.si_status == SIGTRAP ? 0 : stop.si_status,
            layers.filter_key);
  return depth;
}

}  // namespace gavel::supervisor
