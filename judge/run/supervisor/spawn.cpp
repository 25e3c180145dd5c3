#include "judge/run/supervisor/spawn.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "judge/run/supervisor/landlock.hpp"
#include "judge/run/supervisor/syscall_filter.hpp"

namespace gavel::supervisor {
namespace {

/// Shared by the supervisor and its child, which runs in the supervisor's memory until `execve`.
struct Birth {
  const Launch& launch;
  const View& view;
  const Layers& layers;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::vector<int> descriptors;
  std::string work;
  std::string failure;
};

std::vector<char*> pointers(const std::vector<std::string>& texts) {
  std::vector<char*> result;
  result.reserve(texts.size() + 1);
  for (const std::string& text : texts) result.push_back(const_cast<char*>(text.c_str()));
  result.push_back(nullptr);
  return result;
}

void set_limit(int resource, rlim_t value) {
  rlimit limit{};
  checked(::getrlimit(resource, &limit), "getrlimit");
  limit.rlim_cur = std::min(value, limit.rlim_max);
  // Solutions often ask for a larger stack, and fail if refused. What they use of it is measured anyway.
  if (resource != RLIMIT_STACK) limit.rlim_max = limit.rlim_cur;
  checked(::setrlimit(resource, &limit), "setrlimit");
}

void set_limits(const Launch& launch, const Layers& layers) {
  const Limits& limits = launch.limits;
  set_limit(RLIMIT_CORE, 0);
  // A little past the memory limit, so that endless recursion is seen to break that limit.
  set_limit(RLIMIT_STACK, (limits.memory + mib(8)).count);
  set_limit(RLIMIT_FSIZE, launch.largest_file.count);
  // This also bounds the memory in pipes and sockets.
  set_limit(RLIMIT_NOFILE, layers.many_processes ? 1024 : 128);
  // The supervisor acts long before these two; they are for when it cannot.
  set_limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.kill_after()).count() + 2);
  if (layers.namespaces) set_limit(RLIMIT_NPROC, 4 * kMostTasks);
}

void place_descriptors(std::vector<int>& descriptors) {
  const auto count = static_cast<int>(descriptors.size());
  for (int& fd : descriptors) {
    if (fd < count) fd = checked(::fcntl(fd, F_DUPFD_CLOEXEC, count), "dup");
  }
  for (int target = 0; target < count; ++target) checked(::dup2(descriptors[target], target), "dup2");
}

void become_program(Birth& birth) {
  const Layers& layers = birth.layers;
  checked(::syscall(SYS_setpgid, 0, 0, 0, layers.filter_key), "setpgid");
  checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  if (birth.view.root() != nullptr) checked(::chroot(birth.view.root()), "chroot");
  checked(::chdir(birth.work.c_str()), "chdir");
  if (layers.landlock_abi > 0) enter_landlock(layers.landlock_abi, birth.view);
  if (layers.seccomp && !layers.namespaces && layers.landlock_abi < kLandlockScopesSignals) confine_signals();
  // Every other descriptor of the supervisor closes on exec.
  place_descriptors(birth.descriptors);
  set_limits(birth.launch, layers);
  // A process that Gavel is just starting may for a moment hold a new binary open for writing.
  for (int attempt = 0; attempt < 200; ++attempt) {
    ::execve(birth.arguments[0], birth.arguments.data(), birth.environment.data());
    if (errno != ETXTBSY) break;
    ::usleep(1000);
  }
  checked(-1, "cannot start " + birth.launch.arguments[0]);
}

int child_main(void* shared) {
  auto& birth = *static_cast<Birth*>(shared);
  try {
    become_program(birth);
  } catch (const std::exception& error) {
    birth.failure = error.what();
  }
  return 1;
}

}  // namespace

Child spawn(const Launch& launch, const View& view, const Layers& layers) {
  Birth birth{launch,
              view,
              layers,
              pointers(launch.arguments),
              pointers(launch.environment),
              launch.descriptors,
              view.work_name(),
              {}};
  alignas(16) static std::array<char, kib(256).count> stack;
  int exited = -1;
  // The key fills both the arguments that these flags leave unused, whose order depends on the architecture.
  const pid_t pid =
      checked(::clone(child_main, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD,
                      &birth, &exited, layers.filter_key, layers.filter_key),
              "starting a process");
  Child child{pid, Descriptor(exited)};
  if (!birth.failure.empty()) {
    ::waitpid(pid, nullptr, 0);
    throw std::runtime_error(birth.failure);
  }
  return child;
}

}  // namespace gavel::supervisor
