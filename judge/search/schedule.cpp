#include "judge/search/schedule.hpp"

#include <algorithm>
#include <utility>

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Up to this size the cost of a case is mostly that of starting the programs.
constexpr std::uint64_t kLargestCheap = 40;
constexpr std::size_t kFirstBatch = 8;
constexpr std::size_t kLargestBatch = 512;
/// The costly lanes get two parts of the time for every three that the cheap ones get, after a head start.
constexpr double kCostlyShare = 2.0 / 3;
constexpr Duration kHeadStart = 30ms;
/// Arrays that are too small and sums that overflow show only at full size.
constexpr int kWeightOfLargest = 4;
constexpr Duration kLeastPatience = 10ms;
constexpr int kTwinPatience = 12;

}  // namespace

Schedule::Schedule(std::uint64_t smallest, std::uint64_t largest, std::size_t generators, Duration limit)
    : limit_(limit) {
  // Small steps at first: an exponential brute force goes from instant to hopeless within a few.
  for (std::uint64_t size = smallest + 3; largest > 0;
       size += size < kLargestCheap ? size * 2 / 3 : size * 2) {
    const bool costly = size > kLargestCheap && !lanes_.empty();
    lanes_.push_back(
        {Ticket::Kind::sample, std::min(size, largest), costly, costly ? Duration::max() : kLeastPatience});
    if (size >= largest) break;
  }
  samplers_ = lanes_.size();
  for (std::size_t index = 0; index < generators; ++index)
    lanes_.push_back({Ticket::Kind::generate, index, false, kLeastPatience});
  enumeration_ = lanes_.size();
  if (samplers_ > 0) lanes_.push_back({Ticket::Kind::enumerate});

  for (std::size_t lane = 0; lane < std::max<std::size_t>(samplers_, 1); ++lane) {
    if (lanes_[lane].costly) break;
    if (samplers_ > 0) turns_.insert(turns_.end(), {enumeration_, enumeration_, lane});
    for (std::size_t index = 0; index < generators; ++index) turns_.push_back(samplers_ + index);
  }
}

std::optional<std::size_t> Schedule::next_cheap() {
  for (std::size_t tried = 0; tried < turns_.size(); ++tried) {
    const std::size_t lane = turns_[turn_++ % turns_.size()];
    const bool opened = lane == 0 || lane >= samplers_ || lanes_[lane - 1].issued > 0;
    if (opened && !lanes_[lane].costly && !lanes_[lane].closed) return lane;
  }
  return std::nullopt;
}

int Schedule::handicap(const Lane& lane) const {
  int factor = 1;
  for (std::size_t index = 0; lane.kind == Ticket::Kind::sample && index < samplers_; ++index) {
    if (&lanes_[index] != &lane && lanes_[index].has_twin && lanes_[index].parameter <= lane.parameter)
      factor *= 2;
  }
  return factor;
}

std::optional<std::size_t> Schedule::next_costly() const {
  std::optional<std::size_t> best;
  Duration least = Duration::max();
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    const Lane& lane = lanes_[index];
    if (!lane.costly || lane.closed) continue;
    const bool untried = lane.done == 0 && index > 0 && index < samplers_;
    if (untried && (lane.issued > 0 || lanes_[index - 1].done < 2)) continue;
    Duration after_next = lane.spent + lane.per_case();
    if (untried)
      after_next = 3 * lanes_[index - 1].per_case() + (lanes_[index - 1].has_twin ? limit_ / 2 : 0s);
    const Duration due = handicap(lane) * after_next / (index + 1 == samplers_ ? kWeightOfLargest : 1);
    if (due < least) {
      least = due;
      best = index;
    }
  }
  return best;
}

/// Until some case has been timed, it is not known what merely starting takes.
Duration Schedule::patience_of(const Lane& lane) const {
  if (lane.patience == Duration::max()) return lane.patience;
  const Duration patience = lane.patience + (cheapest_ == Duration::max() ? limit_ / 8 : 20 * cheapest_);
  return patience < limit_ / 2 ? patience : Duration::max();
}

Duration Schedule::costly_time() const {
  Duration time = costly_time_;
  for (const auto& [number, start] : costly_running_) time += since(start);
  return time;
}

Ticket Schedule::next() {
  std::optional<std::size_t> chosen;
  if (costly_time() + kHeadStart < scaled(cheap_time_, kCostlyShare)) chosen = next_costly();
  if (!chosen) chosen = next_cheap();
  if (!chosen) chosen = next_costly();
  // The first lane is never closed.
  Lane& lane = lanes_[chosen.value_or(0)];

  Ticket ticket{tickets_++, lane.kind, chosen.value_or(0), lane.parameter, lane.issued};
  ticket.patience = patience_of(lane);
  if (lane.costly) {
    costly_running_[ticket.number] = Clock::now();
    ticket.count =
        lane.done == 0 ? 2 : std::clamp<std::size_t>(10ms / (lane.per_case() + 1us), 1, kLargestBatch);
  } else {
    ticket.count = std::clamp<std::size_t>(lane.issued, kFirstBatch, kLargestBatch);
  }
  lane.issued += ticket.count;
  return ticket;
}

void Schedule::record(const Ticket& ticket, const Bout& bout, Duration took) {
  if (bout.too_slow) ticket.patience == Duration::max() ? give_up_from(ticket) : add_twin(ticket);
  Lane& lane = lanes_[ticket.lane];
  const bool was_costly = costly_running_.erase(ticket.number) != 0;
  (was_costly ? costly_time_ : cheap_time_) += took;
  lane.spent += took;
  lane.cpu += bout.cpu;
  lane.done += bout.used;
  if (lane.done == 0) return;
  // A lane on which a brute force is far slower than on the tiniest must not hold up the others.
  const Duration cpu_per_case = lane.cpu / static_cast<Duration::rep>(lane.done);
  if (bout.compared > 0 && !bout.too_slow) cheapest_ = std::min(cheapest_, cpu_per_case);
  const Duration usual = cheapest_ == Duration::max() ? 0s : 20 * cheapest_;
  if (cpu_per_case > 500us + usual ||
      (lane.kind == Ticket::Kind::generate && lane.done > 64 && lane.per_case() > 5ms + usual)) {
    lane.costly = true;
  }
}

void Schedule::add_twin(const Ticket& ticket) {
  if (std::exchange(lanes_[ticket.lane].has_twin, true)) return;
  const Duration patience = kTwinPatience * ticket.patience;
  // It starts in debt, so that the impatient lanes have their turn first.
  lanes_.push_back({.kind = ticket.kind,
                    .parameter = ticket.parameter,
                    .costly = true,
                    .patience = patience,
                    .spent = std::min(patience, limit_) / 2});
}

void Schedule::give_up_from(const Ticket& ticket) {
  if (ticket.kind == Ticket::Kind::enumerate) end_enumeration();
  if (ticket.kind != Ticket::Kind::sample) return;
  for (std::size_t index = 1; index < lanes_.size(); ++index) {
    Lane& lane = lanes_[index];
    if (lane.kind == Ticket::Kind::sample && lane.parameter >= ticket.parameter &&
        patience_of(lane) == Duration::max())
      lane.closed = true;
  }
  too_slow_from_ = std::min(too_slow_from_.value_or(UINT64_MAX), ticket.parameter);
}

void Schedule::end_enumeration() { lanes_[enumeration_].closed = true; }

}  // namespace gavel
