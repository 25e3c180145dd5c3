#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "generators/input/vary/variator.hpp"
#include "judge/search/hack/seeded_input.hpp"
#include "judge/search/learn/answer_kind.hpp"
#include "judge/search/learn/feature.hpp"

namespace gavel {

/// A valid input on which the programs passed, and what is known of it.
struct CorpusEntry {
  std::string input;
  std::string answer;
  Duration cpu{};
  std::optional<SeededInput> origin;  ///< What makes it, if gavel.yaml could say that.
  std::vector<Feature> features;      ///< Empty unless the corpus keeps them.
  AnswerKind answer_kind = 0;
  std::size_t values = 0;
  input::Int magnitude = 0;  ///< Of its largest number.
  std::vector<input::Operands> compared;
};

using SharedEntry = std::shared_ptr<const CorpusEntry>;

/// The inputs that did something new. Safe for many threads.
class Corpus {
 public:
  /// A corpus from which tests are to be chosen keeps each entry's features, and a few examples of each.
  enum class Use : bool { search, tests };

  explicit Corpus(Use use) : use_(use) {}

  /// Keeps the entry if one of its features is new, has a higher level, or was only seen in a much larger
  /// input. Returns whether it did.
  bool offer(CorpusEntry& entry, std::span<const Feature> features);

  /// An entry within the bound, if one is found. Those with rare features, and those seldom taken, come more
  /// often.
  SharedEntry pick(const input::SizeBound& bound, Duration cpu, Random& random);
  /// A small entry, with each kind of answer equally likely.
  SharedEntry pick_by_answer(Random& random) const;

  std::vector<SharedEntry> entries() const;
  /// Returns the entries, and forgets them and all their features.
  std::vector<SharedEntry> clear();
  bool empty() const;

 private:
  /// The best entry so far for one feature.
  struct Holder {
    SharedEntry entry;
    std::int32_t level = 0;
    std::uint32_t attention = 0;  ///< Grows when another input has the feature, and when this one is picked.
  };
  static constexpr std::size_t kKinds = static_cast<std::size_t>(Feature::Kind::cases) + 1;

  bool improves(const Holder& holder, const Feature& feature, const CorpusEntry& entry) const;

  const Use use_;
  mutable std::mutex mutex_;
  std::unordered_map<std::uint64_t, Holder> holders_;
  std::array<std::vector<Holder*>, kKinds> by_kind_;
  std::map<AnswerKind, std::vector<SharedEntry>> by_answer_;
  std::vector<SharedEntry> entries_;
  std::size_t bytes_ = 0;
  std::vector<std::pair<const Feature*, Holder*>> won_;
};

}  // namespace gavel
