#include "judge/run/warm/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <algorithm>

#include "judge/run/supervisor_link.hpp"

namespace gavel::warm {
namespace {

/// Symbols that were resolved lazily would be resolved again in every case.
constexpr const char* kResolveSymbolsOnce = "LD_BIND_NOW=1";

std::shared_ptr<Region> map_region(const Descriptor& file) {
  checked(::ftruncate(file.get(), sizeof(Region)), "ftruncate");
  // A program that could shrink it would crash Gavel.
  checked(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL), "seal");
  void* address = ::mmap(nullptr, sizeof(Region), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  checked(address == MAP_FAILED ? -1 : 0, "mmap");
  return {static_cast<Region*>(address), [](Region* region) { ::munmap(region, sizeof(Region)); }};
}

}  // namespace

Process::Process(Runner& runner, const Job& job, RunMode mode) : mode_(mode) {
  std::vector<Descriptor> files;
  std::generate_n(std::back_inserter(files), kRegionDescriptor, memory_file);
  region_ = map_region(files.back());
  region_->mode = mode;
  region_->takes_argument = job.takes_argument;
  region_->may_start_processes = job.command.many_processes;
  region_->attachments = job.attachments;
  job.input_file.copy(region_->input_file.data(), region_->input_file.size() - 1);
  job.output_file.copy(region_->output_file.data(), region_->output_file.size() - 1);

  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  control_ = Descriptor(ends[0]);
  files.emplace_back(ends[1]);
  for (std::size_t i = 0; i < job.attachments; ++i) files.push_back(memory_file());

  RunRequest request{job.warm, job.limits};
  // As in a fresh run, the named output file does not count as the program's memory.
  request.output_file = job.output_file;
  request.command.environment.insert(request.command.environment.end(),
                                     {kEnableVariable, kResolveSymbolsOnce});
  if (job.takes_argument) request.command.arguments.emplace_back("0");
  request.command.many_processes |= mode == RunMode::fork;
  // Time is limited case by case, and the process ends when its control socket closes.
  request.limits.cpu = std::chrono::days(30);
  request.limits.memory = request.limits.memory + Bytes{kRuntimeMemory};
  link_ = runner.lease(request.command);
  link_->start(request, files);
}

Process::~Process() {
  try {
    link_->stop();
    link_->finish();
  } catch (const std::exception&) {
    // The supervisor has died, and the next run that leases it will say so.
  }
}

bool Process::run_batch(Duration timeout, const std::stop_token& stop) {
  if (::send(control_.get(), "", 1, MSG_NOSIGNAL | MSG_DONTWAIT) != 1) return false;
  const std::stop_callback on_stop(stop, [&] { ::shutdown(control_.get(), SHUT_RD); });
  std::array<pollfd, 2> events{{{control_.get(), POLLIN, 0}, {link_->finished(), POLLIN, 0}}};
  const auto timeout_ms = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count());
  checked(uninterrupted([&] { return ::poll(events.data(), events.size(), timeout_ms); }), "poll");
  char done = 0;
  return ::recv(control_.get(), &done, 1, MSG_DONTWAIT) == 1 && !stop.stop_requested();
}

}  // namespace gavel::warm
