#include "judge/run/managed_dialogue.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "judge/run/completion.hpp"
#include "judge/run/machine_faults.hpp"
#include "judge/run/pipe.hpp"
#include "judge/run/side.hpp"

namespace gavel {
namespace {

/// A program that crashes closes its pipes too. The other side sees that only after this long, so that Gavel
/// learns of the crash before it learns of what the crash caused.
constexpr Duration kDelayOfEnd = std::chrono::milliseconds(100);

/// Stands in for a FIFO, which two sandboxes could not share. Both programs inherit the reading end of a
/// plain pipe, and open it again by its path in /proc, for reading or for writing. Gavel holds a writing end,
/// so that a reader waits for the writer as it would at a FIFO.
class NamedPipe {
 public:
  explicit NamedPipe(const Descriptor& watcher)
      : watch_(checked(
            ::inotify_add_watch(watcher.get(), descriptor_path(pipe_.reader.get()).c_str(), IN_CLOSE_WRITE),
            "watching a pipe")) {}

  Descriptor reader() const { return copy_of(pipe_.reader); }
  /// For the standard output of a solution.
  Descriptor writer() {
    is_standard_output_ = true;
    return copy_of(pipe_.writer);
  }

  void note_closing(int watch) {
    if (watch == watch_ && !closed_) closed_ = Clock::now();
  }

  /// One of its two programs has ended well. Unless that one was the writer, what is written from now on is
  /// thrown away.
  void note_ending(bool of_solution) {
    if (!pipe_.writer) return;
    if (is_standard_output_ ? !of_solution : !closed_) {
      sink_ = Descriptor(checked(
          ::open(descriptor_path(pipe_.reader.get()).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), "open"));
    }
    pipe_.writer = {};
  }

  /// A pipe with no writer is always ready, so it is not waited for.
  pollfd awaited_event() const { return {sink_ && has_writer_ ? sink_.get() : -1, POLLIN, 0}; }

  void advance() {
    if (closed_ && since(*closed_) > kDelayOfEnd) pipe_.writer = {};
    std::array<char, 65536> buffer;
    if (sink_) has_writer_ = ::read(sink_.get(), buffer.data(), buffer.size()) != 0;
  }

 private:
  Pipe pipe_;
  int watch_;
  std::optional<Clock::time_point> closed_;  ///< When a program that had opened it for writing closed it.
  Descriptor sink_;
  bool is_standard_output_ = false;
  bool has_writer_ = true;
};

/// The paths of `count` descriptors that follow a request's attachments.
void add_pipe_arguments(RunRequest& request, unsigned count) {
  const int first = kFirstAttachment + static_cast<int>(request.attachments.size());
  for (unsigned index = 0; index < count; ++index)
    request.command.arguments.push_back(descriptor_path(first + static_cast<int>(index)));
}

class ManagedConversation {
 public:
  ManagedConversation(Runner& runner, const RunRequest& manager, const std::vector<RunRequest>& solutions)
      : watcher_(checked(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC), "watching a pipe")),
        manager_(runner, manager) {
    for (const RunRequest& request : solutions) processes_.emplace_back(runner, request, watcher_);
  }

  DialogueResult run(bool opens_pipes, const std::stop_token& stop) {
    start(opens_pipes);
    const auto has_ended = [](const Process& process) { return process.side.result.has_value(); };
    while (failed_ == nullptr && !stop.stop_requested() &&
           !(manager_.result && std::ranges::all_of(processes_, has_ended)))
      wait();
    for (Process& process : processes_) process.side.stop();
    manager_.stop();
    RunResult solution = whole_solution();
    if (stop.stop_requested()) solution.ending = Ending::stopped;
    const bool manager_decides = !stop.stop_requested() && (failed_ == &manager_ || solution.succeeded());
    return {
        .decider = manager_decides ? DialogueResult::Decider::interactor : DialogueResult::Decider::solution,
        .solution = std::move(solution),
        .interactor = std::move(*manager_.result),
        .transcript_cut = true};
  }

 private:
  struct Process {
    Process(Runner& runner, const RunRequest& request, const Descriptor& watcher)
        : side(runner, request), to_manager(watcher), from_manager(watcher) {}

    std::array<NamedPipe*, 2> pipes() { return {&to_manager, &from_manager}; }

    Side side;
    NamedPipe to_manager;
    NamedPipe from_manager;
  };

