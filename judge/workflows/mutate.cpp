#include "judge/workflows/mutate.hpp"

#include <algorithm>

#include "judge/search/gauntlet.hpp"
#include "judge/search/hunt.hpp"
#include "judge/search/mutants.hpp"
#include "judge/workflows/rivals.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// By default the survivors share this much time on each job, within bounds for each.
constexpr Duration kSearchTime = 9s;
constexpr Duration kShortestSearch = 300ms;
constexpr Duration kLongestSearch = 2s;

struct Survivor {
  std::size_t index = 0;
  Program program;
  HuntResult hunt;
  bool exposed = false;  ///< A gap accounts for it.
};

class MutationTest {
 public:
  MutationTest(const PreparedProblem& prepared, const MutateOptions& options, const Program& reference)
      : prepared_(prepared),
        options_(options),
        reference_(reference),
        mutants_(prepared.builder, reference),
        gauntlet_(prepared) {}

  MutateResult run() {
    const Clock::time_point start = Clock::now();
    result_ = {reference_.plan->path, gauntlet_.size()};
    run_on_tests();
    if (result_.mutants == 0)
      throw UserError({result_.reference}, "there is nothing in it that mutate can change");
    result_.searched = can_hunt(prepared_.problem);
    if (result_.searched) search_survivors();
    gather_gaps();
    for (const Survivor& survivor : survivors_) {
      if (!survivor.exposed) result_.undistinguished.push_back(mutants_.change(survivor.index));
    }
    result_.time = since(start);
    return std::move(result_);
  }

 private:
  /// Changes that give no mutant are made up for in further rounds, so the choice does not depend on timing.
  void run_on_tests() {
    prepared_.progress.begin("trying mutants", std::min(options_.mutants, mutants_.size()));
    std::mutex mutex;
    std::size_t next = 0;
    while (const std::size_t count = std::min(options_.mutants - result_.mutants, mutants_.size() - next)) {
      prepared_.runtime.cores.for_each(count, [&](std::size_t task) {
        const std::optional<Program> program = mutants_.build(next + task);
        const bool survives = program && gauntlet_.passes(*program);
        if (next == 0) prepared_.progress.advance(1);
        const std::scoped_lock lock(mutex);
        if (program) ++result_.mutants;
        if (survives) survivors_.push_back({next + task, *program});
      });
      next += count;
    }
    result_.killed = result_.mutants - survivors_.size();
    result_.untried = mutants_.size() - next;
    std::ranges::sort(survivors_, {},
                      [&](const Survivor& one) { return std::pair(mutants_.offset(one.index), one.index); });
  }

  void search_survivors() {
    const double share =
        static_cast<double>(prepared_.runtime.cores.size()) / static_cast<double>(survivors_.size() + 1);
    const Duration time =
        options_.time.value_or(std::clamp(scaled(kSearchTime, share), kShortestSearch, kLongestSearch));
    prepared_.progress.begin("searching", survivors_.size());
    prepared_.runtime.cores.for_each(survivors_.size(), [&](std::size_t task) {
      Survivor& survivor = survivors_[task];
      survivor.hunt =
          hunt(prepared_, survivor.program, &reference_, {.time = time, .seed = options_.seed + task});
      if (const auto& finding = survivor.hunt.finding;
          finding && finding->fault.side != Fault::Side::solution)
        refuse(*finding);
      prepared_.progress.advance(1);
    });
  }

  [[noreturn]] void refuse(const Finding& finding) const {
    const std::string file = Rivals{reference_, &reference_}.save_finding(finding, prepared_.progress);
    const std::string failure = " fails on the valid input " + file + ": " + finding.message;
    if (finding.fault.side == Fault::Side::checker)
      throw UserError({prepared_.problem.folder}, "the checker" + failure);
    throw UserError({result_.reference}, "the reference" + failure);
  }

  bool fails(const Survivor& survivor, std::string_view input) const {
    const std::optional<Finding> finding = Arena(prepared_, survivor.program, &reference_).confirm(input);
    return finding && finding->fault.side == Fault::Side::solution;
  }

  /// Each input is tried on the other survivors too, the smallest first: those that it exposes need no test
  /// of their own.
  void gather_gaps() {
    std::vector<Survivor*> found;
    for (Survivor& survivor : survivors_) {
      if (survivor.hunt.finding) found.push_back(&survivor);
    }
    std::ranges::stable_sort(found, {}, [](const Survivor* one) { return one->hunt.finding->input.size(); });
    std::optional<NewTests> new_tests;
    for (Survivor* first : found) {
      if (std::exchange(first->exposed, true)) continue;
      Gap& gap = result_.gaps.emplace_back(open_gap(*first));
      if (!options_.save) continue;
      if (!new_tests) new_tests.emplace(prepared_);
      // The mutant has passed every test that there is.
      gap.saved = new_tests->add("line-" + std::to_string(gap.changes[0].line), gap.finding,
                                 first->hunt.origin, [](std::string_view) { return false; });
    }
  }

  Gap open_gap(const Survivor& first) {
    Gap gap{{mutants_.change(first.index)}, *first.hunt.finding};
    gap.file = Rivals{first.program}.save_finding(gap.finding, prepared_.progress);
    if (first.hunt.origin) gap.recipe = entry_text(*first.hunt.origin, prepared_.problem.folder);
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
  Mutants mutants_;
  Gauntlet gauntlet_;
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
