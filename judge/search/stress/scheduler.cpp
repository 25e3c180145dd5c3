#include "judge/search/stress/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace gavel {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kFirstBatch = 8;
constexpr std::size_t kLargestBatch = 512;
/// The cheap streams have this much time before the costly ones get their share.
constexpr Duration kHeadStart = 30ms;
/// The largest size gets this many shares of the time, since short arrays and overflowing sums show only
/// there.
constexpr int kWeightOfLargest = 4;
/// Programs that take longer than this on any input get few cases, so they go up the sizes more quickly.
constexpr Duration kSlowStart = 1ms;
/// A stream with a longer cap has this many times the cap that was exceeded.
constexpr int kLongerCap = 12;

}  // namespace

Duration cap_for_small_cases(Duration cheapest, Duration limit, Duration extra) {
  // Until some case has been timed, the cap is generous, since the cost of starting the programs is unknown.
  const Duration cap = extra + (cheapest == Duration::max() ? limit / 8 : 20 * cheapest);
  return cap < limit / 2 ? cap : Duration::max();
}

Scheduler::Scheduler(std::uint64_t smallest, std::uint64_t largest, std::size_t generators, Duration limit)
    : limit_(limit) {
  // The first steps are small, because an exponential brute force goes from instant to hopeless within a few.
  for (std::uint64_t size = smallest + 3; largest > 0;
       size += size < kLargestCheapSize ? size * 2 / 3 : size * 2) {
    const bool costly = size > kLargestCheapSize && !streams_.empty();
    streams_.push_back({CaseRange::Kind::sample, std::min(size, largest), costly,
                        costly ? Duration::max() : kLeastExtraCpu});
    if (size >= largest) break;
  }
  samplers_ = streams_.size();
  for (std::size_t index = 0; index < generators; ++index)
    streams_.push_back({CaseRange::Kind::generate, index, false, kLeastExtraCpu});
  enumeration_ = streams_.size();
  if (samplers_ > 0) streams_.push_back({CaseRange::Kind::enumerate});

  for (std::size_t stream = 0; stream < std::max<std::size_t>(samplers_, 1); ++stream) {
    if (streams_[stream].costly) break;
    if (samplers_ > 0) turns_.insert(turns_.end(), {enumeration_, enumeration_, stream});
    for (std::size_t index = 0; index < generators; ++index) turns_.push_back(samplers_ + index);
  }
}

std::optional<std::size_t> Scheduler::next_cheap() {
  for (std::size_t tried = 0; tried < turns_.size(); ++tried) {
    const std::size_t stream = turns_[turn_++ % turns_.size()];
    const bool opened = stream == 0 || stream >= samplers_ || streams_[stream - 1].issued > 0;
    if (opened && !streams_[stream].costly && !streams_[stream].closed) return stream;
  }
  return std::nullopt;
}

int Scheduler::share_divisor(const Stream& stream) const {
  int factor = 1;
  for (std::size_t index = 0; stream.kind == CaseRange::Kind::sample && index < samplers_; ++index) {
    if (&streams_[index] != &stream && streams_[index].exceeded_cap &&
        streams_[index].parameter <= stream.parameter)
      factor *= 2;
  }
  return factor;
}

std::optional<std::size_t> Scheduler::next_costly() const {
  std::optional<std::size_t> best;
  Duration least = Duration::max();
  for (std::size_t index = 0; index < streams_.size(); ++index) {
    const Stream& stream = streams_[index];
    if (!stream.costly || stream.closed) continue;
    const bool untried = stream.done == 0 && index > 0 && index < samplers_;
    if (untried && (stream.issued > 0 || streams_[index - 1].done < first_costly_batch())) continue;
    Duration after_next = stream.spent + stream.per_case();
    if (untried)
      after_next = 3 * streams_[index - 1].per_case() + (streams_[index - 1].exceeded_cap ? limit_ / 2 : 0s);
    // While the cost is mostly that of starting the programs, the next size comes at once.
    if (untried && cheapest_ != Duration::max() &&
        streams_[index - 1].cpu < 2 * cheapest_ * static_cast<Duration::rep>(streams_[index - 1].done) &&
        first_costly_batch() == 1)
      after_next = 0s;
    const Duration due = share_divisor(stream) * after_next / (index + 1 == samplers_ ? kWeightOfLargest : 1);
    if (due < least) {
      least = due;
      best = index;
    }
  }
  return best;
}

