#include "judge/run/supervisor/meter.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "judge/run/supervisor/proc.hpp"
#include "judge/run/supervisor_messages.hpp"

namespace gavel::supervisor {
namespace {

// What the kernel buffers by default. The system call filter keeps a program from raising either.
constexpr Bytes kPipeCapacity = kib(64);
constexpr Bytes kSocketCapacity = kib(256);
/// Buffers and page tables are free up to this size each, which ordinary programs stay below.
constexpr Bytes kFreeKernelMemory = mib(1);

Duration own_cpu(pid_t pid) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Duration reaped_children_cpu(pid_t pid) {
  constexpr int kChildrenUserTime = 16;  // Their system time follows it.
  const std::string stat = proc::read(proc::folder_of(pid) + "/stat");
  std::string_view fields = proc::stat_from(stat, kChildrenUserTime);
  const std::uint64_t user = proc::number(proc::take(fields, ' '));
  return Duration((user + proc::number(fields)) * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

/// A folder in /proc that shows the memory of a process, and its `status` file.
struct ProcessStatus {
  explicit ProcessStatus(pid_t pid) : folder(proc::folder_of(pid)), text(proc::read(folder + "/status")) {
    if (text.find("\nRssAnon:") != std::string::npos) return;
    // The first thread has ended, and only the others show the memory.
    if (const std::vector<std::string> threads = proc::threads_of(pid); !threads.empty()) {
      folder = threads.back();
      text = proc::read(folder + "/status");
    }
  }

  Bytes size(std::string_view name) const { return kib(proc::field(text, name)); }

  Bytes private_memory() const {
    const Bytes pages = size("\nRssAnon:") + size("\nVmSwap:") + size("\nHugetlbPages:");
    // Page tables are charged only where they are far larger than those pages need.
    const Bytes resident = pages + size("\nRssShmem:") + size("\nRssFile:");
    return pages + size("\nVmPTE:").beyond(Bytes{resident.count / 128} + kFreeKernelMemory);
  }

  std::string folder;
  std::string text;
};

Bytes sum_of(const std::map<ino_t, Bytes>& sizes) {
  Bytes total;
  for (const auto& [inode, size] : sizes) total = total + size;
  return total;
}

}  // namespace

Meter::Meter(pid_t program, bool many_processes, const Launch& launch, const WorkFolder& work)
    : program_(program), many_processes_(many_processes), launch_(launch), work_(work) {}

std::vector<pid_t> Meter::processes() const {
  std::vector<pid_t> all = many_processes_ ? proc::descendants() : std::vector<pid_t>();
  if (all.empty()) all.push_back(program_);
  return all;
}

Meter::Reading Meter::read(Bytes files) {
  Reading reading;
  Holdings holdings;
  Bytes mapped_pages;
  for (const pid_t pid : processes()) {
    const ProcessStatus status(pid);
    reading.cpu += own_cpu(pid) + (many_processes_ ? reaped_children_cpu(pid) : Duration());
    reading.tasks += static_cast<int>(proc::field(status.text, "\nThreads:"));
    reading.memory = reading.memory + status.private_memory();
    add_descriptors(status.folder, holdings);

    const Bytes in_memory_files = status.size("\nRssShmem:");
    const Bytes file_backed = in_memory_files + status.size("\nRssFile:");
    // Reading the mappings is the costly part, so it is done only where they could change the result.
    const bool maps_data = in_memory_files > Bytes{} || (!work_.in_memory() && files > Bytes{});
    const Bytes input = maps_data || shared_.in_use() ? add_mappings(status.folder, holdings) : Bytes{};
    // Of several processes only one is charged for code, which they mostly share.
    if (pid != program_) continue;
    most_input_mapped_ = std::max(most_input_mapped_, input);
    // The program may have ended or unmapped its input since its status was read, so earlier mappings count.
    mapped_pages = file_backed.beyond(std::min(most_input_mapped_, in_memory_files + launch_.input_size));
  }

  for (const auto& [inode, size] : holdings.deleted_files) holdings.shared.erase({true, inode});
  reading.files = files + sum_of(holdings.deleted_files);
  const Bytes objects = shared_.charge(holdings.shared) + reading.files.beyond(launch_.uncharged_files);
  // The resident part of those objects is among the mapped pages too, and must not count twice.
  reading.memory =
      reading.memory + std::max(mapped_pages, objects) + sum_of(holdings.buffers).beyond(kFreeKernelMemory);
  peak_ = std::max(peak_, reading.memory);
  return reading;
}

void Meter::expect_shared_mapping(pid_t thread, Bytes length) {
  if (shared_.replaces_request(thread, length)) read({});
  shared_.expect(thread, length);
}

void Meter::add_descriptors(const std::string& process, Holdings& holdings) const {
  for (const std::string& link : proc::entries(process + "/fd")) {
    struct stat file {};
    if (::stat(link.c_str(), &file) != 0) continue;
    if (S_ISFIFO(file.st_mode)) holdings.buffers[file.st_ino] = kPipeCapacity;
    if (S_ISSOCK(file.st_mode)) holdings.buffers[file.st_ino] = kSocketCapacity;
    if (!work_.in_memory() && file.st_nlink == 0 && file.st_dev == work_.device())
      holdings.deleted_files[file.st_ino] = room_taken(file);
  }
}

Bytes Meter::add_mappings(const std::string& process, Holdings& holdings) const {
  static const std::string output = std::string("/memfd:") + messages::kOutputName;
  const std::string work = work_.path().string() + "/";
  Bytes input;
  const std::string maps = proc::read(process + "/maps");
  for (std::string_view rest = maps; !rest.empty();) {
    // A line is "START-END ACCESS OFFSET DEVICE INODE PATH".
    std::string_view line = proc::take(rest, '\n');
    const std::uint64_t start = proc::number(proc::take(line, '-'), 16);
    const Bytes length{proc::number(proc::take(line, ' '), 16) - start};
    proc::take(line, ' ');
    const Bytes offset{proc::number(proc::take(line, ' '), 16)};
    proc::take(line, ' ');
    const std::uint64_t inode = proc::number(line);
    const std::string_view file = line.substr(std::min(line.size(), line.find('/')));

    const bool in_work = file.starts_with(work);
    if (file == "/dev/zero (deleted)" || file == "/anon_hugepage (deleted)" ||
        (in_work && !work_.in_memory() && file.ends_with(" (deleted)"))) {
      Bytes& extent = holdings.shared[{in_work, inode}];
      extent = std::max(extent, offset + length);
    } else if (in_work) {
      input = input + std::min(length, launch_.input_size);
    } else if (file.starts_with("/memfd:") && !file.starts_with(output)) {
      input = input + length;
    }
  }
  return input;
}

Bytes Meter::peak(Bytes kernel_peak) const {
  // A mapping may be far longer than its file. The input may be mapped twice, as a file and as descriptor 0.
  const Bytes input = std::min(most_input_mapped_, launch_.input_size + launch_.input_size);
  return std::max(peak_, kernel_peak.beyond(input));
}

}  // namespace gavel::supervisor
