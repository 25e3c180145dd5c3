#include "judge/run/supervisor/watch.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "judge/run/supervisor/meter.hpp"

namespace gavel::supervisor {
namespace {

using namespace std::chrono_literals;

/// A run that gets so little CPU that it lasts this many wall-clock caps is given up.
constexpr int kCapsUntilStarved = 5;

Duration to_duration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

class Watch {
 public:
  Watch(const Launch& launch, Descriptor output, const View& view, const Layers& layers, ErrorLog& errors)
      : limits_(launch.limits),
        view_(view),
        errors_(errors),
        output_(std::move(output)),
        child_(spawn(launch, view, layers)),
        meter_(child_.pid, layers.many_processes, view.work_name()) {
    // Whoever reads a pipe must see its end when the program closes it.
    struct stat status {};
    if (::fstat(output_.get(), &status) == 0 && S_ISFIFO(status.st_mode)) output_ = {};
  }

  /// Waits until the program ends by itself (nullopt) or must be ended.
  std::optional<Ending> wait(const Descriptor& socket) {
    Duration next_check = 1ms;
    bool trickling = false;
    Clock::time_point last_look = start_;
    while (true) {
      // Waking for each small write to standard error would be charged to the program, so those pile up a
      // while.
      std::array<pollfd, 3> events{{{child_.exited.get(), POLLIN, 0},
                                    {socket.get(), POLLIN, 0},
                                    {trickling ? -1 : errors_.reader(), POLLIN, 0}}};
      const Duration pause = std::clamp<Duration>(next_check - since(start_), 0us, trickling ? 500us : 10ms);
      const timespec timeout{0, std::chrono::nanoseconds(pause).count()};
      checked(uninterrupted([&] { return ::ppoll(events.data(), events.size(), &timeout, nullptr); }),
              "poll");
      // A long gap means that the machine, or all of Gavel, stood still. That is not the program's idling.
      const Clock::time_point now = Clock::now();
      if (const auto gap = now - std::exchange(last_look, now); gap > 250ms) start_ += gap;
      if (events[0].revents != 0) return std::nullopt;
      if (events[1].revents != 0) return Ending::stopped;
      trickling = events[2].revents != 0 && errors_.drain() < 4096;
      if (const auto elapsed = std::chrono::round<Duration>(now - start_); elapsed >= next_check) {
        if (const auto broken = broken_limit(elapsed)) return broken;
        next_check = elapsed + std::clamp<Duration>(elapsed / 8, 1ms, 8ms);
      }
    }
  }

  Usage finish(std::optional<Ending> killed_for) {
    Usage usage;
    usage.wall = since(start_);
    const int status = end_all(usage);
    while (errors_.drain() > 0) {
    }
    usage.cpu = std::max(usage.cpu, cpu_seen_);
    usage.memory = meter_.peak(usage.memory);
    usage.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    usage.ending = killed_for ? *killed_for : own_ending(usage, status);
    return usage;
  }

 private:
  bool too_much_output() const {
    struct stat status {};
    return output_ && ::fstat(output_.get(), &status) == 0 &&
           static_cast<std::uint64_t>(status.st_size) > limits_.output.count;
  }

  std::optional<Ending> broken_limit(Duration elapsed) {
    const Meter::Reading now = meter_.read();
    cpu_seen_ = std::max(cpu_seen_, now.cpu);
    if (now.memory > limits_.memory) return Ending::out_of_memory;
    if (too_much_output()) return Ending::too_much_output;
    if (now.cpu > limits_.kill_after()) return Ending::out_of_time;
    if (now.tasks > kMostTasks) return Ending::too_many_tasks;
    if (view_.overfull(child_.pid)) return Ending::folder_full;
    if (elapsed > limits_.wall()) {
      waited_ = std::max(waited_, meter_.waited_for_core());
      if (elapsed - waited_ > limits_.wall()) return Ending::idle;
      if (elapsed > kCapsUntilStarved * limits_.wall()) return Ending::starved;
    }
    return std::nullopt;
  }

  Ending own_ending(const Usage& usage, int status) const {
    if (usage.memory > limits_.memory) return Ending::out_of_memory;
    if (too_much_output()) return Ending::too_much_output;
    if (usage.cpu > limits_.kill_after()) return Ending::out_of_time;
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
    // Only without the sandbox can a process have left the group.
    for (pid_t pid = 0; (pid = reap(-1, WNOHANG, nullptr)) >= 0;) {
      if (pid > 0) continue;
      for (const pid_t straggler : descendants()) ::kill(straggler, SIGKILL);
      reap(-1, 0, nullptr);
    }
    return status;
  }

  const Limits& limits_;
  const View& view_;
  ErrorLog& errors_;
  Descriptor output_;
  Clock::time_point start_ = Clock::now();
  Child child_;
  Meter meter_;
  Duration cpu_seen_{};
  Duration waited_{};
};

}  // namespace

Usage run_and_watch(const Launch& launch, Descriptor output, const View& view, const Layers& layers,
                    ErrorLog& errors, const Descriptor& socket) {
  Watch watch(launch, std::move(output), view, layers, errors);
  try {
    return watch.finish(watch.wait(socket));
  } catch (const std::exception&) {
    watch.finish(Ending::stopped);
    throw;
  }
}

}  // namespace gavel::supervisor