Duration Scheduler::cpu_cap_of(const Stream& stream) const {
  if (stream.extra_cpu == Duration::max()) return stream.extra_cpu;
  return cap_for_small_cases(cheapest_, limit_, stream.extra_cpu);
}

std::size_t Scheduler::first_costly_batch() const {
  return cheapest_ != Duration::max() && cheapest_ > kSlowStart ? 1 : 2;
}

Duration Scheduler::costly_time() const {
  Duration time = costly_time_;
  for (const auto& [number, start] : costly_running_) time += since(start);
  return time;
}

CaseRange Scheduler::next(Batch& batch, double costly_share) {
  std::optional<std::size_t> chosen;
  if (costly_time() + kHeadStart < scaled(cheap_time_, costly_share)) chosen = next_costly();
  if (!chosen) chosen = next_cheap();
  if (!chosen) chosen = next_costly();
  // The first stream is never closed.
  Stream& stream = streams_[chosen.value_or(0)];

  std::size_t count = std::clamp<std::size_t>(stream.issued, kFirstBatch, kLargestBatch);
  if (stream.costly) {
    costly_running_[batch.number] = Clock::now();
    count = stream.done == 0 ? first_costly_batch()
                             : std::clamp<std::size_t>(10ms / (stream.per_case() + 1us), 1, kLargestBatch);
  }
  batch.count = std::min<std::uint64_t>(batch.count, count);
  batch.run.cpu_cap = cpu_cap_of(stream);
  return {stream.kind, chosen.value_or(0), stream.parameter,
          std::exchange(stream.issued, stream.issued + count)};
}

void Scheduler::record(const Batch& batch, const CaseRange& range, const BatchSummary& summary) {
  if (summary.too_slow && batch.run.cpu_cap == Duration::max()) {
    close_from(range);
  } else if (summary.too_slow) {
    add_stream_with_longer_cap(range, batch.run.cpu_cap);
  }
  Stream& stream = streams_[range.stream];
  const bool was_costly = costly_running_.erase(batch.number) != 0;
  (was_costly ? costly_time_ : cheap_time_) += summary.took;
  stream.spent += summary.took;
  stream.cpu += summary.cpu;
  stream.done += summary.tried;
  if (stream.done == 0) return;
  const Duration cpu_per_case = stream.cpu / static_cast<Duration::rep>(stream.done);
  if (summary.compared > 0 && !summary.too_slow) cheapest_ = std::min(cheapest_, cpu_per_case);
  // A stream must not hold up the cheap ones if a brute force is far slower on it than on the tiniest cases,
  // if its generator is slow, or if its cases need sanitized runs.
  const Duration usual = cheapest_ == Duration::max() ? 0s : 20 * cheapest_;
  const bool slow_generator =
      stream.kind == CaseRange::Kind::generate && stream.done > 64 && stream.per_case() > 5ms + usual;
  if (cpu_per_case > 500us + usual || slow_generator || summary.unanswered) stream.costly = true;
}

void Scheduler::add_stream_with_longer_cap(const CaseRange& range, Duration cpu_cap) {
  if (std::exchange(streams_[range.stream].exceeded_cap, true)) return;
  const Duration longer = kLongerCap * cpu_cap;
  // It is charged for half of a slow case in advance, so that streams with shorter caps are chosen first.
  streams_.push_back({.kind = range.kind,
                      .parameter = range.parameter,
                      .costly = true,
                      .extra_cpu = longer,
                      .spent = std::min(longer, limit_) / 2});
}

void Scheduler::close_from(const CaseRange& range) {
  if (range.kind == CaseRange::Kind::enumerate) end_enumeration();
  if (range.kind != CaseRange::Kind::sample) return;
  for (std::size_t index = 1; index < streams_.size(); ++index) {
    Stream& stream = streams_[index];
    if (stream.kind == CaseRange::Kind::sample && stream.parameter >= range.parameter &&
        cpu_cap_of(stream) == Duration::max())
      stream.closed = true;
  }
}

}  // namespace gavel
