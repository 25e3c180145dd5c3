#include "judge/run/runner.hpp"

#include <csignal>
#include <utility>

#include "judge/run/completion.hpp"
#include "judge/run/forked_start.hpp"
#include "judge/run/inherited_limits.hpp"
#include "judge/run/machine_faults.hpp"
#include "judge/run/supervisor_link.hpp"

namespace gavel {
namespace {

/// How often a run that ended so may be repeated alone, because other runs may have caused the ending.
int repeats_allowed(const Usage& run) {
  if (run.ending == Ending::late || run.ending == Ending::starved) return 2;
  const bool lacked_shared_resource = run.ending == Ending::disk_full ||
                                      run.ending == Ending::host_out_of_memory ||
                                      (run.ending == Ending::host_limit && run.code == 'u');
  return lacked_shared_resource || (run.ending == Ending::idle && run.contended) ? 1 : 0;
}

}  // namespace

Runner::Runner(Sandbox sandbox) : sandbox_(sandbox) {
  // Under `ulimit -f`, a write of Gavel's own must fail with an error, and not kill it without a word.
  std::signal(SIGXFSZ, SIG_IGN);
  raise_soft_limit(RLIMIT_NOFILE);
  start_counting_memory_kills();
}

Runner::~Runner() {
  for (const auto& links : idle_) {
    for (const auto& link : links) link->dismiss();
  }
}

Runner::Lease Runner::lease(const Command& command) {
  return lease_from(command.many_processes ? Pool::many_processes : Pool::single_process);
}

Runner::Lease Runner::quickest_lease(const RunRequest& request) {
  return sandbox_ == Sandbox::on && forkable_words(request) > 0 ? lease_from(Pool::forking)
                                                                : lease(request.command);
}

Runner::Lease Runner::lease_from(Pool pool) {
  constexpr std::array kModes{messages::kSingleProcess, messages::kManyProcesses, messages::kForking};
  const auto index = static_cast<std::size_t>(pool);
  auto& idle = idle_[index];
  std::unique_ptr<SupervisorLink> link;
  if (const std::scoped_lock lock(idle_mutex_); !idle.empty()) {
    link = std::move(idle.back());
    idle.pop_back();
  }
  if (!link)
    link = std::make_unique<SupervisorLink>(sandbox_ == Sandbox::on ? kModes[index] : messages::kNoSandbox);
  return {link.release(), [this, &idle, exceptions = std::uncaught_exceptions()](SupervisorLink* returned) {
            std::unique_ptr<SupervisorLink> owned(returned);
            // After a failure it may be dead, or in the middle of a run.
            if (std::uncaught_exceptions() > exceptions || !owned->release()) return;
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

void Runner::fairly(const std::function<Usage()>& attempt) {
  Usage run;
  beside_others([&] { run = attempt(); });
  if (repeats_allowed(run) == 0) return;

  const std::scoped_lock queue(turnstile_);
  const std::scoped_lock alone(machine_);
  for (int repeat = 0; repeat < repeats_allowed(run); ++repeat) run = attempt();
}

RunResult Runner::run(const RunRequest& request, const std::stop_token& stop) {
  RunResult result;
  beside_others([&] { result = run_once(request, *quickest_lease(request), stop); });
  return result;
}

RunResult Runner::run_fairly(const RunRequest& request, const std::stop_token& stop) {
  RunResult result;
  bool is_repeat = false;
  fairly([&]() -> Usage {
    // A near miss is decided by runs with an ordinary start.
    const Lease link = std::exchange(is_repeat, true) ? lease(request.command) : quickest_lease(request);
    result = run_once(request, *link, stop);
    if (sandbox_ == Sandbox::on && fork_may_have_cost_memory(request, result)) {
      RunRequest ordinary = request;
      ordinary.command.preloaded.reset();
      result = run_once(ordinary, *link, stop);
    }
    blame_machine_for_silent_crash(request, link->symptoms(), result);
    if (may_lack_stack(request.limits, result)) {
      RunRequest probed = request;
      probed.probe_stack = true;
      if (RunResult again = run_once(probed, *link, stop); again.ending == Ending::host_limit)
        result = std::move(again);
    }
    return result;
  });
  return result;
}

RunResult Runner::run_once(const RunRequest& request, SupervisorLink& link, const std::stop_token& stop) {
  std::vector<Descriptor> files;
  files.push_back(request.input.sealed_copy());
  files.push_back(named_memory_file(messages::kOutputName));
  if (request.own_errors) files.push_back(named_memory_file(messages::kOutputName));
  for (const Blob& attachment : request.attachments) files.push_back(attachment.sealed_copy());

  link.start(request, files);
  const std::stop_callback on_stop(stop, [&] { link.stop(); });
  RunResult result = link.finish();
  result.output = Blob::of(files[1]);
  if (request.own_errors) result.errors = Blob::of(files[2]).view();
  complete(request, link, result);
  if (!needs_leaner_run(request, result)) return result;
  RunRequest lean = request;
  lean.command = request.command.made_lean();
  return run_once(lean, link, stop);
}

}  // namespace gavel
