#include "judge/search/hack/worst_case_scheduler.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// At an eighth of the size, a quadratic that would break the limit still stands out from reading the input.
constexpr std::uint64_t kScaleDown = 8;
/// Smaller inputs are cheap enough as they are.
constexpr Bytes kWorthScaling = kib(64);
/// This many of the costliest recipes are kept to be varied.
constexpr std::size_t kMostKept = 12;
constexpr std::size_t kMostAtThresholds = 18;
/// A cost must be this many times the highest so far to be scaled up at once, since less may be noise.
constexpr double kClearGain = 1.25;
/// "random" and the largest values, which show overflow and short arrays, go to full size first.
constexpr std::size_t kUrgentStarts = 2;

}  // namespace

WorstCaseScheduler::WorstCaseScheduler(const StressTarget& target, std::uint64_t seed,
                                       const std::vector<std::int64_t>& thresholds,
                                       const input::StopCondition& stop)
    : random_(seed), calls_(seeded_generator_calls(target.prepared.problem)) {
  if (!target.description) return;
  const input::StopScope scope(stop);
  starts_ = space_.emplace(*target.description).starts();
  choose_sizes(target, stop);
  for (const std::int64_t threshold : thresholds) {
    for (const input::Recipe& recipe : space_->around(threshold)) {
      if (urgent_.size() < kMostAtThresholds)
        urgent_.push_back({SampledInput{recipe, any_seed()}, false, recipe});
    }
  }
  for (std::size_t index = std::min(kUrgentStarts, starts_.size()); index-- > 0;)
    urgent_.emplace_back(sampled(starts_[index].recipe, any_seed(), false)).is_start = true;
}

void WorstCaseScheduler::choose_sizes(const StressTarget& target, const input::StopCondition& stop) {
  const auto bytes_at = [&](std::uint64_t size) -> std::optional<std::size_t> {
    const auto text = make_input(target.prepared, target.description,
                                 SampledInput{space_->at_size(starts_[0].recipe, size)}, stop);
    return text ? std::optional(text->size()) : std::nullopt;
  };
  // The bounds may allow more than any test could hold, so the size comes down until an input can be made.
  full_ = space_->largest();
  std::optional<std::size_t> bytes = bytes_at(full_);
  for (std::uint64_t size = full_ / 4; !bytes && size > space_->smallest(); size /= 4) {
    bytes = bytes_at(size);
    if (bytes) full_ = size;
  }
  moderate_ =
      bytes.value_or(0) > kWorthScaling.count ? std::max<std::uint64_t>(full_ / kScaleDown, 1) : full_;
}

/// The seed is short, since it may be saved in gavel.yaml.
std::uint64_t WorstCaseScheduler::any_seed() { return random_.below(1'000'000); }

Candidate WorstCaseScheduler::sampled(const input::Recipe& recipe, std::uint64_t seed, bool moderate) const {
  return {SampledInput{space_->at_size(recipe, moderate ? moderate_ : full_), seed},
          moderate && moderate_ < full_, recipe};
}

input::Recipe WorstCaseScheduler::variation() {
  if (best_.empty() || random_.chance(1, 3)) return space_->vary(random_.pick(starts_).recipe, random_);
  return space_->vary(best_[random_.log_uniform(std::size_t{0}, best_.size() - 1)].recipe, random_);
}

Candidate WorstCaseScheduler::next_at_full_size() {
  if (!waiting_.empty()) {
    const auto costliest = std::ranges::max_element(waiting_, {}, &Rated::cost);
    Candidate candidate = sampled(costliest->recipe, costliest->seed, false);
    candidate.is_start = true;
    waiting_.erase(costliest);
    return candidate;
  }
  const std::size_t turn = full_turns_++;
  if (!space_ || (!calls_.empty() && (turn < calls_.size() || turn % 4 == 0)))
    return {GeneratedInput{calls_[(space_ && turn >= calls_.size() ? turn / 4 : turn) % calls_.size()],
                           any_seed()}};
  return sampled(variation(), any_seed(), false);
}

Candidate WorstCaseScheduler::next() {
  if (!urgent_.empty()) {
    Candidate candidate = std::move(urgent_.front());
    urgent_.pop_front();
    return candidate;
  }
  if (started_ < starts_.size()) {
    Candidate candidate = sampled(starts_[started_++].recipe, any_seed(), true);
    candidate.is_start = true;
    return candidate;
  }
  if (moderate_ < full_ && moderate_time_ < full_time_) return sampled(variation(), any_seed(), true);
  return next_at_full_size();
}

void WorstCaseScheduler::record(const Candidate& candidate, Duration cost, Duration took) {
  (candidate.scaled_down ? moderate_time_ : full_time_) += took;
  const auto* how = std::get_if<SampledInput>(&candidate.input);
  if (how == nullptr || candidate.scaled_down != (moderate_ < full_)) return;
  const Rated rated{candidate.unscaled, how->seed, cost};
  const auto is_same = [text = rated.recipe.text()](const auto& other) {
    return other.recipe.text() == text;
  };
  if (candidate.scaled_down) {
    if (!best_.empty() && cost > scaled(best_.front().cost, kClearGain)) {
      urgent_.emplace_back(sampled(rated.recipe, rated.seed, false)).is_start = candidate.is_start;
    } else if (candidate.is_start) {
      waiting_.push_back(rated);
    }
  }
  std::erase_if(best_, is_same);
  best_.insert(std::ranges::upper_bound(best_, cost, std::greater(), &Rated::cost), rated);
  if (best_.size() > kMostKept) best_.pop_back();
}

}  // namespace gavel
