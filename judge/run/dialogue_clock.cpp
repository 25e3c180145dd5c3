#include "judge/run/dialogue_clock.hpp"

#include <sys/syscall.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "judge/system/files.hpp"

namespace gavel {
namespace {

constexpr Duration kCheckInterval = std::chrono::milliseconds(50);

/// Processes come and go, so whatever cannot be read counts as empty.
std::string link_of(const fs::path& link) {
  std::error_code gone;
  return fs::read_symlink(link, gone);
}

std::vector<fs::path> threads_of(const fs::path& process) { return glob(process / "task", "*"); }

std::vector<fs::path> children_of(const fs::path& process) {
  std::vector<fs::path> children;
  for (const fs::path& thread : threads_of(process)) {
    std::ifstream list(thread / "children");
    for (std::string pid; list >> pid;) children.push_back(fs::path("/proc") / pid);
  }
  return children;
}

/// The process below `process` whose child has `pipe` as its standard input.
std::string parent_of_reader(const fs::path& process, const std::string& pipe) {
  for (const fs::path& child : children_of(process)) {
    if (link_of(child / "fd/0") == pipe) return process;
    if (std::string found = parent_of_reader(child, pipe); !found.empty()) return found;
  }
  return {};
}

bool is_reading(const fs::path& thread, const std::string& pipe) {
  long call = -1;
  int descriptor = -1;
  std::ifstream(thread / "syscall") >> call >> std::hex >> descriptor;
  return (call == SYS_read || call == SYS_readv) &&
         link_of(thread / "fd" / std::to_string(descriptor)) == pipe;
}

}  // namespace

DialogueClock::DialogueClock(const Descriptor& solution_input, const Descriptor& interactor_input,
                             Duration cap)
    : solution_{link_of(descriptor_path(solution_input.get()))},
      interactor_{link_of(descriptor_path(interactor_input.get()))},
      cap_(cap),
      left_(cap) {}

DialogueClock::Sample DialogueClock::WatchedProgram::sample() {
  if (supervisor.empty()) supervisor = parent_of_reader("/proc/self", pipe);
  Sample seen;
  std::vector<fs::path> processes = supervisor.empty() ? std::vector<fs::path>() : children_of(supervisor);
  for (std::size_t index = 0; index < processes.size(); ++index) {
    for (const fs::path& thread : threads_of(processes[index])) {
      std::uint64_t ran = 0;
      std::uint64_t queued = 0;
      std::uint64_t runs = 0;
      std::ifstream(thread / "schedstat") >> ran >> queued >> runs;
      ++seen.threads;
      seen.reading |= is_reading(thread, pipe);
      seen.runs += runs;
      seen.queued = std::max(seen.queued, Duration(queued / 1000));
    }
    std::ranges::move(children_of(processes[index]), std::back_inserter(processes));
  }
  return seen;
}

DialogueClock::State DialogueClock::check(const std::function<bool()>& pipes_empty) {
  Duration passed = since(last_check_);
  if (passed < kCheckInterval) return State::running;
  last_check_ = Clock::now();
  const bool silent = pipes_empty();
  bool both_read = silent;
  bool both_blocked = true;
  bool interactor_computes = true;
  for (WatchedProgram* program : {&solution_, &interactor_}) {
    const Sample now = program->sample();
    const Sample before = std::exchange(program->last, now);
    const bool blocked = now.reading && before.reading && now.runs == before.runs;
    both_read &= now.reading;
    // Another thread might still write, so only programs with one thread can be seen to be in deadlock.
    both_blocked &= blocked && now.threads == 1;
    interactor_computes &= program == &solution_ ? blocked : now.threads > 0 && !now.reading;
    const Duration waited = std::max(Duration(), now.queued - before.queued);
    passed -= waited;
    waited_for_core_ += waited;
  }
  if (both_read && both_blocked && pipes_empty()) return State::deadlock;
  if (!interactor_computes) left_ -= std::max(Duration(), passed);
  if (left_ > Duration()) return State::running;
  return both_read && pipes_empty() ? State::deadlock : State::expired;
}

}  // namespace gavel
