#include "judge/workflows/mutate.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "judge/search/hack/hack_search.hpp"
#include "judge/search/hack/thresholds.hpp"
#include "judge/search/mutate/mutant_tester.hpp"
#include "judge/search/mutate/mutants.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// By default the survivors share this much time on each core, and each gets between the two bounds below.
constexpr Duration kSearchTime = 9s;
constexpr Duration kShortestSearch = 300ms;
constexpr Duration kLongestSearch = 2s;

struct Survivor {
  std::size_t index = 0;
  Program program;
  HackSearchResult search;
  bool exposed = false;  ///< A gap accounts for it.
};

class MutationTest {
 public:
  MutationTest(const PreparedProblem& prepared, const MutateOptions& options, const Program& reference)
      : prepared_(prepared),
        options_(options),
        reference_(reference),
        sanitized_(prepared, reference),
        mutants_(prepared.builder, reference) {}

  MutateResult run() {
    const Clock::time_point start = Clock::now();
    result_ = {reference_.plan->path};
    if (mutants_.size() > 0) run_on_tests();
    if (result_.mutants == 0)
      throw UserError({result_.reference}, "there is nothing in it that mutate can change");
    result_.searched = can_make_inputs(prepared_.problem);
    if (result_.searched) search_survivors();
    gather_gaps();
    list_undistinguished();
    result_.time = since(start);
    return std::move(result_);
  }

 private:
  /// Changes that give no mutant are made up for in further rounds, so the choice does not depend on timing.
  void run_on_tests() {
    MutantTester tester(prepared_);
    result_.tests = tester.size();
    prepared_.progress.begin("trying mutants", std::min(options_.mutants, mutants_.size()));
    std::mutex mutex;
    std::size_t next = 0;
    while (const std::size_t count = std::min(options_.mutants - result_.mutants, mutants_.size() - next)) {
      prepared_.runtime.cores.for_each(count, [&](std::size_t task) {
        const std::optional<Program> program = mutants_.build(next + task);
        const Judgement judgement = program ? tester.judge(*program) : Judgement();
        if (next == 0) prepared_.progress.advance(1);
        const std::scoped_lock lock(mutex);
        if (!program) return;
        ++result_.mutants;
        if (is_rejection(judgement.verdict)) ++result_.killed;
        if (judgement.verdict == Verdict::AC) survivors_.push_back({next + task, *program});
        if (judgement.verdict == Verdict::JE) {
          result_.unjudged.push_back(mutants_.change(next + task));
          result_.checker_failure = judgement.message;
        }
      });
      next += count;
    }
    std::ranges::sort(result_.unjudged, {}, &Change::line);
    result_.untried = mutants_.size() - next;
    std::ranges::sort(survivors_, {},
                      [&](const Survivor& one) { return std::pair(mutants_.offset(one.index), one.index); });
  }

  StressTarget target_for(const Survivor& survivor) const {
    return {prepared_, survivor.program, &reference_, &sanitized_};
  }

  void search_survivors() {
    const double share =
        static_cast<double>(prepared_.runtime.cores.size()) / static_cast<double>(survivors_.size() + 1);
    const Duration time =
        options_.time.value_or(std::clamp(scaled(kSearchTime, share), kShortestSearch, kLongestSearch));
    prepared_.progress.begin("searching", survivors_.size());
    // The mutants are too many to trace, and differ little from the reference. So they share what it teaches.
    std::optional<Learner> learner;
    if (prepared_.problem.input && !survivors_.empty())
      learner.emplace(prepared_, *prepared_.problem.input, std::array{&reference_}, 1, Corpus::Use::search,
                      0s);
    prepared_.runtime.cores.for_each(survivors_.size(), [&](std::size_t task) {
      Survivor& survivor = survivors_[task];
      StressTarget target = target_for(survivor);
      // The checker was probed on the tests.
      survivor.search = hack_search(target, thresholds_in(survivor.program, &reference_), time,
                                    {.cases = options_.cases,
                                     .seed = options_.seed + task,
                                     .probes_checker = false,
                                     .learner = learner ? &*learner : nullptr,
                                     .replays_corpus = true});
      if (const auto& finding = survivor.search.finding;
          finding && finding->fault.side != Fault::Side::solution)
        refuse(*finding);
      prepared_.progress.advance(1);
    });
  }

