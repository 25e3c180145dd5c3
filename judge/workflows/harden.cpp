#include "judge/workflows/harden.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <stdexcept>

#include "judge/search/compare/quick_trials.hpp"
#include "judge/search/compare/shrinking.hpp"
#include "judge/search/harden/rejection_finder.hpp"
#include "judge/search/mutate/mutants.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/test_purposes.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// By what share of the time each stage ends. One that has nothing to do leaves its time to the next.
constexpr double kEndOfExploring = 0.5;
constexpr double kEndOfExploringBesideSolutions = 0.3;
constexpr double kEndOfListed = 0.75;
constexpr double kEndOfBuildingMutants = 0.85;
constexpr double kEndOfKnownInputs = 0.93;

constexpr std::size_t kMostTraced = 3;
constexpr std::size_t kMostMutants = 400;
constexpr Duration kShortestSearchForMutant = 200ms;
constexpr Duration kLongestSearchForMutant = 1s;

class Hardening {
 public:
  Hardening(const PreparedProblem& prepared, const HardenOptions& options)
      : prepared_(prepared),
        options_(options),
        reference_(prepared.builder.require(*prepared.problem.reference)) {}

  HardenResult run() {
    result_ = {reference_.plan->path, prepared_.problem.tests.empty() ? 0 : prepared_.test_set().tests.size(),
               options_.most};
    // This refuses a problem that can take no more tests, before any time is spent on it.
    if (options_.save) new_tests_.emplace(prepared_);
    const std::vector<const Program*> programs = listed_programs();
    const std::size_t room = options_.most - std::min(options_.most, result_.existing);
    pool_.emplace(prepared_, programs, std::min(right_.size() + 1, kMostTraced), room);
    start_ = Clock::now();
    explore();
    finder_.emplace(prepared_, reference_, *pool_);
    try_listed_solutions();
    try_mutants();
    pool_->add_packs();
    conclude(pool_->choose(room));
    result_.time = since(start_);
    return std::move(result_);
  }

 private:
  Clock::time_point end_of(double share) const { return start_ + scaled(options_.time, share); }

  /// The time for each of `count` tasks that the cores work through until `end`.
  Duration time_for_each(std::size_t count, Clock::time_point end) const {
    const std::size_t cores = prepared_.runtime.cores.size();
    const auto rounds = static_cast<Duration::rep>(std::max<std::size_t>((count + cores - 1) / cores, 1));
    return std::chrono::floor<Duration>(end - Clock::now()) / rounds;
  }

  /// Sorts the problem's solutions into right and wrong ones, and returns all the programs, the right ones
  /// first.
  std::vector<const Program*> listed_programs() {
    const Problem& problem = prepared_.problem;
    std::vector<ExpectedSolution> listed = problem.solutions;
    if (problem.naive) listed.insert(listed.begin(), {*problem.naive, {Verdict::AC}});
    std::erase_if(listed, [&](const ExpectedSolution& solution) {
      return solution.source.path == problem.reference->path ||
             std::ranges::count(solution.verdicts, Verdict::CE) != 0 ||
             !prepared_.builder.unavailable(solution.source).empty();
    });
    std::vector<Source> sources(listed.size());
    std::ranges::transform(listed, sources.begin(), &ExpectedSolution::source);
    prepared_.compile_ahead(sources);
    for (const ExpectedSolution& solution : listed) {
      const Program& program = prepared_.builder.require(solution.source);
      const bool may_pass = std::ranges::count(solution.verdicts, Verdict::AC) != 0;
      if (may_pass && solution.verdicts.size() == 1) right_.push_back(&program);
      if (!may_pass && (!solution.verdicts.empty() || !solution.details.empty()))
        wrong_.push_back({program, {Feature::Kind::wrong_solution, 0, wrong_.size()}});
    }
    result_.wrong_solutions = wrong_.size();
    std::vector<const Program*> programs{&reference_};
    programs.insert(programs.end(), right_.begin(), right_.end());
    for (const WrongProgram& wrong : wrong_) programs.push_back(&wrong.program);
    return programs;
  }

  void explore() {
    const Duration time =
        scaled(options_.time, wrong_.empty() ? kEndOfExploring : kEndOfExploringBesideSolutions);
    prepared_.progress.begin("exploring", 0);
    pool_->explore(time, {.seed = options_.seed, .jobs = prepared_.runtime.cores.size()});
    result_.cases = pool_->totals.cases;
    StressTarget target(prepared_, reference_, nullptr, prepared_.problem.input);
    if (pool_->fault) {
      add_fault(reference_, pool_->fault->fault.exceeds_limit() ? *pool_->fault
                                                                : shrink_finding(target, *pool_->fault, 2s));
      if (pool_->totals.cases == 0) return;
    }
    // This refuses a search that ran nothing, a reference that prints nothing, and a checker that accepts
    // anything.
    conclude_search(target, {reference_}, {}, pool_->totals, false);
  }

