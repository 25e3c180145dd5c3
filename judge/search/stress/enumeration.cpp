#include "judge/search/stress/enumeration.hpp"

#include <algorithm>

namespace gavel {

void Enumeration::list(const Batch& batch, InputBuffer& buffer, const input::StopCondition& stop) {
  using Step = input::Enumerator::Step;
  Step step = Step::kInput;
  while (buffer.size() < batch.count && !buffer.full() &&
         (step = enumerator_.next(buffer.text(), stop)) == Step::kInput)
    buffer.close();
  if (buffer.size() > 0) open_[batch.number] = {listed_, listed_, std::vector<bool>(buffer.size())};
  listed_ += buffer.size();
  if (step != Step::kDone) return;
  ended_ = true;
  listed_all_ = enumerator_.finished().exhaustive;
}

void Enumeration::observe(const Batch& batch, std::span<const CaseOutcome> outcomes) {
  using enum CaseOutcome::Kind;
  OpenBatch& open = open_.at(batch.number);
  for (const CaseOutcome& outcome : outcomes) {
    const bool cleared = outcome.kind == passed || outcome.kind == refused;
    open.cleared[outcome.index] = cleared;
    has_gap_ |= !cleared;
    ended_ |= outcome.kind == too_slow;
    if (outcome.kind == refused) refused_.push_back(open.start + outcome.index);
  }
  const std::uint64_t end = open.start + open.cleared.size();
  while (open.first_open < end && open.cleared[open.first_open - open.start]) ++open.first_open;
  if (open.first_open == end) open_.erase(batch.number);
}

EnumeratedSet Enumeration::shown() const {
  const input::Enumerator::Round round = enumerator_.finished(cleared());
  const auto refused = static_cast<std::uint64_t>(
      std::ranges::count_if(refused_, [&](std::uint64_t place) { return place < round.inputs; }));
  return {round.inputs - refused, refused, round.sentence, round.exhaustive};
}

}  // namespace gavel
