#include "judge/search/learn/learner.hpp"

#include <algorithm>

#include "judge/search/learn/source_constants.hpp"
#include "judge/search/learn/tracing.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostUnrated = 1024;
constexpr std::size_t kMostRatedAtOnce = 256;
/// A search varies only short inputs, so it need not keep others.
constexpr Bytes kLongestForSearch = kib(8);
constexpr std::uint64_t kMicrosecondsInVainForEachSkip = 20'000;
constexpr std::uint64_t kMostSkipped = 15;

}  // namespace

Learner::Learner(const PreparedProblem& prepared, const input::Description& description,
                 std::span<const Program* const> programs, std::size_t traced, Corpus::Use use,
                 Duration delay)
    : description(description),
      dictionary(dictionary_of(programs)),
      hashes(possible_hashes(programs)),
      answer_kinds(dictionary.words),
      facts(description),
      use(use),
      corpus(use),
      prepared_(prepared) {
  if (prepared.problem.is_interactive_or_multi_pass() || !prepared.problem.usual.arguments.empty()) return;
  for (const Program* program : programs.first(std::min(traced, programs.size()))) {
    std::optional<Language> language = tracing(*program->plan->language);
    if (!language || prepared.builder.sanitizes(*language)) continue;
    builds_.emplace_back(prepared.builder, *program->plan, std::move(*language), delay);
    tracers_.emplace_back();
  }
}

void Learner::note(const CaseOutcome& outcome, std::vector<Feature> features,
                   std::optional<SeededInput> origin) {
  if (outcome.kind != CaseOutcome::Kind::passed ||
      (use == Corpus::Use::search && outcome.input.size() + outcome.answer.size() > kLongestForSearch.count))
    return;
  const std::scoped_lock lock(mutex_);
  if (unrated_.size() >= kMostUnrated && features.empty() && !origin) return;
  unrated_.push_back({std::string(outcome.input), std::string(outcome.answer),
                      std::max(outcome.solution.cpu, outcome.reference_cpu), std::move(origin),
                      std::move(features)});
}

bool Learner::has_unrated() const {
  const std::scoped_lock lock(mutex_);
  return !unrated_.empty();
}

std::uint64_t Learner::batches_to_skip() const {
  return use == Corpus::Use::tests ? 0
                                   : std::min(rated_in_vain_ / kMicrosecondsInVainForEachSkip, kMostSkipped);
}

bool Learner::wait_for_builds() {
  return std::ranges::count_if(builds_, [](BackgroundBuild& build) { return build.wait() != nullptr; }) > 0;
}

std::vector<Engine*> Learner::tracers() {
  const std::scoped_lock lock(mutex_);
  std::vector<Engine*> tracers(builds_.size());
  for (std::size_t index = 0; index < builds_.size(); ++index) {
    const Program* program = builds_[index].ready();
    if (program != nullptr && !tracers_[index]) {
      tracers_[index].emplace(prepared_.runtime.runner,
                              prepared_.warm_solution_job(*program, prepared_.problem.limits),
                              Engine::Audit::no);
      for (const SharedEntry& entry : corpus.clear())
        unrated_.push_back({entry->input, entry->answer, entry->cpu, entry->origin});
      rated_in_vain_ = 0;
    }
    if (program != nullptr) tracers[index] = &*tracers_[index];
  }
  return tracers;
}

std::vector<CorpusEntry> Learner::take_unrated() {
  const std::scoped_lock lock(mutex_);
  std::vector<CorpusEntry> taken;
  for (std::size_t bytes = 0; !unrated_.empty() && taken.size() < kMostRatedAtOnce && bytes < mib(1).count;) {
    bytes += taken.emplace_back(std::move(unrated_.front())).input.size();
    unrated_.pop_front();
  }
  return taken;
}

}  // namespace gavel
