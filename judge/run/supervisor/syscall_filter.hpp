#pragma once

#include <cstdint>

namespace gavel::supervisor {

struct FilterPolicy {
  bool jailed = false;          ///< Namespaces hide other processes, and mounts keep files from changing.
  bool many_processes = false;  ///< Programs may start processes, and not only threads.
  bool fork_servers = false;    ///< The supervisor starts some.
};

/// Loads the list of allowed system calls into the supervisor, for its programs to inherit: loading it for
/// each run would cost more than the run. The supervisor needs a few calls that programs may not make, such
/// as `clone` for a process. The filter lets those pass if their first unused argument is the random key
/// returned here, which no program can learn. Throws if the filter cannot be loaded or does not deny what it
/// should.
std::uint64_t load_syscall_filter(const FilterPolicy& policy);

}  // namespace gavel::supervisor
