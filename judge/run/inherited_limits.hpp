// The limits that the `ulimit` of Gavel's caller puts on programs. A supervisor raises the soft limits of
// its programs as far as the hard limits allow, except those on address space.

#pragma once

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <optional>

#include "judge/run/limits.hpp"
#include "judge/system/descriptor.hpp"

namespace gavel {

inline rlimit inherited_limit(int resource) {
  rlimit limit{};
  checked(::getrlimit(resource, &limit), "getrlimit");
  return limit;
}

inline void raise_soft_limit(int resource) {
  const rlim_t most = inherited_limit(resource).rlim_max;
  const rlimit raised{most, most};
  checked(::setrlimit(resource, &raised), "setrlimit");
}

/// The address space that `ulimit -v` and `ulimit -d` leave each program, if either sets a bound.
inline std::optional<Bytes> address_space_cap() {
  const rlim_t cap = std::min(inherited_limit(RLIMIT_AS).rlim_cur, inherited_limit(RLIMIT_DATA).rlim_cur);
  return cap == RLIM_INFINITY ? std::nullopt : std::optional(Bytes{cap});
}

/// From this cap on, the supervisor sees which mappings are refused. Under a lower one its own heap might
/// need a mapping, and it would wait for itself.
constexpr Bytes kLowestWatchedCap = mib(64);

/// Whether `ulimit -u`, which counts all of the user's threads, is low enough for programs to reach it.
inline bool tasks_are_scarce() {
  struct sysinfo machine {};
  checked(::sysinfo(&machine), "sysinfo");
  return inherited_limit(RLIMIT_NPROC).rlim_max < rlim_t{machine.procs} + rlim_t{4} * kMostTasks;
}

/// How many descriptors each process of a run may have open, unless `ulimit -n` is lower.
constexpr rlim_t most_descriptors(bool many_processes) { return many_processes ? 1024 : 128; }

}  // namespace gavel