  void add_fault(const Program& program, Finding finding) {
    const std::scoped_lock lock(mutex_);
    const fs::path file = save_input(finding.input, program.plan->path, prepared_.progress);
    if (finding.fault.side == Fault::Side::checker)
      throw std::runtime_error("the checker fails on the valid input " + file.string() + ": " +
                               finding.message);
    result_.faults.push_back({program.plan->path, std::move(finding), file});
  }

  /// Runs `step` on each of the wrong programs from `first` on that no candidate rejects yet, until `end`.
  void for_survivors(std::size_t first, Clock::time_point end,
                     const std::function<void(WrongProgram&, Duration)>& step) {
    std::vector<WrongProgram*> survivors;
    for (std::size_t index = first; index < wrong_.size(); ++index) {
      if (!wrong_[index].rejected) survivors.push_back(&wrong_[index]);
    }
    prepared_.runtime.cores.for_each(survivors.size(), [&](std::size_t task) {
      if (Clock::now() < end) step(*survivors[task], time_for_each(survivors.size() - task, end));
    });
  }

  void try_listed_solutions() {
    prepared_.progress.begin("trying the solutions", 0);
    prepared_.runtime.cores.for_each(right_.size(), [&](std::size_t task) {
      if (auto finding = finder_->disagreement_of(*right_[task], deadline_after(options_.time / 20)))
        add_fault(*right_[task], std::move(*finding));
    });
    const Clock::time_point end = end_of(kEndOfListed);
    for_survivors(0, Clock::time_point::max(), [&](WrongProgram& wrong, Duration) {
      finder_->try_best(wrong, deadline_after(options_.time / 20));
    });
    for_survivors(0, end, [&](WrongProgram& wrong, Duration time) {
      finder_->try_rest(wrong, deadline_after(time / 2));
    });
    for_survivors(0, end,
                  [&](WrongProgram& wrong, Duration time) { finder_->search(wrong, time, options_.seed); });
  }

  void try_mutants() {
    if (reference_.plan->language->imports == Imports::none) {
      result_.unreached.push_back("No mutants were tried, since Gavel cannot change programs in " +
                                  reference_.plan->language->name + ".");
      return;
    }
    const std::size_t count = std::min(mutants_.emplace(prepared_.builder, reference_).size(), kMostMutants);
    result_.untried_mutants = mutants_->size();
    prepared_.progress.begin("trying mutants", count);
    prepared_.runtime.cores.for_each(count, [&](std::size_t index) {
      if (Clock::now() >= end_of(kEndOfBuildingMutants)) return;
      std::optional<WrongProgram> mutant;
      if (std::optional<Program> program = mutants_->build(index))
        mutant = {*program, {Feature::Kind::mutant, 0, index}};
      if (mutant) finder_->try_best(*mutant, end_of(kEndOfKnownInputs));
      prepared_.progress.advance(1);
      const std::scoped_lock lock(mutex_);
      --result_.untried_mutants;
      if (mutant) wrong_.push_back(*mutant);
    });
    const std::size_t first = result_.wrong_solutions;
    result_.mutants = wrong_.size() - first;
    prepared_.progress.begin("searching", 0);
    for_survivors(first, end_of(kEndOfKnownInputs), [&](WrongProgram& mutant, Duration time) {
      finder_->try_rest(mutant, deadline_after(std::max(time, kShortestSearchForMutant)));
    });
    for_survivors(first, end_of(1) - kShortestSearchForMutant, [&](WrongProgram& mutant, Duration time) {
      finder_->search(mutant, std::clamp(time, kShortestSearchForMutant, kLongestSearchForMutant),
                      options_.seed + mutant.feature.key);
    });
  }

  /// A packed test is only likely to reject what one of its cases does, so that is tried.
  bool is_rejected_by(const std::vector<const TestCandidate*>& tests, const WrongProgram& wrong) const {
    const auto has_feature = [&](const TestCandidate* one) {
      return std::ranges::count(one->rejections, wrong.feature.identity(), &Feature::identity) != 0;
    };
    return std::ranges::any_of(tests, has_feature) ||
           std::ranges::any_of(tests, [&](const TestCandidate* test) {
             return std::ranges::any_of(test->parts, has_feature) && finder_->rejects(*test, wrong);
           });
  }

  /// The answers came from warm runs, so a fresh run must bear them out. The sanitizers must have no
  /// objection.
  void check_answers(const std::vector<ChosenTest>& tests) {
    const StressTarget target(prepared_, reference_, &reference_, prepared_.problem.input);
    const SanitizedReference sanitized(prepared_, reference_);
    prepared_.progress.begin("checking the tests", 0);
    prepared_.runtime.cores.for_each(tests.size(), [&](std::size_t index) {
      const CorpusEntry& entry = *tests[index].candidate->entry;
      if (tests[index].candidate->is_large() || entry.cpu > prepared_.problem.limits.cpu / 20) return;
      const std::optional<Finding> finding = target.compare(entry.input).finding;
      const std::optional<UndefinedBehaviour> undefined = sanitized.check(entry.input, entry.cpu).undefined;
      std::unique_lock lock(mutex_);
      if (undefined && (!result_.undefined || entry.input.size() < result_.undefined->input.size()))
        result_.undefined = undefined;
      const bool is_first = result_.faults.empty();
      lock.unlock();
      if (finding && is_first) add_fault(reference_, *finding);
    });
  }

