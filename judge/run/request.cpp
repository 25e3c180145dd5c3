#include "judge/run/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <optional>

#include "judge/run/sanitizer_report.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestReport = 3000;

std::string signal_in_words(int number) {
  const char* name = ::sigabbrev_np(number);
  if (name == nullptr) return fmt::format("signal {}", number);
  const char* meaning = ::sigdescr_np(number);
  if (number == SIGSEGV) meaning = "segmentation fault: invalid memory access";
  if (number == SIGABRT) meaning = "aborted: a failed assertion or an uncaught exception";
  if (number == SIGFPE) meaning = "arithmetic error, such as a division by zero";
  return fmt::format("SIG{} ({})", name, meaning);
}

/// If `errors` holds a crash report of Go's, its cause and the first goroutine, without the registers.
std::optional<std::string> go_report(std::string_view errors) {
  constexpr auto npos = std::string_view::npos;
  const std::size_t first = errors.find("\n\ngoroutine ");
  const std::size_t cause = std::min(errors.find("panic: "), errors.find("fatal error: "));
  if (first == npos || cause > first) return std::nullopt;
  errors = errors.substr(cause, errors.find("\n\n", first + 2) - cause).substr(0, kLongestReport);
  std::string report(errors);
  for (std::size_t at = 0; (at = report.find(" fp=0x", at)) != npos;)
    report.erase(at, report.find('\n', at) - at);
  return report;
}

/// The part of standard error that tells most about a crash.
std::string_view most_relevant_part(std::string_view errors) {
  constexpr auto npos = std::string_view::npos;
  errors = errors.substr(0, errors.find_last_not_of(" \n") + 1);
  errors.remove_prefix(errors.size() - std::min<std::size_t>(errors.size(), 1000));
  std::size_t start = errors.size();
  for (int lines = 0; lines < 10 && start != npos && start > 0; ++lines)
    start = errors.rfind('\n', start - 1);
  return start == npos || errors.empty() ? errors : errors.substr(start + 1);
}

}  // namespace

Command Command::made_lean() const {
  Command lean = *this;
  for (const auto& [usual, sparing] : leaner) std::ranges::replace(lean.arguments, usual, sparing);
  lean.leaner.clear();
  return lean;
}

std::string describe(const Usage& usage, const Limits& limits) {
  switch (usage.ending) {
    case Ending::exited:
      return fmt::format("exited with status {}", usage.code);
    case Ending::signalled:
      return "killed by " + signal_in_words(usage.code);
    case Ending::thread_died:
      return "gave no answer, because a thread ended with an uncaught exception";
    case Ending::late:
      return fmt::format("took {} of CPU time; the limit is {}", to_text(usage.cpu), to_text(limits.cpu));
    case Ending::out_of_time:
      return fmt::format("stopped after {} of CPU time; the limit is {}", to_text(usage.cpu),
                         to_text(limits.cpu));
    case Ending::idle:
      return fmt::format("stopped after {} on the clock, mostly asleep or waiting", to_text(usage.wall));
    case Ending::starved:
      return fmt::format("got only {} of CPU time in {}: the machine is too busy", to_text(usage.cpu),
                         to_text(usage.wall));
    case Ending::host_limit:
      return fmt::format("could not be judged: the shell's 'ulimit -{:c}' is too low for it", usage.code);
    case Ending::out_of_memory:
      return fmt::format("needed more than {} of memory", to_text(limits.memory));
    case Ending::too_much_output:
      return fmt::format("wrote more than {} of output", to_text(limits.output));
    case Ending::too_many_tasks:
      return fmt::format("had more than {} threads or processes", kMostTasks);
    case Ending::folder_full:
      return fmt::format("wrote more than {} to its working folder, or made too many files or nested folders",
                         to_text(limits.writable()));
    case Ending::disk_full:
      return "could not be judged: the disk that holds $TMPDIR is full";
    case Ending::host_out_of_memory:
      return "could not be judged: the machine ran out of memory";
    case Ending::files_vanished:
      return "could not be judged: its files or its toolchain were deleted or replaced while in use";
    case Ending::stopped:
      break;
  }
  return "was stopped";
}

std::string describe_with_errors(const RunResult& result, const Limits& limits) {
  const std::optional<SanitizerReport> report = read_sanitizer_report(result.errors);
  const std::string errors =
      report ? report->text()
             : go_report(result.errors).value_or(std::string(most_relevant_part(result.errors)));
  return describe(result, limits) + (errors.empty() ? "" : "\n") + errors +
         (result.hint.empty() ? "" : "\nhint: ") + result.hint;
}

}  // namespace gavel
