// What the strategies share, and those that go through a list.

#include "judge/search/learn/strategy.hpp"

#include <algorithm>

#include "generators/input/vary/hash_collision.hpp"

namespace gavel {
namespace {

class ListedInputs final : public Strategy {
 public:
  ListedInputs(StrategyContext& context, InputList& list) : context_(context), list_(list) {}

  bool plan(Batch& batch) override {
    if (left_.size() == 0)
      left_ = {list_.next, list_.next = std::min<std::size_t>(list_.size(), list_.next + batch.count)};
    return left_.size() > 0;
  }

  void make(Batch& batch) override {
    InputBuffer& buffer = context_.buffer;
    places_.clear();
    const std::size_t end = left_.end;
    for (; left_.begin < end && buffer.size() < batch.count; ++left_.begin) {
      if (left_.begin < list_.given.size()) {
        buffer.text() += list_.given[left_.begin];
      } else if (!list_.sweep->append(context_.editor, left_.begin - list_.given.size(), buffer.text())) {
        continue;
      }
      buffer.close();
      places_.push_back(left_.begin);
    }
  }

  /// A batch ends where the reference is too slow, so the rest is kept for the next.
  std::vector<Feature> observe(const CaseOutcome& outcome) override {
    if (outcome.kind == CaseOutcome::Kind::too_slow) left_.begin = places_[outcome.index] + 1;
    return {};
  }

 private:
  StrategyContext& context_;
  InputList& list_;
  input::RowRange left_;
  std::vector<std::size_t> places_;  ///< In the list, of each input in the buffer.
};

class GeneratedInputs final : public Strategy {
 public:
  GeneratedInputs(StrategyContext& context, const PreparedProblem& prepared, Duration limit)
      : context_(context),
        prepared_(prepared),
        limit_(limit),
        calls_(seeded_generator_calls(prepared.problem)) {
    context.random.shuffle(calls_);
  }

  bool plan(Batch& batch) override {
    batch.run.cpu_cap = std::max(batch.run.cpu_cap, limit_ / 4);
    return !calls_.empty() && !context_.learner.corpus.empty();
  }

  void make(Batch& /*batch*/) override {
    std::rotate(calls_.begin(), calls_.begin() + 1, calls_.end());
    const GeneratedInput generated{calls_.back(), context_.random.below(1'000'000)};
    const std::optional<std::string> text = make_input(prepared_, context_.editor.description, generated, {});
    if (!text) return calls_.pop_back();
    context_.buffer.text() = *text;
    context_.buffer.close();
  }

  std::vector<Feature> observe(const CaseOutcome& outcome) override {
    if (outcome.kind == CaseOutcome::Kind::too_slow) calls_.pop_back();
    return {};
  }

 private:
  StrategyContext& context_;
  const PreparedProblem& prepared_;
  Duration limit_;
  std::vector<GeneratorCall> calls_;  ///< Those whose inputs have been of use, with the latest last.
};

class HashCollisions final : public Strategy {
 public:
  HashCollisions(StrategyContext& context, std::size_t& next) : context_(context), next_(next) {
    for (const input::Field* letters : context.editor.strings) {
      const input::Expr& count = *letters->loop->count;
      const input::Field* length = input::field_in(count);
      const input::Int most = length != nullptr ? context.editor.roles.hull(*length).high : count.value;
      longest_ =
          std::max(longest_, static_cast<std::size_t>(std::clamp<input::Int>(most, 0, kLongestString)));
    }
  }

  bool plan(Batch& /*batch*/) override {
    const std::size_t count = context_.learner.hashes.size();
    if (longest_ < kShortestString || next_ >= kRounds * count || context_.learner.corpus.empty())
      return false;
    hashes_ = context_.learner.hashes[next_++ % count];
    return true;
  }

  void make(Batch& batch) override {
    // It is best if both strings fit into one.
    auto collision = input::find_collision(hashes_, longest_ / 2, context_.random);
    if (!collision) collision = input::find_collision(hashes_, longest_, context_.random);
    for (std::size_t tries = 0;
         collision && tries < std::min(batch.count, kPlantings) && !context_.buffer.full(); ++tries) {
      const SharedEntry entry =
          context_.learner.corpus.pick({kMostHostValues}, Duration::max(), context_.random);
      std::optional<input::InputTable> table = entry ? context_.read(*entry) : std::nullopt;
      if (!table) continue;
      context_.editor.table = std::move(*table);
      if (input::plant(context_.editor, *collision, context_.random)) context_.add_working_copy();
    }
  }

 private:
  static constexpr input::Int kLongestString = 1 << 17;
  static constexpr std::size_t kShortestString = 16;
  static constexpr std::size_t kRounds = 2;
  static constexpr std::uint64_t kPlantings = 48;
  static constexpr std::size_t kMostHostValues = 60;

  StrategyContext& context_;
  std::size_t& next_;
  std::size_t longest_ = 0;
  std::span<const input::PolynomialHash> hashes_;
};

}  // namespace

std::optional<input::InputTable> StrategyContext::read(const CorpusEntry& entry) const {
  if (input::validate(editor.description, entry.input, "")) return std::nullopt;
  return editor.read(entry.input);
}

bool StrategyContext::add_working_copy() {
  const bool valid = editor.write(buffer.text());
  if (valid) buffer.close();
  return valid;
}

std::unique_ptr<Strategy> listed_inputs(StrategyContext& context, InputList& list) {
  return std::make_unique<ListedInputs>(context, list);
}

std::unique_ptr<Strategy> generated_inputs(StrategyContext& context, const PreparedProblem& prepared,
                                           Duration limit) {
  return std::make_unique<GeneratedInputs>(context, prepared, limit);
}

std::unique_ptr<Strategy> hash_collisions(StrategyContext& context, std::size_t& next) {
  return std::make_unique<HashCollisions>(context, next);
}

}  // namespace gavel
