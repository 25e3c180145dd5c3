#include "judge/run/warm/engine.hpp"

#include <algorithm>

#include "judge/run/warm/process.hpp"

namespace gavel {

using warm::RunMode;

namespace {

/// Fresh runs that check the warm ones take about one part in this many of a session's time.
constexpr int kAuditShare = 100;
/// A warm process keeps the random addresses that it started with, and a program's results may depend on
/// them. So it is replaced after this many audits.
constexpr std::size_t kAuditsPerProcess = 16;
/// How often a case is repeated to find out whether its result is a matter of chance.
constexpr std::size_t kRepeats = 30;
/// A fresh run also pays for starting up, so it decides any case that took this share of the time limit.
constexpr double kNearTimeLimit = 0.75;

RunRequest request_for(const Job& job, const Case& data) {
  RunRequest request = job.request(Blob::borrowed(data.input));
  for (std::size_t i = 0; i < job.attachments; ++i)
    request.attachments.push_back(Blob::borrowed(data.attachments[i]));
  if (job.takes_argument) request.command.arguments.emplace_back(data.argument);
  return request;
}

std::size_t size_of(const Case& data) {
  std::size_t size = data.input.size() + data.argument.size() + 1;
  for (const std::string_view attachment : data.attachments) size += attachment.size();
  return size;
}

RunMode fastest_mode(const Job& job) {
  if (job.warm.arguments.empty() || !job.files.empty()) return RunMode::fresh;
  return job.resets_itself ? RunMode::reload : RunMode::snapshot;
}

}  // namespace

Engine::Engine(Runner& runner, Job job, Audit audit)
    : runner_(runner), job_(std::move(job)), audit_(audit), mode_(fastest_mode(job_)) {}

RunResult Engine::run_fresh(const Case& data, const std::stop_token& stop) const {
  return runner_.run_fairly(request_for(job_, data), stop);
}

bool Engine::step_down(RunMode mode) {
  return mode != RunMode::fresh &&
         mode_.compare_exchange_strong(mode, mode == RunMode::snapshot ? RunMode::fork : RunMode::fresh);
}

void Engine::report_mismatch(RunMode mode) {
  if (step_down(mode)) ++mismatches_;
}

EngineSession::EngineSession(Engine& engine) : engine_(engine) {}
EngineSession::~EngineSession() = default;

Limits EngineSession::limits_within(Duration cpu) const {
  Limits limits = engine_.job_.limits;
  limits.cpu = std::min(limits.cpu, cpu);
  return limits;
}

std::span<const CaseResult> EngineSession::run(std::span<const Case> cases, Duration cpu,
                                               const std::stop_token& stop) {
  const Limits limits = limits_within(cpu);
  results_.clear();
  while (results_.empty()) {
    mode_ = engine_.mode();
    if (process_ && process_->mode() != mode_) process_.reset();
    if (mode_ == RunMode::fresh || size_of(cases.front()) > warm::kInputRoom || stop.stop_requested())
      return run_fresh(cases.front(), cpu, stop);
    if (!process_) process_ = std::make_unique<warm::Process>(engine_.runner_, engine_.job_, mode_);
    const Next next = run_warm(cases, limits, stop);
    if (!audit(cases, stop)) break;
    if (next == Next::step_down) engine_.step_down(mode_);
    if (next == Next::run_fresh) add_fresh(run_once(cases[results_.size()], limits, stop));
    if (next == Next::check_crash) check_crash(cases[results_.size()], limits, stop);
  }
  return results_;
}

std::span<const CaseResult> EngineSession::run_fresh(const Case& data, Duration cpu,
                                                     const std::stop_token& stop) {
  results_.clear();
  add_fresh(run_once(data, limits_within(cpu), stop));
  return results_;
}

std::size_t EngineSession::fill_batch(std::span<const Case> cases) {
  warm::Region& region = process_->region();
  std::uint32_t used = 0;
  const auto put = [&](std::string_view bytes) {
    const warm::Piece piece{used, static_cast<std::uint32_t>(bytes.size())};
    std::ranges::copy(bytes, region.inputs.begin() + used);
    used += piece.size;
    return piece;
  };
  std::size_t count = 0;
  for (; count < std::min(cases.size(), warm::kMostCases) && used + size_of(cases[count]) <= warm::kInputRoom;
       ++count) {
    warm::Slot& slot = region.slots[count];
    slot.input = put(cases[count].input);
    std::ranges::transform(cases[count].attachments, slot.attachments.begin(), put);
    slot.argument = put(cases[count].argument);
    region.inputs[used++] = '\0';
  }
  region.count = count;
  region.done = 0;
  return count;
}

EngineSession::Next EngineSession::run_warm(std::span<const Case> cases, const Limits& limits,
                                            const std::stop_token& stop) {
  const std::size_t count = fill_batch(cases);
  warm::Region& region = process_->region();
  region.cpu_limit_us = limits.kill_after().count();
  const Clock::time_point start = Clock::now();
  bool alive = process_->run_batch(limits.wall(), stop);

  // A process that was only slow, or that Gavel stopped, has not crashed.
  const bool died = !alive && !stop.stop_requested() && since(start) < limits.wall();
  const std::size_t done = std::min<std::size_t>(region.done, count);
  const Duration near_limit = std::min(limits.cpu, scaled(engine_.job_.limits.cpu, kNearTimeLimit));
  Next next = died ? Next::check_crash : Next::run_fresh;
  if (done == count || (alive && done > 0)) next = Next::nothing;
  warm_outputs_.clear();
  warm_outputs_.reserve(warm::kOutputRoom);
  for (std::size_t i = 0; i < done; ++i) {
    const warm::Slot slot = region.slots[i];
    if (slot.result == warm::Result::out_of_time) {
      results_.push_back({{Ending::out_of_time, 0, Duration(slot.cpu_us)}});
      next = Next::nothing;
      break;
    }
    const std::size_t at = warm_outputs_.size();
    if (slot.result != warm::Result::exited || slot.output.offset != at ||
        slot.output.size > std::min(warm::kOutputRoom - at, limits.output.count)) {
      next = slot.result == warm::Result::unsupported ? Next::step_down : Next::check_crash;
      break;
    }
    // Only a fresh run can tell whether a case this near a limit breaks it.
    if (const bool large = kib(slot.peak_kib) > limits.memory; large || Duration(slot.cpu_us) > near_limit) {
      // The peak never falls, so this process could not measure another case.
      if (large) alive = false;
      next = Next::run_fresh;
      break;
    }
    warm_outputs_.append(region.outputs.data() + at, slot.output.size);
    results_.push_back(
        {{Ending::exited, slot.status, Duration(slot.cpu_us)}, std::string_view(warm_outputs_).substr(at)});
  }
  if (!alive) process_.reset();
  return next;
}

RunResult EngineSession::run_once(const Case& data, const Limits& limits, const std::stop_token& stop) const {
  RunRequest request = request_for(engine_.job_, data);
  request.limits = limits;
  return engine_.runner_.run(request, stop);
}

void EngineSession::add_fresh(const RunResult& result) {
  fresh_output_ = result.output;
  results_.push_back({result, fresh_output_.view(), true});
}

void EngineSession::check_crash(const Case& data, const Limits& limits, const std::stop_token& stop) {
  const Clock::time_point start = Clock::now();
  std::vector<RunResult> runs{run_once(data, limits, stop)};
  // A failure or a large output explains the crash.
  if (!runs[0].succeeded() || runs[0].output.size() >= warm::kOutputRoom / 2) return add_fresh(runs[0]);
  // Otherwise the program crashes by chance, or the run mode is the cause.
  while (runs.size() < kRepeats && since(start) < limits.wall()) {
    RunResult again = run_once(data, limits, stop);
    if (again.ending == Ending::stopped) break;
    if (!again.succeeded()) return add_fresh(again);
    runs.push_back(std::move(again));
  }
  engine_.step_down(mode_);
  // If the outputs differ, the rarest is the most likely to be wrong.
  add_fresh(std::ranges::min(runs, {}, [&](const RunResult& run) {
    return std::ranges::count(runs, run.output.view(),
                              [](const RunResult& other) { return other.output.view(); });
  }));
}

bool EngineSession::audit(std::span<const Case> cases, const std::stop_token& stop) {
  const Clock::time_point start = Clock::now();
  if (engine_.audit_ == Engine::Audit::no || !process_ || results_.empty() || start < next_audit_)
    return true;
  // The first audit takes the last case, which has had the most cases before it. Later ones spread out.
  const std::size_t index = results_.size() - 1 - (audits_++ * 7919) % results_.size();
  const CaseResult warm = results_[index];
  // A program's failure is confirmed by the caller, but a checker may accept by any exit status.
  if (engine_.job_.attachments > 0 ? warm.ending != Ending::exited : !warm.succeeded()) return true;
  const RunResult fresh = run_once(cases[index], engine_.job_.limits, stop);
  const bool agrees =
      fresh.ending == Ending::stopped ||
      (fresh.ending == Ending::exited && fresh.code == warm.code && fresh.output.view() == warm.output);
  if (!agrees) {
    // Neither a busy machine nor a program that is also random when warm shows a fault of the run mode.
    if (!fresh.machine_fault() && !fresh.timed_out() && !varies_when_warm(cases[index], warm, stop))
      engine_.report_mismatch(mode_);
    results_.resize(index);
    add_fresh(fresh);
  }
  next_audit_ = start + kAuditShare * since(start);
  // A new JVM would have to compile the Java library again, and Java programs cannot see addresses.
  if (audits_ % kAuditsPerProcess == 0 && mode_ != RunMode::reload) process_.reset();
  return agrees;
}

bool EngineSession::varies_when_warm(const Case& data, const CaseResult& seen, const std::stop_token& stop) {
  const std::size_t count = fill_batch(std::vector(kRepeats, data));
  const warm::Region& region = process_->region();
  if (!process_->run_batch(engine_.job_.limits.wall(), stop)) {
    process_.reset();
    return true;
  }
  const std::string_view outputs(region.outputs.data(), region.outputs.size());
  const auto repeats = std::span(region.slots).first(std::min<std::size_t>(region.done, count));
  return std::ranges::any_of(repeats, [&](const warm::Slot slot) {
    return slot.result != warm::Result::exited || slot.status != seen.code ||
           slot.output.offset > outputs.size() ||
           outputs.substr(slot.output.offset, slot.output.size) != seen.output;
  });
}

}  // namespace gavel
