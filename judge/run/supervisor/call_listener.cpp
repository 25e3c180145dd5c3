#include "judge/run/supervisor/call_listener.hpp"

#include <linux/seccomp.h>
#include <malloc.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "judge/run/inherited_limits.hpp"
#include "judge/run/supervisor/proc.hpp"
#include "judge/run/supervisor/seccomp_filter.hpp"

namespace gavel::supervisor {
namespace {

/// When a smaller allocation fails, the C library tries a mapping of this size before it gives up.
constexpr Bytes kLargeMapping = mib(1);

PendingCall decode(const seccomp_notif& notice) {
  PendingCall call;
  call.thread = static_cast<pid_t>(notice.pid);
  const auto& arguments = notice.data.args;
  const Bytes length{arguments[1]};
  const bool writable = (arguments[2] & PROT_WRITE) != 0;
  if (notice.data.nr == SYS_mmap) {
    const bool shared = (arguments[3] & MAP_SHARED) != 0;
    if (shared) call.shared_mapping = length;
    if ((arguments[3] & MAP_FIXED) == 0) call.address_space = length;
    if (writable && !shared) call.data = length;
  } else if (notice.data.nr == SYS_mremap) {
    call.address_space = call.data = Bytes{arguments[2]}.beyond(length);
  } else if (notice.data.nr == SYS_mprotect) {
    if (writable) call.data = length;
  } else {
    call.starts_thread = true;
  }
  return call;
}

}  // namespace

bool PendingCall::exceeds_ulimit() const {
  if (!address_space_cap()) return false;
  const std::string status = proc::read(proc::folder_of(thread) + "/status");
  const auto exceeds = [&](int resource, std::string_view used, Bytes more) {
    return more > Bytes{inherited_limit(resource).rlim_cur}.beyond(kib(proc::field(status, used)));
  };
  return exceeds(RLIMIT_AS, "\nVmSize:", address_space) || exceeds(RLIMIT_DATA, "\nVmData:", data);
}

CallListener CallListener::install() {
  CallListener listener;
  try {
    SeccompFilter filter(SCMP_ACT_ALLOW);
    filter.add(SCMP_ACT_NOTIFY, {"mmap"}, {bits(3, MAP_SHARED, MAP_SHARED)});
    if (address_space_cap().value_or(Bytes{}) >= kLowestWatchedCap) {
      // The supervisor is under the filter too, so its own heap must grow without `mmap`.
      ::mallopt(M_MMAP_MAX, 0);
      filter.add(SCMP_ACT_NOTIFY, {"mmap", "mprotect"}, {{1, SCMP_CMP_GE, kLargeMapping.count, 0}});
      filter.add(SCMP_ACT_NOTIFY, {"mremap"}, {{2, SCMP_CMP_GE, kLargeMapping.count, 0}});
    }
    if (tasks_are_scarce()) filter.add(SCMP_ACT_NOTIFY, {"clone"}, {bits(0, CLONE_THREAD, CLONE_THREAD)});
    filter.load();
    listener.listener_ = Descriptor(filter.listener());
  } catch (const std::runtime_error&) {
    // Shared mappings are then charged as far as /proc shows them.
    return {};
  }
  return listener;
}

void CallListener::admit(const std::function<void(const PendingCall&)>& inspect) const {
  // Either request fails if a signal has interrupted the call, which the program then makes again.
  seccomp_notif notice{};
  if (::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) return;
  inspect(decode(notice));
  seccomp_notif_resp answer{notice.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

}  // namespace gavel::supervisor
