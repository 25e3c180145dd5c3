#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "judge/run/supervisor/shared_memory.hpp"
#include "judge/run/supervisor/spawn.hpp"

namespace gavel::supervisor {

/// Measures the CPU time, the memory and the files of a running program.
class Meter {
 public:
  struct Reading {
    Duration cpu{};
    Bytes memory;
    Bytes files;  ///< The room taken in the working folder, by deleted files too.
    int tasks = 0;
  };

  Meter(pid_t program, bool many_processes, const Launch& launch, const WorkFolder& work);

  std::vector<pid_t> processes() const;

  /// `files` is the room that the working folder itself reports as taken.
  Reading read(Bytes files);

  /// Call it before a thread of the program is allowed to make a shared mapping.
  void expect_shared_mapping(pid_t thread, Bytes length);

  /// The peak of the program's own memory, given the kernel's peak, which counts mapped input too.
  Bytes peak(Bytes kernel_peak) const;

 private:
  /// What a program holds apart from its private pages. Several of its processes may hold the same thing.
  struct Holdings {
    SharedMemory::Extents shared;
    std::map<ino_t, Bytes> buffers;        ///< The capacity of each pipe and socket.
    std::map<ino_t, Bytes> deleted_files;  ///< Those on disk that are still open.
  };

  void add_descriptors(const std::string& process, Holdings& holdings) const;
  /// Returns how much input the process maps.
  Bytes add_mappings(const std::string& process, Holdings& holdings) const;

  pid_t program_;
  bool many_processes_;
  const Launch& launch_;
  const WorkFolder& work_;
  SharedMemory shared_;
  Bytes most_input_mapped_;
  Bytes peak_;
};

}  // namespace gavel::supervisor
