#include "judge/search/learn/learning_source.hpp"

#include <algorithm>

#include "generators/input/sample/sampler.hpp"
#include "judge/grading/test_file.hpp"
#include "judge/search/stress/scheduler.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

constexpr Duration kTimeForBatch = 8ms;
constexpr std::uint64_t kFewestInBatch = 4;
constexpr std::uint64_t kMostInBatch = 256;
constexpr std::uint64_t kListedInBatch = 8;
/// A strategy is charged at least this for a batch, so that one with nothing to try soon gives way.
constexpr Duration kLeastCharge = 500us;

constexpr Duration kWaitOfGenerators = 40ms;

constexpr Bytes kLongestGivenTest = kib(4);
constexpr std::size_t kMostGivenTests = 16;
constexpr std::size_t kMostGivenEntries = 2000;

/// The problem's small tests that are stored as they are, if they are valid. A sample often has a rare
/// answer.
std::vector<std::string> small_stored_tests(const Problem& problem, const input::Description& description) {
  std::vector<std::string> texts;
  for (const TestSpec& test : problem.tests) {
    if (texts.size() == kMostGivenTests) break;
    std::string text;
    std::error_code unreadable;
    if (const auto* literal = std::get_if<LiteralInput>(&test.input)) text = literal->text;
    if (const auto* stored = std::get_if<FileInput>(&test.input);
        stored != nullptr && fs::file_size(stored->file, unreadable) <= kLongestGivenTest.count)
      text = read_file(stored->file).view();
    if (!text.empty() && key_of(test.options) == key_of(problem.usual) &&
        !input::validate(description, text, ""))
      texts.push_back(std::move(text));
  }
  return texts;
}

}  // namespace

LearningSource::LearningSource(const StressTarget& target, const SearchOptions& options)
    : learner_(*options.learner),
      limit_((target.reference ? *target.reference : target.solution).job().limits.cpu) {
  for (std::size_t job = 0; job < options.jobs; ++job) {
    Worker& worker = workers_.emplace_back(learner_, *target.description, mixed({options.seed, job}));
    StrategyContext& context = worker.context;
    if (job == 0) list_inputs(target, options);
    const std::size_t few = 12 + 2 * target.description->grammar().fields.size();
    const auto add = [&](std::unique_ptr<Strategy> strategy, int share) {
      worker.accounts.push_back({std::move(strategy), share});
    };
    add(listed_inputs(context, list_), 60);
    add(variations(context, {few, 100}, worker.flips), 3);
    add(variations(context, {2 * few, 1'000'000}, worker.flips), 2);
    add(variations(context, {few}, worker.flips), 3);
    add(variations(context, {8 * few}, worker.flips), 2);
    add(variations(context, {60 * few}, worker.flips), 1);
    add(bisections(context, worker.flips), 1);
    if (options.grows_inputs)
      add(grown_inputs(context, limit_, options.may_run_alone), options.may_run_alone                ? 40
                                                                : learner_.use == Corpus::Use::tests ? 12
                                                                                                     : 6);
    add(hash_collisions(context, next_hash_), 12);
    // A generator has to be compiled first, so it waits until the others have had a chance.
    if (!options.may_run_alone && learner_.use == Corpus::Use::search)
      worker.accounts.push_back({generated_inputs(context, target.prepared, limit_), 2, kWaitOfGenerators});
  }
}

void LearningSource::list_inputs(const StressTarget& target, const SearchOptions& options) {
  const input::Description& description = *target.description;
  list_.given = small_stored_tests(target.prepared.problem, description);
  // The later entries of a corpus are the ones that were hard to find.
  const std::vector<SharedEntry> known = learner_.corpus.entries();
  for (auto entry = known.rbegin();
       entry != known.rend() && options.replays_corpus && list_.given.size() < kMostGivenEntries; ++entry) {
    if (!input::validate(description, (*entry)->input, "")) list_.given.push_back((*entry)->input);
  }
  input::Sampler sampler(description, options.deadline);
  std::string base;
  // The sweep needs one input with a few elements in each array.
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    std::string sample;
    if (sampler.append(sample, seed, 3 * sampler.smallest_size(), options.deadline) &&
        std::ranges::count(sample, ' ') + std::ranges::count(sample, '\n') >
            std::ranges::count(base, ' ') + std::ranges::count(base, '\n'))
      base = std::move(sample);
  }
  if (!base.empty() && base.size() <= kib(64).count)
    list_.sweep.emplace(workers_[0].context.editor, base, learner_.dictionary);
}

bool LearningSource::plan(Worker& worker, Account& account, Batch& batch) const {
  Batch planned = batch;
  const std::uint64_t affordable = account.per_case == 0s ? kListedInBatch : kTimeForBatch / account.per_case;
  planned.count = std::min(batch.count, std::clamp(affordable, kFewestInBatch, kMostInBatch));
  planned.run.cpu_cap = cap_for_small_cases(cheapest_, limit_);
  if (!account.strategy->plan(planned)) return false;
  batch = planned;
  worker.current = &account;
  worker.made = false;
  worker.rates = worker.batches++ % (learner_.batches_to_skip() + 1) == 0;
  return true;
}

bool LearningSource::next_listed(Batch& batch) {
  Worker& worker = workers_[batch.worker];
  worker.accounts[0].per_case = 0s;
  return plan(worker, worker.accounts[0], batch);
}

bool LearningSource::next(Batch& batch, const input::StopCondition& /*stop*/) {
  Worker& worker = workers_[batch.worker];
  std::vector<Account*> order(worker.accounts.size());
  std::ranges::transform(worker.accounts, order.begin(), [](Account& account) { return &account; });
  const auto due = [](const Account* account) { return account->spent / account->share; };
  std::ranges::stable_sort(order, {}, due);
  const auto chosen =
      std::ranges::find_if(order, [&](Account* account) { return plan(worker, *account, batch); });
  if (chosen != order.end()) {
    // A strategy cannot save up its time while it has nothing to try.
    for (auto idle = order.begin(); idle != chosen; ++idle) (*idle)->spent = (*idle)->share * due(*chosen);
    return true;
  }
  if (!learner_.has_unrated()) return false;
  batch.count = 1;
  worker.current = nullptr;
  return worker.made = worker.rates = true;
}

std::span<const std::string_view> LearningSource::make(Batch& batch, const input::StopCondition& stop) {
  Worker& worker = workers_[batch.worker];
  InputBuffer& buffer = worker.context.buffer;
  buffer.clear();
  const input::StopScope scope(stop);
  if (!std::exchange(worker.made, true)) worker.current->strategy->make(batch);
  if (buffer.size() == 0 && worker.rates) worker.rater.rate_some(stop.token);
  return buffer.inputs();
}

void LearningSource::observe(const Batch& batch, std::span<const CaseOutcome> outcomes) {
  const Worker& worker = workers_[batch.worker];
  for (const CaseOutcome& outcome : outcomes) {
    std::vector<Feature> features = worker.current->strategy->observe(outcome);
    if (worker.rates || !features.empty()) learner_.note(outcome, std::move(features));
  }
}

void LearningSource::finish(const Batch& batch, const BatchSummary& summary) {
  Account* account = workers_[batch.worker].current;
  if (account == nullptr) return;
  account->spent += std::max(summary.took, kLeastCharge);
  if (summary.tried == 0) return;
  const auto tried = static_cast<Duration::rep>(summary.tried);
  account->per_case = std::max<Duration>(summary.cpu / tried, 1us) + summary.took / tried / 8;
  if (summary.compared > 0 && !summary.too_slow) cheapest_ = std::min(cheapest_, summary.cpu / tried);
}

}  // namespace gavel
