#include "judge/run/warm/engine.hpp"

#include <algorithm>

#include "judge/run/warm/process.hpp"

namespace gavel {

using warm::RunMode;

namespace {

/// Fresh runs that check the warm ones take about one part in this many of a session's time.
constexpr int kAuditShare = 50;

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

RunMode fastest_way(const Job& job) {
  if (job.warm.arguments.empty() || !job.files.empty()) return RunMode::fresh;
  return job.resets_itself ? RunMode::reload : RunMode::snapshot;
}

}  // namespace

Engine::Engine(Runner& runner, Job job) : runner_(runner), job_(std::move(job)), way_(fastest_way(job_)) {}

RunResult Engine::run_fresh(const Case& data, const std::stop_token& stop) const {
  return runner_.run_fairly(request_for(job_, data), stop);
}

bool Engine::leave(RunMode way) {
  return way != RunMode::fresh &&
         way_.compare_exchange_strong(way, way == RunMode::snapshot ? RunMode::fork : RunMode::fresh);
}

void Engine::distrust(RunMode way) {
  if (leave(way)) ++doubts_;
}

EngineSession::EngineSession(Engine& engine) : engine_(engine) {}
EngineSession::~EngineSession() = default;

std::span<const CaseResult> EngineSession::run(std::span<const Case> cases, Duration cpu,
                                               const std::stop_token& stop) {
  Limits limits = engine_.job_.limits;
  limits.cpu = std::min(limits.cpu, cpu);
  outcomes_.clear();
  while (outcomes_.empty()) {
    const RunMode way = way_ = engine_.mode();
    if (process_ && process_->mode() != way) process_.reset();
    if (way == RunMode::fresh || size_of(cases.front()) > warm::kInputRoom || stop.stop_requested()) {
      add_fresh(cases.front(), limits, stop);
      break;
    }
    if (!process_) process_ = std::make_unique<warm::Process>(engine_.runner_, engine_.job_, way);
    const Next next = run_warm(cases, limits, stop);
    audit(cases, stop);
    if (next == Next::retry) engine_.leave(way);
    if (next == Next::run_fresh || next == Next::check_crash) {
      const CaseResult& fresh = add_fresh(cases[outcomes_.size()], limits, stop);
      // Trouble that a fresh run does not have, or explain by its size, comes from the way.
      if (next == Next::check_crash && fresh.succeeded() && fresh.output.size() < warm::kOutputRoom / 2)
        engine_.leave(way);
    }
  }
  return outcomes_;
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

  // A process that was merely slow or stopped is not to blame.
  const bool died = !alive && !stop.stop_requested() && since(start) < limits.wall();
  const std::size_t done = std::min<std::size_t>(region.done, count);
  Next next = died ? Next::check_crash : Next::run_fresh;
  if (done == count || (alive && done > 0)) next = Next::nothing;
  warm_outputs_.clear();
  warm_outputs_.reserve(warm::kOutputRoom);
  for (std::size_t i = 0; i < done; ++i) {
    const warm::Slot slot = region.slots[i];
    if (slot.result == warm::Result::out_of_time) {
      outcomes_.push_back({{Ending::out_of_time, 0, Duration(slot.cpu_us)}});
      next = Next::nothing;
      break;
    }
    const std::size_t at = warm_outputs_.size();
    if (slot.result != warm::Result::exited || slot.output.offset != at ||
        slot.output.size > std::min(warm::kOutputRoom - at, limits.output.count)) {
      next = slot.result == warm::Result::unsupported ? Next::retry : Next::check_crash;
      break;
    }
    // Only a fresh run can tell whether a case this near a limit breaks it.
    if (const bool large = kib(slot.peak_kib) > limits.memory; large || Duration(slot.cpu_us) > limits.cpu) {
      if (large) alive = false;
      next = Next::run_fresh;
      break;
    }
    warm_outputs_.append(region.outputs.data() + at, slot.output.size);
    outcomes_.push_back(
        {{Ending::exited, slot.status, Duration(slot.cpu_us)}, std::string_view(warm_outputs_).substr(at)});
  }
  if (!alive) process_.reset();
  return next;
}

const CaseResult& EngineSession::add_fresh(const Case& data, const Limits& limits,
                                           const std::stop_token& stop) {
  RunRequest request = request_for(engine_.job_, data);
  request.limits = limits;
  const RunResult result = engine_.runner_.run(request, stop);
  fresh_output_ = result.output;
  return outcomes_.emplace_back(CaseResult{result, fresh_output_.view()});
}

void EngineSession::audit(std::span<const Case> cases, const std::stop_token& stop) {
  const Clock::time_point start = Clock::now();
  if (!process_ || outcomes_.empty() || start < next_audit_) return;
  // The last case has had the most cases before it; the stride takes in the others too.
  const std::size_t index = outcomes_.size() - 1 - (audits_++ * 7919) % outcomes_.size();
  const CaseResult& warm = outcomes_[index];
  if (!warm.succeeded()) return;
  const RunRequest request = request_for(engine_.job_, cases[index]);
  const RunResult fresh = engine_.runner_.run(request, stop);
  if (fresh.ending != Ending::stopped && !fresh.timed_out() &&
      (!fresh.succeeded() || fresh.output.view() != warm.output)) {
    // A program that disagrees with itself, such as a generator seeded by the clock, says nothing of the way.
    const RunResult again = engine_.runner_.run(request, stop);
    if (!fresh.succeeded() || again.output.view() == fresh.output.view()) engine_.distrust(process_->mode());
  }
  next_audit_ = start + kAuditShare * since(start);
}

}  // namespace gavel
