#include "judge/search/compare/shrinking.hpp"

#include <algorithm>

#include "generators/input/shrink/shrink.hpp"
#include "judge/search/compare/batch_runner.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Shrinking stops, and keeps what it has, when it has gained nothing for this long.
constexpr Duration kShortestStall = 4s;
constexpr Duration kStallPerMegabyte = 2s;

/// Each candidate that hangs would cost the whole limit. But on a small input, a program that has run this
/// long is almost surely in an endless loop, and the result is confirmed under the real limit anyway.
constexpr Duration kHangsAfter = 50ms;
constexpr std::size_t kSmallInput = 2000;

/// For a flaky finding, each candidate is run often enough to fail about this many times.
constexpr unsigned kExpectedFailures = 3;
constexpr unsigned kLeastCopies = 100;
constexpr unsigned kMostCopies = 1000;
constexpr Duration kTimeIfFlaky = 2s;
constexpr Duration kRetryTime = 1s;

class FindingShrinker {
 public:
  FindingShrinker(StressTarget& target, Finding finding)
      : target_(target),
        runner_(target),
        best_(std::move(finding)),
        copies_(best_.flaky()
                    ? std::clamp(kExpectedFailures * best_.runs / best_.failures, kLeastCopies, kMostCopies)
                    : 1) {}

  Finding run(Duration time) {
    // The first pass trusts warm runs, which is quick. If it ends on an input that does not really fail, a
    // second pass confirms each step. A flaky finding needs that from the start.
    if (!best_.flaky()) {
      const std::string smallest = shrink(false, time);
      if (smallest == best_.input ||
          adopt(confirm_suspicion(target_, {smallest, best_.used_reference}, kRetryTime, {})))
        return std::move(best_);
    }
    shrink(true, std::min(time, best_.flaky() ? kTimeIfFlaky : kShortestStall));
    return std::move(best_);
  }

 private:
  struct Stalled {};

  std::string shrink(bool confirms, Duration time) {
    std::string smallest = best_.input;
    Clock::time_point gained = Clock::now();
    deadline_ = gained + time;
    const auto oracle = [&](std::span<const std::string> candidates) {
      if (since(gained) >
          kShortestStall + scaled(kStallPerMegabyte, static_cast<double>(smallest.size()) / 1e6))
        throw Stalled();
      const std::optional<std::size_t> failing = first_failing(candidates, confirms);
      if (failing) {
        smallest = candidates[*failing];
        gained = Clock::now();
      }
      return failing;
    };
    try {
      return input::shrink(*target_.description, std::string(smallest), oracle, deadline_).input;
    } catch (const Stalled&) {
      return smallest;
    }
  }

  bool adopt(Confirmation confirmation) {
    if (!confirmation.finding || confirmation.finding->fault != best_.fault) return false;
    best_ = std::move(*confirmation.finding);
    return true;
  }

  std::optional<std::size_t> first_failing(std::span<const std::string> candidates, bool confirms) {
    std::vector<std::string_view> inputs;
    for (const std::string& candidate : candidates) inputs.insert(inputs.end(), copies_, candidate);
    runner_.load(inputs);
    for (std::size_t at = 0; runner_.has_more() && Clock::now() < deadline_;) {
      const bool capped = !confirms && inputs[at].size() < kSmallInput;
      const std::span<const CaseOutcome> outcomes =
          runner_.run_some({.cpu_cap = capped ? std::max(kHangsAfter, 20 * usual_) : Duration::max(),
                            .use_reference = best_.used_reference});
      const CaseOutcome last = outcomes.back();
      at = last.index + 1;
      if (last.kind == CaseOutcome::Kind::passed) usual_ = std::max(last.solution.cpu, last.reference_cpu);
      // A reference that is slow on every input needs its time.
      if (last.kind == CaseOutcome::Kind::too_slow && usual_ == Duration())
        usual_ = target_.prepared.problem.limits.cpu;
      if (last.kind == CaseOutcome::Kind::suspected && last.fault == best_.fault &&
          (!confirms || adopt(runner_.confirm(kRetryTime))))
        return last.index / copies_;
    }
    return std::nullopt;
  }

  StressTarget& target_;
  BatchRunner runner_;
  Finding best_;
  std::size_t copies_;  ///< How often each candidate is run.
  Clock::time_point deadline_;
  Duration usual_{};  ///< What a run that passes takes.
};

}  // namespace

Finding shrink_finding(StressTarget& target, Finding finding, Duration time) {
  if (!target.description || input::validate(*target.description, finding.input, "")) return finding;
  return FindingShrinker(target, std::move(finding)).run(time);
}

}  // namespace gavel