  static void start_with_files(Side& side, std::vector<Descriptor> pipes) {
    side.output = named_memory_file(messages::kOutputName);
    side.start(side.request.input.sealed_copy(), copy_of(side.output), std::move(pipes));
  }

  void start(bool opens_pipes) {
    std::vector<Descriptor> all;
    for (Process& process : processes_) {
      for (const NamedPipe* pipe : process.pipes()) all.push_back(pipe->reader());
    }
    start_with_files(manager_, std::move(all));
    for (Process& process : processes_) {
      if (opens_pipes) {
        std::vector<Descriptor> own;
        own.push_back(process.from_manager.reader());
        own.push_back(process.to_manager.reader());
        start_with_files(process.side, std::move(own));
      } else {
        process.side.start(process.from_manager.reader(), process.to_manager.writer());
      }
    }
  }

  void note_closings() {
    // The events of a watch on a file have no names, so they are all of one size.
    for (inotify_event event{}; ::read(watcher_.get(), &event, sizeof event) > 0;) {
      for (Process& process : processes_) {
        for (NamedPipe* pipe : process.pipes()) pipe->note_closing(event.wd);
      }
    }
  }

  void wait() {
    std::vector<pollfd> events;
    for (const Process& process : processes_) events.push_back(process.side.awaited_event());
    events.push_back(manager_.awaited_event());
    for (Process& process : processes_) {
      for (const NamedPipe* pipe : process.pipes()) events.push_back(pipe->awaited_event());
    }
    checked(uninterrupted([&] { return ::poll(events.data(), events.size(), 20); }), "poll");
    note_closings();
    for (std::size_t index = 0; index < processes_.size(); ++index) {
      if (events[index].revents == 0) continue;
      Side& side = processes_[index].side;
      side.finish();
      blame_machine_for_silent_crash(side.request, side.link->symptoms(), *side.result);
      if (side.failed()) {
        failed_ = &side;
        return;
      }
      for (NamedPipe* pipe : processes_[index].pipes()) pipe->note_ending(true);
    }
    if (events[processes_.size()].revents != 0) manager_.finish();
    if (manager_.failed()) {
      failed_ = &manager_;
      return;
    }
    for (Process& process : processes_) {
      for (NamedPipe* pipe : process.pipes()) {
        if (manager_.result) pipe->note_ending(false);
        pipe->advance();
      }
    }
  }

  /// The process that failed, or else the first, with what all of them used.
  RunResult whole_solution() const {
    const Side& shown = failed_ != nullptr && failed_ != &manager_ ? *failed_ : processes_.front().side;
    RunResult whole = *shown.result;
    whole.cpu = {};
    for (const Process& process : processes_) {
      whole.cpu += process.side.result->cpu;
      whole.wall = std::max(whole.wall, process.side.result->wall);
      whole.memory = std::max(whole.memory, process.side.result->memory);
    }
    if (whole.succeeded() && whole.cpu > shown.request.limits.cpu) whole.ending = Ending::late;
    return whole;
  }

  Descriptor watcher_;
  Side manager_;
  std::deque<Process> processes_;
  const Side* failed_ = nullptr;  ///< The first program that ended badly.
};

}  // namespace

DialogueResult run_managed_dialogue(Runner& runner, const Dialogue& dialogue, unsigned processes,
                                    bool opens_pipes, const std::stop_token& stop) {
  std::vector<RunRequest> solutions(processes, dialogue.solution);
  for (unsigned number = 0; number < processes; ++number) {
    RunRequest& request = solutions[number];
    if (opens_pipes) add_pipe_arguments(request, 2);
    if (processes > 1) request.command.arguments.push_back(std::to_string(number));
    // A supervisor counts waiting for the manager as idling, even while the manager waits for a core.
    request.limits.grace = dialogue.solution.limits.wall();
  }
  RunRequest manager = dialogue.interactor;
  manager.command = manager.command.made_lean();
  add_pipe_arguments(manager, 2 * processes);
  manager.limits.grace = 2 * solutions.front().limits.wall();

  DialogueResult result;
  runner.fairly([&]() -> Usage {
    result = ManagedConversation(runner, manager, solutions).run(opens_pipes, stop);
    if (needs_leaner_run(solutions.front(), result.solution)) {
      for (RunRequest& request : solutions) request.command = request.command.made_lean();
      result = ManagedConversation(runner, manager, solutions).run(opens_pipes, stop);
    }
    return result.interactor.machine_fault() ? result.interactor : result.solution;
  });
  return result;
}

}  // namespace gavel
