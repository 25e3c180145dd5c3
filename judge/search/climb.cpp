#include "judge/search/climb.hpp"

#include <algorithm>

namespace gavel {
namespace {

/// At an eighth of the size, a quadratic that would break the limit still stands out from reading the input.
constexpr std::uint64_t kScaleDown = 8;
/// Smaller inputs are cheap enough as they are.
constexpr Bytes kWorthScaling = kib(64);
constexpr std::size_t kParents = 12;
constexpr std::size_t kMostAtLandmarks = 18;
/// A smaller gain may be noise.
constexpr double kRecord = 1.25;
/// "random" and the largest values, which show overflow and short arrays, go to full size first.
constexpr std::size_t kUrgentStarts = 2;

}  // namespace

Climb::Climb(const PreparedProblem& prepared, std::uint64_t seed, const std::vector<std::int64_t>& landmarks)
    : random_(seed) {
  for (const TestSpec& test : prepared.problem.tests) {
    const auto* generated = std::get_if<GeneratedInput>(&test.input);
    const auto same = [&](const GeneratorCall& call) {
      return call.source.path == generated->call.source.path && call.arguments == generated->call.arguments;
    };
    if (generated != nullptr && generated->call.appends_seed && std::ranges::none_of(calls_, same))
      calls_.push_back(generated->call);
  }
  if (!prepared.problem.input) return;
  starts_ = space_.emplace(*prepared.problem.input).starts();
  choose_sizes(prepared);
  for (const std::int64_t landmark : landmarks) {
    for (const input::Recipe& recipe : space_->around(landmark)) {
      if (urgent_.size() < kMostAtLandmarks)
        urgent_.push_back({SampledInput{recipe, any_seed()}, false, recipe, true});
    }
  }
  for (std::size_t index = std::min(kUrgentStarts, starts_.size()); index-- > 0;)
    urgent_.push_back(sampled(starts_[index].recipe, any_seed(), false));
}

void Climb::choose_sizes(const PreparedProblem& prepared) {
  const auto bytes_at = [&](std::uint64_t size) -> std::optional<std::size_t> {
    const auto text = make_input(prepared, SampledInput{space_->at_size(starts_[0].recipe, size)});
    return text ? std::optional(text->size()) : std::nullopt;
  };
  // Bounds may allow more than any test could hold.
  full_ = space_->largest();
  std::optional<std::size_t> bytes = bytes_at(full_);
  for (std::uint64_t size = full_ / 4; !bytes && size > space_->smallest(); size /= 4) {
    bytes = bytes_at(size);
    if (bytes) full_ = size;
  }
  moderate_ =
      bytes.value_or(0) > kWorthScaling.count ? std::max<std::uint64_t>(full_ / kScaleDown, 1) : full_;
}

/// Below 2^31, as the seeds of tests are.
std::uint64_t Climb::any_seed() { return random_.below(1'000'000); }

Probe Climb::sampled(const input::Recipe& recipe, std::uint64_t seed, bool moderate) const {
  return {SampledInput{space_->at_size(recipe, moderate ? moderate_ : full_), seed},
          moderate && moderate_ < full_, recipe};
}

input::Recipe Climb::offspring() {
  if (best_.empty() || random_.chance(1, 3)) return space_->vary(random_.pick(starts_).recipe, random_);
  return space_->vary(best_[random_.log_uniform(std::size_t{0}, best_.size() - 1)].recipe, random_);
}

Probe Climb::next_at_full_size() {
  if (!waiting_.empty()) {
    const auto costliest = std::ranges::max_element(waiting_, {}, &Rated::cost);
    Probe probe = sampled(costliest->recipe, costliest->seed, false);
    waiting_.erase(costliest);
    return probe;
  }
  const std::size_t turn = full_turns_++;
  if (!space_ || (!calls_.empty() && (turn < calls_.size() || turn % 4 == 0)))
    return {GeneratedInput{calls_[(space_ && turn >= calls_.size() ? turn / 4 : turn) % calls_.size()],
                           any_seed()}};
  return sampled(offspring(), any_seed(), false);
}

Probe Climb::next() {
  if (!urgent_.empty()) {
    Probe probe = std::move(urgent_.front());
    urgent_.pop_front();
    return probe;
  }
  if (started_ < starts_.size()) {
    Probe probe = sampled(starts_[started_++].recipe, any_seed(), true);
    probe.is_start = true;
    return probe;
  }
  if (moderate_ < full_ && moderate_time_ < full_time_) return sampled(offspring(), any_seed(), true);
  return next_at_full_size();
}

void Climb::record(const Probe& probe, Duration cost, Duration took) {
  (probe.scaled_down ? moderate_time_ : full_time_) += took;
  const auto* how = std::get_if<SampledInput>(&probe.origin);
  if (how == nullptr || probe.scaled_down != (moderate_ < full_)) return;
  const Rated rated{probe.whole, how->seed, cost};
  const auto is_same = [text = rated.recipe.text()](const auto& other) {
    return other.recipe.text() == text;
  };
  if (probe.scaled_down) {
    if (!best_.empty() && cost > scaled(best_.front().cost, kRecord)) {
      urgent_.push_back(sampled(rated.recipe, rated.seed, false));
    } else if (probe.is_start) {
      waiting_.push_back(rated);
    }
  }
  std::erase_if(best_, is_same);
  best_.insert(std::ranges::upper_bound(best_, cost, std::greater(), &Rated::cost), rated);
  if (best_.size() > kParents) best_.pop_back();
}

}  // namespace gavel
