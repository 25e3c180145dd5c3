#include "judge/search/hack/large_input_source.hpp"

#include <algorithm>
#include <utility>

#include "judge/search/loop/search_totals.hpp"

namespace gavel {
namespace {

/// A scaled-down run is stopped at one part in this many of the limit.
constexpr int kScaledDownShare = 5;
/// A size is a leading one if its bound is at least one part in this many of the largest.
constexpr int kLeadingShare = 10;

bool is_full_size(const input::Description& description, std::string_view text) {
  input::ObservedRanges ranges(description);
  ranges.add(text);
  std::vector<input::ObservedRange> sizes = ranges.variables();
  // With no arrays, the numbers themselves are the sizes.
  if (std::ranges::any_of(sizes, &input::ObservedRange::is_size))
    std::erase_if(sizes, [](const input::ObservedRange& variable) { return !variable.is_size; });
  input::Int largest = 0;
  for (const input::ObservedRange& size : sizes) largest = std::max(largest, size.declared.high);
  return sizes.empty() || std::ranges::any_of(sizes, [&](const input::ObservedRange& size) {
           return size.declared.high >= largest / kLeadingShare && size.seen.high >= size.declared.high / 2;
         });
}

}  // namespace

LargeInputSource::LargeInputSource(const StressTarget& target, WorstCaseScheduler scheduler,
                                   const SearchOptions& options)
    : target_(target),
      scheduler_(std::move(scheduler)),
      workers_(options.jobs),
      collector_(options.learner != nullptr && options.learner->use == Corpus::Use::tests ? options.learner
                                                                                          : nullptr) {
  while (collector_ != nullptr && raters_.size() < options.jobs) raters_.emplace_back(*collector_);
}

bool LargeInputSource::next(Batch& batch, const input::StopCondition& /*stop*/) {
  WorkerState& worker = workers_[batch.worker];
  batch.run.use_reference = to_run_alone_.empty();
  if (to_run_alone_.empty()) {
    worker = {scheduler_.next()};
  } else {
    worker = {std::move(to_run_alone_.front())};
    to_run_alone_.pop_front();
  }
  batch.count = 1;
  batch.only_measures = worker.candidate.scaled_down;
  batch.run.fresh = batch.outlasts_time = !worker.candidate.scaled_down;
  if (batch.only_measures) batch.run.cpu_cap = target_.solution.job().limits.cpu / kScaledDownShare;
  return true;
}

std::span<const std::string_view> LargeInputSource::make(Batch& batch, const input::StopCondition& stop) {
  WorkerState& worker = workers_[batch.worker];
  if (std::exchange(worker.made, true)) {
    if (collector_ != nullptr) raters_[batch.worker].rate_some();
    return {};
  }
  std::optional<std::string> text =
      make_input(target_.prepared, target_.description, worker.candidate.input, stop);
  if (!text) return {};
  worker.view = worker.text = std::move(*text);
  if (worker.text.size() >= alone_from_) batch.run.use_reference = false;
  worker.full_size =
      !batch.only_measures && target_.description && is_full_size(*target_.description, worker.text);
  return {&worker.view, 1};
}

void LargeInputSource::observe(const Batch& batch, std::span<const CaseOutcome> outcomes) {
  using enum CaseOutcome::Kind;
  WorkerState& worker = workers_[batch.worker];
  const CaseOutcome& outcome = outcomes.front();
  const SeededInput& input = worker.candidate.input;
  if (outcome.kind == failed) failed_.emplace(batch.number, input);
  if (outcome.kind == too_slow) {
    to_run_alone_.push_back(worker.candidate);
    if (batch.only_measures) return;
    // One such input may be the reference's own worst case. After two, it is taken for a brute force.
    if (seen_.beyond_reference) alone_from_ = std::min(alone_from_.load(), outcome.input.size() / 16);
    if (!seen_.beyond_reference) seen_.beyond_reference = input;
  }
  // A scaled-down input that already exceeds a limit must be the next to be scaled up.
  worker.cost =
      outcome.kind == suspected && batch.only_measures ? 2 * batch.run.cpu_cap : outcome.solution.cpu;
  if (batch.only_measures || !outcome.is_case()) return;
  if (collector_ != nullptr) {
    std::vector<Feature> shape;
    // Each known shape counts for itself, and so does each of the problem's generator calls.
    if (const auto* generated = std::get_if<GeneratedInput>(&input);
        generated != nullptr || worker.candidate.is_start) {
      const std::string name = generated != nullptr ? entry_text(GeneratedInput{generated->call}, "")
                                                    : worker.candidate.unscaled.text();
      shape.push_back(shape_feature(name));
    }
    collector_->note(outcome, std::move(shape), input);
  }
  if (worker.full_size) ++seen_.full_size_cases;
  if (!seen_.slowest || outcome.solution.cpu > seen_.slowest->usage.cpu)
    seen_.slowest = {input, {outcome.input.size()}, outcome.solution};
}

void LargeInputSource::finish(const Batch& batch, const BatchSummary& summary) {
  const WorkerState& worker = workers_[batch.worker];
  scheduler_.record(worker.candidate, worker.cost, summary.took);
}

}  // namespace gavel
