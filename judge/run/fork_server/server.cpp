// The library that makes a fork server of CPython. The interpreter starts in its usual way, up to where it
// opens its script. There this library takes over, and forks it for each run. protocol.hpp says how it is
// asked to.

#include <dlfcn.h>
#include <linux/capability.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "judge/run/fork_server/interpreter.hpp"
#include "judge/run/fork_server/protocol.hpp"
#include "judge/run/packet.hpp"

namespace gavel::fork_server {
namespace {

/// No program may learn this. So it has no other copy: the kernel writes it here, only `call_with_key` reads
/// it, and a child wipes it before it runs anything.
volatile std::uint64_t filter_key = 0;

std::array<char, messages::kLargestPacket> packet_bytes;

/// Makes a system call with the key as its fourth argument.
long call_with_key(long number, long first, long second) {
  asm volatile("mov %[key], %%r10; syscall; xor %%r10d, %%r10d"
               : "+a"(number)
               : "D"(first), "S"(second), "d"(0L), [key] "m"(filter_key)
               : "rcx", "r10", "r11", "memory");
  return number;
}

/// Where the C library keeps the number of the first thread. Its own `fork`, which the filter refuses, would
/// renew that in a child. Null if it is not found.
pid_t* find_thread_number() {
  constexpr std::size_t kLookedAt = 256;
  const auto clock_of_thread = [] {
    clockid_t clock = 0;
    ::pthread_getcpuclockid(::pthread_self(), &clock);
    return clock;
  };
  const clockid_t usual = clock_of_thread();
  auto* const first = reinterpret_cast<pid_t*>(::pthread_self());
  for (volatile pid_t* place = first; place < first + kLookedAt; ++place) {
    const pid_t number = *place;
    if (number != ::getpid()) continue;
    *place = number + 1;
    const bool is_it = clock_of_thread() != usual;
    *place = number;
    if (is_it) return const_cast<pid_t*>(place);
  }
  return nullptr;
}

/// A child does not inherit the resident pages of a mapped file that has never been written to, so it would
/// seem to need several MiB less than after an ordinary start. One write to each such mapping, of the byte
/// that is there, has them inherited.
bool make_mapped_files_inherited() {
  FILE* maps = std::fopen("/proc/self/maps", "re");
  if (maps == nullptr) return false;
  const std::size_t size = std::fread(packet_bytes.data(), 1, packet_bytes.size() - 1, maps);
  packet_bytes[size] = '\0';
  std::fclose(maps);
  // A line is "START-END ACCESS OFFSET DEVICE INODE PATH".
  char* rest = nullptr;
  for (char* line = ::strtok_r(packet_bytes.data(), "\n", &rest); line != nullptr;
       line = ::strtok_r(nullptr, "\n", &rest)) {
    const std::uintptr_t start = std::strtoul(line, &line, 16);
    const std::size_t length = std::strtoul(line + 1, &line, 16) - start;
    const char* access = line + 1;
    // What is written to shared memory would pass from one run to the next.
    if (access[1] == 'w' && access[3] == 's') return false;
    if (std::strchr(access, '/') == nullptr || access[0] != 'r' || access[1] != '-' || access[3] != 'p')
      continue;
    const int protection = PROT_READ | (access[2] == 'x' ? PROT_EXEC : 0);
    auto* const mapping = reinterpret_cast<char*>(start);
    if (::mprotect(mapping, length, protection | PROT_WRITE) != 0) return false;
    volatile char* const byte = mapping;
    const char value = *byte;
    *byte = value;
    if (::mprotect(mapping, length, protection) != 0) return false;
  }
  return true;
}

bool drop_all_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  return call_with_key(SYS_capset, reinterpret_cast<long>(&header), reinterpret_cast<long>(none.data())) == 0;
}

/// The life of a child. `channel` is its socket to the supervisor.
[[noreturn]] void become_program(int channel) {
  messages::ReceivedPacket packet = messages::receive_packet(channel, packet_bytes);
  Request request;
  if (packet.size <= static_cast<ssize_t>(sizeof request) || packet.lost_descriptors) ::_exit(1);
  std::memcpy(&request, packet_bytes.data(), sizeof request);
  const std::string_view texts(packet_bytes.data() + sizeof request, packet.size - sizeof request);
  for (int* place : {&request.confinement.root, &request.confinement.landlock_rules}) {
    if (*place >= 0) *place = packet.descriptors[*place];
  }
  // The socket goes after the program's own descriptors, until the answer has been given.
  const std::size_t kept = request.program_descriptors + 1;
  packet.descriptors[kept - 1] = channel;
  if (call_with_key(SYS_setpgid, 0, 0) != 0 ||
      supervisor::confine(request.confinement, texts.data(), {packet.descriptors.data(), kept}) != nullptr ||
      !drop_all_capabilities() || ::syscall(SYS_close_range, kept, ~0U, 0) != 0)
    ::_exit(1);
  filter_key = 0;
  channel = static_cast<int>(kept - 1);

  const Answer answer{::getpid(), adopt_run(texts)};
  if (::write(channel, &answer, sizeof answer) != sizeof answer || !answer.runs) ::_exit(1);
  ::close(channel);
  run_program(texts.data() + std::strlen(texts.data()) + 1);
}

[[noreturn]] void serve() {
  pid_t* const thread_number = find_thread_number();
  if (thread_number == nullptr ||
      ::read(kControl, const_cast<std::uint64_t*>(&filter_key), sizeof filter_key) != sizeof filter_key ||
      ::read(kControl, packet_bytes.data(), packet_bytes.size()) <= 0 || !import_modules(packet_bytes.data()))
    ::_exit(1);
  const Ready ready{std::clock() * 1'000'000 / CLOCKS_PER_SEC};
  if (!prepare_for_forks(kPythonPart) || !make_mapped_files_inherited() ||
      ::write(kControl, &ready, sizeof ready) != sizeof ready)
    ::_exit(1);
  while (true) {
    char byte = 0;
    const messages::ReceivedPacket packet = messages::receive_packet(kControl, {&byte, 1});
    if (packet.descriptor_count != 1) ::_exit(0);
    // The child is the supervisor's, like any other program.
    if (call_with_key(SYS_clone, CLONE_PARENT | SIGCHLD, 0) == 0) {
      *thread_number = static_cast<pid_t>(::syscall(SYS_set_tid_address, thread_number));
      become_program(packet.descriptors[0]);
    }
    ::close(packet.descriptors[0]);
  }
}

using OpenFile = FILE*(const char*, const char*);
OpenFile* usual_fopen = nullptr;

/// This runs before Python reads its environment.
[[gnu::constructor]] void hide_library() {
  ::unsetenv("LD_PRELOAD");
  ::close(kLibrary);
}

}  // namespace
}  // namespace gavel::fork_server

extern "C" [[gnu::visibility("default")]] FILE* fopen64(const char* path, const char* mode) {
  using namespace gavel::fork_server;
  static bool is_serving = false;
  if (!is_serving && std::strcmp(path, kPlaceholder) == 0) {
    is_serving = true;
    serve();
  }
  if (usual_fopen == nullptr) usual_fopen = reinterpret_cast<OpenFile*>(::dlsym(RTLD_NEXT, "fopen64"));
  return usual_fopen(path, mode);
}
