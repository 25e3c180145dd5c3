#pragma once

#include <cstdint>

namespace gavel::supervisor {

/// The layers that this supervisor found to work, and what they allow.
struct Layers {
  bool namespaces = false;
  int landlock_abi = 0;  ///< 0 without Landlock.
  bool seccomp = false;
  std::uint64_t filter_key = 0;  ///< See `load_syscall_filter`.
  bool many_processes = false;
  bool fork_servers = false;  ///< It keeps some, which its programs must not reach.
};

}  // namespace gavel::supervisor
