#include "judge/workflows/contestant/layout_check.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <utility>

#include "generators/input/sample/sampler.hpp"
#include "judge/workflows/infer.hpp"

namespace gavel {
namespace {

constexpr std::uint64_t kProbedInputs = 24;
constexpr std::size_t kFewestProbed = 8;
constexpr std::size_t kOverrunsOfWrongLayout = 2;
constexpr Duration kTimeForProbedRun = std::chrono::milliseconds(50);
constexpr Duration kTimeForProbedSample = std::chrono::milliseconds(300);
constexpr Duration kTimeForLayout = std::chrono::seconds(1);

std::string with_appended_text(std::string_view input) {
  std::string longer(input);
  for (int copy = 0; copy < 40; ++copy) longer += "3 1 2\n7 5\n";
  return longer;
}

/// Whether appended text changes what a program does. It is empty if a run gives no result to compare.
std::optional<bool> is_changed_by_more(EngineSession& session, std::string_view input, Duration cpu) {
  const std::string longer = with_appended_text(input);
  std::array<std::pair<int, std::string>, 2> results;
  for (std::size_t at = 0; at < results.size(); ++at) {
    const Case one{at == 0 ? input : longer};
    const std::span<const CaseResult> ran = session.run({&one, 1}, cpu);
    if (ran.empty() || !(ran[0].succeeded() || ran[0].crashed())) return std::nullopt;
    results[at] = {ran[0].code, std::string(ran[0].output)};
  }
  return results[0] != results[1];
}

}  // namespace

OverrunProbe::OverrunProbe(const PreparedProblem& prepared, const Program& program,
                           std::span<const std::string> samples)
    : engine_(prepared.runtime.runner, prepared.warm_solution_job(program, prepared.problem.limits),
              Engine::Audit::no) {
  EngineSession session(engine_);
  for (const std::string& sample : samples) {
    const std::optional<bool> changed = is_changed_by_more(session, sample, kTimeForProbedSample);
    if (!changed) return;
    sees_ = !*changed;
    if (!sees_) return;
  }
}

bool OverrunProbe::reads_past(std::string_view input) const {
  if (!sees_) return false;
  const RunResult plain = engine_.run_fresh({input});
  const RunResult longer = engine_.run_fresh({with_appended_text(input)});
  return plain.output.view() != longer.output.view();
}

std::optional<std::size_t> OverrunProbe::overruns_in(const input::Description& description) {
  if (!sees_) return std::nullopt;
  const input::StopCondition stop(Clock::now() + kTimeForLayout);
  EngineSession session(engine_);
  std::size_t tried = 0;
  std::size_t overruns = 0;
  try {
    input::Sampler sampler(description, stop);
    for (std::uint64_t seed = 0; seed < kProbedInputs && !stop.reached(); ++seed) {
      std::string text;
      if (!sampler.append(text, seed, sampler.smallest_size() + 4 + seed, stop)) continue;
      const std::optional<bool> changed = is_changed_by_more(session, text, kTimeForProbedRun);
      // A brute force may be too slow for most of these, and each such run takes all its time.
      if (!changed && seed >= 3 * (tried + 1)) break;
      tried += changed ? 1 : 0;
      overruns += changed.value_or(false) ? 1 : 0;
    }
  } catch (const input::Stopped&) {
    return std::nullopt;
  } catch (const UserError&) {
    return std::nullopt;
  }
  return tried >= kFewestProbed || overruns >= kOverrunsOfWrongLayout ? std::optional(overruns)
                                                                      : std::nullopt;
}

CheckedLayout check_layout(const PreparedProblem& prepared, const infer::Inference& inference,
                           OverrunProbe& probe, const std::filesystem::path& program) {
  const input::Description& first = *prepared.problem.input;
  if (probe.overruns_in(first).value_or(0) < kOverrunsOfWrongLayout) return {inference, first};
  for (infer::Inference& other : inference.other_layouts()) {
    const input::Description description = parse_inferred(other.description);
    if (probe.overruns_in(description) != 0U) continue;
    std::string text = other.description;
    text.pop_back();
    prepared.progress.warn(
        {{program}, "it reads more than inputs of that layout hold, so this one is used instead:\n" + text});
    return {std::move(other), description};
  }
  // The program most likely reads everything on purpose, and that made no difference on the samples.
  probe.distrust();
  return {inference, first, true};
}

}  // namespace gavel
