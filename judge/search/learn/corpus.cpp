#include "judge/search/learn/corpus.hpp"

#include <algorithm>

namespace gavel {
namespace {

using Kind = Feature::Kind;

/// Past the first of these, only a new feature of a major kind adds an entry. Past the second, nothing does.
constexpr std::size_t kManyEntries = 6000;
constexpr std::size_t kMostEntries = 12'000;
constexpr Bytes kMostBytes = mib(256);
constexpr std::size_t kMostPaths = 1500;

constexpr std::size_t kMostValuesToGrow = 40;
constexpr std::uint32_t kAttentionOfPick = 30;

/// An entry is picked for a feature of one of these kinds, so those that stand more often count for more.
constexpr std::array kKindsToPickBy{
    Kind::branch,    Kind::branch,    Kind::branch_count,    Kind::comparison,     Kind::comparison,
    Kind::closeness, Kind::closeness, Kind::closeness,       Kind::magnitude,      Kind::arithmetic,
    Kind::path,      Kind::path,      Kind::answer,          Kind::answer_detail,  Kind::flip,
    Kind::extreme,   Kind::fact,      Kind::fact_and_answer, Kind::fact_and_answer};

bool is_major(Kind kind) {
  return kind == Kind::branch || kind == Kind::comparison || kind == Kind::answer || kind == Kind::fact ||
         kind == Kind::shape || kind == Kind::typical;
}

}  // namespace

bool Corpus::improves(const Holder& holder, const Feature& feature, const CorpusEntry& entry) const {
  if (feature.level != holder.level || entries_.size() >= kManyEntries)
    return feature.level > holder.level && entries_.size() < kManyEntries;
  if (!is_major(feature.kind)) return false;
  const bool another_example = use_ == Use::tests && holder.attention % 64 == 3 && holder.attention < 200;
  return another_example || 3 * entry.input.size() < 2 * holder.entry->input.size();
}

bool Corpus::offer(CorpusEntry& entry, std::span<const Feature> features) {
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = entry.input.size() + entry.answer.size();
  if (entries_.size() >= kMostEntries || (bytes > kib(64).count && bytes_ + bytes > kMostBytes.count))
    return false;
  won_.clear();
  for (const Feature& feature : features) {
    const auto found = holders_.find(feature.identity());
    std::vector<Holder*>& alike = by_kind_[static_cast<std::size_t>(feature.kind)];
    if (found != holders_.end()) {
      Holder& holder = found->second;
      if (holder.entry && improves(holder, feature, entry)) won_.emplace_back(&feature, &holder);
      if (feature.level >= holder.level) ++holder.attention;
    } else if ((entries_.size() < kManyEntries || is_major(feature.kind)) &&
               (feature.kind != Kind::path || alike.size() < kMostPaths)) {
      won_.emplace_back(&feature, alike.emplace_back(&holders_[feature.identity()]));
    }
  }
  if (won_.empty()) return false;

  if (use_ == Use::tests) entry.features.assign(features.begin(), features.end());
  const SharedEntry kept = entries_.emplace_back(std::make_shared<const CorpusEntry>(std::move(entry)));
  bytes_ += bytes;
  for (const auto& [feature, holder] : won_)
    *holder = {kept, feature->level, feature->level == holder->level ? holder->attention : 0};
  if (kept->values <= kMostValuesToGrow) by_answer_[kept->answer_kind].push_back(kept);
  return true;
}

SharedEntry Corpus::pick(const input::SizeBound& bound, Duration cpu, Random& random) {
  constexpr int kTries = 40;
  constexpr int kRivals = 3;
  const std::scoped_lock lock(mutex_);
  const auto fits = [&](const CorpusEntry& entry) {
    return entry.values <= bound.values && entry.magnitude <= bound.magnitude && entry.cpu <= cpu;
  };
  for (int tries = 0; tries < kTries; ++tries) {
    const std::vector<Holder*>& holders = by_kind_[static_cast<std::size_t>(random.pick(kKindsToPickBy))];
    Holder* best = nullptr;
    for (int rival = 0; rival < kRivals && !holders.empty(); ++rival) {
      Holder* holder = random.pick(holders);
      if (fits(*holder->entry) && (best == nullptr || holder->attention < best->attention)) best = holder;
    }
    if (best == nullptr) continue;
    best->attention += kAttentionOfPick;
    return best->entry;
  }
  return nullptr;
}

SharedEntry Corpus::pick_by_answer(Random& random) const {
  const std::scoped_lock lock(mutex_);
  if (by_answer_.empty()) return nullptr;
  return random.pick(std::next(by_answer_.begin(), random.below(by_answer_.size()))->second);
}

std::vector<SharedEntry> Corpus::entries() const {
  const std::scoped_lock lock(mutex_);
  return entries_;
}

std::vector<SharedEntry> Corpus::clear() {
  const std::scoped_lock lock(mutex_);
  holders_.clear();
  by_kind_ = {};
  by_answer_.clear();
  bytes_ = 0;
  return std::exchange(entries_, {});
}

bool Corpus::empty() const {
  const std::scoped_lock lock(mutex_);
  return entries_.empty();
}

}  // namespace gavel
