#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "judge/system/units.hpp"

namespace gavel::supervisor {

/// Every process below the supervisor. Orphans come to it, so that is all that the program has started.
std::vector<pid_t> descendants();

/// Measures a running program through /proc.
class Meter {
 public:
  struct Reading {
    Duration cpu{};
    Bytes memory;
    int tasks = 0;
  };

  /// `work` is the working folder as the program names it.
  Meter(pid_t program, bool many_processes, std::string work);

  Reading read();

  /// The longest that a thread of the program has so far waited for a core.
  Duration waited_for_core() const;

  /// The peak of the program's own memory, given the kernel's peak, which counts mapped input too.
  Bytes peak(Bytes kernel_peak) const;

 private:
  struct Mappings {
    std::uint64_t data = 0;    ///< Inputs, outputs and files of the working folder.
    std::uint64_t shared = 0;  ///< Shared anonymous memory, which lives on when its pages are unmapped.
  };

  std::vector<pid_t> processes() const;
  void add_process(pid_t pid, Reading& reading);
  Mappings mappings(const std::string& process) const;

  pid_t program_;
  bool many_processes_;
  std::string work_;
  std::uint64_t last_backed_ = 0;
  Mappings mapped_;  ///< The program's, when its file-backed memory last changed.
  std::uint64_t most_data_mapped_ = 0;
  Bytes peak_;
};

}  // namespace gavel::supervisor
