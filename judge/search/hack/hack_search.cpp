#include "judge/search/hack/hack_search.hpp"

#include <algorithm>

#include "generators/input/sample/field_roles.hpp"
#include "judge/search/compare/shrinking.hpp"
#include "judge/search/stress/stress_search.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Small inputs come first, for a third of the time or this long. In a long search they get the last third of
/// the time too, in which they are also grown to full size.
constexpr Duration kLongestOpening = 1500ms;
constexpr std::uint64_t kLargestSmallCase = 2000;
/// A finding that does not shrink to this is better kept as its recipe.
constexpr Bytes kReadable = kib(4);

class HackSearch {
 public:
  HackSearch(StressTarget& target, const SearchOptions& options) : target_(target), options_(options) {}

  HackSearchResult run(const std::vector<std::int64_t>& thresholds, Duration time) {
    const Clock::time_point start = Clock::now();
    const bool counted = options_.cases != UINT64_MAX;
    const Duration opening = counted ? time / 3 : std::min(time / 3, kLongestOpening);
    const Clock::time_point end = deadline_after(time);
    const Clock::time_point end_of_large =
        counted || opening < kLongestOpening ? end : deadline_after(has_sizes() ? time - time / 3 : time / 3);
    // A large finding is best kept as a recipe, so those are tried before any input is grown.
    search_small(deadline_after(opening), options_.seed, time < 3 * kLongestOpening);
    if (!result_.finding) search_large(thresholds, end_of_large);
    if (!result_.finding && !result_.exhaustive && end_of_large < end)
      search_small(end, options_.seed + 1, true);
    result_.time = since(start);
    if (result_.finding) shrink(std::clamp<Duration>(time, 1s, 4s));
    // Under narrowed bounds, a recipe's `max` does not mean what it would in gavel.yaml.
    if (target_.narrowed) result_.seeded.reset();
    return std::move(result_);
  }

 private:
  /// With single numbers alone, large inputs have no shapes to try, and special values matter more.
  bool has_sizes() const {
    return !target_.description || !input::FieldRoles(target_.description->grammar()).sizes().empty();
  }

  void search_small(Clock::time_point deadline, std::uint64_t seed, bool grows) {
    if (Clock::now() >= deadline || (!target_.description && target_.prepared.problem.stress.empty())) return;
    SearchOptions options = options_;
    options.deadline = deadline;
    options.seed = seed;
    options.may_run_alone = true;
    options.grows_inputs = grows;
    StressSearchResult found = stress_search(target_, options, kLargestSmallCase);
    result_.totals.add(found.totals);
    result_.finding = std::move(found.finding);
    result_.exhaustive = found.fresh.exhaustive;
  }

  void search_large(const std::vector<std::int64_t>& thresholds, Clock::time_point deadline) {
    std::optional<WorstCaseScheduler> scheduler;
    try {
      scheduler.emplace(target_, options_.seed, thresholds, deadline);
    } catch (const input::Stopped&) {
      return;
    }
    if (scheduler->empty()) return;
    LargeInputSource source(target_, std::move(*scheduler), options_);
    SearchOptions options = options_;
    options.deadline = deadline;
    SearchResult found;
    // The cases at full size ran in fresh processes, so a mismatch of the warm engine does not undo them.
    do {
      found = run_search(target_, source, options);
      result_.totals.add(found.totals);
    } while (found.invalidated);
    result_.large = source.seen();
    result_.finding = std::move(found.finding);
    if (result_.finding) result_.seeded = source.input_of(found.found_in);
  }

  /// A smaller input is a clearer proof of a wrong answer, but not of too much time or memory.
  void shrink(Duration time) {
    Finding& finding = *result_.finding;
    if ((result_.seeded || finding.input.size() > kReadable.count) && finding.fault.exceeds_limit()) return;
    if (options_.meter != nullptr) target_.prepared.progress.begin("shrinking", 0);
    Finding smaller = shrink_finding(target_, finding, time);
    if (result_.seeded && smaller.input.size() > kReadable.count) return;
    finding = std::move(smaller);
    result_.seeded.reset();
  }

  StressTarget& target_;
  const SearchOptions& options_;
  HackSearchResult result_;
};

}  // namespace

bool can_make_inputs(const Problem& problem) {
  return problem.input || !problem.stress.empty() || !seeded_generator_calls(problem).empty();
}

HackSearchResult hack_search(StressTarget& target, const std::vector<std::int64_t>& thresholds, Duration time,
                             const SearchOptions& options) {
  const Problem& problem = target.prepared.problem;
  if (!can_make_inputs(problem)) {
    throw UserError({problem.folder}, "there is nothing to make inputs from",
                    "describe them with 'input' in gavel.yaml, or with --input");
  }
  HackSearchResult result = HackSearch(target, options).run(thresholds, time);
  if (result.finding) target.repeat(*result.finding);
  return result;
}

}  // namespace gavel