  [[noreturn]] void refuse(const Finding& finding) const {
    const std::string file = save_input(finding.input, result_.reference, prepared_.progress);
    const std::string failure = " fails on the valid input " + file + ": " + finding.message;
    if (finding.fault.side == Fault::Side::checker) throw std::runtime_error("the checker" + failure);
    throw UserError({result_.reference}, "the reference" + failure);
  }

  bool fails(const Survivor& survivor, std::string_view input) const {
    const std::optional<Finding> finding = target_for(survivor).compare(input).finding;
    return finding && finding->fault.side == Fault::Side::solution;
  }

  /// Each input is tried on the other survivors too, the smallest first: those that it exposes need no test
  /// of their own.
  void gather_gaps() {
    std::vector<Survivor*> found;
    for (Survivor& survivor : survivors_) {
      if (survivor.search.finding) found.push_back(&survivor);
    }
    std::ranges::stable_sort(found, {},
                             [](const Survivor* one) { return one->search.finding->input.size(); });
    std::optional<NewTests> new_tests;
    for (Survivor* first : found) {
      if (std::exchange(first->exposed, true)) continue;
      Gap& gap = result_.gaps.emplace_back(open_gap(*first));
      if (!options_.save) continue;
      if (!new_tests) new_tests.emplace(prepared_);
      // No test that was saved before can show this fault, since the mutant has passed them all.
      gap.saved = new_tests->add("line-" + std::to_string(gap.changes[0].line), gap.finding,
                                 first->search.seeded, [](std::string_view) { return false; });
    }
  }

  void list_undistinguished() {
    SearchTotals totals;
    for (const Survivor& survivor : survivors_) {
      if (survivor.exposed) continue;
      result_.undistinguished.push_back(mutants_.change(survivor.index));
      const HackSearchResult& search = survivor.search;
      totals.add(search.totals);
      if (search.totals.cases == 0 || (!search.exhaustive && search.totals.short_of_bounds()))
        ++result_.unsearched;
    }
    SearchSummary& summary = result_.summary = summary_of(prepared_, std::move(totals));
    summary.against = result_.reference;
    summary.bounds_irrelevant = result_.unsearched == 0;
    if (const auto& undefined = summary.totals.undefined)
      summary.undefined_file = save_input(undefined->input, result_.reference, prepared_.progress);
  }

  Gap open_gap(const Survivor& first) {
    Gap gap{{mutants_.change(first.index)}, *first.search.finding};
    gap.file = save_input(gap.finding.input, result_.reference, prepared_.progress);
    if (first.search.seeded) gap.recipe = entry_text(*first.search.seeded, prepared_.problem.folder);
    std::vector<char> failed(survivors_.size());
    prepared_.runtime.cores.for_each(survivors_.size(), [&](std::size_t at) {
      failed[at] = static_cast<char>(!survivors_[at].exposed && fails(survivors_[at], gap.finding.input));
    });
    for (std::size_t at = 0; at < survivors_.size(); ++at) {
      if (failed[at] == 0) continue;
      survivors_[at].exposed = true;
      gap.changes.push_back(mutants_.change(survivors_[at].index));
    }
    return gap;
  }

  const PreparedProblem& prepared_;
  const MutateOptions& options_;
  const Program& reference_;
  SanitizedReference sanitized_;
  Mutants mutants_;
  std::vector<Survivor> survivors_;
  MutateResult result_;
};

}  // namespace

MutateResult mutate_reference(const PreparedProblem& prepared, const MutateOptions& options) {
  const Problem& problem = prepared.problem;
  if (!problem.reference)
    throw UserError({problem.folder}, "there is no reference to change", "add 'reference' to gavel.yaml");
  return MutationTest(prepared, options, prepared.builder.require(*problem.reference)).run();
}

}  // namespace gavel
