#include "judge/run/supervisor/spawn.hpp"

#include <fcntl.h>
#include <linux/capability.h>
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

namespace gavel::supervisor {
namespace {

/// Shared by the supervisor and its child, which runs in the supervisor's memory until `execve`.
struct ChildSetup {
  const Launch& launch;
  const Confinement& confinement;
  const Layers& layers;
  bool keeps_chroot;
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

ResourceLimit limit_of(int resource, rlim_t value) {
  rlimit limit = inherited_limit(resource);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  // Solutions often ask for a larger stack, and fail if refused. What they use of it is measured anyway.
  if (resource != RLIMIT_STACK) limit.rlim_max = limit.rlim_cur;
  return {resource, limit};
}

decltype(Confinement::limits) limits_of(const Limits& limits, const Layers& layers) {
  return {
      limit_of(RLIMIT_CORE, 0),
      // A little past the memory limit, so that endless recursion is seen to break that limit.
      limit_of(RLIMIT_STACK, (limits.memory + mib(8)).count),
      limit_of(RLIMIT_FSIZE, limits.writable().count),
      limit_of(RLIMIT_NOFILE, most_descriptors(layers.many_processes)),
      // The supervisor acts long before the limits on time and tasks. They are for when it cannot.
      limit_of(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.kill_after()).count() + 2),
      // Without namespaces the next two would count what all of the user's programs have together.
      layers.namespaces ? limit_of(RLIMIT_NPROC, 4 * kMostTasks) : ResourceLimit(),
      // This bounds the kernel's memory for timers and queued signals.
      layers.namespaces ? limit_of(RLIMIT_SIGPENDING, 4 * kMostTasks) : ResourceLimit(),
  };
}

/// Keeps that one capability through `execve`. It also keeps programs, which lack it, from seeing the
/// process.
void keep_right_to_change_root(const Layers& layers) {
  constexpr std::uint32_t kRight = 1U << CAP_SYS_CHROOT;
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> rights{{{kRight, kRight, kRight}, {}}};
  checked(::syscall(SYS_capset, &header, rights.data(), 0, layers.filter_key), "capset");
  checked(::syscall(SYS_prctl, long{PR_CAP_AMBIENT}, long{PR_CAP_AMBIENT_RAISE}, long{CAP_SYS_CHROOT}, 0L, 0L,
                    layers.filter_key),
          "prctl");
}

void become_program(ChildSetup& setup) {
  const Layers& layers = setup.layers;
  checked(::syscall(SYS_setpgid, 0, 0, 0, layers.filter_key), "setpgid");
  if (setup.launch.traced) ask_to_be_traced(layers);
  // Every other descriptor of the supervisor closes on exec.
  if (const char* step = confine(setup.confinement, setup.work.c_str(), setup.descriptors)) checked(-1, step);
  if (setup.keeps_chroot) keep_right_to_change_root(layers);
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

Child spawn_confined(const Launch& launch, const View& view, const Confinement& confinement,
                     const Layers& layers, bool keeps_chroot) {
  ChildSetup setup{launch,
                   confinement,
                   layers,
                   keeps_chroot,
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

}  // namespace

void add_work_variables(std::vector<std::string>& environment, const View& view) {
  for (const char* name : {"HOME=", "TMPDIR="}) environment.push_back(name + view.work_name());
}

Confinement confinement_of(const Launch& launch, const View& view, const Descriptor& rules,
                           const Layers& layers) {
  const bool is_jailed = view.root() != nullptr;
  const bool has_neighbours = !layers.namespaces || layers.fork_servers;
  return {
      .root = is_jailed ? view.read_handles().at(0).get() : -1,
      .landlock_rules = rules.get(),
      .own_proc_access = is_jailed ? 0 : kLandlockReading,
      .confines_signals = layers.seccomp && has_neighbours && layers.landlock_abi < kLandlockScopesSignals,
      .limits = limits_of(launch.limits, layers)};
}

Child spawn(const Launch& launch, const View& view, const Layers& layers) {
  const Descriptor rules = layers.landlock_abi > 0 ? landlock_rules(layers.landlock_abi, view) : Descriptor();
  return spawn_confined(launch, view, confinement_of(launch, view, rules, layers), layers, false);
}

Child spawn_fork_server(const Launch& launch, const View& view, const Descriptor& rules,
                        const Layers& layers) {
  Confinement confinement = confinement_of(launch, view, rules, layers);
  // Its children could not undo these.
  confinement.confines_signals = false;
  for (ResourceLimit& limit : confinement.limits) {
    if (limit.resource != RLIMIT_CORE && limit.resource != RLIMIT_STACK) limit = {};
  }
  return spawn_confined(launch, view, confinement, layers, layers.namespaces);
}

bool can_start_task(const Layers& layers) {
  Descriptor exited;
  const pid_t pid = start_child([](void*) { return 0; }, nullptr, exited, layers);
  if (pid < 0) return errno != EAGAIN;
  ::waitpid(pid, nullptr, 0);
  return true;
}

}  // namespace gavel::supervisor
