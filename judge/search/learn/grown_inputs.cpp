// The strategy that grows small entries to full size. It tries a step of growth a few times first, where runs
// are cheap, and goes on only with steps that keep the kind of answer.

#include <algorithm>
#include <map>

#include "generators/input/vary/growth.hpp"
#include "judge/search/learn/strategy.hpp"

namespace gavel {
namespace {

/// The numbers of steps that are tried before the most.
constexpr std::array kTrialSteps{1, 3};
constexpr std::size_t kFirstReach = 400;
constexpr std::size_t kReachFactor = 24;
constexpr std::size_t kLongestReach = 3'000'000;
constexpr std::size_t kMostProven = 24;
constexpr std::size_t kLongestWait = 6;  ///< In batches of trials.
constexpr Bytes kLargeInput = kib(2);

class GrownInputs final : public Strategy {
 public:
  GrownInputs(StrategyContext& context, Duration limit, bool may_run_alone)
      : context_(context), limit_(limit), may_run_alone_(may_run_alone) {}

  bool plan(Batch& /*batch*/) override {
    return !context_.editor.numbers.empty() && !context_.learner.corpus.empty();
  }

  void make(Batch& batch) override {
    // The kind of answer that has been grown least often goes next. One that is far ahead of another waits
    // for more trials, which may find a way to grow the other.
    const auto count_of = [&](const Trial& trial) { return grown_[trial.parent->answer_kind]; };
    std::ranges::stable_sort(proven_, std::greater(), count_of);
    if (proven_.size() > kMostProven) proven_.erase(proven_.begin(), proven_.end() - kMostProven);
    trials_.clear();
    if (proven_.empty()) return make_trials(batch);
    const std::size_t least =
        std::ranges::min_element(grown_, {}, [](const auto& kind) { return kind.second; })->second;
    if (trial_batches_ < std::min(count_of(proven_.back()) - least, kLongestWait)) return make_trials(batch);
    trial_batches_ = 0;
    while (!proven_.empty() && context_.buffer.size() < batch.count &&
           context_.buffer.text().size() < kLargeInput.count) {
      make_large(proven_.back());
      proven_.pop_back();
    }
    if (context_.buffer.text().size() < kLargeInput.count) return;
    batch.run.use_reference = context_.buffer.text().size() < alone_from_;
    batch.run.cpu_cap = std::max(batch.run.cpu_cap, limit_ / 4);
  }

  std::vector<Feature> observe(const CaseOutcome& outcome) override {
    if (trials_.empty()) {
      if (outcome.input.size() >= kLargeInput.count) adjust_reach(outcome);
    } else if (Trial& trial = trials_[trial_of_[outcome.index]];
               outcome.kind == CaseOutcome::Kind::passed &&
               context_.learner.answer_kinds.of(outcome.answer) == trial.parent->answer_kind &&
               ++trial.kept == kTrialSteps.size()) {
      proven_.push_back(trial);
    }
    return {};
  }

 private:
  struct Trial {
    SharedEntry parent;
    input::Growth growth;
    std::size_t kept = 0;  ///< How many of its tries kept the kind of answer.
  };

  void make_trials(const Batch& batch) {
    input::Editor& editor = context_.editor;
    ++trial_batches_;
    trial_of_.clear();
    for (std::uint64_t tries = 0; tries < batch.count && trial_of_.size() + kTrialSteps.size() <= batch.count;
         ++tries) {
      const SharedEntry parent =
          context_.random.chance(2, 3)
              ? context_.learner.corpus.pick_by_answer(context_.random)
              : context_.learner.corpus.pick({kFirstReach / 8}, batch.run.cpu_cap, context_.random);
      const std::optional<input::InputTable> table = parent ? context_.read(*parent) : std::nullopt;
      if (!table) continue;
      editor.table = *table;
      const input::Growth growth = input::any_growth(editor, context_.random);
      if (input::most_steps(editor, growth, kLongestReach) <= kTrialSteps.back()) continue;
      trials_.push_back({parent, growth});
      grown_.try_emplace(parent->answer_kind);
      for (const int steps : kTrialSteps) {
        editor.table = *table;
        input::grow(editor, growth, steps);
        if (context_.add_working_copy()) trial_of_.push_back(trials_.size() - 1);
      }
    }
  }

  void make_large(const Trial& trial) {
    constexpr int kMostHalvings = 12;
    input::Editor& editor = context_.editor;
    const input::InputTable table = editor.table = editor.read(trial.parent->input);
    input::Int steps = input::most_steps(editor, trial.growth, reach_);
    if (steps > 1 && context_.random.chance(1, 5)) steps = context_.random.log_uniform(input::Int{1}, steps);
    for (int halvings = 0; halvings < kMostHalvings && steps > 0; ++halvings, steps /= 2) {
      editor.table = table;
      input::grow(editor, trial.growth, steps);
      if (context_.add_working_copy()) break;
    }
    ++grown_[trial.parent->answer_kind];
  }

  void adjust_reach(const CaseOutcome& outcome) {
    if (outcome.kind == CaseOutcome::Kind::too_slow && may_run_alone_) {
      alone_from_ = outcome.input.size() / 4;
    } else if (outcome.kind == CaseOutcome::Kind::too_slow || outcome.kind == CaseOutcome::Kind::suspected) {
      longest_reach_ = std::max(kFirstReach, std::min(reach_, outcome.input.size()) / 4);
    }
    reach_ = std::min(longest_reach_, reach_ * kReachFactor);
  }

  StrategyContext& context_;
  Duration limit_;
  bool may_run_alone_;
  std::vector<Trial> trials_;          ///< Empty while the batch has large inputs.
  std::vector<std::size_t> trial_of_;  ///< For each input of the batch.
  std::vector<Trial> proven_;
  std::size_t trial_batches_ = 0;  ///< Since the last large input.
  std::map<AnswerKind, std::size_t> grown_;
  /// The most values in a large input. It starts low, since the reference may be a brute force.
  std::size_t reach_ = kLargeInput.count;
  std::size_t longest_reach_ = kLongestReach;
  std::size_t alone_from_ = SIZE_MAX;  ///< The reference is not run on inputs of this many bytes.
};

}  // namespace

std::unique_ptr<Strategy> grown_inputs(StrategyContext& context, Duration limit, bool may_run_alone) {
  return std::make_unique<GrownInputs>(context, limit, may_run_alone);
}

}  // namespace gavel
