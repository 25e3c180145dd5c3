#include "judge/run/supervisor/watch.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "judge/run/supervisor/meter.hpp"
#include "judge/run/supervisor/proc.hpp"
#include "judge/run/supervisor/stack_probe.hpp"
#include "judge/run/supervisor/wall_clock.hpp"

namespace gavel::supervisor {
namespace {

using namespace std::chrono_literals;

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

class Watch {
 public:
  Watch(const std::function<Child()>& start, const Launch& launch, Descriptor output, const View& view,
        ErrorLog& errors, const Context& context)
      : launch_(launch),
        limits_(launch.limits),
        view_(view),
        context_(context),
        errors_(errors),
        output_(std::move(output)),
        child_(start()),
        meter_(child_.pid, context.layers.many_processes, launch, view.work()),
        wall_clock_(limits_.wall()) {
    // Whoever reads a pipe must see its end when the program closes it.
    struct stat status {};
    if (::fstat(output_.get(), &status) == 0 && S_ISFIFO(status.st_mode)) output_ = {};
  }

  /// Waits until the program ends by itself (nullopt) or must be ended.
  std::optional<Ending> wait() {
    Duration next_check = interval_after(0ms);
    bool small_writes = false;
    Clock::time_point last_look = start_;
    while (true) {
      // Waking for each small write to standard error would be charged to the program, so after one the pipe
      // is left to fill for a moment.
      std::array<pollfd, 4> events{{{child_.exited.get(), POLLIN, 0},
                                    {context_.socket.get(), POLLIN, 0},
                                    {small_writes ? -1 : errors_.reader(), POLLIN, 0},
                                    {context_.listener.descriptor(), POLLIN, 0}}};
      const Clock::time_point asleep = Clock::now();
      const Duration pause =
          std::clamp<Duration>(next_check - since(start_), 0us, small_writes ? 500us : 10ms);
      const timespec timeout{0, std::chrono::nanoseconds(pause).count()};
      checked(uninterrupted([&] { return ::ppoll(events.data(), events.size(), &timeout, nullptr); }),
              "poll");
      wall_clock_.note_lateness(since(asleep) - pause);
      // A long gap means that the machine, or all of Gavel, stood still. That is not the program's idling.
      const Clock::time_point now = Clock::now();
      if (const auto gap = now - std::exchange(last_look, now); gap > 250ms) start_ += gap;
      if (events[0].revents != 0) return std::nullopt;
      if (events[1].revents != 0) return Ending::stopped;
      small_writes = events[2].revents != 0 && errors_.drain() < 4096;
      if (launch_.traced)
        symptoms_.stack_depth = std::max(symptoms_.stack_depth, resume_traced(child_.pid, context_.layers));
      if (events[3].revents != 0) context_.listener.admit([&](const PendingCall& call) { inspect(call); });
      if (const auto elapsed = std::chrono::round<Duration>(now - start_); elapsed >= next_check) {
        if (const auto broken = broken_limit(elapsed)) return broken;
        next_check = elapsed + interval_after(elapsed);
      }
    }
  }

  /// Ends the program, if it is still running, and all that it started.
  messages::Report finish(std::optional<Ending> killed_for) {
    Usage usage;
    usage.wall = since(start_) + child_.spared_cpu;
    usage.cpu = child_.spared_cpu;
    const int status = end_all(usage);
    while (errors_.drain() > 0) {
    }
    const WorkFolder::Use folder = measure_folder();
    usage.cpu = std::max(usage.cpu, cpu_seen_);
    usage.memory = std::max(meter_.peak(usage.memory), folder.taken.beyond(launch_.uncharged_files));
    usage.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    usage.ending = killed_for ? *killed_for : own_ending(usage, status, folder);
    usage.contended = wall_clock_.contended();
    symptoms_.wrote_files = view_.work().written();
    symptoms_.files_vanished = files_vanished(usage);
    return {usage, symptoms_};
  }

 private:
  /// The time until the limits are next checked.
  Duration interval_after(Duration elapsed) const {
    // Looking at a compiler every few milliseconds would add a tenth to its time. With namespaces the kernel
    // bounds its tasks and files meanwhile, and its other limits are far off.
    const Layers& layers = context_.layers;
    if (layers.namespaces && layers.many_processes && limits_.cpu >= 60s && limits_.memory >= mib(2048))
      return 40ms;
    // A warm process has no time limit of its own, and no verdict rests on what is measured of it.
    return std::clamp<Duration>(elapsed / 8, 1ms, limits_.cpu > std::chrono::days(1) ? 40ms : 8ms);
  }

