#include "judge/run/runner.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/run/inherited_limits.hpp"
#include "judge/run/supervisor_link.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

constexpr int kRepeatsAlone = 2;

/// A file that a program left. Links are not followed: they would be resolved outside the sandbox.
std::optional<Blob> left_file(const fs::path& file) {
  if (!fs::is_regular_file(fs::symlink_status(file))) return std::nullopt;
  const Descriptor opened(::open(file.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
  return opened ? Blob::of(opened) : Blob();
}

void collect_files(const RunRequest& request, const fs::path& folder, RunResult& result) {
  if (!request.output_file.empty()) {
    if (auto output = left_file(folder / request.output_file)) result.output = std::move(*output);
    if (result.output.size() > request.limits.output.count) result.ending = Ending::too_much_output;
  }
  if (!request.keep_files) return;
  for (const fs::path& file : files_below(folder)) {
    if (auto bytes = left_file(file))
      result.files.push_back({file.lexically_relative(folder), std::move(*bytes)});
  }
}

std::string stray_file(const RunRequest& request, const fs::path& folder) {
  for (const fs::path& file : fs::directory_iterator(folder)) {
    std::string name = file.filename();
    if (name != request.output_file && std::ranges::count(request.files, name, &NamedBlob::name) == 0)
      return name;
  }
  return {};
}

void erase_all(std::string& text, const std::string& part) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;) text.erase(at, part.size());
}

/// Python and Java exit with status 0 when a thread other than the first dies, and deep recursion puts whole
/// solutions in such a thread.
bool died_in_thread(const RunResult& result) {
  return result.succeeded() && result.output.size() == 0 &&
         result.errors.find("Exception in thread ") != std::string::npos;
}

bool was_refused_memory(const RunRequest& request, const RunResult& result) {
  const bool crashed = result.ending == Ending::signalled || result.ending == Ending::thread_died ||
                       (result.ending == Ending::exited && result.code != 0);
  return crashed && std::ranges::any_of(request.out_of_memory, [&](const std::string& text) {
           return ("\n" + result.errors).find(text) != std::string::npos;
         });
}

}  // namespace

void complete(const RunRequest& request, const SupervisorLink& link, RunResult& result) {
  collect_files(request, link.folder(), result);
  if (result.output.size() == 0) result.stray_file = stray_file(request, link.folder());
  if (!request.command.folder.empty()) erase_all(result.errors, request.command.folder + "/");
  if (died_in_thread(result)) result.ending = Ending::thread_died;
  if (was_refused_memory(request, result)) result.ending = Ending::out_of_memory;
  blame_inherited_limits(request.limits, result);
}

Runner::Runner(Sandbox sandbox) : sandbox_(sandbox) {}

Runner::~Runner() {
  for (const auto& links : idle_) {
    for (const auto& link : links) link->dismiss();
  }
}

Runner::Lease Runner::lease(const Command& command) {
  auto& idle = idle_[command.many_processes ? 1 : 0];
  std::unique_ptr<SupervisorLink> link;
  if (const std::scoped_lock lock(idle_mutex_); !idle.empty()) {
    link = std::move(idle.back());
    idle.pop_back();
  }
  if (!link) {
    const char* sandboxed = command.many_processes ? protocol::kManyProcesses : protocol::kSingleProcess;
    link = std::make_unique<SupervisorLink>(sandbox_ == Sandbox::on ? sandboxed : protocol::kNoSandbox);
  }
  return {link.release(), [this, &idle, exceptions = std::uncaught_exceptions()](SupervisorLink* returned) {
            std::unique_ptr<SupervisorLink> owned(returned);
            // After a failure it may be dead, or in the middle of a run.
            if (std::uncaught_exceptions() > exceptions) return;
            const std::scoped_lock lock(idle_mutex_);
            idle.push_back(std::move(owned));
          }};
}

void Runner::beside_others(const std::function<void()>& work) {
  std::unique_lock queue(turnstile_);
  const std::shared_lock shared(machine_);
  queue.unlock();
  work();
}

void Runner::fairly(const std::function<Ending()>& attempt) {
  Ending ending{};
  beside_others([&] { ending = attempt(); });
  const auto doubtful = [&] { return ending == Ending::late || ending == Ending::starved; };
  if (!doubtful()) return;

  const std::scoped_lock queue(turnstile_);
  const std::scoped_lock alone(machine_);
  for (int repeat = 0; repeat < kRepeatsAlone && doubtful(); ++repeat) ending = attempt();
}

RunResult Runner::run(const RunRequest& request, const std::stop_token& stop) {
  RunResult result;
  beside_others([&] { result = run_once(request, stop); });
  return result;
}

RunResult Runner::run_fairly(const RunRequest& request, const std::stop_token& stop) {
  RunResult result;
  fairly([&] { return (result = run_once(request, stop)).ending; });
  return result;
}

RunResult Runner::run_once(const RunRequest& request, const std::stop_token& stop) {
  std::vector<Descriptor> files;
  files.push_back(request.input.sealed_copy());
  files.push_back(memory_file());
  for (const Blob& attachment : request.attachments) files.push_back(attachment.sealed_copy());

  const Lease link = lease(request.command);
  link->start(request, files);
  const std::stop_callback on_stop(stop, [&] { link->stop(); });
  RunResult result = link->finish();
  result.output = Blob::of(files[1]);
  complete(request, *link, result);
  return result;
}

}  // namespace gavel
