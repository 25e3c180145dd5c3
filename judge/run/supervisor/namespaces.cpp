#include "judge/run/supervisor/namespaces.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "judge/run/supervisor/jail.hpp"
#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {
namespace {

void write_setting(const std::string& file, const std::string& text) {
  Descriptor(checked(::open(file.c_str(), O_WRONLY | O_CLOEXEC), file)).write_all(text, file);
}

void set_up(uid_t user, gid_t group) {
  // Any user but 0 will do: it makes `execve` drop the capabilities that the supervisor holds in here.
  write_setting("/proc/self/setgroups", "deny");
  write_setting("/proc/self/uid_map", "1000 " + std::to_string(user) + " 1");
  write_setting("/proc/self/gid_map", "1000 " + std::to_string(group) + " 1");
  checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "making mounts private");
  checked(::mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, "subset=pid,hidepid=ptraceable"),
          "mounting /proc");
  Jail::set_up();
}

}  // namespace

PidCounter PidCounter::open() {
  PidCounter counter;
  counter.setting_ = Descriptor(::open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC));
  // Some systems let the file be opened, and then refuse to write it.
  if (::pwrite(counter.setting_.get(), "1", 1, 0) != 1) return {};
  return counter;
}

void PidCounter::scramble() const {
  if (!setting_) return;
  std::uint16_t random = 0;
  checked(::getrandom(&random, sizeof random, 0), "getrandom");
  const std::string last = std::to_string(1 + random % 16384);
  checked(::pwrite(setting_.get(), last.data(), last.size(), 0), "setting the next pid");
}

std::optional<std::string> serve_in_namespaces(const std::function<void(PidCounter)>& serve) {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
  const Descriptor failure_reader(ends[0]);
  Descriptor failure_writer(ends[1]);
  const uid_t user = ::geteuid();
  const gid_t group = ::getegid();

  constexpr long flags =
      CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD;
  const auto child = static_cast<pid_t>(::syscall(SYS_clone, flags, 0, 0, 0, 0));
  if (child < 0) return std::string("creating a user namespace: ") + std::strerror(errno);
  if (child == 0) {
    PidCounter pids;
    try {
      checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
      pids = PidCounter::open();
      set_up(user, group);
    } catch (const std::exception& error) {
      failure_writer.write_all(error.what(), "write");
      ::_exit(1);
    }
    serve(std::move(pids));
    ::_exit(0);
  }

  failure_writer = {};
  std::array<char, 512> reason{};
  const auto length = checked(::read(failure_reader.get(), reason.data(), reason.size()), "read");
  checked(::waitpid(child, nullptr, 0), "waitpid");
  if (length == 0) return std::nullopt;
  return std::string(reason.data(), length);
}

}  // namespace gavel::supervisor
