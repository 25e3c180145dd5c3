#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/run/limits.hpp"
#include "judge/run/supervisor/view.hpp"

namespace gavel::supervisor {

/// The layers that this supervisor found to work.
struct Layers {
  bool namespaces = false;
  int landlock_abi = 0;  ///< 0 without Landlock.
  bool seccomp = false;
  std::uint64_t filter_key = 0;
  bool many_processes = false;
};

struct Launch {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::vector<int> descriptors;  ///< What the program gets as 0, 1, 2 and so on.
  Limits limits;
  Bytes largest_file;
};

struct Child {
  pid_t pid = 0;
  Descriptor exited;  ///< Becomes readable when the process has ended.
};

/// Starts a program inside all the layers, as the leader of a process group. Throws if it cannot start.
Child spawn(const Launch& launch, const View& view, const Layers& layers);

}  // namespace gavel::supervisor
