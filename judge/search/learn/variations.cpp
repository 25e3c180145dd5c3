// The strategies that change the corpus's entries: at random, and by bisection.

#include <algorithm>

#include "judge/search/learn/strategy.hpp"

namespace gavel {
namespace {

using input::Int;

constexpr std::size_t kMostFlips = 6;

class Variations final : public Strategy {
 public:
  Variations(StrategyContext& context, const input::SizeBound& bound, std::vector<AnswerFlip>& flips)
      : context_(context),
        bound_(bound),
        flips_(flips),
        variator_(context.editor, context.learner.dictionary, context.random) {}

  bool plan(Batch& /*batch*/) override { return !context_.learner.corpus.empty(); }

  void make(Batch& batch) override {
    const std::uint64_t each = std::clamp<std::uint64_t>(batch.count / 8, 1, 16);
    made_.clear();
    for (std::uint64_t tried = 0; tried < 2 * batch.count && made_.size() < batch.count; tried += each) {
      const SharedEntry parent = context_.learner.corpus.pick(bound_, batch.run.cpu_cap / 4, context_.random);
      if (!parent) return;
      const std::optional<input::InputTable> table = context_.read(*parent);
      for (std::uint64_t copy = 0; table && copy < each && made_.size() < batch.count; ++copy)
        add_variation(parent, *table);
    }
  }

  std::vector<Feature> observe(const CaseOutcome& outcome) override {
    const AnswerFlip& change = made_[outcome.index];
    if (outcome.kind != CaseOutcome::Kind::passed || !change.parent || flips_.size() >= kMostFlips) return {};
    const AnswerKind kind = context_.learner.answer_kinds.of(outcome.answer);
    if (kind != change.parent->answer_kind &&
        (AnswerKinds::is_exact(kind) || AnswerKinds::is_exact(change.parent->answer_kind)))
      flips_.push_back(change);
    return {};
  }

 private:
  void add_variation(const SharedEntry& parent, const input::InputTable& table) {
    context_.editor.table = table;
    if (!variator_.vary(bound_, parent->compared) || !context_.add_working_copy()) return;
    const input::Cell& cell = variator_.only_change();
    const bool one_number = cell.field != nullptr && is_numeric(*cell.field) && !cell.field->distinct;
    made_.push_back(one_number ? AnswerFlip{parent, cell, cell.in(table), cell.in(context_.editor.table)}
                               : AnswerFlip());
  }

  StrategyContext& context_;
  input::SizeBound bound_;
  std::vector<AnswerFlip>& flips_;
  input::Variator variator_;
  std::vector<AnswerFlip> made_;  ///< For each input, the change if it was that of one number.
};

class Bisections final : public Strategy {
 public:
  Bisections(StrategyContext& context, std::vector<AnswerFlip>& flips) : context_(context), flips_(flips) {}

  bool plan(Batch& /*batch*/) override {
    // A flip that the last batch did not narrow is done with, or cannot be narrowed.
    for (std::size_t index = narrowed_.size(); index-- > 0;) {
      if (!narrowed_[index]) flips_.erase(flips_.begin() + index);
    }
    narrowed_.clear();
    return !flips_.empty();
  }

  void make(Batch& batch) override {
    const std::size_t count = std::clamp<std::size_t>(batch.count / 2, 1, flips_.size());
    const Int parts = std::clamp<Int>(batch.count / count, 2, 8);
    probes_.clear();
    narrowed_.assign(count, false);
    for (std::size_t index = 0; index < count; ++index) {
      const AnswerFlip& flip = flips_[index];
      const std::optional<input::InputTable> table = context_.read(*flip.parent);
      const Int distance = input::saturated(input::Op::kSubtract, flip.outside, flip.inside);
      std::vector<Int> values{flip.inside, flip.outside};
      if (const Int cuts = std::min(parts, input::magnitude(distance)); cuts > 1) {
        values.clear();
        for (Int cut = 1; cut < cuts; ++cut) values.push_back(flip.inside + distance / cuts * cut);
      }
      for (const Int value : values) {
        if (!table || probes_.size() == batch.count) break;
        context_.editor.table = *table;
        if (context_.editor.set(flip.cell, value, kMostValues) && context_.add_working_copy())
          probes_.push_back({index, value, input::magnitude(distance) <= 1});
      }
    }
  }

  std::vector<Feature> observe(const CaseOutcome& outcome) override {
    const auto [index, value, is_last] = probes_[outcome.index];
    AnswerFlip& flip = flips_[index];
    if (outcome.kind != CaseOutcome::Kind::passed) return {};
    const AnswerKind kind = context_.learner.answer_kinds.of(outcome.answer);
    if (is_last) {
      const std::uint64_t scale = (gen_detail::bit_length(input::magnitude(value)) + 4) / 8;
      const bool is_upper = value == std::max(flip.inside, flip.outside);
      return {{Feature::Kind::flip, 0, mixed({flip.cell.field->id, kind, scale, is_upper ? 1U : 0U})}};
    }
    if (value > std::min(flip.inside, flip.outside) && value < std::max(flip.inside, flip.outside)) {
      (kind == flip.parent->answer_kind ? flip.inside : flip.outside) = value;
      narrowed_[index] = true;
    }
    return {};
  }

 private:
  static constexpr std::size_t kMostValues = 2000;

  struct Probe {
    std::size_t flip = 0;
    Int value = 0;
    bool is_last = false;  ///< It is one of two adjacent values.
  };

  StrategyContext& context_;
  std::vector<AnswerFlip>& flips_;
  std::vector<Probe> probes_;
  std::vector<bool> narrowed_;  ///< For each flip of the last batch.
};

}  // namespace

std::unique_ptr<Strategy> variations(StrategyContext& context, const input::SizeBound& bound,
                                     std::vector<AnswerFlip>& flips) {
  return std::make_unique<Variations>(context, bound, flips);
}

std::unique_ptr<Strategy> bisections(StrategyContext& context, std::vector<AnswerFlip>& flips) {
  return std::make_unique<Bisections>(context, flips);
}

}  // namespace gavel
