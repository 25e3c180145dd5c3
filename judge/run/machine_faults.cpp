#include "judge/run/machine_faults.hpp"

#include <elf.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <initializer_list>

#include "judge/run/inherited_limits.hpp"

namespace gavel {
namespace {

/// A disk with less room than this fails writes of any size now and then.
constexpr Bytes kFullDisk = mib(1);

rlim_t hard_limit(int resource) { return inherited_limit(resource).rlim_max; }

std::uint64_t memory_kills() {
  std::ifstream counters("/proc/vmstat");
  std::uint64_t count = 0;
  for (std::string name; counters >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

std::uint64_t memory_kills_at_start() {
  static const std::uint64_t count = memory_kills();
  return count;
}

/// The address space that a binary's code and static arrays take. It is nothing for a script.
Bytes image_size(const std::string& program) {
  std::ifstream file(program, std::ios::binary);
  Elf64_Ehdr header{};
  file.read(reinterpret_cast<char*>(&header), sizeof header);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return {};
  file.seekg(static_cast<std::streamoff>(header.e_phoff));
  Bytes size;
  Elf64_Phdr segment{};
  for (int i = 0; i < header.e_phnum && file.read(reinterpret_cast<char*>(&segment), sizeof segment); ++i) {
    if (segment.p_type == PT_LOAD) size.count += segment.p_memsz;
  }
  return size;
}

void blame_ulimit(char option, Usage& run) {
  run.ending = Ending::host_limit;
  run.code = static_cast<unsigned char>(option);
}

/// Says, for each resource, whether the lack of it explains how a run ended.
class Diagnosis {
 public:
  Diagnosis(const RunRequest& request, const messages::Symptoms& symptoms, const RunResult& run)
      : request_(request), limits_(request.limits), symptoms_(symptoms), run_(run) {}

  bool disk() const {
    // A program may ignore a failed write, so even one that ends well may have left half an answer.
    if (symptoms_.free_disk < kFullDisk && symptoms_.wrote_files) return true;
    return symptoms_.free_disk < limits_.writable() && complains({"No space left on device"});
  }

  bool machine_memory() const {
    return (killed_by(SIGKILL) || complains({"Killed", "signal: killed", "SIGKILL"})) &&
           memory_kills() > memory_kills_at_start();
  }

  /// The option of `ulimit` that is to blame, or 0.
  char ulimit(Bytes largest_file) const {
    if (file_size(largest_file)) return 'f';
    if (run_.succeeded()) return 0;
    if (stack()) return 's';
    if (cpu_time()) return 't';
    if (tasks()) return 'u';
    if (descriptors()) return 'n';
    if (hard_limit(RLIMIT_SIGPENDING) < kMostTasks && complains({kTryAgain})) return 'i';
    if (!address_space()) return 0;
    return address_space_cap() == Bytes{inherited_limit(RLIMIT_AS).rlim_cur} ? 'v' : 'd';
  }

 private:
  static constexpr const char* kTryAgain = "esource temporarily unavailable";
  /// All that Free Pascal says, whatever kept its linker from finishing.
  static constexpr const char* kNoLinker = "Can't call the linker";

  bool killed_by(int signal) const { return run_.ending == Ending::signalled && run_.code == signal; }
  bool refused_memory() const { return run_.ending == Ending::out_of_memory; }

  bool complains(std::initializer_list<const char*> phrases) const {
    return !run_.succeeded() && std::ranges::any_of(phrases, [&](const char* phrase) {
      return run_.errors.find(phrase) != std::string::npos;
    });
  }

  bool file_size(Bytes largest_file) const {
    const Bytes cap{hard_limit(RLIMIT_FSIZE)};
    return cap < limits_.writable() &&
           (largest_file >= cap || killed_by(SIGXFSZ) ||
            complains({"ile size limit exceeded", "ile too large", "SIGXFSZ", "EFBIG", kNoLinker}));
  }

  // In the next two, reaching half of the limit is enough: a stack has gaps, and time is counted by ticks.
  bool stack() const {
    const Bytes cap{hard_limit(RLIMIT_STACK)};
    if (cap >= limits_.memory) return false;
    // A stack deeper than the memory limit would have overflowed on any machine.
    const Bytes depth = symptoms_.stack_depth <= limits_.memory ? symptoms_.stack_depth : Bytes{};
    const Bytes reached = std::max(run_.memory, depth);
    return (killed_by(SIGSEGV) && reached + reached > cap) ||
           complains({"Segmentation fault", "overflowed its stack", "stack-overflow", "Runtime error 202",
                      "not allowed to raise maximum limit"});
  }

  bool cpu_time() const {
    const auto cap = static_cast<double>(hard_limit(RLIMIT_CPU));
    // A compiler's driver outlives the process that was killed, and exits with an error.
    const bool killed = killed_by(SIGKILL) || (request_.command.many_processes && run_.crashed());
    return killed && cap <= seconds(limits_.kill_after()) && 2 * seconds(run_.cpu) > cap;
  }

  bool tasks() const {
    return symptoms_.thread_refused ||
           (complains({kTryAgain, "annot fork", "native thread", "new thread", "new OS thread", kNoLinker}) &&
            tasks_are_scarce());
  }

  bool descriptors() const {
    return hard_limit(RLIMIT_NOFILE) < most_descriptors(request_.command.many_processes) &&
           complains({"oo many open files", "Error 24", kNoLinker});
  }

  bool address_space() const {
    const std::optional<Bytes> cap = address_space_cap();
    if (!cap) return false;
    if (symptoms_.address_space_refused || *cap < kLowestWatchedCap) return true;
    if (killed_by(SIGSEGV) && image_size(request_.command.arguments.at(0)) + mib(16) > *cap) return true;
    // The supervisor does not see a stack that cannot grow, or a small allocation that fails.
    return *cap < limits_.memory + limits_.memory &&
           (run_.ending == Ending::signalled || refused_memory() ||
            complains({"annot allocate", "ut of memory", "memory exhausted", "MemoryError",
                       "failed to map segment"}));
  }

  const RunRequest& request_;
  const Limits& limits_;
  const messages::Symptoms& symptoms_;
  const RunResult& run_;
};

/// Whether the run was measured to use more than it may. No fault of the machine can cause that.
bool used_too_much(const Limits& limits, const Usage& run) {
  return run.memory > limits.memory || run.ending == Ending::too_much_output ||
         run.ending == Ending::folder_full || run.ending == Ending::too_many_tasks;
}

}  // namespace

void start_counting_memory_kills() { memory_kills_at_start(); }

void blame_machine(const RunRequest& request, const messages::Symptoms& symptoms, Bytes largest_file,
                   RunResult& run) {
  if (run.ending == Ending::stopped || run.machine_fault() || used_too_much(request.limits, run)) return;
  const Diagnosis lack_of(request, symptoms, run);
  if (symptoms.files_vanished) {
    run.ending = Ending::files_vanished;
  } else if (lack_of.disk()) {
    run.ending = Ending::disk_full;
  } else if (const char option = lack_of.ulimit(largest_file)) {
    blame_ulimit(option, run);
  } else if (lack_of.machine_memory()) {
    run.ending = Ending::host_out_of_memory;
  }
}

bool may_lack_stack(const Limits& limits, const Usage& run) {
  return run.ending == Ending::signalled && run.code == SIGSEGV &&
         Bytes{hard_limit(RLIMIT_STACK)} < limits.memory;
}

void blame_machine_for_silent_crash(const RunRequest& request, const messages::Symptoms& symptoms,
                                    Usage& run) {
  if (!run.crashed()) return;
  const Bytes writable = request.limits.writable();
  if (symptoms.wrote_files && symptoms.free_disk < writable) {
    run.ending = Ending::disk_full;
  } else if (symptoms.wrote_files && Bytes{hard_limit(RLIMIT_FSIZE)} < writable) {
    blame_ulimit('f', run);
  } else if (hard_limit(RLIMIT_NOFILE) < most_descriptors(false)) {
    blame_ulimit('n', run);
  }
}

}  // namespace gavel