  void conclude(TestChoice choice) {
    check_answers(choice.tests);
    std::vector<const TestCandidate*> all;
    for (const TestCandidate& candidate : pool_->candidates()) {
      if (candidate.exists) all.push_back(&candidate);
    }
    for (const ChosenTest& test : choice.tests) all.push_back(test.candidate);
    std::vector<char> rejected(wrong_.size());
    prepared_.runtime.cores.for_each(wrong_.size(), [&](std::size_t index) {
      rejected[index] = static_cast<char>(is_rejected_by(all, wrong_[index]));
    });
    std::vector<fs::path> solutions;
    for (std::size_t index = 0; index < wrong_.size(); ++index) {
      const WrongProgram& wrong = wrong_[index];
      if (!wrong.is_mutant()) solutions.push_back(wrong.program.plan->path);
      if (rejected[index] == 0 && wrong.is_mutant())
        result_.survivors.push_back(mutants_->change(wrong.feature.key));
      if (rejected[index] == 0 && !wrong.is_mutant()) result_.accepted_solutions.push_back(solutions.back());
    }
    std::ranges::sort(result_.survivors, {}, &Change::line);

    const TestPurposes purposes(prepared_.problem, *pool_, std::move(solutions));
    result_.branches = branches_taken(all);
    std::ranges::move(purposes.unreached(all, choice.left_out), std::back_inserter(result_.unreached));
    // A solution that fails is best shown on a short input, so those come first.
    std::ranges::stable_sort(choice.tests, {},
                             [](const ChosenTest& test) { return test.candidate->entry->input.size(); });
    result_.tests.resize(choice.tests.size());
    prepared_.runtime.cores.for_each(choice.tests.size(), [&](std::size_t index) {
      result_.tests[index] = as_test(*choice.tests[index].candidate, purposes.of(choice.tests[index]));
    });
    name_and_save();
  }

  HardenedTest as_test(const TestCandidate& candidate, std::vector<std::string> purposes) const {
    const CorpusEntry& entry = *candidate.entry;
    HardenedTest made{{"", entry.input, entry.answer}, std::move(purposes)};
    for (const std::string& purpose : made.purposes)
      made.test.comment += (made.test.comment.empty() ? "" : "; ") + purpose;
    for (const std::size_t region : candidate.regions) {
      if (!pool_->regions[region].group.empty()) made.groups.push_back(pool_->regions[region].group);
    }
    // A recipe that was followed within a group's condition may give other bytes without it.
    if (entry.origin && make_input(prepared_, prepared_.problem.input, *entry.origin, {}) == entry.input) {
      made.test.seeded = entry.origin;
      made.recipe = entry_text(*entry.origin, prepared_.problem.folder);
    }
    return made;
  }

  void name_and_save() {
    const Words names = numbered_test_names(prepared_.problem, "hard", result_.tests.size());
    std::vector<NewTest> tests;
    for (std::size_t index = 0; index < names.size(); ++index) {
      result_.tests[index].test.name = names[index];
      if (options_.save) tests.push_back(result_.tests[index].test);
    }
    if (!tests.empty()) result_.saved_in = new_tests_->write(tests);
  }

  const PreparedProblem& prepared_;
  const HardenOptions& options_;
  const Program& reference_;
  std::vector<const Program*> right_;  ///< But for the reference.
  std::deque<WrongProgram> wrong_;     ///< The listed solutions, and then the mutants.
  std::optional<NewTests> new_tests_;
  std::optional<Mutants> mutants_;
  std::optional<CandidatePool> pool_;
  std::optional<RejectionFinder> finder_;
  Clock::time_point start_;
  std::mutex mutex_;
  HardenResult result_;
};

}  // namespace

HardenResult harden_problem(const PreparedProblem& prepared, const HardenOptions& options) {
  const Problem& problem = prepared.problem;
  if (!problem.input)
    throw UserError({problem.folder}, "harden needs a description of the input",
                    "add 'input' to gavel.yaml; 'gavel infer' can write one");
  if (!problem.reference)
    throw UserError({problem.folder}, "harden needs a right solution", "add 'reference' to gavel.yaml");
  if (!problem.tests.empty()) {
    for (const Diagnostic& fault : prepared.test_set().faults) prepared.progress.warn(fault);
  }
  return Hardening(prepared, options).run();
}

}  // namespace gavel
