#include "judge/run/supervisor/meter.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <filesystem>

#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {

namespace fs = std::filesystem;

namespace {

/// A file of /proc; empty if its process has gone.
std::string slurp(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> buffer;
  for (ssize_t got = 0; file && (got = ::read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), got);
  }
  return text;
}

/// Takes the text up to the next `separator`, and the separator too.
std::string_view take(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

std::uint64_t number(std::string_view text, int base = 10) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  std::uint64_t value = 0;
  std::from_chars(text.begin(), text.end(), value, base);
  return value;
}

std::uint64_t field(std::string_view status, std::string_view name) {
  const std::size_t at = status.find(name);
  return at == std::string_view::npos ? 0 : number(status.substr(at + name.size()));
}

std::string folder_of(pid_t pid) { return "/proc/" + std::to_string(pid); }

std::vector<std::string> threads_of(pid_t pid) {
  std::vector<std::string> threads;
  std::error_code gone;
  for (fs::directory_iterator entry(folder_of(pid) + "/task", gone), end; entry != end;
       entry.increment(gone)) {
    threads.push_back(entry->path());
  }
  return threads;
}

Duration own_cpu(pid_t pid) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Duration reaped_children_cpu(pid_t pid) {
  const std::string stat = slurp(folder_of(pid) + "/stat");
  // The name, in brackets, is the second field, and cutime and cstime are the 16th and 17th.
  std::string_view fields = std::string_view(stat).substr(stat.rfind(')') + 1);
  for (int index = 2; index < 16; ++index) take(fields, ' ');
  const std::uint64_t user = number(take(fields, ' '));
  return Duration((user + number(fields)) * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

}  // namespace

std::vector<pid_t> descendants() {
  std::vector<pid_t> found{::getpid()};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const std::string& thread : threads_of(found[i])) {
      const std::string list = slurp(thread + "/children");
      for (std::string_view rest = list; !rest.empty();)
        found.push_back(static_cast<pid_t>(number(take(rest, ' '))));
    }
  }
  found.erase(found.begin());
  return found;
}

Meter::Meter(pid_t program, bool many_processes, std::string work)
    : program_(program), many_processes_(many_processes), work_(std::move(work)) {}

std::vector<pid_t> Meter::processes() const {
  std::vector<pid_t> all = many_processes_ ? descendants() : std::vector<pid_t>();
  if (all.empty()) all.push_back(program_);
  return all;
}

Meter::Reading Meter::read() {
  Reading reading;
  for (const pid_t pid : processes()) add_process(pid, reading);
  peak_ = std::max(peak_, reading.memory);
  return reading;
}

void Meter::add_process(pid_t pid, Reading& reading) {
  reading.cpu += own_cpu(pid) + (many_processes_ ? reaped_children_cpu(pid) : Duration());
  std::string process = folder_of(pid);
  std::string status = slurp(process + "/status");
  reading.tasks += static_cast<int>(field(status, "\nThreads:"));
  if (status.find("\nRssAnon:") == std::string::npos) {
    // The first thread has ended, and only the others show the memory.
    const std::vector<std::string> threads = threads_of(pid);
    if (threads.empty()) return;
    process = threads.back();
    status = slurp(process + "/status");
  }
  const auto size = [&](std::string_view name) { return kib(field(status, name)).count; };
  const std::uint64_t in_memory_files = size("\nRssShmem:");
  const std::uint64_t backed = in_memory_files + size("\nRssFile:");
  // Reading the mappings is the costly part, and they matter only once they have pages.
  const bool worth_reading = in_memory_files > 0 || backed > mib(4).count;
  if (pid == program_ && std::exchange(last_backed_, backed) != backed && worth_reading)
    mapped_ = mappings(process);
  Mappings mapped = worth_reading ? mapped_ : Mappings();
  if (pid != program_) mapped = in_memory_files > 0 ? mappings(process) : Mappings();
  most_data_mapped_ = std::max(most_data_mapped_, mapped.data);
  // Of several processes only one is charged for code, which they mostly share.
  const std::uint64_t code = pid == program_ ? backed - std::min(backed, mapped.data) : 0;
  const std::uint64_t own = size("\nRssAnon:") + size("\nVmSwap:") + std::max(code, mapped.shared);
  // Page tables are small beside the pages, unless a program makes them its way to use memory.
  reading.memory.count += std::max(own, size("\nVmPTE:"));
}

Meter::Mappings Meter::mappings(const std::string& process) const {
  Mappings found;
  const std::string maps = slurp(process + "/maps");
  for (std::string_view rest = maps; !rest.empty();) {
    std::string_view line = take(rest, '\n');
    const std::uint64_t start = number(take(line, '-'), 16);
    const std::uint64_t length = number(line, 16) - start;
    const std::string_view file = line.substr(std::min(line.size(), line.find('/')));
    if (file.starts_with("/memfd:") || file.starts_with(work_)) found.data += length;
    if (file == "/dev/zero (deleted)") found.shared += length;
  }
  return found;
}

Duration Meter::waited_for_core() const {
  std::uint64_t longest = 0;
  for (const pid_t pid : processes()) {
    for (const std::string& thread : threads_of(pid)) {
      const std::string statistics = slurp(thread + "/schedstat");
      std::string_view fields = statistics;
      take(fields, ' ');
      longest = std::max(longest, number(fields));
    }
  }
  return Duration(longest / 1000);
}

Bytes Meter::peak(Bytes kernel_peak) const {
  return std::max(peak_, Bytes{kernel_peak.count - std::min(kernel_peak.count, most_data_mapped_)});
}

}  // namespace gavel::supervisor
