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

#include "judge/run/inherited_limits.hpp"
#include "judge/run/supervisor/landlock.hpp"
#include "judge/run/supervisor/stack_probe.hpp"
#include "judge/run/supervisor/syscall_filter.hpp"

namespace gavel::supervisor {
namespace {

/// Shared by the supervisor and its child, which runs in the supervisor's memory until `execve`.
struct ChildSetup {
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
  rlimit limit = inherited_limit(resource);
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
  set_limit(RLIMIT_FSIZE, limits.writable().count);
  set_limit(RLIMIT_NOFILE, most_descriptors(layers.many_processes));
  // The supervisor acts long before the limits on time and tasks. They are for when it cannot.
  set_limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.kill_after()).count() + 2);
  // Without namespaces the next two would count what all of the user's programs have together.
  if (!layers.namespaces) return;
  set_limit(RLIMIT_NPROC, 4 * kMostTasks);
  // This bounds the kernel's memory for timers and queued signals.
  set_limit(RLIMIT_SIGPENDING, 4 * kMostTasks);
}

void place_descriptors(std::vector<int>& descriptors) {
  const auto count = static_cast<int>(descriptors.size());
  for (int& fd : descriptors) {
    if (fd < count) fd = checked(::fcntl(fd, F_DUPFD_CLOEXEC, count), "dup");
  }
  for (int target = 0; target < count; ++target) checked(::dup2(descriptors[target], target), "dup2");
}

void become_program(ChildSetup& setup) {
  const Layers& layers = setup.layers;
  checked(::syscall(SYS_setpgid, 0, 0, 0, layers.filter_key), "setpgid");
  checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  if (setup.launch.traced) ask_to_be_traced(layers);
  if (setup.view.root() != nullptr) checked(::chroot(setup.view.root()), "chroot");
  checked(::chdir(setup.work.c_str()), "chdir");
  if (layers.landlock_abi > 0) enter_landlock(layers.landlock_abi, setup.view);
  if (layers.seccomp && !layers.namespaces && layers.landlock_abi < kLandlockScopesSignals) confine_signals();
  // Every other descriptor of the supervisor closes on exec.
  place_descriptors(setup.descriptors);
  set_limits(setup.launch, layers);
  // A process that Gavel is just starting may for a moment hold a new binary open for writing.
  for (int attempt = 0; attempt < 200; ++attempt) {
    ::execve(setup.arguments[0], setup.arguments.data(), setup.environment.data());
    if (errno != ETXTBSY) break;
    ::usleep(1000);
  }
  checked(-1, "cannot start " + setup.launch.arguments[0]);
}

int child_main(void* shared) {
  auto& setup = *static_cast<ChildSetup*>(shared);
  try {
    become_program(setup);
  } catch (const std::exception& error) {
    setup.failure = error.what();
  }
  return 1;
}

/// Runs `body` in a new process that shares the supervisor's memory, and returns once that process has ended
/// or called `execve`.
pid_t start_child(int (*body)(void*), void* argument, Descriptor& exited, const Layers& layers) {
  alignas(16) static std::array<char, kib(256).count> stack;
  int pidfd = -1;
  // The key fills both the arguments that these flags leave unused, whose order depends on the architecture.
  const pid_t pid = ::clone(body, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD,
                            argument, &pidfd, layers.filter_key, layers.filter_key);
  if (pid > 0) exited = Descriptor(pidfd);
  return pid;
}

}  // namespace

Child spawn(const Launch& launch, const View& view, const Layers& layers) {
  ChildSetup setup{launch,
                   view,
                   layers,
                   pointers(launch.arguments),
                   pointers(launch.environment),
                   launch.descriptors,
                   view.work_name(),
                   {}};
  Child child;
  child.pid = checked(start_child(child_main, &setup, child.exited, layers), "starting a process");
  if (!setup.failure.empty()) {
    ::waitpid(child.pid, nullptr, 0);
    throw std::runtime_error(setup.failure);
  }
  return child;
}

bool can_start_task(const Layers& layers) {
  Descriptor exited;
  const pid_t pid = start_child([](void*) { return 0; }, nullptr, exited, layers);
  if (pid < 0) return errno != EAGAIN;
  ::waitpid(pid, nullptr, 0);
  return true;
}

}  // namespace gavel::supervisor
