#include "judge/run/inherited_limits.hpp"

#include <sys/resource.h>

#include <csignal>

#include "judge/system/descriptor.hpp"

namespace gavel {
namespace {

rlimit inherited(int resource) {
  rlimit limit{};
  checked(::getrlimit(resource, &limit), "getrlimit");
  return limit;
}

/// The option of `ulimit` that is to blame, or 0. Programs get all the stack and time that the hard limits
/// allow.
char culprit(const Limits& limits, const Usage& run) {
  const bool signalled = run.ending == Ending::signalled;
  const bool refused = run.ending == Ending::out_of_memory && run.memory <= limits.memory;
  if (!signalled && !refused) return 0;

  // Half of a limit will do: the kernel counts time by ticks, and a stack has gaps.
  const Bytes stack{inherited(RLIMIT_STACK).rlim_max};
  if (run.code == SIGSEGV && stack < limits.memory && run.memory + run.memory > stack) return 's';
  const auto time = static_cast<double>(inherited(RLIMIT_CPU).rlim_max);
  if (run.code == SIGKILL && 2 * seconds(run.cpu) > time) return 't';
  return address_space_cap().value_or(Bytes{UINT64_MAX}) < limits.memory + limits.memory ? 'v' : 0;
}

}  // namespace

std::optional<Bytes> address_space_cap() {
  const rlim_t cap = std::min(inherited(RLIMIT_AS).rlim_cur, inherited(RLIMIT_DATA).rlim_cur);
  return cap == RLIM_INFINITY ? std::nullopt : std::optional(Bytes{cap});
}

void blame_inherited_limits(const Limits& limits, Usage& run) {
  if (const char option = culprit(limits, run)) {
    run.ending = Ending::host_limit;
    run.code = static_cast<unsigned char>(option);
  }
}

}  // namespace gavel