  void inspect(const PendingCall& call) {
    if (call.shared_mapping > Bytes{}) meter_.expect_shared_mapping(call.thread, call.shared_mapping);
    symptoms_.address_space_refused |= call.exceeds_ulimit();
    symptoms_.thread_refused |= call.starts_thread && !can_start_task(context_.layers);
  }

  WorkFolder::Use measure_folder() {
    const WorkFolder::Use use = view_.work().measure();
    symptoms_.free_disk = std::min(symptoms_.free_disk, use.free_disk);
    return use;
  }

  bool files_vanished(const Usage& usage) const {
    // Without the sandbox, a program may have deleted its working folder itself.
    if (context_.layers.seccomp && view_.work().deleted()) return true;
    return !usage.succeeded() && (view_.outdated(true) || view_.lacks_own_files(launch_.arguments));
  }

  bool too_much_output() const {
    struct stat status {};
    return output_ && ::fstat(output_.get(), &status) == 0 &&
           static_cast<std::uint64_t>(status.st_size) > limits_.output.count;
  }

  std::optional<Ending> broken_limit(Duration elapsed) {
    const WorkFolder::Use folder = measure_folder();
    const Meter::Reading now = meter_.read(folder.taken);
    cpu_seen_ = std::max(cpu_seen_, now.cpu + child_.spared_cpu);
    if (now.memory > limits_.memory) return Ending::out_of_memory;
    if (too_much_output()) return Ending::too_much_output;
    if (cpu_seen_ > limits_.kill_after()) return Ending::out_of_time;
    if (now.tasks > kMostTasks) return Ending::too_many_tasks;
    if (now.files > view_.work().capacity() || folder.too_deep) return Ending::folder_full;
    return wall_clock_.check(elapsed, cpu_seen_, meter_);
  }

  Ending own_ending(const Usage& usage, int status, const WorkFolder::Use& folder) const {
    if (usage.memory > limits_.memory) return Ending::out_of_memory;
    if (too_much_output()) return Ending::too_much_output;
    if (usage.cpu > limits_.kill_after()) return Ending::out_of_time;
    if (folder.taken > view_.work().capacity() || folder.too_deep) return Ending::folder_full;
    if (usage.cpu > limits_.cpu) return Ending::late;
    return WIFSIGNALED(status) ? Ending::signalled : Ending::exited;
  }

  /// Kills and reaps every process below the supervisor. Returns the status of the program itself.
  int end_all(Usage& usage) const {
    const auto reap = [&](pid_t which, int options, int* status) {
      rusage used{};
      const pid_t pid = uninterrupted([&] { return ::wait4(which, status, options | __WALL, &used); });
      if (pid > 0) {
        usage.cpu += to_duration(used.ru_utime) + to_duration(used.ru_stime);
        usage.memory = std::max(usage.memory, kib(used.ru_maxrss));
      }
      return pid;
    };
    ::kill(-child_.pid, SIGKILL);
    ::kill(child_.pid, SIGKILL);
    int status = 0;
    reap(child_.pid, 0, &status);
    // The other children are then fork servers, since its programs can start no processes.
    if (context_.layers.fork_servers) return status;
    // Only without the sandbox can a process have left the group.
    for (pid_t pid = 0; (pid = reap(-1, WNOHANG, nullptr)) >= 0;) {
      if (pid > 0) continue;
      for (const pid_t straggler : proc::descendants()) ::kill(straggler, SIGKILL);
      reap(-1, 0, nullptr);
    }
    return status;
  }

  const Launch& launch_;
  const Limits& limits_;
  const View& view_;
  const Context& context_;
  ErrorLog& errors_;
  Descriptor output_;
  Clock::time_point start_ = Clock::now();
  Child child_;
  Meter meter_;
  WallClock wall_clock_;
  Duration cpu_seen_{};
  messages::Symptoms symptoms_;
};

}  // namespace

messages::Report run_and_watch(const std::function<Child()>& start, const Launch& launch, Descriptor output,
                               const View& view, ErrorLog& errors, const Context& context) {
  Watch watch(start, launch, std::move(output), view, errors, context);
  std::optional<Ending> killed_for;
  try {
    killed_for = watch.wait();
  } catch (const std::exception&) {
    watch.finish(Ending::stopped);
    throw;
  }
  return watch.finish(killed_for);
}

}  // namespace gavel::supervisor
